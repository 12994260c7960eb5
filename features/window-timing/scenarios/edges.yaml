version: 1
about: Each window keeps its own times, again and again, whatever rule decides its zone.
clauses: [WT1, WT2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: again
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: again, delay: 4s, stale_after: 8s }]
      relay: { shelly: manifold, channel: 0 }
    - { name: patient, target: 20, sensors: [{ topic: air }], windows: [{ topic: again, stale_after: 1h }], relay: { shelly: manifold, channel: 1 } }
    - { name: vague, target: 20, sensors: [{ topic: air }], windows: [{ topic: vague, delay: 7s }], relay: { shelly: manifold, channel: 2 } }
    - name: pair
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: pair, field: left, stale_after: 5s }, { topic: pair, field: right, stale_after: 10s }]
      relay: { shelly: manifold, channel: 3 }
    - name: frosty
      target: 20
      sensors: [{ topic: air/frosty }]
      windows: [{ topic: door, delay: 4s, stale_after: 12s }]
      relay: { shelly: annex, channel: 0 }
    - name: blind
      target: 20
      sensors: [{ topic: air/blind }]
      windows: [{ topic: door, delay: 4s, stale_after: 12s }]
      relay: { shelly: annex, channel: 1 }
    - name: idle
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: door, delay: 8s, stale_after: 16s }]
      relay: { shelly: annex, channel: 2 }
    - { name: mild, target: 20, sensors: [{ topic: air/mild }], windows: [{ topic: door, stale_after: 8s }], relay: { shelly: annex, channel: 3 } }
    - name: resting
      target: 20
      sensors: [{ topic: air }]
      min_off: 10s
      windows: [{ topic: brief, delay: 6s }]
      relay: { shelly: wing, channel: 0 }
    - name: running
      target: 20
      sensors: [{ topic: air }]
      min_off: 5m
      max_on: 14s
      windows: [{ topic: brief, delay: 1h }]
      relay: { shelly: wing, channel: 1 }
clock: 2027-01-13T12:00:00Z
seconds: 40
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }

  # Staleness counts from the "open", not from the end of the delay. After "closed", a stale window waits for its delay again.
  - { at: 1, do: publish, topic: again, payload: open }
  - { at: 9, do: expect, zone: again, relay: on, withFaults: [window_stale], for: 3, clause: WT2 }
  - { at: 1, do: expect, zone: patient, relay: off, shows: { faults: [] }, for: 11, clause: WT2 }
  - { at: 13, do: publish, topic: again, payload: closed }
  - { at: 14, do: publish, topic: again, payload: open }
  - { at: 13, do: expect, zone: again, relay: on, shows: { faults: [] }, for: 3, clause: WT1 }
  - { at: 18, do: expect, zone: again, relay: off, clause: WT1 }
  # It goes stale a second time, is revived, and goes stale a third.
  - { at: 22, do: expect, zone: again, relay: on, withFaults: [window_stale], for: 3, clause: WT2 }
  - { at: 26, do: publish, topic: again, payload: open }
  - { at: 26, do: expect, zone: again, relay: off, shows: { faults: [] }, for: 6, clause: WT2 }
  - { at: 34, do: expect, zone: again, relay: on, withFaults: [window_stale], for: 4, clause: WT2 }

  # Another value does not begin a delay, end it or restart it.
  - { at: 1, do: publish, topic: vague, payload: unavailable }
  - { at: 5, do: publish, topic: vague, payload: open }
  - { at: 9, do: publish, topic: vague, payload: unavailable }
  - { at: 1, do: expect, zone: vague, relay: on, for: 9, clause: WT1 }
  - { at: 12, do: expect, zone: vague, relay: off, for: 8, clause: WT1 }
  - { at: 16, do: publish, topic: vague, payload: "OPEN" }
  # An opening that was too short is forgotten, and does not end the next one's delay.
  - { at: 21, do: publish, topic: vague, payload: closed }
  - { at: 23, do: publish, topic: vague, payload: open }
  - { at: 25, do: publish, topic: vague, payload: closed }
  - { at: 28, do: publish, topic: vague, payload: open }
  - { at: 21, do: expect, zone: vague, relay: on, for: 12, clause: WT1 }
  - { at: 35, do: expect, zone: vague, relay: off, for: 4, clause: WT1 }

  # Two windows on one topic. A message refreshes only the one that it names, and the fault lasts while either is stale.
  - { at: 1, do: publish, topic: pair, payload: '{"left": "open", "right": "open"}' }
  - { at: 4, do: publish, topic: pair, payload: '{"right": "open"}' }
  - { at: 6, do: expect, zone: pair, relay: off, shows: { reason: window_open, faults: [window_stale] }, for: 6, clause: WT2 }
  - { at: 14, do: expect, zone: pair, relay: on, shows: { faults: [window_stale] }, for: 9, clause: WT2 }
  - { at: 19, do: publish, topic: pair, payload: '{"left": "closed"}' }
  - { at: 24, do: publish, topic: pair, payload: '{"right": "closed"}' }
  - { at: 24, do: expect, zone: pair, shows: { faults: [] }, for: 8, clause: WT2 }

  # One door of four rooms says "open" and dies. Its times run, and its fault shows, in frost and without a temperature.
  - { at: 2, do: publish, topic: door, payload: open }
  - { at: 0, do: read, sensor: "topic:air/frosty", value: 3 }
  - { at: 0, do: expect, zone: frosty, relay: on, for: 18, clause: WT1 }
  - { at: 14, do: expect, zone: frosty, shows: { faults: [frost, window_stale] }, for: 4, clause: WT2 }
  - { at: 14, do: expect, zone: blind, shows: { faults: [no_temperature, window_stale] }, for: 4, clause: WT2 }
  # So they do in mode off.
  - { at: 0, do: publish, topic: heating/idle/set/mode, payload: "off" }
  - { at: 11, do: publish, topic: heating/idle/set/mode, payload: auto }
  - { at: 11, do: expect, zone: idle, relay: off, shows: { reason: window_open }, for: 4, clause: WT1 }
  - { at: 21, do: publish, topic: heating/idle/set/mode, payload: "off" }
  - { at: 21, do: expect, zone: idle, shows: { reason: mode_off, faults: [window_stale] }, for: 4, clause: WT2 }
  # A room inside its hysteresis does not resume.
  - { at: 0, do: read, sensor: "topic:air/mild", value: 18 }
  - { at: 5, do: read, sensor: "topic:air/mild", value: 20 }
  - { at: 10, do: expect, zone: mild, relay: off, shows: { reason: satisfied, faults: [window_stale] }, for: 5, clause: WT2 }

  # min_off counts from the switch at the end of the delay. An opening that never counts is no break in the longest run.
  - { at: 3, do: publish, topic: brief, payload: open }
  - { at: 12, do: publish, topic: brief, payload: closed }
  - { at: 12, do: expect, zone: resting, relay: off, shows: { reason: min_off }, for: 5, clause: WT1 }
  - { at: 20, do: expect, zone: resting, relay: on, for: 3, clause: WT1 }
  - { at: 0, do: expect, zone: running, relay: on, for: 12, clause: WT1 }
  - { at: 15, do: expect, zone: running, relay: off, shows: { reason: max_on }, for: 3, clause: WT1 }
