version: 1
about: An electric towel rail in a house with a boiler. It never calls the boiler, is not its valve, and is not held for it.
clauses: [DH1.AC1, DH1.AC2, DH1.AC3, DH2.AC1, DH2.AC3]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: towels, target: 20, boiler: false, relay_timer: 3s, sensors: [{ topic: towels }], relay: { shelly: rail, channel: 0 } }
    - { name: hall, target: 20, relay_timer: 20s, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0 } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 6s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 37
events:
  # Only the rail calls, and every wet valve is shut.
  - { at: 0, do: read, sensor: "topic:hall", value: 22 }
  - { at: 0, do: read, sensor: "topic:towels", value: 17 }
  - { at: 0, do: expect, zone: towels, relay: on, boiler: off, for: 6, clause: DH1.AC1 }

  # The boiler runs for the hall, and the rail comes and goes by itself.
  - { at: 6, do: read, sensor: "topic:hall", value: 18 }
  - { at: 8, do: expect, boiler: on, for: 10, clause: DH1.AC3 }
  - { at: 11, do: read, sensor: "topic:towels", value: 22 }
  - { at: 11, do: expect, zone: towels, relay: off, clause: DH2.AC1 }
  - { at: 14, do: read, sensor: "topic:towels", value: 17 }

  # The hall gets warm while the rail calls. Then the rail stops during the overrun.
  - { at: 18, do: read, sensor: "topic:hall", value: 22 }
  - { at: 18, do: expect, zone: hall, relay: on, shows: { heating: false }, boiler: off, for: 5.8, clause: DH1.AC2 }
  - { at: 21, do: read, sensor: "topic:towels", value: 22 }
  - { at: 21, do: expect, zone: towels, relay: off, clause: DH2.AC1 }
  - { at: 25, do: expect, zone: hall, relay: off, clause: DH1.AC2 }

  # Both heat when the controller is stopped at the end.
  - { at: 28, do: read, sensor: "topic:towels", value: 17 }
  - { at: 31, do: read, sensor: "topic:hall", value: 18 }
  - { at: 33, do: expect, zone: towels, relay: on, boiler: on }
