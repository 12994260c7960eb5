version: 1
about: The timers of normally-open valves fall due during a trip, a hold and a device's troubles.
clauses: [IV1, IV2, TR2]
house:
  trip_pause: 14s
  defaults: { min_on: 0s, min_off: 0s, relay_timer: 10s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0, inverted: true } }
    - { name: tripped, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 1, inverted: true } }
    - { name: shut, target: 10, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 2, inverted: true } }
    - { name: refusing, target: 20, sensors: [{ topic: air }], relay: { shelly: annex, channel: 0, inverted: true } }
    - { name: silent, target: 20, sensors: [{ topic: air }], relay: { shelly: barn, channel: 0, inverted: true } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 3s, min_on: 12s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 42
events:
  - { at: 0, do: read, sensor: "topic:hall", value: 18 }
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 3, do: expect, boiler: on, for: 18, clause: IV2 }
  - { at: 4, do: trip, zone: tripped, error: overtemp }
  - { at: 4, do: trip, zone: shut, error: overpower }
  - { at: 4, do: fault, device: annex, fault: refuses-switching, for: 14 }
  - { at: 4, do: fault, device: barn, fault: goes-silent, for: 14 }
  - { at: 12, do: relieve, zone: tripped, clearsErrors: true }
  - { at: 12, do: relieve, zone: shut }

  # One room starts the boiler again and gets warm, so its valve is held for longer than its timer.
  - { at: 22, do: read, sensor: "topic:air", value: 22 }
  - { at: 22, do: read, sensor: "topic:hall", value: 22 }
  - { at: 26, do: read, sensor: "topic:hall", value: 18 }
  - { at: 30, do: read, sensor: "topic:hall", value: 22 }
