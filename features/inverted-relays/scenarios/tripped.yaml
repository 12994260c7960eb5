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
seconds: 20
events:
  # The hall's valve is open and serves the boiler when its relay reports errors.
  - { at: 0, do: read, sensor: "topic:hall", value: 17 }
  - { at: 2.5, do: expect, zone: hall, relay: on, boiler: on }
  - { at: 5, do: trip, zone: hall, error: overtemp }
  - { at: 5, do: expect, zone: hall, relay: on, boiler: off, for: 8.5, clause: TR2 }
  - { at: 10, do: relieve, zone: hall, clearsErrors: true }
  - { at: 17, do: expect, zone: hall, relay: on, boiler: on, clause: TR3 }

  # The spare room's valve is closed, until the trip opens it.
  - { at: 0, do: read, sensor: "topic:spare", value: 22 }
  - { at: 5, do: trip, zone: spare, error: overpower }
  - { at: 5, do: expect, zone: spare, relay: on, shows: { relay: on }, withFaults: [trip_overpower], for: 8.5, clause: TR2 }
  - { at: 10, do: relieve, zone: spare }
  - { at: 15, do: expect, zone: spare, relay: off, shows: { faults: [] }, clause: TR3 }
