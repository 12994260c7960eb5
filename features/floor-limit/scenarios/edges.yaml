version: 1
about: What a floor remembers and forgets, and which rules go on while it is hot.
clauses: [FL1, FL2, FL3, FL4]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: again, target: 20, sensors: [{ topic: air }], floor: { topic: floor/again, max: 27 }, relay: { shelly: manifold, channel: 0 } }
    - { name: failing, target: 20, sensors: [{ topic: air }], floor: { topic: floor/failing, max: 27 }, relay: { shelly: manifold, channel: 1 } }
    - name: falling
      target: 20
      sensors: [{ topic: air }]
      jump_confirm: 6s
      floor: { topic: floor/falling, max: 27 }
      relay: { shelly: manifold, channel: 2 }
    - name: ageing
      target: 20
      sensors: [{ topic: air }]
      floor: { topic: floor/ageing, max: 27, stale_after: 9s }
      relay: { shelly: manifold, channel: 3 }
    - name: fallback
      target: 20
      sensors: [{ topic: air/fallback, stale_after: 2s }]
      fallback_duty: 0.5
      fallback_period: 20s
      floor: { topic: floor/paused, max: 27 }
      relay: { shelly: annex, channel: 0 }
    - name: sunny
      target: 28
      sensors: [{ topic: air/sunny }]
      max_temperature: 24
      floor: { topic: floor/paused, max: 27 }
      relay: { shelly: annex, channel: 1 }
    - { name: mild, target: 20, sensors: [{ topic: air/mild }], floor: { topic: floor/paused, max: 27 }, relay: { shelly: annex, channel: 2 } }
    - name: long
      target: 20
      sensors: [{ topic: air }]
      max_on: 12s
      max_on_rest: 1h
      floor: { topic: floor/long, max: 27 }
      relay: { shelly: annex, channel: 3 }
    - name: tiled
      target: 20
      stale_after: 4s
      sensors: [{ topic: air, stale_after: 1h }]
      windows: [{ topic: door }]
      floor: { topic: slab, max: 40, stale_after: 1h }
      relay: { shelly: wing, channel: 0 }
    - { name: slab, target: 30, sensors: [{ topic: slab }], floor: { topic: floor/again, max: 29 }, relay: { shelly: wing, channel: 1 } }
clock: 2027-01-13T12:00:00Z
seconds: 32
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }

  # An implausible reading ends a hot floor. The band applies only after the limit, each time. The slab has a higher limit on this probe.
  - { at: 0, do: read, sensor: "topic:floor/again", value: 28 }
  - { at: 3, do: read, sensor: "topic:floor/again", value: 85 }
  - { at: 6, do: read, sensor: "topic:floor/again", value: 26.5 }
  - { at: 6, do: expect, zone: again, relay: on, shows: { faults: [] }, for: 4, clause: FL2 }
  - { at: 11, do: read, sensor: "topic:floor/again", value: 27.01 }
  - { at: 14, do: read, sensor: "topic:floor/again", value: 26.5 }
  - { at: 11, do: expect, zone: again, relay: off, shows: { reason: floor_limit }, for: 7, clause: FL2 }
  - { at: 19, do: read, sensor: "topic:floor/again", value: 26 }
  - { at: 22, do: read, sensor: "topic:floor/again", value: 27 }
  - { at: 19, do: expect, zone: again, relay: on, for: 7, clause: FL2 }
  - { at: 27, do: read, sensor: "topic:floor/again", value: 50 }
  - { at: 27, do: expect, zone: again, relay: off, shows: { reason: floor_limit, floor_temperature: 50 }, for: 4, clause: FL4 }

  # Only an accepted reading ends a failure: not a jump downwards, and not a null. A jump upwards does.
  - { at: 0, do: read, sensor: "topic:floor/failing", value: 25 }
  - { at: 3, do: read, sensor: "topic:floor/failing", value: 85 }
  - { at: 6, do: read, sensor: "topic:floor/failing", value: 0 }
  - { at: 9, do: read, sensor: "topic:floor/failing", value: null }
  - { at: 3, do: expect, zone: failing, relay: off, shows: { floor_temperature: null, faults: [no_floor_temperature] }, for: 9, clause: FL3 }
  - { at: 13, do: read, sensor: "topic:floor/failing", value: 36 }
  - { at: 13, do: expect, zone: failing, shows: { reason: floor_limit, faults: [] }, for: 3, clause: FL4 }
  # A fall of exactly max_jump is no jump.
  - { at: 17, do: read, sensor: "topic:floor/failing", value: 26 }
  - { at: 17, do: expect, zone: failing, relay: on, for: 3, clause: FL4 }
  - { at: 21, do: read, sensor: "topic:floor/failing", value: -30.01 }
  - { at: 21, do: expect, zone: failing, relay: off, shows: { faults: [no_floor_temperature] }, for: 3, clause: FL3 }
  - { at: 25, do: read, sensor: "topic:floor/failing", value: 25.456 }
  - { at: 25, do: expect, zone: failing, relay: on, shows: { floor_temperature: 25.46 }, for: 3, clause: FL1 }

  # A jump upwards is accepted, so the next fall waits for the whole jump_confirm again.
  - { at: 0, do: read, sensor: "topic:floor/falling", value: 28 }
  - { at: 2, do: read, sensor: "topic:floor/falling", value: 10 }
  - { at: 5, do: read, sensor: "topic:floor/falling", value: 40 }
  - { at: 12, do: read, sensor: "topic:floor/falling", value: 10 }
  - { at: 14, do: read, sensor: "topic:floor/falling", value: 10 }
  - { at: 5, do: expect, zone: falling, relay: off, shows: { floor_temperature: 40 }, for: 16, clause: FL4 }
  - { at: 22, do: read, sensor: "topic:floor/falling", value: 10 }
  - { at: 22, do: expect, zone: falling, relay: on, for: 3, clause: FL4 }

  # Ignored readings are no sign of life. A stale probe has any reading accepted, and can go stale again.
  - { at: 0, do: read, sensor: "topic:floor/ageing", value: 25 }
  - { at: 4, do: read, sensor: "topic:floor/ageing", value: null }
  - { at: 6, do: read, sensor: "topic:floor/ageing", value: 5 }
  - { at: 9, do: expect, zone: ageing, relay: off, shows: { faults: [no_floor_temperature] }, for: 4, clause: FL3 }
  - { at: 14, do: read, sensor: "topic:floor/ageing", value: 5 }
  - { at: 18, do: read, sensor: "topic:floor/ageing", value: 5 }
  - { at: 14, do: expect, zone: ageing, relay: on, shows: { floor_temperature: 5, faults: [] }, for: 11, clause: FL3 }
  - { at: 27, do: expect, zone: ageing, relay: off, shows: { faults: [no_floor_temperature] }, for: 4, clause: FL3 }

  # One floor under three rooms is hot from 5 s to 15 s.
  - { at: 0, do: read, sensor: "topic:floor/paused", value: 24 }
  - { at: 5, do: read, sensor: "topic:floor/paused", value: 30 }
  - { at: 15, do: read, sensor: "topic:floor/paused", value: 24 }
  # The fallback's periods go on from 2 s.
  - { at: 0, do: read, sensor: "topic:air/fallback", value: 18 }
  - { at: 15, do: expect, zone: fallback, relay: off, shows: { reason: fallback }, for: 5, clause: FL2 }
  - { at: 22, do: expect, zone: fallback, relay: on, for: 6, clause: FL2 }
  # The air passes its limit meanwhile, and is still inside the band.
  - { at: 0, do: read, sensor: "topic:air/sunny", value: 22 }
  - { at: 8, do: read, sensor: "topic:air/sunny", value: 24.5 }
  - { at: 11, do: read, sensor: "topic:air/sunny", value: 23.5 }
  - { at: 15, do: expect, zone: sunny, relay: off, shows: { reason: over_temperature }, for: 5, clause: FL2 }
  # A room inside its hysteresis does not resume. Its air is still filtered as ever, and its faults are its own.
  - { at: 0, do: read, sensor: "topic:air/mild", value: 18 }
  - { at: 3, do: read, sensor: "topic:air/mild", value: 20 }
  - { at: 15, do: expect, zone: mild, relay: off, shows: { reason: satisfied }, for: 5, clause: FL2 }
  - { at: 21, do: read, sensor: "topic:air/mild", value: 35 }
  - { at: 24, do: read, sensor: "topic:air/mild", value: 85 }
  - { at: 24, do: expect, zone: mild, shows: { temperature: 20, floor_temperature: 24, faults: [sensor_implausible] }, for: 4, clause: FL1 }

  # A hot floor is a break in the longest run. The rest comes before a hot floor.
  - { at: 0, do: read, sensor: "topic:floor/long", value: 24 }
  - { at: 5, do: read, sensor: "topic:floor/long", value: 28 }
  - { at: 9, do: read, sensor: "topic:floor/long", value: 24 }
  - { at: 9, do: expect, zone: long, relay: on, for: 10, clause: FL2 }
  - { at: 26, do: read, sensor: "topic:floor/long", value: 28 }
  - { at: 26, do: expect, zone: long, shows: { reason: max_on }, for: 4, clause: FL2 }

  # A probe's own stale_after wins. Its jump counts as a floor, and not as the air of another zone.
  - { at: 0, do: read, sensor: "topic:slab", value: 25 }
  - { at: 0, do: expect, zone: tiled, relay: on, for: 8, clause: FL1 }
  - { at: 9, do: read, sensor: "topic:slab", value: 41 }
  - { at: 9, do: expect, zone: slab, relay: on, shows: { temperature: 25 }, for: 6, clause: FL4 }
  # No override lifts the limit, and it is the reason before a window or a mode.
  - { at: 12, do: publish, topic: heating/tiled/set/target, payload: "30" }
  - { at: 15, do: publish, topic: door, payload: open }
  - { at: 18, do: publish, topic: heating/tiled/set/mode, payload: "off" }
  - { at: 9, do: expect, zone: tiled, relay: off, shows: { reason: floor_limit }, for: 13, clause: FL2 }
  - { at: 23, do: read, sensor: "topic:slab", value: 85 }
  - { at: 23, do: expect, zone: tiled, shows: { reason: no_floor_temperature, faults: [no_floor_temperature] }, for: 4, clause: FL3 }
