version: 1
about: >-
  Attempts are cut off while they wait for their reply, by each way of losing a connection. The overloads have gone by then, and the errors
  stay until the next "on", so only another attempt heats the rooms again.
clauses: [TR3]
house:
  trip_pause: 3s
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: rebooted, target: 20, sensors: [{ topic: air }], relay: { shelly: barn, channel: 0 } }
    - { name: offline, target: 20, sensors: [{ topic: air }], relay: { shelly: shed, channel: 0 } }
    - { name: lost, target: 20, sensors: [{ topic: air }], relay: { shelly: loft, channel: 0 } }
    - { name: unanswered, target: 20, sensors: [{ topic: air }], relay: { shelly: annex, channel: 0 } }
clock: 2027-01-13T12:00:00Z
seconds: 36
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }

  # The device's connection.
  - { at: 2, do: trip, zone: rebooted, error: overpower }
  - { at: 2, do: trip, zone: offline, error: overtemp }
  - { at: 3, do: relieve, zone: rebooted }
  - { at: 3, do: relieve, zone: offline }
  - { at: 4, do: fault, device: barn, fault: loses-switching, for: 1.7 }
  - { at: 4, do: fault, device: shed, fault: loses-switching, for: 1.7 }
  - { at: 5.8, do: fault, device: barn, fault: reboots, for: 1 }
  - { at: 5.8, do: fault, device: shed, fault: loses-network, for: 1 }

  # The controller's connection.
  - { at: 14, do: trip, zone: lost, error: overpower }
  - { at: 14, do: trip, zone: unanswered, error: overcurrent }
  - { at: 15, do: relieve, zone: lost }
  - { at: 15, do: relieve, zone: unanswered }
  - { at: 16, do: fault, device: loft, fault: loses-switching, for: 2 }
  - { at: 16, do: fault, device: annex, fault: loses-replies, for: 2 }
  - { at: 17.8, do: network-outage, for: 1 }

  # By now a reconnection and a second pause are over.
  - { at: 33, do: expect, zone: rebooted, withoutFaults: [trip_overpower], relay: on }
  - { at: 33, do: expect, zone: offline, withoutFaults: [trip_overtemp], relay: on }
  - { at: 33, do: expect, zone: lost, withoutFaults: [trip_overpower], relay: on }
  - { at: 33, do: expect, zone: unanswered, withoutFaults: [trip_overcurrent], relay: on }
