version: 1
about: A lost connection, a lost device and a restart take nothing from what is known of a floor, and add nothing.
clauses: [FL1, FL2, FL3, FL4, G2]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - { name: cooling, target: 20, sensors: [{ topic: air }], floor: { topic: floor/cooling, max: 27 }, relay: { shelly: manifold, channel: 0 } }
    - { name: broken, target: 20, sensors: [{ topic: air }], floor: { topic: floor/broken, max: 27 }, relay: { shelly: manifold, channel: 1 } }
    - name: retained
      target: 20
      sensors: [{ topic: air }]
      floor: { topic: floor/retained, max: 27, stale_after: 8s }
      relay: { shelly: manifold, channel: 2 }
    - name: polled
      target: 20
      sensors: [{ topic: air }]
      poll_interval: 1h
      floor: { shelly: probe-1, channel: 100, max: 27 }
      relay: { shelly: manifold, channel: 3 }
    - name: unpolled
      target: 20
      sensors: [{ topic: air }]
      poll_interval: 1s
      floor: { shelly: probe-2, channel: 100, poll: false, max: 27 }
      relay: { shelly: annex, channel: 0 }
    - name: unplugged
      target: 20
      sensors: [{ topic: air }]
      poll_interval: 1s
      floor: { shelly: probe-3, channel: 100, max: 27, stale_after: 16s }
      relay: { shelly: annex, channel: 1 }
    - name: stored
      target: 20
      sensors: [{ topic: air }]
      jump_confirm: 1h
      floor: { topic: floor/stored, max: 27 }
      relay: { shelly: annex, channel: 2 }
    - name: battery
      target: 20
      sensors: [{ topic: air }]
      floor: { shelly: shellyhtg3-1, channel: 0, max: 27 }
      relay: { shelly: annex, channel: 3 }
    - name: empty
      target: 20
      sensors: [{ topic: air/empty }]
      fallback_duty: 1
      floor: { topic: floor/empty, max: 27 }
      relay: { shelly: wing, channel: 0 }
clock: 2027-01-13T12:00:00Z
seconds: 42
events:
  - { at: 0, do: read, sensor: "topic:air", value: 18 }
  - { at: 6, do: network-outage, for: 3 }
  - { at: 17, do: broker-outage, for: 1 }
  - { at: 29, do: restart, signal: SIGTERM, for: 0 }

  # A floor inside its band stays hot, and a failed probe stays failed.
  - { at: 0, do: read, sensor: "topic:floor/cooling", value: 28 }
  - { at: 3, do: read, sensor: "topic:floor/cooling", value: 26.5 }
  - { at: 3, do: expect, zone: cooling, relay: off, for: 21, clause: FL2 }
  - { at: 25, do: read, sensor: "topic:floor/cooling", value: 26 }
  - { at: 0, do: read, sensor: "topic:floor/broken", value: 24 }
  - { at: 3, do: read, sensor: "topic:floor/broken", value: 85 }
  - { at: 3, do: expect, zone: broken, relay: off, for: 21, clause: FL3 }
  - { at: 25, do: read, sensor: "topic:floor/broken", value: 24 }

  # The probe goes stale during the outage, and its retained reading does not bring it back.
  - { at: 0, do: publish, topic: floor/retained, payload: "24", retain: true }
  - { at: 12, do: expect, zone: retained, relay: off, shows: { faults: [no_floor_temperature] }, for: 3, clause: FL3 }

  # A probe is asked on every connection, unless it is not to be polled.
  - { at: -1, do: read, sensor: "shelly:probe-1:100", value: 24 }
  - { at: 3, do: read, sensor: "shelly:probe-1:100", value: 30, quietly: true }
  - { at: 12, do: expect, zone: polled, relay: off, shows: { reason: floor_limit }, for: 3, clause: FL1 }
  - { at: 0, do: read, sensor: "shelly:probe-2:100", value: 24 }

  # A probe whose device is offline keeps its reading until that is stale, and is no fault of the relay.
  - { at: 0, do: read, sensor: "shelly:probe-3:100", value: 24 }
  - { at: 3, do: fault, device: probe-3, fault: loses-power, for: 21 }
  - { at: 12, do: expect, zone: unplugged, relay: on, shows: { floor_temperature: 24, faults: [] }, for: 3, clause: FL1 }

  # A fall is a jump from a restored reading too, and a rise is not.
  - { at: 0, do: read, sensor: "topic:floor/stored", value: 31 }
  - { at: 36, do: read, sensor: "topic:floor/stored", value: 0 }
  - { at: 36, do: expect, zone: stored, relay: off, shows: { floor_temperature: 31 }, for: 5, clause: FL4 }
  - { at: 0, do: read, sensor: "shelly:shellyhtg3-1:0", value: 20 }
  - { at: 36, do: read, sensor: "shelly:shellyhtg3-1:0", value: 35 }
  - { at: 36, do: expect, zone: battery, relay: off, shows: { reason: floor_limit }, for: 5, clause: FL4 }

  # With no reading at all, not even the fallback heats, at either start.
  - { at: 0, do: expect, zone: empty, relay: off, for: 42, clause: FL3 }
  - { at: 38, do: status }
