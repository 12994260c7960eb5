version: 1
about: >-
  Tripped relays meet each trouble of a device, beyond the end of their pause. The rooms say nothing more, so only a trip can cause
  the state file to be written.
clauses: [TR1, TR2, TR3, TR6]
house:
  trip_pause: 9s
  defaults: { min_on: 0s, min_off: 0s, relay_timer: 6s }
  zones:
    - { name: second, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 0 } }
    - { name: offline, target: 20, sensors: [{ topic: air }], relay: { shelly: barn, channel: 0 } }
    - { name: idle, target: 10, sensors: [{ topic: air }], relay: { shelly: barn, channel: 1 } }
    - { name: silent, target: 20, sensors: [{ topic: air }], relay: { shelly: shed, channel: 0 } }
    - { name: erring, target: 20, sensors: [{ topic: air }], relay: { shelly: loft, channel: 0 } }
    - { name: repeating, target: 20, sensors: [{ topic: air }], relay: { shelly: annex, channel: 0 } }
    - { name: satisfied, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 1 } }
clock: 2027-01-13T12:00:00Z
seconds: 36
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 2, do: trip, zone: second, error: overpower }
  - { at: 2, do: trip, zone: offline, error: overtemp, answers: refuses }
  - { at: 2, do: trip, zone: idle, error: overvoltage }
  - { at: 2, do: trip, zone: silent, error: overcurrent, answers: stays-off }
  - { at: 2, do: trip, zone: erring, error: overpower }
  - { at: 2, do: trip, zone: repeating, error: undervoltage }
  - { at: 2, do: trip, zone: satisfied, error: overpower }
  - { at: 3, do: publish, topic: heating/satisfied/set/target, payload: "10" }

  # Nothing else changes when a further error comes.
  - { at: 6, do: trip, zone: second, error: overtemp }

  - { at: 9, do: fault, device: barn, fault: loses-network, for: 10 }
  - { at: 9, do: fault, device: shed, fault: goes-silent, for: 10 }
  - { at: 9, do: fault, device: loft, fault: answers-with-errors, for: 10 }
  - { at: 9, do: fault, device: annex, fault: repeats-messages, for: 10 }
  - { at: 12, do: expect, zone: offline, withFaults: [trip_overtemp], for: 6, clause: TR1 }
  - { at: 12, do: expect, zone: idle, withFaults: [trip_overvoltage], for: 6, clause: TR1 }

  # Nothing else changes when the errors go, after the pause.
  - { at: 24, do: relieve, zone: satisfied, clearsErrors: true }
  - { at: 24, do: expect, zone: satisfied, shows: { faults: [] }, clause: TR1 }
  - { at: 28, do: network-outage, for: 2 }
