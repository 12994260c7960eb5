version: 1
about: A window counts as open from its delay after it began to say so, and each zone keeps its own time.
clauses: [WT1.AC2, WT1.AC3]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: air }], windows: [{ topic: door, delay: 6s }], relay: { shelly: manifold, channel: 0 } }
    - { name: porch, target: 20, sensors: [{ topic: air }], windows: [{ topic: door }], relay: { shelly: manifold, channel: 1 } }
    - name: study
      target: 20
      min_on: 5m
      sensors: [{ topic: air }]
      windows: [{ topic: z/study, field: contact, open: false, closed: true, delay: 5s }]
      relay: { shelly: manifold, channel: 2 }
    - name: loft
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: loft/east, delay: 6s }, { topic: loft/west, delay: 6s }]
      relay: { shelly: manifold, channel: 3 }
clock: 2027-01-13T12:00:00Z
seconds: 24
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }

  # The door repeats "open". It closes, and opens again. The porch has the same door without a delay.
  - { at: 2, do: publish, topic: door, payload: open, every: 2.5, for: 5 }
  - { at: 2, do: expect, zone: porch, relay: off, shows: { reason: window_open }, clause: WT1 }
  - { at: 2, do: expect, zone: hall, relay: on, for: 5.8, clause: WT1.AC2 }
  - { at: 8, do: expect, zone: hall, relay: off, shows: { reason: window_open }, for: 4, clause: WT1.AC2 }
  - { at: 12, do: publish, topic: door, payload: closed }
  - { at: 12, do: expect, zone: hall, relay: on, for: 7.8, clause: WT1.AC3 }
  - { at: 14, do: publish, topic: door, payload: open }
  - { at: 20, do: expect, zone: hall, relay: off, clause: WT1.AC3 }

  # No other message is needed, and min_on does not hold it back.
  - { at: 2, do: publish, topic: z/study, payload: '{"contact": false}' }
  - { at: 2, do: expect, zone: study, relay: on, for: 4.8, clause: WT1.AC2 }
  - { at: 7, do: expect, zone: study, relay: off, shows: { reason: window_open }, clause: WT1.AC2 }

  # Two windows that are open in turn never add up to a delay.
  - { at: 2, do: publish, topic: loft/east, payload: open }
  - { at: 5, do: publish, topic: loft/west, payload: open }
  - { at: 6, do: publish, topic: loft/east, payload: closed }
  - { at: 8, do: publish, topic: loft/east, payload: open }
  - { at: 9, do: publish, topic: loft/west, payload: closed }
  - { at: 2, do: expect, zone: loft, relay: on, for: 11.8, clause: WT1 }
  - { at: 14, do: expect, zone: loft, relay: off, clause: WT1 }
