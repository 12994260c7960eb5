version: 1
mutants:
  - id: floor-is-averaged-with-the-air
    fault: The probe counts in the zone's temperature, so a warm floor satisfies a cold room.
    clauses: [FL1]
    targets: [hot-floor]
    edits:
      - file: src/core/sensor.ts
        find: sensors.filter(({ config }) => config.measures === "air")
        replace: sensors

  - id: hot-floor-has-no-band
    fault: Heating resumes as soon as the floor is back at its limit.
    clauses: [FL2]
    targets: [hot-floor]
    edits:
      - file: src/core/decide.ts
        find: "floor.max - (wasHot ? settings.releaseBand : 0)"
        replace: floor.max

  - id: frost-beats-a-hot-floor
    fault: Frost protection heats a floor that is above its limit.
    clauses: [FL2]
    targets: [hot-floor]
    edits:
      - file: src/core/decide.ts
        find: if (conditions.floorHot) return
        replace: if (conditions.floorHot && !conditions.freezing) return

  - id: silent-probe-limits-nothing
    fault: A zone whose probe has gone stale is heated without a limit.
    clauses: [FL3]
    targets: [failing-probe, restart]
    edits:
      - file: src/core/decide.ts
        find: 'if (floor && floor.temperature === undefined) return { calling: false, reason: "no_floor_temperature" };'
        replace: ""

  - id: broken-probe-keeps-its-last-reading
    fault: After an implausible reading, the probe's last good one still lets the zone heat.
    clauses: [FL3]
    targets: [failing-probe]
    edits:
      - file: src/core/sensor.ts
        find: probe && !probe.implausible ?
        replace: probe ?

  - id: floor-rise-waits-like-any-jump
    fault: A sudden rise of the floor is ignored until it has lasted.
    clauses: [FL4]
    targets: [hot-floor]
    edits:
      - file: src/core/sensor.ts
        find: "? last - value :"
        replace: "? Math.abs(last - value) :"

  - id: probe-may-measure-the-air-too
    fault: A probe that is also one of its zone's sensors is accepted.
    clauses: [FL5]
    targets: [floor-limit-configs]
    edits:
      - file: src/config/sensors.ts
        find: if (air.some((sensor) => keyOf(sensor) === keyOf(probe))) zone.refuse("floor", "must not also measure the air");
        replace: ""

  - id: hot-floor-outlives-lost-probe
    fault: A floor stays hot while it has no temperature, so the band still applies when the probe is back.
    clauses: [FL2]
    targets: [edges]
    edits:
      - file: src/core/decide.ts
        find: 'return floor?.temperature !== undefined && floor.temperature >'
        replace: 'return floor?.temperature === undefined ? wasHot : floor.temperature >'

  - id: floor-limit-finishes-boiler-min-on
    fault: The boiler finishes its min_on into a hot floor.
    clauses: [FL2]
    targets: [boiler]
    edits:
      - file: src/core/decide.ts
        find: '"demand", "satisfied"] as const'
        replace: '"demand", "satisfied", "floor_limit"] as const'
