version: 1
accepts:
  - about: each key at both ends of its range
    clause: MS6
    zones:
      - sensors:
          - { shelly: gateway, bthome: 200, offset: -10 }
          - { shelly: gateway, bthome: 299, offset: 10, stale_after: 5m }
          - { topic: short, path: [0] }
          - { topic: long, path: [a, 999, c, d, e, f, g, h], seen_field: last_seen }
          - { topic: flat, field: temperature, seen_field: last_seen, offset: 0.25 }
  - about: a Bluetooth sensor with an offset as a floor's probe
    clause: MS6
    with: [floor-limit]
    zones: [{ floor: { shelly: gateway, bthome: 202, offset: 1, max: 27 } }]
refuses:
  - { about: a path beside a field, clause: MS6.AC1, key: path, zones: [{ sensors: [{ topic: air, field: t, path: [t] }] }] }
  - { about: bthome beside a channel, clause: MS6.AC1, key: bthome, zones: [{ sensors: [{ shelly: gateway, bthome: 202, channel: 0 }] }] }
  - { about: bthome beside poll, clause: MS6.AC1, key: bthome, zones: [{ sensors: [{ shelly: gateway, bthome: 202, poll: true }] }] }
  - { about: a last-seen time in a bare number, clause: MS6.AC2, key: seen_field, zones: [{ sensors: [{ topic: air, seen_field: at }] }] }
  - { about: a last-seen time on a Shelly, clause: MS6, key: seen_field, zones: [{ sensors: [{ shelly: ht, channel: 0, seen_field: at }] }] }
  - { about: an offset of 10.1, clause: MS6, key: offset, zones: [{ sensors: [{ topic: air, offset: 10.1 }] }] }
  - { about: a bthome of 199, clause: MS6, key: bthome, zones: [{ sensors: [{ shelly: gateway, bthome: 199 }] }] }
  - { about: an empty path, clause: MS6, key: path, zones: [{ sensors: [{ topic: air, path: [] }] }] }
  - { about: a path of nine steps, clause: MS6, key: path, zones: [{ sensors: [{ topic: air, path: [a, b, c, d, e, f, g, h, i] }] }] }
  - { about: a step of -1 in a path, clause: MS6, key: path, zones: [{ sensors: [{ topic: air, path: [probes, -1] }] }] }
