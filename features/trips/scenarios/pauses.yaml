version: 1
about: Relays trip with each error, and answer an "on" in each way. The pauses last 3, 6, 12 and 24 seconds.
clauses: [TR1.AC1, TR1.AC2, TR1.AC3, TR2.AC2, TR3.AC1, TR3.AC2, TR3.AC3, TR5.AC1, TR5.AC2]
house:
  trip_pause: 3s
  trip_memory: 8s
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: drops, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 0 } }
    - { name: sound, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 1 } }
    - { name: refuses, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 2 } }
    - { name: stays, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 3 } }
    - { name: passing, target: 20, sensors: [{ topic: air }], relay: { shelly: annex, channel: 0 } }
    - { name: unheard, target: 20, relay_timer: 3s, poll_interval: 5s, sensors: [{ topic: air }], relay: { shelly: far, channel: 0 } }
    - { name: early, target: 10, sensors: [{ topic: air }], relay: { shelly: shed, channel: 0 } }
    - { name: cleared, target: 20, sensors: [{ topic: air }], relay: { shelly: annex, channel: 1 } }
    - { name: absent, target: 20, sensors: [{ topic: air }], relay: { shelly: barn, channel: 0 } }
    - { name: recent, target: 20, sensors: [{ topic: air }], relay: { shelly: annex, channel: 2 } }
clock: 2027-01-13T12:00:00Z
seconds: 38
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }

  # It is closed again at 5, 11 and 23 s, or a little later.
  - { at: 2, do: trip, zone: drops, error: overpower, answers: drops-again }
  - { at: 2, do: expect, zone: drops, shows: { heating: true, relay: off, reason: demand }, withFaults: [trip_overpower], clause: TR1.AC1 }
  - { at: 5.5, do: expect, zone: drops, relay: off, for: 5, clause: TR2.AC2 }
  - { at: 13, do: expect, zone: drops, relay: off, withFaults: [trip_overpower], for: 9.5, clause: TR2.AC2 }
  - { at: 26, do: expect, zone: drops, relay: off, for: 12, clause: TR2.AC2 }

  # Its neighbour on the device is sound, whatever else has `errors`.
  - { at: -1, do: publish, topic: manifold/events/rpc, payload: '{"method": "NotifyStatus", "params": {"switch:1": {"errors": ["overpower"]}}}', retain: true }
  - { at: 7, do: publish, topic: manifold/events/rpc, payload: '{"method": "NotifyStatus", "params": {"temperature:1": {"errors": ["read"]}}}' }
  - { at: 7, do: publish, topic: "manifold/status/switch:1", payload: '{"id": 1, "output": false, "errors": ["overpower"]}' }
  - { at: 0, do: expect, zone: sound, relay: on, shows: { faults: [] }, for: 38, clause: TR1 }

  # These two show no attempt, so their overloads go in the third pause, and they must stay off until its end.
  - { at: 2, do: trip, zone: refuses, error: overtemp, answers: refuses }
  - { at: 2, do: trip, zone: stays, error: overvoltage, answers: stays-off }
  - { at: 16, do: relieve, zone: refuses }
  - { at: 16, do: relieve, zone: stays, clearsErrors: true }
  - { at: 2, do: expect, zone: refuses, relay: off, withFaults: [trip_overtemp], for: 20.5, clause: TR3.AC1 }
  - { at: 2, do: expect, zone: stays, relay: off, withFaults: [trip_overvoltage], for: 20.5, clause: TR3.AC2 }
  - { at: 29, do: expect, zone: refuses, relay: on, shows: { faults: [] }, clause: TR3.AC3 }
  - { at: 29, do: expect, zone: stays, relay: on, shows: { faults: [] }, clause: TR3.AC3 }

  # A second trip comes soon, and has the longer pause. A third comes after trip_memory, and counts as a first.
  - { at: 2, do: trip, zone: passing, error: undervoltage }
  - { at: 2, do: expect, zone: passing, withFaults: [trip_undervoltage], clause: TR1.AC1 }
  - { at: 3, do: relieve, zone: passing }
  - { at: 6, do: expect, zone: passing, relay: on, shows: { faults: [] }, clause: TR3.AC3 }
  - { at: 10, do: trip, zone: passing, error: overcurrent }
  - { at: 11, do: relieve, zone: passing }
  - { at: 10, do: expect, zone: passing, relay: off, withFaults: [trip_overcurrent], withoutFaults: [trip_undervoltage], for: 5.7, clause: TR2 }
  - { at: 28, do: trip, zone: passing, error: undervoltage }
  - { at: 29, do: relieve, zone: passing }
  - { at: 32, do: expect, zone: passing, relay: on, clause: TR2 }

  # The notification is lost, and renewals of the timer show no errors.
  - { at: 1, do: fault, device: far, fault: loses-notifications, for: 14 }
  - { at: 3, do: trip, zone: unheard, error: overcurrent, answers: stays-off }
  - { at: 8.5, do: expect, zone: unheard, withFaults: [trip_overcurrent], clause: TR5.AC1 }

  # It tripped before the start, in a room that does not call, with an error that the spec does not list.
  - { at: -1, do: trip, zone: early, error: arc_fault, answers: refuses }
  - { at: 1.5, do: expect, zone: early, withFaults: [trip_other], for: 12, clause: TR5.AC2 }
  - { at: 16, do: relieve, zone: early, clearsErrors: true }
  - { at: 16, do: expect, zone: early, shows: { faults: [] }, clause: TR1 }

  # A reset after the recovery makes the next trip a first one, whose pause ends at 21 s.
  - { at: 2, do: trip, zone: cleared, error: overpower }
  - { at: 8, do: relieve, zone: cleared }
  - { at: 16, do: reset, zone: cleared }
  - { at: 18, do: trip, zone: cleared, error: overpower }
  - { at: 19, do: relieve, zone: cleared }
  - { at: 23, do: expect, zone: cleared, relay: on, clause: TR4 }

  # A second error adds its fault, and both stay while the device is offline. Later an attempt gets no reply.
  - { at: 2, do: trip, zone: absent, error: overpower }
  - { at: 7.5, do: trip, zone: absent, error: overtemp }
  - { at: 14, do: fault, device: barn, fault: loses-network, for: 4 }
  - { at: 20.5, do: fault, device: barn, fault: loses-switching, for: 9 }

  # trip_memory counts from the end of the second pause, so this third one lasts 12 s.
  - { at: 2, do: trip, zone: recent, error: overpower }
  - { at: 8, do: relieve, zone: recent }
  - { at: 16.5, do: trip, zone: recent, error: overpower }
  - { at: 17.5, do: relieve, zone: recent }
  - { at: 16.5, do: expect, zone: recent, relay: off, for: 10, clause: TR2 }
