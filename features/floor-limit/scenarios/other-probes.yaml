version: 1
about: A probe may be a sensor of any kind, with all of its keys.
clauses: [FL1, FL2, FL3, FL4, MS1, MS2, MS3, MS5]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: raised
      target: 20
      sensors: [{ topic: air }]
      floor: { topic: floor/shared, max: 27, offset: 2 }
      relay: { shelly: manifold, channel: 0 }
    - name: lowered
      target: 20
      sensors: [{ topic: air }]
      floor: { topic: floor/shared, max: 27, offset: -5 }
      relay: { shelly: manifold, channel: 1 }
    - name: nested
      target: 20
      sensors: [{ topic: tele, path: [air, t] }]
      floor: { topic: tele, path: [floor, t], max: 27 }
      relay: { shelly: manifold, channel: 2 }
    - name: bridged
      target: 20
      sensors: [{ topic: air }]
      floor: { topic: floor/bridged, max: 27, field: t, seen_field: seen, stale_after: 12s }
      relay: { shelly: manifold, channel: 3 }
    - name: steady
      target: 20
      sensors: [{ topic: air }]
      poll_interval: 2s
      floor: { shelly: gateway-1, bthome: 202, max: 27, stale_after: 6s }
      relay: { shelly: annex, channel: 0 }
    - name: broken
      target: 20
      sensors: [{ topic: air }]
      poll_interval: 2s
      floor: { shelly: gateway-2, bthome: 202, max: 27 }
      relay: { shelly: annex, channel: 1 }
    - name: early
      target: 20
      poll_interval: 2s
      sensors: [{ shelly: gateway-3, bthome: 202 }]
      floor: { shelly: gateway-3, bthome: 205, max: 27, offset: 1 }
      relay: { shelly: annex, channel: 2 }
clock: 2027-01-13T12:00:00Z
seconds: 32
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 23, do: restart, signal: SIGKILL, for: 0 }

  # The limit and the band are about the corrected reading. Plausibility and the state file are about the one that was sent.
  - { at: 0, do: read, sensor: "topic:floor/shared", value: 25 }
  - { at: 0, do: expect, zone: raised, relay: on, shows: { floor_temperature: 27 }, for: 3, clause: MS1 }
  - { at: 4, do: read, sensor: "topic:floor/shared", value: 25.01 }
  - { at: 7, do: read, sensor: "topic:floor/shared", value: 24.01 }
  - { at: 4, do: expect, zone: raised, relay: off, shows: { reason: floor_limit }, for: 6, clause: FL2 }
  - { at: 11, do: read, sensor: "topic:floor/shared", value: 52 }
  - { at: 11, do: expect, zone: lowered, relay: off, shows: { faults: [no_floor_temperature] }, for: 3, clause: FL3 }
  - { at: 15, do: read, sensor: "topic:floor/shared", value: 49 }
  - { at: 15, do: expect, zone: raised, shows: { floor_temperature: 51, reason: floor_limit }, for: 3, clause: MS1 }
  - { at: 28, do: expect, zone: lowered, relay: off, shows: { floor_temperature: 44 }, for: 3, clause: MS1 }

  # One message holds both the air and the floor.
  - { at: 0, do: publish, topic: tele, payload: '{"air": {"t": 18}, "floor": {"t": 20}}' }
  - { at: 4, do: publish, topic: tele, payload: '{"air": {"t": 35}, "floor": {"t": 35}}' }
  - { at: 4, do: expect, zone: nested, relay: off, shows: { temperature: 18, floor_temperature: 35 }, for: 4, clause: FL4 }

  # An old reading is ignored, however hot or implausible. A current one is as old as the bridge says.
  - { at: 0, do: read, sensor: "topic:floor/bridged#t", value: 24 }
  - { at: 3, do: read, sensor: "topic:floor/bridged#t", value: 85, seenAgo: 7 }
  - { at: 5, do: read, sensor: "topic:floor/bridged#t", value: 40, seenAgo: 9 }
  - { at: 0, do: expect, zone: bridged, relay: on, shows: { floor_temperature: 24 }, for: 8, clause: MS3 }
  - { at: 9, do: read, sensor: "topic:floor/bridged#t", value: 25, seenAgo: 5 }
  - { at: 16, do: expect, zone: bridged, relay: off, shows: { faults: [no_floor_temperature] }, for: 4, clause: MS3 }

  # Broadcasts keep a floor fresh, and polls do not.
  - { at: 1, do: read, sensor: "bthome:gateway-1:202", value: 24 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-1:202", every: 2, for: 8 }
  - { at: 1, do: expect, zone: steady, relay: on, for: 14, clause: MS5 }
  - { at: 17, do: expect, zone: steady, relay: off, shows: { faults: [no_floor_temperature] }, for: 4, clause: FL3 }

  # They repeat an implausible value too. A jump upwards counts at once.
  - { at: 1, do: read, sensor: "bthome:gateway-2:202", value: 20 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-2:202", every: 2, for: 16 }
  - { at: 4, do: read, sensor: "bthome:gateway-2:202", value: 85 }
  - { at: 4, do: expect, zone: broken, relay: off, shows: { faults: [no_floor_temperature] }, for: 7, clause: FL3 }
  - { at: 12, do: read, sensor: "bthome:gateway-2:202", value: 35 }
  - { at: 12, do: expect, zone: broken, shows: { floor_temperature: 35, reason: floor_limit }, for: 3, clause: FL4 }

  # A probe whose value last changed before the start is polled for it.
  - { at: -1, do: read, sensor: "bthome:gateway-3:205", value: 24 }
  - { at: 1, do: read, sensor: "bthome:gateway-3:202", value: 18 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-3:205", every: 3, for: 9 }
  - { at: 6, do: expect, zone: early, relay: on, shows: { temperature: 18, floor_temperature: 25 }, for: 6, clause: MS5 }
