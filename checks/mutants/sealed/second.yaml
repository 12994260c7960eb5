version: 1
mutants:
  - id: offline-ends-only-with-output
    fault: A notification ends a device's being offline only if it is a full status or carries that relay's output.
    clauses:
      - A4
    edits:
      - file: src/core/relay.ts
        find: "    this.heardFromDevice();\n    const status ="
        replace: "    const status ="
      - file: src/core/relay.ts
        find: const output = this.#onIn(status);
        replace: "const output = this.#onIn(status);\n    if (output !== undefined) this.heardFromDevice();"
  - id: stale-sensor-still-jump-checked
    fault: A stale sensor's next reading is still compared with its old one, and ignored as a jump.
    clauses:
      - B3
    edits:
      - file: src/core/sensor.ts
        find: const last = freshValue(sensor, nowMs);
        replace: const last = sensor.accepted?.value;
  - id: new-override-keeps-later-expiry
    fault: A new override keeps the old one's expiry if that is later, so a short override cannot replace a long one.
    clauses:
      - D4
    edits:
      - file: src/core/zone.ts
        find: "untilMs: now.ms + command.durationMs"
        replace: "untilMs: Math.max(this.#override?.untilMs ?? 0, now.ms + command.durationMs)"
  - id: frost-cuts-rest-short
    fault: A zone under frost protection does not rest after its longest run.
    clauses:
      - E5
    edits:
      - file: src/core/decide.ts
        find: if (nowMs < conditions.restUntilMs) return
        replace: if (nowMs < conditions.restUntilMs && !conditions.freezing) return
  - id: timer-check-lacks-margin
    fault: The check of relay_timer against the boiler's overrun leaves out the 2 s.
    clauses:
      - F4
    edits:
      - file: src/config/parse.ts
        find: 2 * boiler.overrunMs + 2000
        replace: 2 * boiler.overrunMs
  - id: implausible-reading-restored
    fault: A stored reading outside the plausible range is restored and used.
    clauses:
      - G10
    edits:
      - file: src/core/saved.ts
        find: "isPlausible(reading.value) && "
        replace: ""
  - id: travel-survives-valve-off
    fault: A valve that is confirmed off by something else keeps its travel time, so it still counts as ready and the boiler runs on.
    clauses:
      - H4
      - H1
    edits:
      - file: src/core/relay.ts
        find: "this.#onSinceMs = output ? (this.#onSinceMs ?? now.ms) : undefined;"
        replace: if (output) this.#onSinceMs ??= now.ms;
