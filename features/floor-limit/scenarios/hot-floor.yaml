version: 1
about: The air controls each room, and the probe in its floor only limits it.
clauses: [FL1.AC1, FL1.AC2, FL2.AC1, FL2.AC2, FL2.AC3, FL4.AC1, FL4.AC2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: bathroom
      target: 20
      min_on: 5m
      sensors: [{ topic: air/bathroom }]
      floor: { shelly: manifold, channel: 100, max: 27 }
      relay: { shelly: manifold, channel: 0 }
    - name: kitchen
      target: 22
      poll_interval: 2s
      sensors: [{ topic: air/kitchen }]
      floor: { shelly: manifold, channel: 101, max: 27 }
      relay: { shelly: manifold, channel: 1 }
    - name: hall
      target: 20
      sensors: [{ topic: air/hall }]
      floor: { topic: floor/hall, field: temperature, max: 27 }
      relay: { shelly: manifold, channel: 2 }
    - name: porch
      target: 20
      sensors: [{ topic: air/porch }]
      floor: { topic: floor/porch, max: 27 }
      relay: { shelly: manifold, channel: 3 }
    - name: cellar
      target: 20
      fallback_duty: 1
      sensors: [{ topic: air/cellar }]
      floor: { topic: floor/cellar, max: 27 }
      relay: { shelly: annex, channel: 0 }
    - name: study
      target: 20
      jump_confirm: 6s
      sensors: [{ topic: air/study }]
      floor: { topic: floor/study, max: 27 }
      relay: { shelly: annex, channel: 1 }
    - name: loft
      target: 20
      min_off: 8s
      release_band: 2.5
      sensors: [{ topic: air/loft }]
      floor: { topic: floor/loft, max: 30 }
      relay: { shelly: annex, channel: 2 }
clock: 2027-01-13T12:00:00Z
seconds: 22
events:
  # Air at 12 and a floor at 31: the heating stops inside min_on, until the floor has cooled by the release band.
  - { at: 0, do: read, sensor: "topic:air/bathroom", value: 12 }
  - { at: 0, do: read, sensor: "shelly:manifold:100", value: 27 }
  - { at: 0, do: expect, zone: bathroom, relay: on, shows: { temperature: 12, floor_temperature: 27 }, clause: FL2.AC1 }
  - { at: 3, do: read, sensor: "shelly:manifold:100", value: 31 }
  - { at: 3, do: expect, zone: bathroom, relay: off, shows: { reason: floor_limit, faults: [] }, for: 9, clause: FL2.AC1 }
  - { at: 7, do: read, sensor: "shelly:manifold:100", value: 26.1 }
  - { at: 12, do: read, sensor: "shelly:manifold:100", value: 26 }
  - { at: 12, do: expect, zone: bathroom, relay: on, clause: FL2.AC2 }
  - { at: 15, do: status }

  # Air at 19 and a floor at 25.9 are not averaged. The probe speaks only when it is polled.
  - { at: 0, do: read, sensor: "topic:air/kitchen", value: 19 }
  - { at: 0, do: read, sensor: "shelly:manifold:101", value: 25.9 }
  - at: 0
    do: expect
    zone: kitchen
    relay: on
    shows: { temperature: 19, floor_temperature: 25.9, reason: demand }
    for: 7
    clause: FL1.AC1
  - { at: 7, do: read, sensor: "shelly:manifold:101", value: 27.1, quietly: true }
  - { at: 9.5, do: expect, zone: kitchen, relay: off, shows: { reason: floor_limit }, clause: FL1 }

  # A cold floor is no frost. A hot one comes before the air's own limit, whose fault still shows.
  - { at: 0, do: read, sensor: "topic:air/hall", value: 21 }
  - { at: 0, do: read, sensor: "topic:floor/hall#temperature", value: 4 }
  - { at: 0, do: expect, zone: hall, relay: off, shows: { reason: satisfied, faults: [] }, for: 7, clause: FL1.AC2 }
  - { at: 7, do: read, sensor: "topic:floor/hall#temperature", value: 28 }
  - { at: 7, do: read, sensor: "topic:air/hall", value: 30.5 }
  - { at: 7, do: expect, zone: hall, shows: { reason: floor_limit, faults: [over_temperature] }, clause: FL2 }

  # A hot floor stops frost protection, whose condition goes on meanwhile.
  - { at: 0, do: read, sensor: "topic:floor/porch", value: 25 }
  - { at: 0, do: read, sensor: "topic:air/porch", value: 3 }
  - { at: 0, do: expect, zone: porch, relay: on, shows: { reason: frost } }
  - { at: 3, do: read, sensor: "topic:floor/porch", value: 31 }
  - { at: 3, do: expect, zone: porch, relay: off, shows: { reason: floor_limit, faults: [frost] }, for: 9, clause: FL2.AC3 }
  - { at: 7, do: read, sensor: "topic:air/porch", value: 5.5 }
  - { at: 12, do: read, sensor: "topic:floor/porch", value: 25 }
  - { at: 12, do: expect, zone: porch, relay: on, shows: { reason: frost }, clause: FL2 }

  # It also stops the fallback of a room whose air sensor is dead.
  - { at: 0, do: read, sensor: "topic:floor/cellar", value: 25 }
  - { at: 0, do: expect, zone: cellar, relay: on, shows: { reason: fallback, temperature: null } }
  - { at: 3, do: read, sensor: "topic:floor/cellar", value: 31 }
  - { at: 3, do: expect, zone: cellar, relay: off, shows: { reason: floor_limit }, for: 6, clause: FL2.AC3 }

  # A jump upwards counts at once, and a jump downwards only when it has lasted.
  - { at: 0, do: read, sensor: "topic:air/study", value: 18 }
  - { at: 0, do: read, sensor: "topic:floor/study", value: 20 }
  - { at: 3, do: read, sensor: "topic:floor/study", value: 35 }
  - { at: 3, do: expect, zone: study, relay: off, shows: { floor_temperature: 35 }, clause: FL4.AC1 }
  - { at: 6, do: read, sensor: "topic:floor/study", value: 31 }
  - { at: 7, do: read, sensor: "topic:floor/study", value: 0 }
  - { at: 7, do: expect, zone: study, relay: off, shows: { floor_temperature: 31 }, for: 10, clause: FL4.AC2 }
  - { at: 17, do: read, sensor: "topic:floor/study", value: 15 }
  - { at: 17, do: expect, zone: study, relay: on, clause: FL4 }

  # Another limit and another band. A floor that has cooled still waits for min_off.
  - { at: 0, do: read, sensor: "topic:air/loft", value: 18 }
  - { at: 0, do: read, sensor: "topic:floor/loft", value: 29 }
  - { at: 3, do: read, sensor: "topic:floor/loft", value: 30.01 }
  - { at: 4, do: read, sensor: "topic:floor/loft", value: 27.51 }
  - { at: 4, do: expect, zone: loft, relay: off, shows: { reason: floor_limit }, for: 3, clause: FL2 }
  - { at: 7, do: read, sensor: "topic:floor/loft", value: 27.5 }
  - { at: 7, do: expect, zone: loft, relay: off, shows: { reason: min_off }, for: 3.5, clause: FL2.AC2 }
  - { at: 12, do: expect, zone: loft, relay: on, clause: FL2.AC2 }
