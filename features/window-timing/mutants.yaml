version: 1
mutants:
  - id: window-has-no-delay
    fault: A door that is open for a moment stops the heating.
    clauses: [WT1]
    targets: [short-opening]
    edits:
      - file: src/core/window.ts
        find: ">= this.config.delayMs"
        replace: ">= 0"

  - id: repeated-open-restarts-the-delay
    fault: A window that keeps saying open never reaches the end of its delay.
    clauses: [WT1]
    targets: [delays]
    edits:
      - file: src/core/window.ts
        find: this.#opening?.sinceMs ?? nowMs
        replace: nowMs

  - id: dead-contact-stays-open
    fault: A contact that dies while it says open stops the heating for good, with no fault.
    clauses: [WT2]
    targets: [dead-contact]
    edits:
      - file: src/core/window.ts
        find: ">= this.config.staleAfterMs"
        replace: ">= Number.POSITIVE_INFINITY"

  - id: repeated-open-is-no-sign-of-life
    fault: A window goes stale although it keeps saying open.
    clauses: [WT2]
    targets: [dead-contact]
    edits:
      - file: src/core/window.ts
        find: if (retained && this.#opening) return;
        replace: if (this.#opening && (retained || !this.isStale(nowMs))) return;

  - id: retained-open-revives-a-dead-contact
    fault: The retained open that comes with every connection makes a dead contact fresh.
    clauses: [WT2]
    targets: [dead-contact]
    edits:
      - file: src/core/window.ts
        find: if (retained && this.#opening) return;
        replace: ""

  - id: window-may-be-stale-before-it-counts
    fault: A window's stale_after may equal its delay.
    clauses: [WT3]
    targets: [window-timing-configs]
    edits:
      - file: src/config/parse.ts
        find: staleAfterMs <= delayMs
        replace: staleAfterMs < delayMs

  - id: retained-reopening-keeps-old-age
    fault: A second opening that is learnt from a retained message has the age of the first.
    clauses: [WT2]
    targets: [reconnection]
    edits:
      - file: src/core/window.ts
        find: 'readonly config: WindowConfig;'
        replace: 'readonly config: WindowConfig; #lastSaidMs: number | undefined;'
      - file: src/core/window.ts
        find: 'this.#opening = { sinceMs: this.#opening?.sinceMs ?? nowMs, lastSaidMs: nowMs };'
        replace: |-
          this.#lastSaidMs = retained ? (this.#lastSaidMs ?? nowMs) : nowMs;
          this.#opening = { sinceMs: this.#opening?.sinceMs ?? nowMs, lastSaidMs: this.#lastSaidMs };
