version: 1
about: A heater that is found on does not wait for the boiler, and does not keep it running when the last valve is lost.
clauses: [DH2.AC2, DH1]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: hall }], relay: { shelly: manifold, channel: 0 } }
    - { name: towels, target: 20, boiler: false, poll_interval: 2s, sensors: [{ topic: towels }], relay: { shelly: rail, channel: 0 } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 0s, overrun: 6s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 36
events:
  # At the start, the boiler does not answer.
  - { at: -1, do: switch, zone: towels, on: true }
  - { at: -1, do: fault, device: boiler, fault: goes-silent, for: 9 }
  - { at: 0.5, do: expect, zone: towels, relay: off, clause: DH2.AC2 }

  # On the next connection, the boiler is found on.
  - { at: 13, do: network-outage, for: 1 }
  - { at: 13.5, do: switch, zone: towels, on: true }
  - { at: 13.5, do: switch, on: true }

  # The only valve is lost while the heater is on.
  - { at: 21, do: read, sensor: "topic:towels", value: 17 }
  - { at: 21, do: read, sensor: "topic:hall", value: 17 }
  - { at: 22, do: expect, zone: towels, relay: on, boiler: on }
  - { at: 25, do: fault, device: manifold, fault: loses-power, for: 20 }
  - { at: 25, do: expect, zone: towels, relay: on, boiler: off, for: 4, clause: DH1 }

  # The boiler is polled as often as the heater is.
  - { at: 29, do: fault, device: boiler, fault: loses-notifications, for: 7 }
  - { at: 30, do: switch, on: true }
  - { at: 32.5, do: expect, boiler: off, clause: DH1 }
