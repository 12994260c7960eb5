version: 1
about: A contact that dies while it says "open" does not leave its room cold for good.
clauses: [WT2.AC1, WT2.AC2, WT2.AC3, WT2.AC4]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: dead, target: 20, sensors: [{ topic: air }], windows: [{ topic: dead, stale_after: 5s }], relay: { shelly: manifold, channel: 0 } }
    - name: alive
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: alive, delay: 4s, stale_after: 5s }]
      relay: { shelly: manifold, channel: 1 }
    - { name: vague, target: 20, sensors: [{ topic: air }], windows: [{ topic: vague, stale_after: 6s }], relay: { shelly: manifold, channel: 2 } }
    - name: both
      target: 20
      stale_after: 5s
      sensors: [{ topic: air, stale_after: 1h }]
      windows: [{ topic: dead, stale_after: 5s }, { topic: lasting }]
      relay: { shelly: manifold, channel: 3 }
    - name: shut
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: shut, stale_after: 3s }, { topic: mute, stale_after: 3s }]
      relay: { shelly: annex, channel: 0 }
    - name: resting
      target: 20
      min_off: 11s
      sensors: [{ topic: air }]
      windows: [{ topic: dead, stale_after: 5s }]
      relay: { shelly: annex, channel: 1 }
clock: 2027-01-13T12:00:00Z
seconds: 34
events:
  - { at: 0, do: read, sensor: "topic:air", value: 12 }

  # At 12, the contact says "open" and dies. It is back at 17 s.
  - { at: 2, do: publish, topic: dead, payload: open }
  - { at: 2, do: expect, zone: dead, relay: off, shows: { faults: [] }, for: 4.8 }
  - { at: 7, do: expect, zone: dead, relay: on, shows: { reason: demand, faults: [window_stale] }, for: 10, clause: WT2.AC1 }
  - { at: 7, do: expect, zone: resting, relay: off, shows: { reason: min_off }, for: 5.5, clause: WT2.AC1 }
  - { at: 14, do: expect, zone: resting, relay: on, clause: WT2.AC1 }
  - { at: 17, do: publish, topic: dead, payload: closed }
  - { at: 17, do: expect, zone: dead, relay: on, shows: { faults: [] }, clause: WT2 }

  # One that repeats itself in time keeps its room off. After it has gone stale, an "open" needs no new delay.
  - { at: 2, do: publish, topic: alive, payload: open, every: 3, for: 6 }
  - { at: 6, do: expect, zone: alive, relay: off, shows: { faults: [] }, for: 6.8, clause: WT2.AC2 }
  - { at: 13, do: expect, zone: alive, relay: on, withFaults: [window_stale], clause: WT2.AC1 }
  - { at: 17, do: publish, topic: alive, payload: open }
  - { at: 17, do: expect, zone: alive, relay: off, shows: { faults: [] }, clause: WT2.AC2 }

  # Neither another value nor the retained "open" of a new connection is a sign of life.
  - { at: 2, do: publish, topic: vague, payload: open, retain: true }
  - { at: 4, do: publish, topic: vague, payload: unavailable, every: 3, for: 9 }
  - { at: 8, do: expect, zone: vague, relay: on, withFaults: [window_stale], for: 26, clause: WT2.AC3 }
  - { at: 22, do: network-outage, for: 0.5 }

  # A window without stale_after never goes stale, whatever its zone's is.
  - { at: 2, do: publish, topic: lasting, payload: open }
  - { at: 7, do: expect, zone: both, relay: off, shows: { reason: window_open, faults: [window_stale] }, for: 9, clause: WT2.AC4 }

  # Nor does one that says closed, or nothing.
  - { at: 2, do: publish, topic: shut, payload: closed }
  - { at: 2, do: expect, zone: shut, relay: on, shows: { faults: [] }, for: 12, clause: WT2 }
