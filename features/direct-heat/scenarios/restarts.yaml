version: 1
about: A heater keeps its own times across the boiler's min_off, a crash, and a stop that the boiler does not answer.
clauses: [DH1, DH2.AC2, DH2.AC3]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: hall, target: 20, relay_timer: 40s, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0 } }
    - { name: towels, target: 20, boiler: false, sensors: [{ topic: towels }], relay: { shelly: rail, channel: 0 } }
    - { name: porch, target: 20, boiler: false, min_on: 6s, sensors: [{ topic: porch }], relay: { shelly: boiler, channel: 1 } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 6s, min_on: 0s, min_off: 6s }
clock: 2027-01-13T12:00:00Z
seconds: 36
events:
  # Everything is found on. The valve is held, and the heaters are not.
  - { at: -1, do: switch, on: true }
  - { at: -1, do: switch, zone: hall, on: true }
  - { at: -1, do: switch, zone: towels, on: true }
  - { at: -1, do: switch, zone: porch, on: true }
  - { at: 0.5, do: expect, zone: towels, relay: off, clause: DH2.AC2 }

  # Heaters that start during the hold do not end it, and do not wait for the boiler's min_off.
  - { at: 3, do: read, sensor: "topic:towels", value: 18 }
  - { at: 3, do: read, sensor: "topic:porch", value: 18 }
  - { at: 3, do: expect, zone: towels, relay: on, clause: DH2 }
  - { at: 5, do: read, sensor: "topic:porch", value: 22 }
  - { at: 9, do: read, sensor: "topic:hall", value: 18 }

  # After a crash, a heater that calls is not taken for an open valve.
  - { at: 15, do: restart, signal: SIGKILL, for: 1 }
  - { at: 22, do: read, sensor: "topic:hall", value: 22 }
  - { at: 25, do: read, sensor: "topic:hall", value: 18 }

  # The boiler is silent when the controller is stopped at the end.
  - { at: 33, do: fault, device: boiler, fault: goes-silent, for: 20 }
