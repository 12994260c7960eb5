version: 1
about: A valve that is found open is held behind a running boiler. The boiler stops when its only valve is shut or lost.
clauses: [IV1, IV2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0, inverted: true } }
    - { name: study, target: 20, sensors: [{ topic: study }], relay: { shelly: annex, channel: 0, inverted: true } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 3s, overrun: 5s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 42
events:
  - { at: -1, do: switch, on: true }
  - { at: -1, do: switch, zone: study, on: true }
  - { at: 0.5, do: expect, zone: hall, relay: on, boiler: off, for: 3, clause: IV1 }
  - { at: 9, do: read, sensor: "topic:hall", value: 18 }

  # A person shuts the valve. Later it loses its power, which opens it, but it is no ready valve.
  - { at: 15, do: switch, zone: hall, on: true }
  - { at: 22, do: fault, device: manifold, fault: loses-power, for: 3 }
  - { at: 22, do: expect, boiler: off, for: 4, clause: IV1 }

  # It is held until the study's valve has travelled, and that one is held at the stop.
  - { at: 32, do: read, sensor: "topic:study", value: 18 }
  - { at: 33, do: read, sensor: "topic:hall", value: 22 }
  - { at: 38, do: expect, zone: hall, relay: off, boiler: on, clause: IV1 }
