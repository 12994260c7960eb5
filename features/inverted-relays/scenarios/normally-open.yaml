version: 1
about: A valve that is open without power, on one device with an ordinary valve.
clauses: [IV1.AC1, IV1.AC2, IV1.AC3, IV1.AC4, IV2]
house:
  defaults: { min_on: 0s, min_off: 0s, relay_timer: 10s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0, inverted: true } }
    - { name: study, target: 20, sensors: [{ topic: study }], relay: { shelly: manifold, channel: 1 } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 3s, overrun: 3s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 38
events:
  # The valve is found open. An expectation's `relay` speaks of the valve, and a `switch` of the relay's output.
  - { at: 0.5, do: expect, zone: hall, relay: off, shows: { relay: off }, boiler: off, clause: IV1 }

  # At 17 it is opened, and the boiler starts behind it. Both run on for longer than their timers.
  - { at: 3, do: read, sensor: "topic:hall", value: 17 }
  - { at: 3, do: expect, zone: hall, relay: on, shows: { relay: on }, boiler: off, for: 2.9, clause: IV1.AC1 }
  - { at: 7, do: expect, zone: hall, relay: on, boiler: on, for: 9, clause: IV1.AC1 }

  - { at: 16, do: read, sensor: "topic:hall", value: 22 }
  - { at: 16, do: expect, zone: hall, relay: on, boiler: off, for: 2.9, clause: IV1.AC2 }
  - { at: 20, do: expect, zone: hall, relay: off, shows: { relay: off }, clause: IV1.AC2 }

  # A loss of power opens it in a warm room, and so does a person.
  - { at: 23, do: fault, device: manifold, fault: loses-power, for: 1 }
  - { at: 21, do: expect, boiler: off, for: 11, clause: IV1.AC3 }
  - { at: 25, do: expect, zone: hall, relay: off, clause: IV1.AC3 }
  - { at: 28, do: switch, zone: hall, on: false }
  - { at: 28, do: expect, zone: hall, relay: off, for: 10, clause: IV1 }

  - { at: 30, do: read, sensor: "topic:study", value: 17 }
  - { at: 34, do: expect, zone: study, relay: on, shows: { relay: on }, boiler: on, clause: IV1.AC4 }
