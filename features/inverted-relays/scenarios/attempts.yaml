version: 1
about: After a pause, the attempt is the request that shuts the valve. The pauses last 3, 6, 12 and 24 seconds.
clauses: [IV1, TR2, TR3, TR4]
house:
  trip_pause: 3s
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: drops, target: 10, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 0, inverted: true } }
    - { name: refuses, target: 10, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 1, inverted: true } }
    - { name: stays, target: 10, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 2, inverted: true } }
    - { name: cleared, target: 10, sensors: [{ topic: air }], relay: { shelly: annex, channel: 0, inverted: true } }
    - { name: cold, target: 20, sensors: [{ topic: cold }], relay: { shelly: loft, channel: 0, inverted: true } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 1s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 32
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 3, do: trip, zone: drops, error: overpower, answers: drops-again }
  - { at: 3, do: trip, zone: refuses, error: overtemp, answers: refuses }
  - { at: 3, do: trip, zone: stays, error: overvoltage, answers: stays-off }
  - { at: 18, do: relieve, zone: refuses }
  - { at: 18, do: expect, zone: refuses, relay: on, for: 4, clause: TR3 }

  # A reset in the third pause shuts the valve at once.
  - { at: 3, do: trip, zone: cleared, error: overcurrent }
  - { at: 17, do: relieve, zone: cleared }
  - { at: 19, do: reset, zone: cleared }
  - { at: 19, do: expect, zone: cleared, relay: off, clause: TR4 }

  # Opening a valve is no attempt. The first one comes when the room is warm.
  - { at: 3, do: trip, zone: cold, error: overpower }
  - { at: 4, do: read, sensor: "topic:cold", value: 18 }
  - { at: 16, do: read, sensor: "topic:cold", value: 22 }
