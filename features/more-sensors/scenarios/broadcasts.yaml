version: 1
about: What counts as a broadcast, and what as a Bluetooth sensor's last value.
clauses: [MS4, MS5]
house:
  defaults: { min_on: 0s, min_off: 0s, stale_after: 6s, poll_interval: 2s }
  zones:
    - { name: set-back, target: 20, sensors: [{ shelly: gateway-1, bthome: 202 }], relay: { shelly: manifold, channel: 0 } }
    - { name: echo, target: 20, sensors: [{ shelly: gateway-2, bthome: 202 }], relay: { shelly: manifold, channel: 1 } }
    - { name: blank, target: 20, sensors: [{ shelly: gateway-3, bthome: 202 }], relay: { shelly: manifold, channel: 2 } }
    - { name: broken, target: 20, sensors: [{ shelly: gateway-4, bthome: 202 }], relay: { shelly: manifold, channel: 3 } }
    - name: jumping
      target: 20
      stale_after: 1h
      jump_confirm: 6s
      sensors: [{ shelly: gateway-5, bthome: 202 }]
      relay: { shelly: annex, channel: 0 }
    - { name: ordered, target: 20, sensors: [{ shelly: gateway-6, bthome: 202 }], relay: { shelly: annex, channel: 1 } }
    - { name: full, target: 20, poll_interval: 1h, sensors: [{ shelly: gateway-7, bthome: 202 }], relay: { shelly: annex, channel: 2 } }
    - { name: status, target: 20, poll_interval: 1h, sensors: [{ shelly: gateway-8, bthome: 202 }], relay: { shelly: annex, channel: 3 } }
    - { name: listed, target: 20, sensors: [{ shelly: gateway-9, bthome: 202 }], relay: { shelly: wing, channel: 0 } }
    - { name: polled-blank, target: 20, sensors: [{ shelly: gateway-10, bthome: 202 }], relay: { shelly: wing, channel: 1 } }
clock: 2027-01-13T12:00:00Z
seconds: 28
events:
  # A stamp need only differ from the one before, so a gateway's clock may be set back.
  - { at: 1, do: read, sensor: "bthome:gateway-1:202", value: 18 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-1:202", stamp: earlier, every: 2 }
  - { at: 1, do: expect, zone: set-back, relay: on, shows: { faults: [] }, for: 20, clause: MS5 }

  # The same stamp again is no broadcast, also between those of another device. Nor is a notification with no number there.
  - { at: 1, do: read, sensor: "bthome:gateway-2:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-2:202", neighbour: true, every: 2 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-2:202", stamp: same, every: 2 }
  - { at: 13, do: publish, topic: gateway-2/events/rpc, payload: '{"method": "NotifyStatus", "params": {"bthomedevice:201": {"rssi": -70, "packet_id": 99}}}' }
  - { at: 16, do: publish, topic: gateway-2/events/rpc, payload: '{"method": "NotifyStatus", "params": {"bthomedevice:201": {"last_updated_ts": "1799841616"}}}' }
  - { at: 19, do: publish, topic: gateway-2/events/rpc, payload: '{"method": "NotifyStatus", "params": {"bthomedevice:201": {"last_updated_ts": null}}}' }
  - { at: 7, do: expect, zone: echo, relay: off, shows: { temperature: null }, for: 17, clause: MS5 }

  # A null is a last value, so the broadcasts refresh nothing until a number comes.
  - { at: 1, do: read, sensor: "bthome:gateway-3:202", value: 18 }
  - { at: 3, do: read, sensor: "bthome:gateway-3:202", value: null }
  - { at: 4, do: broadcast, sensor: "bthome:gateway-3:202", every: 2 }
  - { at: 7, do: expect, zone: blank, relay: off, withFaults: [sensor_stale], for: 8, clause: MS4 }
  - { at: 17, do: read, sensor: "bthome:gateway-3:202", value: 18 }
  - { at: 17, do: expect, zone: blank, relay: on, for: 10, clause: MS5 }

  # So is an implausible one.
  - { at: 1, do: read, sensor: "bthome:gateway-4:202", value: 18 }
  - { at: 3, do: read, sensor: "bthome:gateway-4:202", value: 85 }
  - { at: 4, do: broadcast, sensor: "bthome:gateway-4:202", every: 2 }
  - { at: 7, do: expect, zone: broken, relay: off, withFaults: [sensor_stale, sensor_implausible], for: 8, clause: MS4 }

  # So is a jump, which a later broadcast confirms.
  - { at: 1, do: read, sensor: "bthome:gateway-5:202", value: 22 }
  - { at: 4, do: read, sensor: "bthome:gateway-5:202", value: 8 }
  - { at: 6, do: broadcast, sensor: "bthome:gateway-5:202" }
  - { at: 4, do: expect, zone: jumping, shows: { temperature: 22 }, for: 9, clause: MS4 }
  - { at: 14, do: broadcast, sensor: "bthome:gateway-5:202" }
  - { at: 14, do: expect, zone: jumping, relay: on, shows: { temperature: 8 }, for: 3, clause: MS5 }

  # A value is a reading wherever its broadcast comes. In one message it comes first, so the old value is not read again.
  - { at: 1, do: read, sensor: "bthome:gateway-6:202", value: 22, broadcast: never }
  - { at: 1, do: expect, zone: ordered, shows: { temperature: 22 }, clause: MS4 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-6:202" }
  - { at: 4, do: read, sensor: "bthome:gateway-6:202", value: 18, broadcast: before }
  - { at: 4, do: expect, zone: ordered, shows: { temperature: 18 }, clause: MS4 }
  - { at: 7, do: read, sensor: "bthome:gateway-6:202", value: 19, broadcast: together }
  - { at: 7, do: expect, zone: ordered, shows: { temperature: 19 }, for: 4, clause: MS5 }
  - { at: 17, do: read, sensor: "bthome:gateway-6:202", value: null, broadcast: together }
  - { at: 13, do: expect, zone: ordered, relay: off, shows: { temperature: null }, for: 10, clause: MS5 }

  # A full status brings a last value, but neither a reading nor a broadcast.
  - { at: 2, do: read, sensor: "bthome:gateway-7:202", value: 22 }
  - { at: 11, do: publish, topic: gateway-7/events/rpc, payload: '{"method": "NotifyFullStatus", "params": {"bthomesensor:202": {"value": 18}, "bthomedevice:201": {"last_updated_ts": 5}}}' }
  - { at: 8, do: expect, zone: full, relay: off, shows: { temperature: null }, for: 8, clause: MS4 }
  - { at: 17, do: broadcast, sensor: "bthome:gateway-7:202" }

  # A status topic brings none of them, and a notification without a value leaves the last one alone.
  - { at: 2, do: read, sensor: "bthome:gateway-8:202", value: 22 }
  - { at: 4, do: publish, topic: "gateway-8/status/bthomesensor:202", payload: '{"id": 202, "value": 18}' }
  - { at: 5, do: publish, topic: gateway-8/events/rpc, payload: '{"method": "NotifyStatus", "params": {"bthomesensor:202": {"last_updated_ts": 5}}}' }
  - { at: 6, do: broadcast, sensor: "bthome:gateway-8:202", every: 2, for: 6 }
  - { at: 2, do: expect, zone: status, relay: off, shows: { temperature: 22 }, for: 14, clause: MS4 }
  - { at: 21, do: publish, topic: "gateway-8/status/bthomedevice:201", payload: '{"id": 201, "last_updated_ts": 5}' }
  - { at: 18, do: expect, zone: status, shows: { temperature: null }, for: 8, clause: MS4 }

  # A gateway lists a dead sensor in every status, also after a reboot.
  - { at: -2, do: fault, device: gateway-9, fault: lists-bluetooth-in-status, for: 60 }
  - { at: -1, do: read, sensor: "bthome:gateway-9:202", value: 18 }
  - { at: 8, do: fault, device: gateway-9, fault: reboots, for: 0.5 }
  - { at: 0, do: expect, zone: listed, relay: off, shows: { temperature: null }, for: 20, clause: MS4 }

  # Only a poll tells of the null.
  - { at: 1, do: read, sensor: "bthome:gateway-10:202", value: 18 }
  - { at: 3, do: fault, device: gateway-10, fault: loses-notifications, for: 2 }
  - { at: 4, do: read, sensor: "bthome:gateway-10:202", value: null }
  - { at: 10, do: broadcast, sensor: "bthome:gateway-10:202", every: 2 }
  - { at: 7, do: expect, zone: polled-blank, relay: off, shows: { temperature: null }, for: 12, clause: MS4 }
