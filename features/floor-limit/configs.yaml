version: 1
accepts:
  - about: a probe of each kind, and limits at both ends of the range
    clause: FL5
    zones:
      - floor: { shelly: valves, channel: 100, poll: false, stale_after: 48h, max: 15 }
      - floor: { topic: floor, field: temperature, stale_after: 200ms, max: 45 }
  - about: probes that are another zone's probe, another zone's sensor, and another field of a sensor's topic
    clause: FL5.AC1
    zones:
      - floor: { topic: air/1, max: 27 }
      - floor: { topic: slab, max: 27 }
      - floor: { topic: slab, max: 29 }
      - { sensors: [{ topic: both, field: air }], floor: { topic: both, field: floor, max: 27 } }
refuses:
  - about: a probe that is among its zone's sensors
    clause: FL5.AC1
    key: floor
    zones: [{}, { sensors: [{ topic: air }, { shelly: valves, channel: 100 }], floor: { shelly: valves, channel: 100, poll: false, max: 27 } }]
  - { about: a probe without a limit, clause: FL5.AC2, key: max, zones: [{ floor: { topic: slab } }] }
  - { about: a limit of 46, clause: FL5.AC2, key: max, zones: [{ floor: { topic: slab, max: 46 } }] }
  - { about: a limit of 14.9, clause: FL5, key: max, zones: [{ floor: { topic: slab, max: 14.9 } }] }
  - { about: an unknown key in a probe, clause: FL5, key: least, zones: [{ floor: { topic: slab, max: 27, least: 20 } }] }
  - { about: a limit on an air sensor, clause: FL5, key: max, zones: [{ sensors: [{ topic: air, max: 27 }] }] }
