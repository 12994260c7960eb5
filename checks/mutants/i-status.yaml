version: 1
mutants:
  - id: status-sorts-the-zones
    fault: Status lists the zones by name, not in the config's order.
    clauses: [I1]
    targets: [status-prints-every-zone]
    edits:
      - file: src/core/house.ts
        find: this.#zones.map((zone) => zone.status(now))
        replace: this.#zones.map((zone) => zone.status(now)).sort((a, b) => a.name.localeCompare(b.name))

  - id: status-succeeds-alone
    fault: Status exits 0 when no controller runs.
    clauses: [I2]
    targets: [status-fails-without-a-controller]
    edits:
      - file: src/status.ts
        find: throw new Problem(`No controller answers in ${stateDir}.`);
        replace: 'return console.log(''{"zones": []}'');'

  - id: reason-has-its-own-name
    fault: An open window is reported under a reason that the spec does not have.
    clauses: [I3]
    targets: [reasons-and-faults-are-the-fixed-codes]
    edits:
      - file: src/core/decide.ts
        find: 'reason: "window_open" }'
        replace: 'reason: "window" }'

  - id: online-is-not-retained
    fault: Availability is published without the retain flag.
    clauses: [I4]
    targets: [online-comes-after-the-subscriptions]
    edits:
      - file: src/core/house.ts
        find: '"online", true)'
        replace: '"online", false)'

  - id: no-last-will
    fault: A killed controller goes on looking online.
    clauses: [I4]
    targets: [availability-turns-offline]
    edits:
      - file: src/io/broker.ts
        find: 'will: { topic: availability, payload: Buffer.from("offline"), qos: 1, retain: true },'
        replace: ""

  - id: replies-stay-under-heating
    fault: The topic for replies does not follow base_topic.
    clauses: [I5]
    targets: [base-topic-moves-every-topic]
    edits:
      - file: src/core/house.ts
        find: "`${config.baseTopic}/controller`"
        replace: '"heating/controller"'

  - id: readme-status-is-wrong
    fault: The README's Status names a file that does not exist.
    clauses: [I6]
    targets: [readme-commands-work]
    edits:
      - file: README.md
        find: dist/status.cjs
        replace: dist/state.cjs

  - id: discovery-id-keeps-slashes
    fault: A slash in base_topic gets into the discovery topic.
    clauses: [I7]
    targets: [home-assistant-finds-each-zone]
    edits:
      - file: src/core/discovery.ts
        find: .replace(/[^\w-]/gu, "_")
        replace: ""

  - id: discovery-has-no-unit
    fault: A Home Assistant that uses °F takes 20 °C for 20 °F.
    clauses: [I7]
    targets: [home-assistant-finds-each-zone]
    edits:
      - file: src/core/discovery.ts
        find: 'temperature_unit: "C",'
        replace: ""

  - id: discovery-device-for-each-zone
    fault: The zones disagree on their device's name.
    clauses: [I7]
    targets: [home-assistant-finds-each-zone]
    edits:
      - file: src/core/discovery.ts
        find: 'name: "Heating" }'
        replace: name }

  - id: discovery-hides-away
    fault: A zone that is away shows no preset.
    clauses: [I7]
    targets: [home-assistant-finds-each-zone]
    edits:
      - file: src/core/discovery.ts
        find: "value_json.mode == 'away'"
        replace: "value_json.reason == 'away'"

  - id: discovery-shows-away-as-a-mode
    fault: Home Assistant is given the mode away, which it refuses.
    clauses: [I7]
    targets: [home-assistant-finds-each-zone]
    edits:
      - file: src/core/discovery.ts
        find: "'off' if value_json.mode == 'off' else 'auto'"
        replace: value_json.mode

  - id: discovery-cannot-end-away
    fault: Ending the preset sends the mode none, which the controller refuses.
    clauses: [I7]
    targets: [home-assistant-finds-each-zone]
    edits:
      - file: src/core/discovery.ts
        find: "'away' if value == 'away' else 'auto'"
        replace: value

  - id: discovery-shows-zero-for-no-temperature
    fault: A zone with no temperature shows 0 °C.
    clauses: [I7]
    targets: [home-assistant-finds-each-zone]
    edits:
      - file: src/core/discovery.ts
        find: value_json.temperature
        replace: value_json.temperature | float(0)

  - id: discovery-cuts-the-target
    fault: A target of 21.5 shows as 21.
    clauses: [I7]
    targets: [home-assistant-finds-each-zone]
    edits:
      - file: src/core/discovery.ts
        find: value_json.target
        replace: value_json.target | int

  - id: discovery-is-always-on
    fault: Zones are announced to Home Assistant unasked.
    clauses: [I7]
    targets: [home-assistant-is-off-by-default]
    edits:
      - file: src/core/discovery.ts
        find: if (!homeAssistant.discovery) return [];
        replace: ""

  - id: tests-look-in-the-wrong-folder
    fault: The Test command looks for the tests in a folder that does not exist.
    clauses: [I8]
    targets: [own-tests-pass]
    edits:
      - file: scripts/test.js
        find: readdirSync("test")
        replace: readdirSync("tests")

  # Written blind: its target was changed or added to catch it.
  - id: boiler-lacks-broker-fault
    fault: The boiler's faults never list broker_disconnected.
    clauses: [I3]
    targets: [broker-may-be-late]
    edits:
      - file: src/core/house.ts
        find: "[...boiler.faults, ...brokerFaults]"
        replace: boiler.faults
