version: 1
about: However a probe fails, its floor is not heated.
clauses: [FL3.AC1, FL3.AC2, FL3.AC3, FL2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: bathroom
      target: 20
      min_on: 5m
      sensors: [{ topic: air/bathroom }]
      floor: { topic: floor/bathroom, max: 27 }
      relay: { shelly: manifold, channel: 0 }
    - name: porch
      target: 20
      sensors: [{ topic: air/porch }]
      floor: { topic: floor/porch, max: 27, stale_after: 6s }
      relay: { shelly: manifold, channel: 1 }
    - name: cellar
      target: 20
      fallback_duty: 1
      poll_interval: 1s
      sensors: [{ topic: air/cellar }]
      floor: { shelly: probes, channel: 100, max: 27, stale_after: 5s }
      relay: { shelly: manifold, channel: 2 }
    - name: hall
      target: 20
      stale_after: 6s
      sensors: [{ topic: air/hall }]
      floor: { topic: floor/hall, max: 27 }
      relay: { shelly: manifold, channel: 3 }
    - name: loft
      target: 20
      max_on: 4s
      max_on_rest: 10s
      sensors: [{ topic: air/loft }]
      floor: { topic: floor/loft, max: 27 }
      relay: { shelly: annex, channel: 0 }
clock: 2027-01-13T12:00:00Z
seconds: 21
events:
  # A retained reading is no first reading. Later the probe sends the 85 of a DS18B20 that has lost its power.
  - { at: -1, do: publish, topic: floor/bathroom, payload: "22", retain: true }
  - { at: 0, do: read, sensor: "topic:air/bathroom", value: 12 }
  - at: 0
    do: expect
    zone: bathroom
    relay: off
    shows: { reason: no_floor_temperature, floor_temperature: null, faults: [no_floor_temperature] }
    for: 4
    clause: FL3.AC1
  - { at: 4, do: read, sensor: "topic:floor/bathroom", value: 22 }
  - { at: 4, do: expect, zone: bathroom, relay: on, shows: { faults: [] }, for: 6 }
  - { at: 7, do: read, sensor: "topic:floor/bathroom", value: null }
  - { at: 10, do: read, sensor: "topic:floor/bathroom", value: 85 }
  - { at: 10, do: expect, zone: bathroom, relay: off, shows: { faults: [no_floor_temperature] }, for: 5, clause: FL3.AC3 }
  - { at: 15, do: read, sensor: "topic:floor/bathroom", value: 22 }
  - { at: 15, do: expect, zone: bathroom, relay: on, shows: { faults: [] }, clause: FL3.AC3 }

  # The probe falls silent in frost.
  - { at: 0, do: read, sensor: "topic:air/porch", value: 3 }
  - { at: 0, do: read, sensor: "topic:floor/porch", value: 10 }
  - { at: 0, do: expect, zone: porch, relay: on, for: 5.5 }
  - { at: 6, do: expect, zone: porch, relay: off, shows: { faults: [frost, no_floor_temperature] }, for: 9, clause: FL3.AC2 }

  # The probe's device falls silent while the room is in its fallback.
  - { at: 0, do: read, sensor: "shelly:probes:100", value: 20 }
  - { at: 0, do: expect, zone: cellar, relay: on, for: 7 }
  - { at: 4, do: fault, device: probes, fault: goes-silent, for: 11 }
  - { at: 9, do: expect, zone: cellar, relay: off, shows: { reason: no_floor_temperature }, for: 6, clause: FL3.AC2 }
  - { at: 18.5, do: expect, zone: cellar, relay: on }

  # The zone's short stale_after holds for its probe too. A hot floor is forgotten with its temperature.
  - { at: 0, do: read, sensor: "topic:air/hall", value: 18, every: 3 }
  - { at: 0, do: read, sensor: "topic:floor/hall", value: 28 }
  - { at: 6, do: expect, zone: hall, shows: { reason: no_floor_temperature, faults: [no_floor_temperature] }, clause: FL3 }
  - { at: 10, do: read, sensor: "topic:floor/hall", value: 26.5 }
  - { at: 10, do: expect, zone: hall, relay: on, clause: FL2 }

  # The fault holds while another rule decides.
  - { at: 0, do: read, sensor: "topic:air/loft", value: 18 }
  - { at: 0, do: read, sensor: "topic:floor/loft", value: 20 }
  - { at: 7, do: read, sensor: "topic:floor/loft", value: -127 }
  - { at: 7, do: expect, zone: loft, shows: { reason: max_on, faults: [max_on, no_floor_temperature] }, clause: FL3 }
