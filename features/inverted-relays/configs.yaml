version: 1
accepts:
  - about: an inverted valve of a boiler
    clause: IV3
    house: &boiler { boiler: { relay: { shelly: cellar, channel: 0 } } }
    zones: [{ relay: &inverted { shelly: open, channel: 0, inverted: true } }, {}]
  - { about: "inverted: false and no boiler", clause: IV3, zones: [{ relay: { shelly: valve, channel: 0, inverted: false } }] }
refuses:
  - { about: an inverted valve and no boiler, clause: IV3.AC1, key: inverted, zones: [{}, { relay: *inverted }] }
  - { about: an inverted boiler, clause: IV3.AC2, key: inverted, house: { boiler: { relay: *inverted } } }
  - about: "inverted: false on the boiler"
    clause: IV3.AC2
    key: inverted
    house: { boiler: { relay: { shelly: cellar, channel: 0, inverted: false } } }
  - about: a number where true or false belongs
    clause: IV3
    key: inverted
    house: *boiler
    zones: [{ relay: { shelly: valve, channel: 0, inverted: 1 } }]
  - about: an inverted relay in a direct zone
    clause: IV3.AC3
    with: [direct-heat]
    key: inverted
    house: *boiler
    zones: [{}, { boiler: false, relay: *inverted }]
  - about: an inverted valve in a zone with a probe in its floor
    clause: IV3.AC4
    with: [floor-limit]
    key: inverted
    house: *boiler
    zones: [{ floor: { topic: slab, max: 27 }, relay: *inverted }]
  - about: an inverted valve as the second of a zone's relays, and no boiler
    clause: IV3.AC1
    with: [several-relays]
    key: inverted
    zones: [{ relay: [{ shelly: valve, channel: 0 }, *inverted] }]
