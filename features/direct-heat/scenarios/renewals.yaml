version: 1
about: A heater's timer and a valve's are renewed apart, and only the valve's backs the boiler's.
clauses: [DH1, DH2, H6]
house:
  defaults: { min_on: 0s, min_off: 0s, relay_timer: 4s }
  zones:
    - { name: towels, target: 20, boiler: false, sensors: [{ topic: air }], relay: { shelly: rail, channel: 0 } }
    - { name: study, target: 20, boiler: false, relay_timer: 1h, sensors: [{ topic: air }], relay: { shelly: panel, channel: 0 } }
    - { name: hall, target: 20, relay_timer: 10s, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 0 } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 2s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 36
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 3, do: expect, boiler: on, for: 13, clause: DH1 }
  - { at: 4, do: fault, device: rail, fault: refuses-switching, for: 8 }
  - { at: 17, do: fault, device: manifold, fault: refuses-switching, for: 19 }
  - { at: 17, do: expect, zone: towels, relay: on, for: 19, clause: DH2 }
  - { at: 28, do: expect, boiler: off, for: 8, clause: DH1 }
