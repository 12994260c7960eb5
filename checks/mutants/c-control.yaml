version: 1
mutants:
  - id: stops-at-the-target
    fault: Heating stops at the target, with no band above it.
    clauses: [C1]
    targets: [hysteresis-band-holds]
    edits:
      - file: src/core/decide.ts
        find: temperature >= target + settings.hysteresis
        replace: temperature >= target

  - id: threshold-is-exclusive
    fault: A reading exactly at target minus hysteresis does not start the heating.
    clauses: [C1, C2]
    targets: [temperatures-are-compared-in-hundredths]
    edits:
      - file: src/core/decide.ts
        find: temperature <= target - settings.hysteresis
        replace: temperature < target - settings.hysteresis

  - id: compares-in-floating-point
    fault: Thresholds are worked out in binary fractions of a degree.
    clauses: [C2]
    targets: [temperatures-are-compared-in-hundredths]
    edits:
      - file: src/core/decide.ts
        find: temperature <= target - settings.hysteresis
        replace: temperature / 100 <= target / 100 - settings.hysteresis / 100

  - id: no-minimum-on-time
    fault: Minimum on-times are not kept.
    clauses: [C3, H5]
    targets: [minimum-on-time-is-kept, boiler-keeps-its-minimum-on-time]
    edits:
      - file: src/core/decide.ts
        find: "on ? times.minOnMs :"
        replace: "on ? 0 :"

  - id: no-minimum-off-time
    fault: Minimum off-times are not kept.
    clauses: [C4, H5]
    targets: [minimum-off-time-is-kept, boiler-keeps-its-minimum-off-time]
    edits:
      - file: src/core/decide.ts
        find: ": times.minOffMs)"
        replace: ": 0)"

  - id: renewal-restarts-the-minimum-time
    fault: Every renewal of the timer counts as a switch.
    clauses: [C5]
    targets: [renewals-leave-the-minimum-time-alone]
    edits:
      - file: src/core/relay.ts
        find: if (order?.on) {
        replace: |-
          if (order?.on) {
                this.#switches.last = { on: true, atMs: now.ms };

  - id: renewal-ends-the-minimum-time
    fault: A renewal of the timer wipes out the running minimum time.
    clauses: [C5]
    targets: [renewals-leave-the-minimum-time-alone]
    edits:
      - file: src/core/relay.ts
        find: if (order?.on) {
        replace: |-
          if (order?.on) {
                if (result?.was_on) this.#switches.last = { on: true, atMs: LONG_AGO };

  - id: correction-restarts-the-minimum-time
    fault: A change by hand and its correction count as switches.
    clauses: [C5]
    targets: [nothing-else-moves-the-end-of-a-zones-duration]
    edits:
      - file: src/core/relay.ts
        find: this.#output = output;
        replace: |-
          if (this.#output === !output) this.#switches.last = { on: output, atMs: now.ms };
              this.#output = output;

  - id: heats-without-a-temperature
    fault: A zone with no temperature is heated.
    clauses: [C6]
    targets: [no-temperature-means-off]
    edits:
      - file: src/core/decide.ts
        find: 'return { calling: false, reason: "no_temperature" };'
        replace: 'return { calling: true, reason: "no_temperature" };'

  - id: fallback-never-pauses
    fault: The fallback heats for the whole of its period.
    clauses: [C7]
    targets: [fallback-duty-cycles]
    edits:
      - file: src/core/decide.ts
        find: elapsedMs % fallbackPeriodMs < fallbackDuty * fallbackPeriodMs
        replace: "true"

  - id: fallback-ignores-mode-off
    fault: The fallback runs in a zone that is switched off.
    clauses: [C7]
    targets: [nothing-else-moves-the-end-of-a-zones-duration]
    edits:
      - file: src/core/decide.ts
        find: fallbackDuty === 0 || mode === "off"
        replace: fallbackDuty === 0

  - id: start-up-counts-as-a-switch
    fault: The minimum off-time runs from start-up.
    clauses: [C8]
    targets: [start-up-owes-no-minimum-time]
    edits:
      - file: src/core/relay.ts
        find: "{ on: false, atMs: LONG_AGO }"
        replace: "{ on: false, atMs: Date.now() }"

  - id: start-up-switches-everything-off
    fault: Each relay is switched off at start-up, even one that should stay on.
    clauses: [C8]
    targets: [start-up-adopts-a-relay-that-should-be-on]
    edits:
      - file: src/core/relay.ts
        find: this.#wanted = order?.on ?? this.#wanted;
        replace: |-
          if (!this.#lastSet) order = { on: false };
              this.#wanted = order?.on ?? this.#wanted;

  - id: log-gives-no-reason
    fault: The log does not say why a zone switched.
    clauses: [C9]
    targets: [switches-are-logged]
    edits:
      - file: src/core/house.ts
        find: " (${zone.reason})"
        replace: ""

  # Written blind: its target was changed or added to catch it.
  - id: mean-not-rounded
    fault: The mean of several sensors is compared and shown without rounding to hundredths.
    clauses: [C2]
    targets: [mean-is-rounded-before-it-is-compared]
    edits:
      - file: src/core/sensor.ts
        find: Math.round(values.reduce((sum, value) => sum + value) / values.length)
        replace: values.reduce((sum, value) => sum + value) / values.length

  # Written blind: its target was changed or added to catch it.
  - id: band-forgets-other-rules-call
    fault: Inside the hysteresis band a zone stops calling if its call came from the fallback or frost, where it should go on.
    clauses: [C1]
    targets: [band-keeps-another-rules-call]
    edits:
      - file: src/core/decide.ts
        find: byPrecedence(previous.calling, conditions,
        replace: byPrecedence(previous.calling && isUnderRule5(previous.reason), conditions,

  - id: fallback-counts-from-the-first-loss
    fault: A zone that loses its temperature again goes on with the periods of the first loss.
    clauses: [C7]
    targets: [corpus]
    tryFirst: scenario-01
    edits:
      - file: src/core/decide.ts
        find: "restUntilMs, noTemperatureSinceMs: undefined };"
        replace: "restUntilMs, noTemperatureSinceMs: previous.noTemperatureSinceMs };"
