version: 1
about: When the controller dies, the timers stop the boiler and then close the open valve. A closed valve stays closed.
clauses: [IV2.AC1, IV2.AC2]
house:
  defaults: { min_on: 0s, min_off: 0s, relay_timer: 9s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0, inverted: true } }
    - { name: spare, target: 20, sensors: [{ topic: spare }], relay: { shelly: annex, channel: 0, inverted: true } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 3s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 38
events:
  - { at: 0, do: read, sensor: "topic:hall", value: 17 }
  - { at: 0, do: read, sensor: "topic:spare", value: 22 }
  - { at: 0.5, do: expect, zone: spare, relay: off, for: 37, clause: IV2.AC2 }
  - { at: 2.5, do: expect, zone: hall, relay: on, boiler: on }

  - { at: 6, do: restart, signal: SIGKILL, for: 12 }
  - { at: 11, do: expect, boiler: off, for: 7, clause: IV2.AC1 }
  - { at: 14, do: expect, zone: hall, relay: off, for: 4, clause: IV2.AC1 }

  # The next controller opens the valve again, and leaves it closed when it is stopped.
  - { at: 24, do: expect, zone: hall, relay: on }
  - { at: 27, do: restart, signal: SIGTERM, for: 6 }
  - { at: 30.5, do: expect, zone: hall, relay: off, boiler: off, clause: IV2 }
