version: 1
mutants:
  - id: implausible-reading-is-sign-of-life
    fault: An implausible reading renews the age of the last accepted one, so a broken sensor never goes stale.
    clauses:
      - B2
      - B5
    edits:
      - file: src/core/sensor.ts
        find: "return { ...sensor, implausible: true };"
        replace: "return { ...sensor, accepted: sensor.accepted && { ...sensor.accepted, atMs: nowMs }, implausible: true };"
  - id: correction-restarts-minimum-time
    fault: Correcting a change made by something else counts as a switch and restarts the minimum time.
    clauses:
      - C5
    edits:
      - file: src/core/relay.ts
        find: "    this.#output = output;"
        replace: "    if (this.#output === !output && output === this.#wanted && this.#switches.last.atMs > LONG_AGO) {

          \      this.#switches.last = { on: output, atMs: now.ms };

          \    }

          \    this.#output = output;"
  - id: fallback-phase-never-reset
    fault: Fallback periods keep counting from the first time without a temperature, not from the latest loss.
    clauses:
      - C7
    edits:
      - file: src/core/decide.ts
        find: "restUntilMs, noTemperatureSinceMs: undefined };"
        replace: "restUntilMs, noTemperatureSinceMs: previous.noTemperatureSinceMs };"
  - id: whole-day-slot-is-empty
    fault: A slot whose to equals its from is never active, where it should last until the next day.
    clauses:
      - D2
    edits:
      - file: src/core/schedule.ts
        find: toMinute > fromMinute
        replace: toMinute >= fromMinute
  - id: other-window-value-closes
    fault: Any window value other than the open one closes the window.
    clauses:
      - D7
    edits:
      - file: src/core/window.ts
        find: else if (value === closed)
        replace: else if (value !== undefined)
  - id: no-new-timer-after-full-status
    fault: A NotifyFullStatus that shows the relay still on does not lead to a new timer.
    clauses:
      - E3
    edits:
      - file: src/core/relay.ts
        find: "    if (full) this.#startAfresh();\n"
        replace: ""
  - id: null-taken-as-absent
    fault: An optional key whose value is null is taken as left out and not reported.
    clauses:
      - F1
    edits:
      - file: src/config/section.ts
        find: "return this.has(key) ? this.required(key, kind) : undefined;"
        replace: "return this.#take(key) == null ? undefined : this.required(key, kind);"
  - id: gives-up-on-refused-login
    fault: After the broker refuses a login, the controller never tries to connect again.
    clauses:
      - G1
    edits:
      - file: src/io/broker.ts
        find: "    reconnectOnConnackError: true,\n"
        replace: ""
  - id: future-reading-restored
    fault: A stored reading whose time is far in the future is restored and used.
    clauses:
      - G8
    edits:
      - file: src/core/saved.ts
        find: " && reading.atMs <= now.ms + toleranceMs"
        replace: ""
  - id: state-key-omits-field
    fault: "The state file's key for a plain sensor with a field lacks the #FIELD part, in writing and in reading."
    clauses:
      - G9
    edits:
      - file: src/config/config.ts
        find: "`topic:${sensor.topic}#${sensor.field}`"
        replace: "`topic:${sensor.topic}`"
  - id: boiler-min-on-ignores-rule
    fault: The boiler's min_on keeps it firing even when the held valve's zone was stopped by a window, mode off or a stale sensor.
    clauses:
      - H5
      - H3
    edits:
      - file: src/core/boiler.ts
        find: isUnderRule5(zone.decision.reason)
        replace: zone.decision.reason !== "stopping"
  - id: boiler-timer-outlasts-valve
    fault: The boiler is renewed with its full timer even while the valve's renewals fail, so its timer can outlast the valve's.
    clauses:
      - H6
    edits:
      - file: src/core/boiler.ts
        find: Math.min(this.#timerMs, valvesCloseAtMs - this.#config.overrunMs - now.ms)
        replace: this.#timerMs
  - id: valve-closed-before-boiler-known
    fault: A valve found on at start is switched off before the boiler's state is known.
    clauses:
      - H7
    edits:
      - file: src/core/boiler.ts
        find: 'return plant.boilerUnheard ? "watched" : "closed";'
        replace: 'return plant.boilerUnheard && state !== "on" ? "watched" : "closed";'
  - id: clean-stop-stays-online
    fault: A clean stop relies on the will, which the clean disconnection discards, so availability stays online.
    clauses:
      - I4
    edits:
      - file: src/io/broker.ts
        find: '      client.publish(availability, "offline", { qos: 0, retain: true });

          '
        replace: ""
