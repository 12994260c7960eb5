version: 1
about: A timed window and a floor act on every relay of a zone, whether it is inverted or direct, and the floor comes first.
clauses: [WT1, WT2, FL2, FL3]
house:
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 0s, overrun: 3s, min_on: 5m, min_off: 0s }
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: loops
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: door, delay: 4s, stale_after: 11s }]
      floor: { topic: floor/loops, max: 27 }
      relay: [{ shelly: manifold, channel: 0 }, { shelly: annex, channel: 0 }]
    - name: inverted
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: door, delay: 4s, stale_after: 11s }]
      relay: { shelly: manifold, channel: 1, inverted: true }
    - name: direct
      target: 20
      sensors: [{ topic: air }]
      boiler: false
      windows: [{ topic: door, delay: 4s, stale_after: 11s }]
      floor: { topic: floor/direct, max: 27 }
      relay: { shelly: manifold, channel: 2 }
    - name: covered
      target: 20
      sensors: [{ topic: air }]
      windows: [{ topic: door, delay: 8s, stale_after: 1h }]
      floor: { topic: floor/covered, max: 27 }
      relay: { shelly: manifold, channel: 3 }
clock: 2027-01-13T12:00:00Z
seconds: 38
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 0, do: read, sensor: "topic:floor/loops", value: 24 }
  - { at: 0, do: read, sensor: "topic:floor/direct", value: 24 }

  # The door's delay runs while a hot floor decides.
  - { at: 0, do: read, sensor: "topic:floor/covered", value: 30 }
  - { at: 3, do: publish, topic: door, payload: open }
  - { at: 12, do: read, sensor: "topic:floor/covered", value: 24 }
  - { at: 12, do: expect, zone: covered, relay: off, shows: { reason: window_open }, for: 5, clause: WT1 }

  # The direct zone goes off at the end of the delay, with the boiler. The valves follow after the overrun.
  - { at: 7, do: expect, zone: direct, relay: off, boiler: off, for: 5, clause: WT1 }
  - { at: 14, do: expect, zone: direct, relay: on, withFaults: [window_stale], for: 4, clause: WT2 }
  - { at: 15, do: expect, zone: inverted, relay: on, boiler: on, for: 4, clause: WT2 }

  # A stale window does not lift the floor's limit.
  - { at: 20, do: read, sensor: "topic:floor/loops", value: 28 }
  - { at: 20, do: read, sensor: "topic:floor/direct", value: 85 }
  - { at: 20, do: expect, zone: loops, relay: off, boiler: on, shows: { reason: floor_limit, faults: [window_stale] }, for: 4, clause: FL2 }
  - { at: 20, do: expect, zone: direct, relay: off, shows: { faults: [no_floor_temperature, window_stale] }, for: 4, clause: FL3 }
  - { at: 25, do: read, sensor: "topic:floor/loops", value: 24 }
  - { at: 25, do: expect, zone: loops, relay: on, for: 3, clause: FL2 }

  # The contact is heard again.
  - { at: 29, do: publish, topic: door, payload: open }
  - { at: 29, do: expect, boiler: off, for: 8, clause: WT2 }
  - { at: 33, do: expect, zone: loops, relay: off, for: 4, clause: WT2 }
  - { at: 33, do: expect, zone: inverted, relay: off, for: 4, clause: WT2 }
