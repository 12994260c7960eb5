version: 1
about: The loops of one room act as one, and trouble with one of them touches no other.
clauses: [SR1.AC1, SR1.AC2, SR1.AC3, SR2.AC1, SR2.AC2, SR3.AC1]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: living
      target: 20
      relay_timer: 5s
      sensors: [{ topic: living }]
      relay: [{ shelly: manifold, channel: 0 }, { shelly: manifold, channel: 1 }]
    - name: kitchen
      target: 20
      sensors: [{ topic: kitchen }]
      relay: [{ shelly: manifold, channel: 2 }, { shelly: annex, channel: 1 }]
    - name: dining
      target: 20
      min_on: 10s
      min_off: 6s
      sensors: [{ topic: dining }]
      relay: [{ shelly: slow, channel: 0 }, { shelly: manifold, channel: 3 }]
    - name: hall
      target: 20
      poll_interval: 2s
      sensors: [{ topic: hall }]
      relay: [{ shelly: stairs, channel: 0 }, { shelly: porch, channel: 0 }, { shelly: porch, channel: 1 }]
clock: 2027-01-13T12:00:00Z
seconds: 26
events:
  # Two loops in one room: a boost opens both, for longer than their timers.
  - { at: 0, do: read, sensor: "topic:living", value: 21 }
  - { at: 2, do: publish, topic: heating/living/set/override, payload: '{"target": 24, "duration": "9s"}' }
  - { at: 2, do: expect, zone: living, relay: [on, on], shows: { relay: on }, for: 8.5, clause: SR1.AC1 }
  - { at: 11, do: expect, zone: living, relay: [off, off], shows: { relay: off }, clause: SR1.AC1 }
  - { at: 14, do: switch, zone: living, relay: 1, on: true }
  - { at: 14, do: expect, zone: living, relay: [off, off], clause: SR1.AC2 }
  - { at: 17, do: read, sensor: "topic:living", value: 18 }
  - { at: 20, do: switch, zone: living, relay: 0, on: false }
  - { at: 20, do: expect, zone: living, relay: [on, on], clause: SR1.AC2 }

  # One device is offline when the room gets cold.
  - { at: 2, do: fault, device: annex, fault: loses-power, for: 9 }
  - { at: 4, do: read, sensor: "topic:kitchen", value: 18 }
  - { at: 4, do: expect, zone: kitchen, relay: [on, off], shows: { relay: offline }, withFaults: [relay_offline], clause: SR1.AC3 }
  - at: 4
    do: expect
    zone: kitchen
    shows:
      relays:
        - { shelly: manifold, channel: 2, relay: on, faults: [] }
        - { shelly: annex, channel: 1, relay: offline }
    for: 6
    clause: SR3.AC1
  - { at: 8, do: status }
  - { at: 12, do: expect, zone: kitchen, relay: [on, on], shows: { relay: on, faults: [] }, clause: SR1.AC3 }

  # One relay is silent, and catches up late. The minimum times count from the other.
  - { at: 2, do: fault, device: slow, fault: goes-silent, for: 6 }
  - { at: 2, do: read, sensor: "topic:dining", value: 18 }
  - { at: 4, do: read, sensor: "topic:dining", value: 22 }
  - { at: 4, do: expect, zone: dining, shows: { heating: true, reason: min_on }, for: 7.5, clause: SR2.AC1 }
  - { at: 13, do: expect, zone: dining, relay: [off, off], clause: SR2.AC2 }
  - { at: 15, do: read, sensor: "topic:dining", value: 18 }
  - { at: 20, do: expect, zone: dining, relay: [on, on], clause: SR2 }

  # Each relay is polled, and each device that reboots gets new timers.
  - { at: 0, do: read, sensor: "topic:hall", value: 18 }
  - { at: 4, do: fault, device: porch, fault: loses-notifications, for: 6 }
  - { at: 5, do: switch, zone: hall, relay: 2, on: false }
  - { at: 7.5, do: expect, zone: hall, relay: on, clause: SR1 }
  - { at: 13, do: fault, device: porch, fault: reboots-without-status, for: 0.5 }
  - { at: 15, do: expect, zone: hall, relay: on, clause: SR1 }
  - { at: 18, do: fault, device: stairs, fault: refuses-switching, for: 4 }
  - { at: 18, do: read, sensor: "topic:hall", value: 22 }
  - { at: 18, do: expect, zone: hall, relay: [on, off, off], withFaults: [relay_unresponsive], clause: SR3 }
