version: 1
about: Open and closed valves meet reboots, wall switches and lost messages.
clauses: [IV1, IV2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: reboots, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 0, inverted: true } }
    - { name: shut, target: 10, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 1, inverted: true } }
    - { name: plain, target: 20, sensors: [{ topic: air }], relay: { shelly: manifold, channel: 2, inverted: false } }
    - { name: unheard, target: 20, poll_interval: 2s, sensors: [{ topic: air }], relay: { shelly: far, channel: 0, inverted: true } }
    - { name: refuses, target: 20, sensors: [{ topic: study }], relay: { shelly: annex, channel: 0, inverted: true } }
    - { name: timed, target: 20, min_on: 8s, min_off: 8s, sensors: [{ topic: timed }], relay: { shelly: loft, channel: 0, inverted: true } }
    - { name: quick, target: 20, sensors: [{ topic: air }], relay: { shelly: quick, channel: 0, inverted: true } }
  boiler: { relay: { shelly: boiler, channel: 0 }, valve_travel: 1s, overrun: 2s, min_on: 0s, min_off: 0s }
clock: 2027-01-13T12:00:00Z
seconds: 38
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }

  # Every way of coming back leaves the output false. An open valve needs a new timer, and a closed one its power.
  - { at: 4, do: fault, device: manifold, fault: reboots-unnoticed, for: 0.5 }
  - { at: 10, do: fault, device: manifold, fault: reboots-without-status, for: 0.5 }
  - { at: 16, do: fault, device: manifold, fault: loses-power, for: 2 }
  - { at: 22, do: fault, device: manifold, fault: loses-power-unnoticed, for: 1 }
  - { at: 27, do: switch, zone: reboots, on: true }
  - { at: 27, do: expect, zone: reboots, relay: on, clause: IV1 }
  - { at: 27, do: expect, zone: shut, relay: off, clause: IV1 }

  # A full status is the only sign of this reboot.
  - { at: 8, do: publish, topic: quick/events/rpc, payload: '{"method": "NotifyFullStatus", "params": {"switch:0": {"id": 0, "output": false}}}' }

  # Only a poll shows that someone has closed the valve.
  - { at: 4, do: fault, device: far, fault: loses-notifications, for: 10 }
  - { at: 5, do: switch, zone: unheard, on: true }
  - { at: 8, do: expect, zone: unheard, relay: on, shows: { relay: on }, clause: IV1 }

  # Failed requests are repeated, in both directions.
  - { at: 3, do: fault, device: annex, fault: refuses-switching, for: 4 }
  - { at: 4, do: read, sensor: "topic:study", value: 18 }
  - { at: 13, do: fault, device: annex, fault: loses-switching, for: 4 }
  - { at: 14, do: read, sensor: "topic:study", value: 22 }

  # Minimum times are said of the valve.
  - { at: 10, do: read, sensor: "topic:timed", value: 18 }
  - { at: 12, do: read, sensor: "topic:timed", value: 22 }
  - { at: 22, do: read, sensor: "topic:timed", value: 18 }

  # A valve opens while the controller is away.
  - { at: 31, do: network-outage, for: 1 }
  - { at: 31.5, do: switch, zone: shut, on: false }
