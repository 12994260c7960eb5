version: 1
mutants:
  - id: valve-has-no-travel-time
    fault: The boiler fires as soon as a valve's relay is on.
    clauses: [H1, H2]
    targets: [boiler-waits-for-the-valve, boiler-pauses-until-the-next-valve-is-ready]
    edits:
      - file: src/core/boiler.ts
        find: hasBeenOnFor(this.#config.valveTravelMs, now)
        replace: hasBeenOnFor(0, now)

  - id: boiler-trusts-the-call
    fault: The boiler fires for a calling zone whose valve has not answered.
    clauses: [H1]
    targets: [boiler-needs-a-confirmed-valve]
    edits:
      - file: src/core/boiler.ts
        find: ready.some(({ zone }) => zone.decision.calling);
        replace: this.#valves.some(({ zone }) => zone.decision.calling);
      - file: src/core/boiler.ts
        find: this.#onOrder(ready, now)
        replace: "{ on: true, timerMs: this.#timerMs }"

  - id: boiler-on-by-hand-is-left-on
    fault: A boiler that was switched on by hand is left running.
    clauses: [H1]
    targets: [unwanted-boiler-is-switched-off]
    edits:
      - file: src/core/boiler.ts
        find: "this.#onOrder(ready, now) : { on: false }"
        replace: 'this.#onOrder(ready, now) : this.fired || this.relay.state !== "on" ? { on: false } : undefined'
      - file: src/core/boiler.ts
        find: else this.#wanted = demand && !kept;
        replace: |-
          else this.#wanted = demand && !kept;
              this.fired ||= this.#wanted;

  - id: one-warm-zone-stops-the-boiler
    fault: The boiler stops when any open zone stops calling.
    clauses: [H2]
    targets: [boiler-runs-on-for-another-zone]
    edits:
      - file: src/core/boiler.ts
        find: ready.some(({ zone }) => zone.decision.calling);
        replace: ready.length > 0 && ready.every(({ zone }) => zone.decision.calling);

  - id: no-overrun
    fault: The last valve closes as soon as the boiler is off.
    clauses: [H3]
    targets: [boiler-stops-before-the-last-valve, urgent-stop-still-waits-out-the-overrun]
    edits:
      - file: src/core/boiler.ts
        find: mayBeOnUntilMs + this.#config.overrunMs
        replace: mayBeOnUntilMs

  - id: last-valve-is-not-held
    fault: The last valve is closed without waiting for the boiler.
    clauses: [H3]
    targets: [valve-outlasts-a-boiler-that-does-not-answer]
    edits:
      - file: src/core/boiler.ts
        find: "needsOutlet: hot && !relieved"
        replace: "needsOutlet: false"

  - id: lost-valve-still-counts-as-open
    fault: A valve that was once open counts as open, whatever has become of it.
    clauses: [H4]
    targets: [losing-the-last-valve-stops-the-boiler, silent-valve-stops-the-boiler]
    edits:
      - file: src/core/relay.ts
        find: |-
          this.#output = undefined;
              this.#onSinceMs = undefined;
        replace: this.#output = undefined;

  - id: boiler-never-stops
    fault: Once on, the boiler is never told to stop.
    clauses: [H1, H3]
    targets: [random-mishaps-never-endanger-the-boiler]
    edits:
      - file: src/core/boiler.ts
        find: if (this.#wanted) this.#wanted = demand ||
        replace: if (this.#wanted) this.#wanted = true ||

  - id: boiler-timer-is-the-longest-valves
    fault: The boiler's timer is as long as the longest of the valves'.
    clauses: [H6]
    targets: [boiler-timer-runs-out-first, boiler-timer-follows-the-remaining-valve]
    edits:
      - file: src/core/boiler.ts
        find: "return timerMs >= this.#timerMs / 2 ? { on: true, timerMs } : undefined;"
        replace: "return { on: true, timerMs: this.#longestValveTimerMs };"

  - id: start-up-closes-valves-blindly
    fault: At start-up a valve is closed before the boiler has been heard from.
    clauses: [H7]
    targets: [start-up-closes-a-valve-once-the-boiler-is-known-off]
    edits:
      - file: src/core/boiler.ts
        find: 'return plant.boilerUnheard ? "watched" : "closed";'
        replace: return "closed";

  - id: start-up-forgets-the-overrun
    fault: A boiler that is found running at start-up is given no overrun.
    clauses: [H7]
    targets: [start-up-stops-a-running-boiler-first]
    edits:
      - file: src/core/boiler.ts
        find: this.#wanted || state === "on" || now.ms < coolAtMs
        replace: (this.fired ||= this.#wanted) && (this.#wanted || state === "on" || now.ms < coolAtMs)

  - id: held-valve-is-not-renewed
    fault: A held valve's timer is left to run, as if no hold could outlast it.
    clauses: [H3, E2]
    targets: [corpus]
    tryFirst: scenario-05
    edits:
      - file: src/core/boiler.ts
        find: 'role === "watched" ? undefined'
        replace: 'role === "watched" || role === "held" ? undefined'

  - id: travel-goes-on-through-a-break
    fault: A valve that was offline or unknown is ready as soon as it is confirmed on again.
    clauses: [H4]
    targets: [corpus]
    tryFirst: scenario-06
    edits:
      - file: src/core/relay.ts
        find: "    this.#output = undefined;\n    this.#onSinceMs = undefined;"
        replace: "    this.#output = undefined;"
      - file: src/core/relay.ts
        find: return this.#onSinceMs !== undefined &&
        replace: return this.state === "on" && this.#onSinceMs !== undefined &&
      - file: src/core/relay.ts
        find: "  brokerLost(): void {"
        replace: "  brokerLost(): void {\n    this.#onSinceMs = undefined;"

  - id: any-zone-keeps-the-boiler-on
    fault: The boiler finishes its min_on if any zone is under rule 5, and not only the one whose valve is held.
    clauses: [H5]
    targets: [corpus]
    tryFirst: scenario-05
    edits:
      - file: src/core/boiler.ts
        find: ready.some(({ zone }) => isUnderRule5(zone.decision.reason))
        replace: ready.length > 0 && this.#valves.some(({ zone }) => isUnderRule5(zone.decision.reason))

  - id: boiler-inherits-min-on
    fault: A boiler with no min_on takes the one under defaults.
    clauses: [H5, F7]
    targets: [corpus]
    tryFirst: scenario-05
    edits:
      - file: src/config/parse.ts
        find: root.section("boiler", readBoiler)
        replace: |-
          root.section("boiler", (boiler) => ({
            ...readBoiler(boiler),
            ...(!boiler.has("min_on") && { minOnMs: defaults.minOnMs }),
          }))

  - id: boiler-inherits-min-off
    fault: A boiler with no min_off takes the one under defaults.
    clauses: [H5, F7]
    targets: [corpus]
    tryFirst: scenario-05
    edits:
      - file: src/config/parse.ts
        find: root.section("boiler", readBoiler)
        replace: |-
          root.section("boiler", (boiler) => ({
            ...readBoiler(boiler),
            ...(!boiler.has("min_off") && { minOffMs: defaults.minOffMs }),
          }))

  - id: valves-are-found-only-once
    fault: Only on the first connection is a valve held for a boiler that is found on.
    clauses: [H7]
    targets: [start-up-stops-a-running-boiler-first]
    edits:
      - file: src/core/boiler.ts
        find: "    this.#roles.clear();"
        replace: "    this.#isLaterConnection = this.#roles.size > 0;\n    this.#roles.clear();"
      - file: src/core/boiler.ts
        find: "  #wanted = false;"
        replace: "  #wanted = false;\n  #isLaterConnection = false;"
      - file: src/core/boiler.ts
        find: 'const role = roleOf(this.#roles.get(relay) ?? "watched", zone.decision.calling, relay.state, plant);'
        replace: |-
          const before = this.#roles.get(relay) ?? "watched";
          const isPassedOver = this.#isLaterConnection && before === "watched" && !plant.boilerUnheard;
          const role = roleOf(isPassedOver ? "closed" : before, zone.decision.calling, relay.state, plant);

  - id: boiler-timer-ignores-failed-renewals
    fault: The boiler gets its usual timer although the open valve's is running down.
    clauses: [H6]
    targets: [corpus]
    tryFirst: scenario-07
    edits:
      - file: src/core/boiler.ts
        find: Math.min(this.#timerMs, valvesCloseAtMs - this.#config.overrunMs - now.ms)
        replace: this.#timerMs

  - id: only-the-first-connection-waits-for-the-boiler
    fault: The wait for the boiler's state counts from the first connection, so it has run out on later ones.
    clauses: [H7]
    targets: [valve-waits-for-the-boiler-on-a-later-connection]
    edits:
      - file: src/core/boiler.ts
        find: "    this.#roles.clear();\n    this.#unheardUntilMs ="
        replace: "    const isFirst = this.#roles.size === 0;\n    this.#roles.clear();\n    if (isFirst) this.#unheardUntilMs ="

  - id: full-status-restarts-the-travel
    fault: A full status from a valve's device counts as a break, so its travel starts again.
    clauses: [H1]
    targets: [nothing-else-moves-the-end-of-a-boilers-duration]
    edits:
      - file: src/core/relay.ts
        find: if (full) this.#startAfresh();
        replace: |-
          if (full) this.#startAfresh();
              if (full) this.#forgetOutput();

  - id: boiler-takes-the-longer-timer
    fault: Of its usual timer and the longest that the valves allow, the boiler gets the longer.
    clauses: [H6]
    targets: [boiler-stops-before-a-valve-that-cannot-be-renewed]
    edits:
      - file: src/core/boiler.ts
        find: Math.min(this.#timerMs, valvesCloseAtMs
        replace: Math.max(this.#timerMs, valvesCloseAtMs
