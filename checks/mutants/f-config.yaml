version: 1
mutants:
  - id: highest-channel-is-refused
    fault: A valid channel of 299 is refused.
    clauses: [F1]
    targets: [valid-configs-are-accepted]
    edits:
      - file: src/config/kinds.ts
        find: whole(0, 299)
        replace: whole(0, 298)

  - id: half-a-channel-is-valid
    fault: A channel of 1.5 is accepted.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/kinds.ts
        find: whole(0, 299)
        replace: number(0, 299)

  - id: only-the-first-problem-is-told
    fault: Only the first of a config's problems is reported.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/parse.ts
        find: problems.join("\n")
        replace: problems[0]

  - id: unknown-keys-are-passed-over
    fault: A misspelt key is not reported.
    clauses: [F2]
    targets: [unknown-keys-are-reported]
    edits:
      - file: src/config/section.ts
        find: if (!section.#known.has(key)) section.refuse(key, "is not a known key here");
        replace: ""

  - id: boiler-may-share-a-relay
    fault: The boiler's relay may also be a zone's.
    clauses: [F3]
    targets: [conflicting-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: 'if (boiler) owners.push({ path: "boiler.relay", relay: boiler.relay });'
        replace: ""

  - id: timer-needs-only-one-overrun
    fault: A relay timer too short for the boiler's overrun is accepted.
    clauses: [F4]
    targets: [conflicting-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: 2 * boiler.overrunMs + 2000
        replace: boiler.overrunMs

  - id: start-tells-less-than-validate
    fault: Start refuses an invalid config without naming its problems.
    clauses: [F5]
    targets: [start-refuses-an-invalid-config]
    edits:
      - file: src/config/parse.ts
        find: problems.join("\n")
        replace: 'process.argv[1].includes("start") ? "The config is invalid." : problems.join("\n")'

  - id: longest-run-may-be-too-long
    fault: A max_on of up to 169 hours is accepted.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/parse.ts
        find: 'kind.duration("1s", "168h")'
        replace: 'kind.duration("1s", "169h")'

  - id: timer-may-be-one-second
    fault: A relay_timer of one second is accepted.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/parse.ts
        find: 'kind.duration("2s", "24h")'
        replace: 'kind.duration("1s", "24h")'

  - id: sensor-staleness-has-no-upper-bound
    fault: A sensor's own stale_after may be longer than the setting's range.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/sensors.ts
        find: 'sensor.optional("stale_after", kind.STALE_AFTER)'
        replace: 'sensor.optional("stale_after", kind.duration("200ms", "720h"))'

  - id: boiler-minimum-time-has-no-upper-bound
    fault: The boiler's min_off may be longer than a day.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/parse.ts
        find: 'boiler.optional("min_off", MINIMUM_TIME)'
        replace: 'boiler.optional("min_off", kind.duration("0s", "168h"))'

  - id: slot-target-is-any-temperature
    fault: A slot's target may be below 5 °C.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/parse.ts
        find: 'slot.required("target", kind.TARGET)'
        replace: 'slot.required("target", kind.degrees(0, 30))'

  - id: slot-may-end-at-24
    fault: A time of 24:00 is accepted.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/kinds.ts
        find: "|2[0-3])"
        replace: "|2[0-4])"

  - id: null-is-taken-as-unset
    fault: An optional key may be null.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/section.ts
        find: "return this.has(key) ? this.required(key, kind) : undefined;"
        replace: "return this.#take(key) == null ? undefined : this.required(key, kind);"

  - id: only-the-first-window-is-validated
    fault: Problems in a zone's later windows are dropped.
    clauses: [F1]
    targets: [every-invalid-value-is-reported]
    edits:
      - file: src/config/section.ts
        find: "[${index}]`, this.#problems, read)"
        replace: '[${index}]`, key === "windows" && index > 0 ? [] : this.#problems, read)'

  - id: boiler-minimum-time-stops-at-an-hour
    fault: A valid min_on of more than an hour is refused for the boiler.
    clauses: [F1]
    targets: [valid-configs-are-accepted]
    edits:
      - file: src/config/parse.ts
        find: 'boiler.optional("min_on", MINIMUM_TIME)'
        replace: 'boiler.optional("min_on", kind.duration("0s", "1h"))'

  - id: relay-channel-defaults-to-zero
    fault: A channel that is left out is taken as 0.
    clauses: [F1]
    targets: [missing-keys-are-reported]
    edits:
      - file: src/config/sensors.ts
        find: 'section.required("channel", kind.CHANNEL)'
        replace: 'section.optional("channel", kind.CHANNEL) ?? 0'

  - id: slot-needs-no-target
    fault: A slot may leave out its target.
    clauses: [F1]
    targets: [missing-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: 'slot.required("target", kind.TARGET)'
        replace: 'slot.optional("target", kind.TARGET) ?? 2000'

  - id: boiler-relay-takes-any-key
    fault: Unknown keys in the boiler's relay are not reported.
    clauses: [F2]
    targets: [unknown-keys-are-reported]
    edits:
      - file: src/config/section.ts
        find: "if (!section.#known.has(key))"
        replace: 'if (!section.#known.has(key) && path !== "boiler.relay")'

  - id: plain-sensor-may-be-polled
    fault: A plain sensor may have the key poll.
    clauses: [F2]
    targets: [unknown-keys-are-reported]
    edits:
      - file: src/config/sensors.ts
        find: 'const topic = sensor.required("topic", kind.TOPIC);'
        replace: "const topic = sensor.required(\"topic\", kind.TOPIC);\nsensor.optional(\"poll\", kind.BOOLEAN);"

  - id: only-neighbours-names-are-compared
    fault: A name is compared only with that of the zone before it.
    clauses: [F3]
    targets: [conflicting-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: "zones.findIndex((zone) => zone.name === name)"
        replace: "zones[index - 1]?.name === name ? index - 1 : index"

  - id: relays-are-compared-with-the-first-only
    fault: A relay is compared only with that of the first zone.
    clauses: [F3]
    targets: [conflicting-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: "owners.find(({ relay })"
        replace: "owners.slice(0, 1).find(({ relay })"

  - id: timer-rule-is-for-the-first-zone
    fault: Only the first zone's timer is held against the overrun.
    clauses: [F4]
    targets: [conflicting-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: "settings.relayTimerMs < shortestMs"
        replace: "index === 0 && settings.relayTimerMs < shortestMs"

  - id: timer-rule-skips-the-default-timer
    fault: A timer that is left to its default is not held against the overrun.
    clauses: [F4]
    targets: [conflicting-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: "settings.relayTimerMs < shortestMs"
        replace: "settings.relayTimerMs !== DEFAULTS.relayTimerMs && settings.relayTimerMs < shortestMs"

  - id: timer-rule-skips-an-inherited-timer
    fault: A zone's timer is held against the overrun only if the zone sets it.
    clauses: [F4]
    targets: [conflicting-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: "...shortTimers(config));"
        replace: '...shortTimers(config).filter((line) => "relay_timer" in fields.zones[parseInt(line.slice(6))]));'

  - id: timer-rule-needs-a-stated-overrun
    fault: Timers are not held against an overrun that is left to its default.
    clauses: [F4]
    targets: [conflicting-keys-are-reported]
    edits:
      - file: src/config/parse.ts
        find: "...shortTimers(config));"
        replace: "...(fields.boiler?.overrun ? shortTimers(config) : []));"

  - id: timer-must-exceed-the-overrun-rule
    fault: A timer of exactly twice the overrun and 2 s is refused.
    clauses: [F1]
    targets: [valid-configs-are-accepted]
    edits:
      - file: src/config/parse.ts
        find: "settings.relayTimerMs < shortestMs"
        replace: "settings.relayTimerMs <= shortestMs"

  - id: start-skips-the-timer-rule
    fault: Start runs with a timer that Validate refuses as too short for the overrun.
    clauses: [F5]
    targets: [start-refuses-an-invalid-config]
    edits:
      - file: src/config/parse.ts
        find: "...shortTimers(config));"
        replace: '...(process.argv[1].includes("start") ? [] : shortTimers(config)));'

  - id: missing-config-is-valid
    fault: Validate accepts a file that it cannot read.
    clauses: [F6]
    targets: [unreadable-config-is-refused]
    edits:
      - file: src/config/file.ts
        find: // The lines after the first
        replace: |-
          process.exit(0);
              // The lines after the first

  - id: default-timer-is-an-hour
    fault: The default relay timer is an hour.
    clauses: [F7]
    targets: [defaults-apply]
    edits:
      - file: src/config/parse.ts
        find: "relayTimerMs: 15 * MINUTE_MS"
        replace: "relayTimerMs: 60 * MINUTE_MS"

  - id: default-staleness-is-two-hours
    fault: Readings go stale after two hours by default.
    clauses: [F7]
    targets: [state-of-another-controller-is-taken-over]
    edits:
      - file: src/config/parse.ts
        find: 150 * MINUTE_MS
        replace: 120 * MINUTE_MS

  - id: defaults-beat-the-zone
    fault: A zone's own settings lose to the defaults.
    clauses: [F7]
    targets: [zone-setting-wins-over-defaults]
    edits:
      - file: src/config/parse.ts
        find: readSettings(zone, defaults);
        replace: "{ ...readSettings(zone, defaults), ...defaults };"

  - id: messages-give-no-path
    fault: A problem names its key, but not where that is.
    clauses: [F8]
    targets: [messages-say-where]
    edits:
      - file: src/config/section.ts
        find: "`${this.#pathOf(key)}: ${problem}`"
        replace: "`${key}: ${problem}`"

  - id: bad-clock-is-not-named
    fault: A malformed HEATING_CLOCK is refused without being named.
    clauses: [F9]
    targets: [malformed-clock-is-refused]
    edits:
      - file: src/io/clock.ts
        find: '"HEATING_CLOCK must be REAL_MS,VIRTUAL_MS,RATE: two whole numbers and a rate from 1 to 300."'
        replace: '"Invalid setting."'

  # Written blind: its target was changed or added to catch it.
  - id: zero-duty-does-not-win
    fault: A zone's fallback_duty of 0 is taken as unset, so the value from defaults applies.
    clauses: [F7, C6]
    targets: [zone-setting-of-zero-wins-too]
    edits:
      - file: src/config/parse.ts
        find: ?? inherited.fallbackDuty
        replace: "|| inherited.fallbackDuty"
