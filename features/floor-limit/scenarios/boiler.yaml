version: 1
about: Neither a hot floor nor a lost probe waits for the boiler's min_on, and the last valve still waits out the overrun.
clauses: [FL2, FL3, H2, H3, H5]
house:
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 0s, overrun: 3s, min_on: 5m, min_off: 0s }
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: bathroom
      target: 20
      sensors: [{ topic: air/bathroom }]
      floor: { topic: floor/bathroom, max: 27 }
      relay: { shelly: manifold, channel: 0 }
    - { name: kitchen, target: 20, sensors: [{ topic: air }], floor: { topic: floor/kitchen, max: 27 }, relay: { shelly: manifold, channel: 1 } }
    - name: porch
      target: 20
      sensors: [{ topic: air }]
      floor: { topic: floor/porch, max: 27, stale_after: 6s }
      relay: { shelly: manifold, channel: 2 }
clock: 2027-01-13T12:00:00Z
seconds: 45
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 0, do: read, sensor: "topic:air/bathroom", value: 18 }
  - { at: 0, do: read, sensor: "topic:floor/bathroom", value: 24 }
  - { at: 0, do: read, sensor: "topic:floor/kitchen", value: 24 }

  # One of two floors gets hot, and the boiler runs on for the other.
  - { at: 4, do: read, sensor: "topic:floor/kitchen", value: 28 }
  - { at: 4, do: expect, zone: kitchen, relay: off, boiler: on, for: 3, clause: FL2 }

  # The last one gets hot.
  - { at: 8, do: read, sensor: "topic:floor/bathroom", value: 28 }
  - { at: 8, do: expect, boiler: off, for: 5, clause: FL2 }

  # It cools, and then its probe fails.
  - { at: 14, do: read, sensor: "topic:floor/bathroom", value: 24 }
  - { at: 15, do: expect, boiler: on, clause: FL2 }
  - { at: 19, do: read, sensor: "topic:floor/bathroom", value: 85 }
  - { at: 19, do: expect, boiler: off, for: 4, clause: FL3 }

  # The boiler is finishing its min_on into a warm room when the floor gets hot.
  - { at: 23, do: read, sensor: "topic:floor/bathroom", value: 24 }
  - { at: 27, do: read, sensor: "topic:air/bathroom", value: 22 }
  - { at: 27, do: expect, zone: bathroom, relay: on, boiler: on, shows: { reason: satisfied }, for: 3, clause: H5 }
  - { at: 31, do: read, sensor: "topic:floor/bathroom", value: 28 }
  - { at: 31, do: expect, boiler: off, for: 3, clause: FL2 }

  # A probe reports once, and goes stale.
  - { at: 35, do: read, sensor: "topic:floor/porch", value: 24 }
  - { at: 36, do: expect, boiler: on, clause: FL3 }
  - { at: 41, do: expect, boiler: off, for: 4, clause: FL3 }
