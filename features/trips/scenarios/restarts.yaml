version: 1
about: A restart keeps what a relay's earlier trips mean for its next pause, also when it has recovered.
clauses: [TR2, TR4, TR6]
house:
  trip_pause: 4s
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: recovered, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 0 } }
    - { name: forgiven, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 1 } }
    - { name: idle, target: 10, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 2 } }
clock: 2027-01-13T12:00:00Z
seconds: 28
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18, every: 2 }
  - { at: 10, do: restart, signal: SIGKILL, for: 0 }

  # It has no fault left at the restart, and its next pause is still a second one.
  - { at: 2, do: trip, zone: recovered, error: overpower }
  - { at: 3, do: relieve, zone: recovered, clearsErrors: true }
  - { at: 16, do: trip, zone: recovered, error: overpower }
  - { at: 17, do: relieve, zone: recovered, clearsErrors: true }
  - { at: 16, do: expect, zone: recovered, relay: off, for: 7.5, clause: TR6 }
  - { at: 25, do: expect, zone: recovered, relay: on, clause: TR2 }

  # A reset before the restart makes its next pause a first one.
  - { at: 2, do: trip, zone: forgiven, error: overpower }
  - { at: 3, do: relieve, zone: forgiven, clearsErrors: true }
  - { at: 7.5, do: reset, zone: forgiven }
  - { at: 16, do: trip, zone: forgiven, error: overpower }
  - { at: 17, do: relieve, zone: forgiven, clearsErrors: true }
  - { at: 21, do: expect, zone: forgiven, relay: on, clause: TR4 }

  # Its pause is over and its errors stay, so its first "on" after the restart is an attempt.
  - { at: 2, do: trip, zone: idle, error: overtemp, answers: refuses }
  - { at: 16, do: publish, topic: heating/idle/set/target, payload: "20" }
  - { at: 18.5, do: relieve, zone: idle, clearsErrors: true }
  - { at: 16, do: expect, zone: idle, relay: off, withFaults: [trip_overtemp], for: 7.5, clause: TR6 }
