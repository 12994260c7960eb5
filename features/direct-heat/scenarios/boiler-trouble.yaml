version: 1
about: Heaters follow their rooms at once, whatever becomes of a running boiler, and never finish its minimum time.
clauses: [DH1, DH2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: towels, target: 20, boiler: false, sensors: [{ topic: towels }], relay: { shelly: rail, channel: 0 } }
    - { name: hall, target: 20, boiler: true, poll_interval: 2s, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0 } }
    - { name: porch, target: 20, boiler: false, relay_timer: 4s, sensors: [{ topic: porch }], relay: { shelly: manifold, channel: 1 } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 4s, min_on: 5m, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 45
events:
  - { at: 0, do: read, sensor: "topic:hall", value: 18 }
  - { at: 0, do: read, sensor: "topic:towels", value: 18 }
  - { at: 0, do: read, sensor: "topic:porch", value: 22 }

  # The running boiler goes offline. One heater stops, and the other starts.
  - { at: 4, do: fault, device: boiler, fault: loses-network, for: 7 }
  - { at: 6, do: read, sensor: "topic:towels", value: 22 }
  - { at: 6, do: read, sensor: "topic:porch", value: 18 }
  - { at: 6, do: expect, zone: towels, relay: off, for: 7, clause: DH2 }
  - { at: 6, do: expect, zone: porch, relay: on, for: 12, clause: DH2 }

  # It falls silent. The heaters change places again, and a wall switch is set right.
  - { at: 14, do: fault, device: boiler, fault: goes-silent, for: 10 }
  - { at: 19, do: read, sensor: "topic:porch", value: 22 }
  - { at: 19, do: read, sensor: "topic:towels", value: 18 }
  - { at: 19, do: expect, zone: porch, relay: off, clause: DH2 }
  - { at: 19, do: expect, zone: towels, relay: on, clause: DH2 }
  - { at: 21.5, do: switch, zone: porch, on: true }

  # Losing a heater is nothing to the boiler. Inside its min_on the valve is held, and a heater is not.
  - { at: 27, do: fault, device: rail, fault: loses-power, for: 2 }
  - { at: 27, do: read, sensor: "topic:porch", value: 18 }
  - { at: 30, do: read, sensor: "topic:hall", value: 22 }
  - { at: 32, do: read, sensor: "topic:porch", value: 22 }
  - { at: 32, do: expect, zone: porch, relay: off, clause: DH2.AC1 }

  # The hall is turned off, so the boiler stops although the rail is on. It does not confirm that until later.
  - { at: 35, do: fault, device: boiler, fault: refuses-switching, for: 5 }
  - { at: 35.5, do: publish, topic: heating/hall/set/mode, payload: "off" }
  - { at: 37, do: read, sensor: "topic:towels", value: 22 }
  - { at: 37, do: expect, zone: towels, relay: off, clause: DH2 }
  - { at: 41, do: read, sensor: "topic:towels", value: 18 }
