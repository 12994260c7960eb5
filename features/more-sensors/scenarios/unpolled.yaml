version: 1
about: A steady Bluetooth sensor stays fresh through each trouble of its gateway, with no poll to make up for a forgotten value.
clauses: [MS4, MS5]
house:
  defaults: { min_on: 0s, min_off: 0s, stale_after: 8s, poll_interval: 1h }
  zones:
    - { name: rebooted, target: 20, sensors: [{ shelly: gateway-1, bthome: 202 }], relay: { shelly: manifold, channel: 0 } }
    - { name: unnoticed, target: 20, sensors: [{ shelly: gateway-2, bthome: 202 }], relay: { shelly: manifold, channel: 1 } }
    - { name: unplugged, target: 20, sensors: [{ shelly: gateway-3, bthome: 202 }], relay: { shelly: manifold, channel: 2 } }
    - { name: cut-off, target: 20, sensors: [{ shelly: gateway-4, bthome: 202 }], relay: { shelly: manifold, channel: 3 } }
    - { name: repeating, target: 20, sensors: [{ shelly: gateway-5, bthome: 202 }], relay: { shelly: annex, channel: 0 } }
    - { name: erring, target: 20, sensors: [{ shelly: gateway-6, bthome: 202 }], relay: { shelly: annex, channel: 1 } }
    - { name: listing, target: 20, sensors: [{ shelly: gateway-7, bthome: 202 }], relay: { shelly: annex, channel: 2 } }
    - { name: full, target: 20, sensors: [{ shelly: gateway-8, bthome: 202 }], relay: { shelly: annex, channel: 3 } }
clock: 2027-01-13T12:00:00Z
seconds: 24
events:
  - { at: 1, do: read, sensor: "bthome:gateway-1:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-1:202", every: 2 }
  - { at: 7, do: fault, device: gateway-1, fault: reboots, for: 0.5 }
  - { at: 16, do: expect, zone: rebooted, relay: on, shows: { temperature: 18 }, for: 7, clause: MS5 }

  - { at: 1, do: read, sensor: "bthome:gateway-2:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-2:202", every: 2 }
  - { at: 7, do: fault, device: gateway-2, fault: reboots-unnoticed, for: 0.5 }
  - { at: 16, do: expect, zone: unnoticed, relay: on, shows: { temperature: 18 }, for: 7, clause: MS5 }

  - { at: 1, do: read, sensor: "bthome:gateway-3:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-3:202", every: 2 }
  - { at: 7, do: fault, device: gateway-3, fault: loses-power, for: 2 }
  - { at: 16, do: expect, zone: unplugged, relay: on, shows: { temperature: 18 }, for: 7, clause: MS5 }

  - { at: 1, do: read, sensor: "bthome:gateway-4:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-4:202", every: 2 }
  - { at: 7, do: fault, device: gateway-4, fault: loses-network, for: 2 }
  - { at: 16, do: expect, zone: cut-off, relay: on, shows: { temperature: 18 }, for: 7, clause: MS5 }

  - { at: 1, do: read, sensor: "bthome:gateway-5:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-5:202", every: 2 }
  - { at: 7, do: fault, device: gateway-5, fault: repeats-messages, for: 8 }
  - { at: 16, do: expect, zone: repeating, relay: on, shows: { temperature: 18 }, for: 7, clause: MS5 }

  - { at: 1, do: read, sensor: "bthome:gateway-6:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-6:202", every: 2 }
  - { at: 7, do: fault, device: gateway-6, fault: answers-with-errors, for: 8 }
  - { at: 16, do: expect, zone: erring, relay: on, shows: { temperature: 18 }, for: 7, clause: MS5 }

  - { at: 1, do: read, sensor: "bthome:gateway-7:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-7:202", every: 2 }
  - { at: 7, do: fault, device: gateway-7, fault: lists-bluetooth-in-status, for: 20 }
  - { at: 16, do: expect, zone: listing, relay: on, shows: { temperature: 18 }, for: 7, clause: MS5 }

  # A full status need not list the sensor, and no new connection makes the controller ask again.
  - { at: 1, do: read, sensor: "bthome:gateway-8:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-8:202", every: 2 }
  - { at: 7, do: publish, topic: gateway-8/events/rpc, payload: '{"method": "NotifyFullStatus", "params": {"sys": {"uptime": 7}}}' }
  - { at: 16, do: expect, zone: full, relay: on, shows: { temperature: 18 }, for: 7, clause: MS5 }
