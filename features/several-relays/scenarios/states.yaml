version: 1
about: A zone shows the first of offline, unknown, on and off that any relay shows, wherever in the list that is.
clauses: [SR1, SR2, SR3]
house:
  defaults: { min_on: 0s, min_off: 0s, poll_interval: 1s }
  zones:
    - { name: hall, target: 20, sensors: [{ topic: air }], relay: [{ shelly: gone, channel: 0 }, { shelly: mute, channel: 0 }] }
    - { name: study, target: 20, sensors: [{ topic: air }], relay: [{ shelly: mute, channel: 1 }, { shelly: gone, channel: 1 }] }
    - { name: loft, target: 20, sensors: [{ topic: air }], relay: [{ shelly: sound, channel: 0 }, { shelly: mute, channel: 2 }] }
    - { name: spare, target: 10, sensors: [{ topic: air }], relay: [{ shelly: sound, channel: 1 }, { shelly: mute, channel: 3 }] }
    - { name: porch, target: 20, sensors: [{ topic: air }], relay: [{ shelly: gone, channel: 2 }, { shelly: gone, channel: 3 }] }
    - { name: alone, target: 20, sensors: [{ topic: air }], relay: [{ shelly: sound, channel: 2 }] }
    - { name: dining, target: 20, min_off: 10s, sensors: [{ topic: dining }], relay: [{ shelly: stuck, channel: 0 }, { shelly: sound, channel: 3 }] }
    - { name: den, target: 20, min_off: 10s, sensors: [{ topic: dining }], relay: [{ shelly: den, channel: 0 }, { shelly: stuck, channel: 1 }] }
    - { name: pair, target: 20, sensors: [{ topic: air }], relay: [{ shelly: pair, channel: 0 }, { shelly: pair, channel: 1 }] }
clock: 2027-01-13T12:00:00Z
seconds: 32
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 2, do: fault, device: gone, fault: loses-power, for: 11 }
  - { at: 2, do: fault, device: mute, fault: goes-silent, for: 16 }
  - { at: 8, do: expect, zone: hall, shows: { relay: offline }, withFaults: [relay_offline, relay_unresponsive], for: 4, clause: SR3 }
  - { at: 8, do: expect, zone: study, shows: { relay: offline }, for: 4, clause: SR3 }
  - { at: 8, do: expect, zone: loft, shows: { relay: unknown }, for: 4, clause: SR3 }
  - { at: 8, do: expect, zone: spare, shows: { relay: unknown }, for: 4, clause: SR3 }
  - { at: 10, do: status }

  # One relay goes off six seconds late, and min_off counts from the other.
  - { at: 0, do: read, sensor: "topic:dining", value: 18 }
  - { at: 11, do: fault, device: stuck, fault: refuses-switching, for: 7 }
  - { at: 12, do: read, sensor: "topic:dining", value: 22 }
  - { at: 20, do: read, sensor: "topic:dining", value: 18 }
  - { at: 24, do: expect, zone: dining, relay: [on, on], clause: SR2 }
  - { at: 24, do: expect, zone: den, relay: [on, on], clause: SR2 }

  # A full status is the only sign of a reboot, and both relays need new timers.
  - at: 22
    do: publish
    topic: pair/events/rpc
    payload: '{"method": "NotifyFullStatus", "params": {"switch:0": {"id": 0, "output": true}, "switch:1": {"id": 1, "output": true}}}'

  # Every relay is asked again on a new connection.
  - { at: 27, do: network-outage, for: 1 }
  - { at: 27.5, do: switch, zone: loft, relay: 1, on: false }
