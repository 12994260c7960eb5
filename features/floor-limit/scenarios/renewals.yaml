version: 1
about: A hot floor's valve does not keep the boiler running for a room whose own valve takes no new timer.
clauses: [FL2, H6]
house:
  defaults: { min_on: 0s, min_off: 0s, relay_timer: 10s }
  zones:
    - { name: bathroom, target: 20, sensors: [{ topic: air }], floor: { topic: floor, max: 27 }, relay: { shelly: manifold, channel: 0 } }
    - { name: hall, target: 20, sensors: [{ topic: air }], relay: { shelly: annex, channel: 0 } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 2s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 40
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 0, do: read, sensor: "topic:floor", value: 24 }
  - { at: 3, do: expect, boiler: on }
  - { at: 5, do: fault, device: annex, fault: refuses-switching, for: 22 }
  - { at: 9, do: read, sensor: "topic:floor", value: 28 }
  - { at: 22, do: expect, zone: bathroom, relay: off, boiler: off, for: 4, clause: FL2 }
  - { at: 33, do: expect, zone: bathroom, relay: off, boiler: on, for: 6, clause: FL2 }
