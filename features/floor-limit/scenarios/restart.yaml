version: 1
about: A floor's temperature survives a restart, and goes stale when it would have without one.
clauses: [FL1.AC3, FL3]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: bathroom
      target: 20
      sensors: [{ topic: air }]
      floor: { topic: floor/bathroom, max: 27, stale_after: 15s }
      relay: { shelly: manifold, channel: 0 }
    - { name: hot, target: 20, sensors: [{ topic: air }], floor: { topic: floor/hot, max: 27 }, relay: { shelly: manifold, channel: 1 } }
    - { name: young, target: 20, sensors: [{ topic: air }], floor: { topic: floor/young, max: 27 }, relay: { shelly: manifold, channel: 2 } }
    - { name: old, target: 20, sensors: [{ topic: air }], floor: { topic: floor/old, max: 27 }, relay: { shelly: manifold, channel: 3 } }
    - { name: slab, target: 30, sensors: [{ topic: floor/hot }], relay: { shelly: annex, channel: 0 } }
clock: 2027-01-13T12:00:00Z
# One reading is 14 minutes old, and the other 16.
stateFile: |
  { "version": 1, "zones": {
    "young": { "mode": "auto", "override": null, "readings": { "topic:floor/young": { "value": 24, "at_ms": 1799840760000 } } },
    "old": { "mode": "auto", "override": null, "readings": { "topic:floor/old": { "value": 24, "at_ms": 1799840640000 } } } } }
seconds: 19
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 0, do: read, sensor: "topic:floor/bathroom", value: 24.5 }
  - { at: 0, do: read, sensor: "topic:floor/hot", value: 28 }

  # A probe is fresh for 15 minutes by default, and one zone's probe may be another's sensor.
  - { at: 0, do: expect, zone: young, relay: on, shows: { floor_temperature: 24 }, clause: FL3 }
  - { at: 0, do: expect, zone: old, relay: off, shows: { floor_temperature: null }, for: 4, clause: FL3 }
  - { at: 0, do: expect, zone: slab, relay: on, shows: { temperature: 28 }, clause: FL1 }

  - { at: 5, do: restart, signal: SIGKILL, for: 0 }
  - { at: 0, do: expect, zone: hot, relay: off, for: 19, clause: FL1.AC3 }
  - { at: 10, do: expect, zone: bathroom, relay: on, shows: { floor_temperature: 24.5 }, for: 4.5, clause: FL1.AC3 }
  - { at: 15, do: expect, zone: bathroom, relay: off, shows: { floor_temperature: null }, clause: FL1.AC3 }
