version: 1
about: A BLU H&T is notified only when its value changes. Its own broadcasts keep it fresh, and nothing else does.
clauses: [MS4.AC1, MS4.AC2, MS5.AC1, MS5.AC2, MS5.AC3, MS5.AC4]
house:
  defaults: { min_on: 0s, min_off: 0s, stale_after: 6s, poll_interval: 3s }
  zones:
    - { name: porch, target: 20, sensors: [{ shelly: manifold, bthome: 202 }], relay: { shelly: manifold, channel: 0 } }
    - { name: steady, target: 20, sensors: [{ shelly: manifold, bthome: 210, offset: -0.5 }], relay: { shelly: manifold, channel: 1 } }
    - { name: dead, target: 20, sensors: [{ shelly: gateway-1, bthome: 202 }], relay: { shelly: manifold, channel: 2 } }
    - { name: early, target: 20, sensors: [{ shelly: gateway-2, bthome: 205 }], relay: { shelly: manifold, channel: 3 } }
    - { name: missed, target: 20, stale_after: 1h, sensors: [{ shelly: gateway-3, bthome: 299 }], relay: { shelly: annex, channel: 0 } }
    - { name: unasked, target: 20, sensors: [{ shelly: gateway-4, bthome: 200 }], relay: { shelly: annex, channel: 1 } }
clock: 2027-01-13T12:00:00Z
seconds: 26
events:
  # At 3.5, frost protection starts. Then the device dies, while the others on its gateway go on.
  - { at: 1, do: read, sensor: "bthome:manifold:202", value: 3.5 }
  - { at: 1, do: expect, zone: porch, relay: on, shows: { temperature: 3.5, reason: frost }, for: 5.5, clause: MS4.AC1 }
  - { at: 3, do: publish, topic: manifold/events/rpc, payload: '{"method": "NotifyStatus", "params": {"bthomesensor:201": {"value": 9}}}' }
  - { at: 3, do: publish, topic: "manifold/status/bthomesensor:202", payload: '{"id": 202, "value": 9}' }
  - { at: 2, do: broadcast, sensor: "bthome:manifold:202", neighbour: true, every: 2 }
  - { at: 8, do: expect, zone: porch, relay: off, shows: { temperature: null }, for: 12, clause: MS5.AC3 }

  # A steady room does not go stale until the broadcasts end.
  - { at: 1, do: read, sensor: "bthome:manifold:210", value: 18 }
  - { at: 3, do: broadcast, sensor: "bthome:manifold:210", every: 2, for: 12 }
  - { at: 1, do: expect, zone: steady, relay: on, shows: { temperature: 17.5, faults: [] }, for: 19.5, clause: MS5.AC1 }
  - { at: 21, do: expect, zone: steady, relay: off, withFaults: [sensor_stale], clause: MS5.AC1 }

  # The gateway keeps the last value of a device that died before the start, also through a reboot.
  - { at: -1, do: read, sensor: "bthome:gateway-1:202", value: 18 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-1:202", neighbour: true, every: 3 }
  - { at: 10, do: fault, device: gateway-1, fault: reboots, for: 0.5 }
  - { at: 0, do: expect, zone: dead, relay: off, shows: { temperature: null }, for: 20, clause: MS4.AC2 }

  # The value last changed before the start.
  - { at: -1, do: read, sensor: "bthome:gateway-2:205", value: 18 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-2:205", every: 3 }
  - { at: 6, do: expect, zone: early, relay: on, shows: { temperature: 18 }, for: 12, clause: MS5.AC2 }

  # The notification of a change is lost.
  - { at: 1, do: read, sensor: "bthome:gateway-3:299", value: 22 }
  - { at: 4, do: fault, device: gateway-3, fault: loses-notifications, for: 2 }
  - { at: 5, do: read, sensor: "bthome:gateway-3:299", value: 18 }
  - { at: 5, do: expect, zone: missed, shows: { temperature: 22 }, for: 7, clause: MS4 }
  - { at: 12, do: broadcast, sensor: "bthome:gateway-3:299" }
  - { at: 12, do: expect, zone: missed, relay: on, shows: { temperature: 18 }, clause: MS5.AC4 }

  # A gateway that does not say whose sensor it is: the only device that it hears is taken for the right one.
  - { at: -1, do: fault, device: gateway-4, fault: answers-with-errors, for: 60 }
  - { at: 1, do: read, sensor: "bthome:gateway-4:200", value: 18 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-4:200", every: 2 }
  - { at: 1, do: expect, zone: unasked, relay: on, for: 15, clause: MS5 }
  - { at: 12, do: broadcast, sensor: "bthome:gateway-4:200", neighbour: true }
  - { at: 18, do: expect, zone: unasked, relay: off, for: 6, clause: MS5 }
