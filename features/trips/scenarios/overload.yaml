version: 1
about: Nothing but a person ends a pause early, not even a restart. A tripped valve does not let the boiler run.
clauses: [TR1.AC1, TR2.AC1, TR2.AC3, TR4.AC1, TR4.AC2, TR6.AC1]
house:
  trip_pause: 13s
  defaults: { min_on: 0s, min_off: 0s, max_jump: 100 }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: hall }], relay: { shelly: hall, channel: 0 } }
    - { name: cellar, target: 20, sensors: [{ topic: cold }], relay: { shelly: manifold, channel: 0 } }
    - { name: attic, target: 20, sensors: [{ topic: cold }], relay: { shelly: manifold, channel: 1 } }
    - { name: study, target: 20, sensors: [{ topic: study }], relay: { shelly: manifold, channel: 2 } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 1s, min_on: 5m, min_off: 0s }
clock: 2027-01-13T12:00:00Z
# The attic's seventh pause ends at 12:00:08. Its eighth is no longer.
stateFile: |
  { "version": 1, "zones": {}, "trips": { "manifold:1": { "faults": ["trip_overtemp"], "count": 7, "until_ms": 1799841608000 } } }
seconds: 42
events:
  - { at: -1, do: trip, zone: attic, error: overtemp, answers: refuses }
  - { at: 0, do: read, sensor: "topic:hall", value: 18 }
  - { at: 0, do: read, sensor: "topic:cold", value: 18 }
  - { at: 2, do: expect, boiler: on }

  # The hall drops with `errors: ["overpower"]`, and is not closed onto the overload for the whole pause.
  - { at: 4, do: trip, zone: hall, error: overpower }
  - { at: 4, do: trip, zone: cellar, error: overpower }
  - { at: 4, do: expect, boiler: off, for: 12.5, clause: TR2.AC3 }
  - { at: 4, do: expect, zone: hall, relay: off, withFaults: [trip_overpower], for: 12.5, clause: TR2.AC1 }
  - { at: 6, do: publish, topic: heating/hall/set/target, payload: "25" }
  - { at: 7, do: read, sensor: "topic:hall", value: 3 }
  - { at: 8, do: fault, device: hall, fault: reboots, for: 0.5 }

  # The pauses survive a restart. They end at 17 s, and the next ones last twice as long.
  - { at: 11, do: restart, signal: SIGKILL, for: 0 }
  - { at: 4, do: expect, zone: cellar, relay: off, for: 12.5, clause: TR6.AC1 }
  - { at: 18, do: expect, zone: cellar, relay: off, withFaults: [trip_overpower], for: 24, clause: TR6.AC1 }

  # A person resets the hall. It trips again, and that pause is a first one.
  - { at: 20, do: publish, topic: heating/hall/set/reset, payload: all }
  - { at: 18, do: expect, zone: hall, relay: off, for: 5, clause: TR4 }
  - { at: 23, do: reset, zone: hall }
  - { at: 27, do: relieve, zone: hall }
  - { at: 24, do: expect, zone: hall, relay: off, for: 11.5, clause: TR4.AC1 }
  - { at: 38.5, do: expect, zone: hall, relay: on, withoutFaults: [trip_overpower], clause: TR4.AC1 }

  # The boiler has tripped too, and waits for a reset of its own.
  - { at: 20, do: trip, error: overcurrent, answers: stays-off }
  - { at: 21, do: relieve }
  - { at: 21, do: read, sensor: "topic:study", value: 18 }
  - { at: 21, do: expect, zone: study, relay: on, boiler: off, for: 7, clause: TR4.AC2 }
  - { at: 25, do: status }
  - { at: 28, do: reset }
  - { at: 28, do: expect, boiler: on, clause: TR4.AC1 }
