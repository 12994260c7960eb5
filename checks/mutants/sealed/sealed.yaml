version: 1
mutants:
  - id: error-reply-confirms-set
    fault: Any reply to Switch.Set, even an error, confirms the state that was asked for.
    clauses:
      - A3
      - A5
    edits:
      - file: src/core/relay.ts
        find: "result && (order ? order.on : outputOf(result))"
        replace: "order ? order.on : outputOf(result)"
  - id: retained-offline-ignored
    fault: A retained false on P/online is dropped, so a device that was dead before the connection never shows as offline.
    clauses:
      - A4
    edits:
      - file: src/core/routes.ts
        find: if (text === "true" || text === "false")
        replace: if (!retained && (text === "true" || text === "false"))
  - id: failed-poll-not-repeated
    fault: A failed request for a relay's state is not repeated until the next poll interval.
    clauses:
      - A5
    edits:
      - file: src/core/relay.ts
        find: '    if (this.#failed === "ask" && hasPaused(last, now)) return true;

          '
        replace: ""
  - id: jump-wait-restarts
    fault: Each ignored jump restarts jump_confirm, so a lasting jump that is reported often is not accepted.
    clauses:
      - B3
    edits:
      - file: src/core/sensor.ts
        find: return { ...sensor, jumpedAtMs };
        replace: "return { ...sensor, jumpedAtMs: nowMs };"
  - id: implausible-reading-is-sign-of-life
    fault: An implausible reading renews the age of the last accepted one, so a broken sensor never goes stale.
    clauses:
      - B2
      - B5
    edits:
      - file: src/core/sensor.ts
        find: "return { ...sensor, implausible: true };"
        replace: "return { ...sensor, accepted: sensor.accepted && { ...sensor.accepted, atMs: nowMs }, implausible: true };"
  - id: probes-not-asked-on-reconnect
    fault: Polled sensors are not asked on a later connection, only when their old interval ends.
    clauses:
      - B7
    edits:
      - file: src/core/house.ts
        find: "[...this.#relays, ...this.#probes]) asker"
        replace: this.#relays) asker
  - id: mean-not-rounded
    fault: The mean of several sensors is compared and shown without rounding to hundredths.
    clauses:
      - C2
    edits:
      - file: src/core/sensor.ts
        find: Math.round(values.reduce((sum, value) => sum + value) / values.length)
        replace: values.reduce((sum, value) => sum + value) / values.length
  - id: correction-restarts-minimum-time
    fault: Correcting a change made by something else counts as a switch and restarts the minimum time.
    clauses:
      - C5
    edits:
      - file: src/core/relay.ts
        find: "    this.#output = output;"
        replace: "    if (this.#output === !output && output === this.#wanted && this.#switch.atMs > LONG_AGO) {\n      this.#switch = { on: output, atMs: now.ms };\n    }\n    this.#output = output;"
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
  - id: away-beats-override
    fault: In mode away the away target wins over an override.
    clauses:
      - D1
      - D6
    edits:
      - file: src/core/zone.ts
        find: if (this.#override) return this.#override.target;
        replace: if (this.#override && this.#mode !== "away") return this.#override.target;
  - id: other-window-value-closes
    fault: Any window value other than the open one closes the window.
    clauses:
      - D7
    edits:
      - file: src/core/zone.ts
        find: else if (value === window.closed)
        replace: else if (value !== undefined)
  - id: no-new-timer-after-full-status
    fault: A NotifyFullStatus that shows the relay still on does not lead to a new timer.
    clauses:
      - E3
    edits:
      - file: src/core/relay.ts
        find: "    if (full) this.#startAfresh();\n"
        replace: ""
  - id: longest-run-restarts-with-reason
    fault: The longest run counts afresh whenever the reason changes, although the zone called without a break.
    clauses:
      - E5
    edits:
      - file: src/core/decide.ts
        find: (previous.callingSinceMs ?? situation.nowMs)
        replace: "((call.reason === previous.reason ? previous.callingSinceMs : undefined) ?? situation.nowMs)"
  - id: limits-outlive-temperature
    fault: The frost and over-temperature conditions do not end when the zone loses its temperature.
    clauses:
      - E6
      - E7
      - I3
    edits:
      - file: src/core/decide.ts
        find: "{ overheated: false, freezing: false, restUntilMs,"
        replace: "{ overheated: previous.overheated, freezing: previous.freezing, restUntilMs,"
  - id: null-taken-as-absent
    fault: An optional key whose value is null is taken as left out and not reported.
    clauses:
      - F1
    edits:
      - file: src/config/section.ts
        find: "return this.has(key) ? this.required(key, kind) : undefined;"
        replace: "return this.#take(key) == null ? undefined : this.required(key, kind);"
  - id: zero-duty-does-not-win
    fault: A zone's fallback_duty of 0 is taken as unset, so the value from defaults applies.
    clauses:
      - F7
      - C6
    edits:
      - file: src/config/parse.ts
        find: ?? inherited.fallbackDuty
        replace: "|| inherited.fallbackDuty"
  - id: gives-up-on-refused-login
    fault: After the broker refuses a login, the controller never tries to connect again.
    clauses:
      - G1
    edits:
      - file: src/io/broker.ts
        find: "    reconnectOnConnackError: true,\n"
        replace: ""
  - id: offline-kept-over-reconnect
    fault: Devices that were offline are still taken as offline after a new connection to an empty broker.
    clauses:
      - G2
    edits:
      - file: src/core/relay.ts
        find: "  brokerLost(): void {"
        replace: "  brokerLost(): void {\n    if (this.#offline) return;"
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
      - file: src/core/saved.ts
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
  - id: boiler-lacks-broker-fault
    fault: The boiler's faults never list broker_disconnected.
    clauses:
      - I3
    edits:
      - file: src/core/house.ts
        find: "[...boiler.faults, ...brokerFaults]"
        replace: boiler.faults
