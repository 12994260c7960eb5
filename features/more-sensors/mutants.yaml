version: 1
mutants:
  - id: offset-comes-before-the-checks
    fault: The offset is added on arrival, so the corrected reading is judged and stored.
    clauses: [MS1]
    targets: [offsets-and-paths]
    edits:
      - file: src/core/sensor.ts
        find: const value = toHundredths(celsius);
        replace: const value = toHundredths(celsius) + sensor.config.offset;
      - file: src/core/sensor.ts
        find: ": value + sensor.config.offset;"
        replace: ": value;"

  - id: nested-json-is-not-read
    fault: Only the last step of a path is looked for, at the top level, so a nested reading is never found.
    clauses: [MS2]
    targets: [offsets-and-paths]
    edits:
      - file: src/core/sensor.ts
        find: valueAt(path, jsonValue(text))
        replace: valueAt(path.slice(-1), jsonValue(text))

  - id: resent-reading-counts-as-new
    fault: A bridge's reading counts from its arrival, however long ago the sensor was heard.
    clauses: [MS3]
    targets: [last-seen]
    edits:
      - file: src/core/routes.ts
        find: ", now, seenAtUnixMs - now.stepMs)"
        replace: ", now)"

  - id: bluetooth-is-never-heard
    fault: A Bluetooth sensor is accepted, and its zone never has a temperature.
    clauses: [MS4]
    targets: [bluetooth]
    edits:
      - file: src/core/house.ts
        find: ...gateways.map(gatewayRoute),
        replace: ""

  - id: polled-bluetooth-value-is-a-reading
    fault: The value that a gateway keeps for a dead device counts as a reading at every poll.
    clauses: [MS4]
    targets: [bluetooth]
    edits:
      - file: src/core/gateway.ts
        find: (status) => this.#remember(component, status)
        replace: |-
          (status, now) => {
                this.#remember(component, status);
                read(finiteNumber(status?.value), now);
              }

  - id: any-broadcast-keeps-a-sensor-fresh
    fault: Another device's broadcasts keep a dead Bluetooth sensor fresh.
    clauses: [MS5]
    targets: [bluetooth]
    edits:
      - file: src/core/gateway.ts
        find: if (isOwn) read(
        replace: read(

  - id: path-may-stand-beside-field
    fault: A sensor with both path and field is accepted.
    clauses: [MS6]
    targets: [more-sensors-configs]
    edits:
      - file: src/config/sensors.ts
        find: if (path && field !== undefined) sensor.refuse("path", "takes the place of field");
        replace: ""

  - id: broadcast-stamp-must-grow
    fault: Broadcasts no longer count once the gateway's clock has been set back.
    clauses: [MS5]
    targets: [broadcasts]
    edits:
      - file: src/core/gateway.ts
        find: 'stamp === this.#devices.get(id)?.stamp'
        replace: 'stamp <= (this.#devices.get(id)?.stamp ?? -1)'

  - id: null-keeps-bluetooth-last-value
    fault: A null does not replace the last value, so broadcasts go on refreshing the number before it.
    clauses: [MS4]
    targets: [broadcasts]
    edits:
      - file: src/core/gateway.ts
        find: 'status && "value" in status'
        replace: 'typeof status?.value === "number"'

  - id: jump-confirmed-by-arrival-time
    fault: A jump is confirmed by a bridge's repeat of the same message.
    clauses: [MS3]
    targets: [seen-times]
    edits:
      - file: src/core/sensor.ts
        find: 'sensor.jumpedAtMs ?? atMs'
        replace: 'sensor.jumpedAtMs ?? nowMs'
      - file: src/core/sensor.ts
        find: 'if (atMs - jumpedAtMs'
        replace: 'if (nowMs - jumpedAtMs'
