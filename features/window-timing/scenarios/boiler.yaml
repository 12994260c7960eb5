version: 1
about: A window stops the boiler inside its min_on only while it counts as open.
clauses: [WT1, WT2, H3, H5]
house:
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 0s, overrun: 3s, min_on: 5m, min_off: 0s }
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: hall
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: door, delay: 6s, stale_after: 13s }]
      relay: { shelly: manifold, channel: 0 }
clock: 2027-01-13T12:00:00Z
seconds: 42
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }

  # The boiler runs through the delay, stops at its end, and starts again when the contact goes stale.
  - { at: 3, do: publish, topic: door, payload: open }
  - { at: 3, do: expect, zone: hall, relay: on, boiler: on, for: 4, clause: WT1 }
  - { at: 9, do: expect, boiler: off, for: 5, clause: WT1 }
  - { at: 17, do: expect, zone: hall, relay: on, boiler: on, withFaults: [window_stale], for: 8, clause: WT2 }

  # The room gets warm. It is under rule 5 with a stale window and during a delay, so the boiler goes on with its min_on.
  - { at: 21, do: read, sensor: "topic:air", value: 22 }
  - { at: 26, do: publish, topic: door, payload: closed }
  - { at: 28, do: publish, topic: door, payload: open }
  - { at: 26, do: expect, zone: hall, relay: on, boiler: on, shows: { reason: satisfied }, for: 6, clause: H5 }
  - { at: 34, do: expect, boiler: off, for: 5, clause: WT1 }
  - { at: 38, do: expect, zone: hall, relay: off, for: 4, clause: H3 }
