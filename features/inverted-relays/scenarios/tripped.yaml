version: 1
about: A trip opens a normally-open valve. Its relay is left alone for the pause, and the boiler does not count on it.
clauses: [IV1, TR2]
house:
  trip_pause: 9s
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0, inverted: true } }
    - { name: spare, target: 20, sensors: [{ topic: spare }], relay: { shelly: manifold, channel: 1, inverted: true } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 1s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 19
events:
  - { at: 0, do: read, sensor: "topic:hall", value: 22 }
  - { at: 0, do: read, sensor: "topic:spare", value: 22 }
  - { at: 3, do: trip, zone: hall, error: overtemp }
  - { at: 3, do: trip, zone: spare, error: overpower }
  - { at: 3, do: expect, zone: spare, relay: on, shows: { relay: on }, withFaults: [trip_overpower], for: 8.5, clause: TR2 }
  - { at: 5, do: read, sensor: "topic:hall", value: 17 }
  - { at: 5, do: expect, boiler: off, for: 6.5, clause: TR2 }
  - { at: 8, do: relieve, zone: hall, clearsErrors: true }
  - { at: 8, do: relieve, zone: spare }
  - { at: 13, do: expect, zone: spare, relay: off, shows: { faults: [] }, clause: TR3 }
  - { at: 15, do: expect, zone: hall, relay: on, boiler: on, clause: TR3 }
