version: 1
about: Whose broadcast it is, while a gateway does not say so, and through reboots, outages and a restart.
clauses: [MS4, MS5, B7, B8, G2, G8]
house:
  defaults: { min_on: 0s, min_off: 0s, stale_after: 6s, poll_interval: 2s }
  zones:
    - { name: unheard, target: 20, sensors: [{ shelly: gateway-1, bthome: 202 }], relay: { shelly: manifold, channel: 0 } }
    - { name: late, target: 20, sensors: [{ shelly: gateway-2, bthome: 202 }], relay: { shelly: manifold, channel: 1 } }
    - { name: wrong, target: 20, sensors: [{ shelly: gateway-3, bthome: 202 }], relay: { shelly: manifold, channel: 2 } }
    - { name: brief, target: 20, sensors: [{ shelly: gateway-4, bthome: 202 }], relay: { shelly: manifold, channel: 3 } }
    - { name: patient, target: 20, sensors: [{ shelly: gateway-4, bthome: 202, stale_after: 1h, offset: 1 }], relay: { shelly: annex, channel: 0 } }
    - { name: twin, target: 20, sensors: [{ shelly: gateway-4, bthome: 205 }], relay: { shelly: annex, channel: 1 } }
    - { name: kept, target: 20, sensors: [{ shelly: gateway-5, bthome: 202 }], relay: { shelly: annex, channel: 2 } }
    - name: asked
      target: 20
      poll_interval: 1h
      stale_after: 1h
      sensors: [{ shelly: gateway-6, bthome: 202 }]
      relay: { shelly: annex, channel: 3 }
    - { name: retained, target: 20, sensors: [{ shelly: gateway-7, bthome: 202 }], relay: { shelly: wing, channel: 0 } }
    - { name: rebooted, target: 20, sensors: [{ shelly: gateway-8, bthome: 202 }], relay: { shelly: wing, channel: 1 } }
clock: 2027-01-13T12:00:00Z
seconds: 44
events:
  - { at: 17, do: network-outage, for: 1 }
  - { at: 31, do: restart, signal: SIGKILL, for: 0 }

  # The only device that broadcasts is not taken for that of a sensor which was only polled.
  - { at: -2, do: fault, device: gateway-1, fault: hides-known-objects, for: 60 }
  - { at: -1, do: read, sensor: "bthome:gateway-1:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-1:202", neighbour: true, every: 2 }
  - { at: 0, do: expect, zone: unheard, relay: off, for: 44, clause: MS5 }

  # A question that got an error or no reply is asked again.
  - { at: -2, do: read, sensor: "bthome:gateway-2:202", value: 18 }
  - { at: -1, do: fault, device: gateway-2, fault: hides-known-objects, for: 6 }
  - { at: 4, do: fault, device: gateway-2, fault: loses-replies, for: 4 }
  - { at: 1, do: broadcast, sensor: "bthome:gateway-2:202", every: 2 }
  - { at: 13, do: expect, zone: late, relay: on, shows: { temperature: 18 }, for: 3, clause: MS5 }
  # After a restart, it is all asked anew.
  - { at: 40, do: expect, zone: late, relay: on, shows: { temperature: 18 }, for: 4, clause: MS5 }

  # The gateway's answer wins over the guess, although no other device has broadcast.
  - { at: 1, do: read, sensor: "bthome:gateway-3:202", value: 18, broadcast: never }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-3:202", neighbour: true, every: 2 }
  - { at: 9, do: expect, zone: wrong, relay: off, shows: { temperature: null }, for: 6, clause: MS5 }

  # Two zones share a sensor, and its twin on the same gateway outlives it. A reading is stored with the time of its broadcast.
  - { at: 1, do: read, sensor: "bthome:gateway-4:202", value: 18 }
  - { at: 1, do: read, sensor: "bthome:gateway-4:205", value: 17 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-4:202", every: 2, for: 2 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-4:205", every: 2 }
  - { at: 11, do: expect, zone: brief, relay: off, shows: { temperature: null }, for: 4, clause: MS5 }
  - { at: 1, do: expect, zone: twin, relay: on, shows: { temperature: 17 }, for: 14, clause: MS5 }
  - { at: 36, do: expect, zone: patient, relay: on, shows: { temperature: 19 }, for: 4, clause: MS1 }

  # The last value and the answer outlast a connection, so a gateway that has stopped answering still serves.
  - { at: 1, do: read, sensor: "bthome:gateway-5:202", value: 18 }
  - { at: 2, do: broadcast, sensor: "bthome:gateway-5:202", neighbour: true, every: 2 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-5:202", every: 2 }
  - { at: 8, do: fault, device: gateway-5, fault: answers-with-errors, for: 22 }
  - { at: 24, do: expect, zone: kept, relay: on, shows: { temperature: 18 }, for: 5, clause: MS5 }

  # A change during the outage is asked for on the next connection.
  - { at: 2, do: read, sensor: "bthome:gateway-6:202", value: 22 }
  - { at: 17.5, do: read, sensor: "bthome:gateway-6:202", value: 18 }
  - { at: 24, do: broadcast, sensor: "bthome:gateway-6:202" }
  - { at: 24, do: expect, zone: asked, relay: on, shows: { temperature: 18 }, for: 4, clause: MS4 }

  # A retained notification is no reading, at a start or later. A stamp from before the outage is no new broadcast after it.
  - { at: -1, do: publish, topic: gateway-7/events/rpc, payload: '{"method": "NotifyStatus", "params": {"bthomesensor:202": {"value": 18}}}', retain: true }
  - { at: 0, do: expect, zone: retained, relay: off, shows: { temperature: null }, for: 5, clause: MS4 }
  - { at: 6, do: read, sensor: "bthome:gateway-7:202", value: 18 }
  - { at: 24, do: broadcast, sensor: "bthome:gateway-7:202", stamp: same }
  - { at: 22, do: expect, zone: retained, relay: off, shows: { temperature: null }, for: 7, clause: MS5 }

  # A gateway's reboot ends neither the reading nor the use of its broadcasts.
  - { at: 1, do: read, sensor: "bthome:gateway-8:202", value: 18 }
  - { at: 3, do: broadcast, sensor: "bthome:gateway-8:202", every: 1.5 }
  - { at: 5, do: fault, device: gateway-8, fault: reboots-without-status, for: 0.5 }
  - { at: 1, do: expect, zone: rebooted, relay: on, shows: { faults: [] }, for: 14, clause: MS5 }
