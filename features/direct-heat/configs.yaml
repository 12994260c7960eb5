version: 1
accepts:
  - about: a direct zone whose timer is too short for the overrun
    clause: DH1.AC3
    house: &boiler { boiler: { relay: { shelly: cellar, channel: 0 } } }
    zones: [{ boiler: false, relay_timer: 2s }, { boiler: true }]
  - about: a direct zone that inherits such a timer
    clause: DH1
    house: &short { boiler: { relay: { shelly: cellar, channel: 0 } }, defaults: { relay_timer: 2s } }
    zones: [{ boiler: false }, { relay_timer: 1h }]
  - { about: only direct zones and no boiler, clause: DH3, zones: [{ boiler: false }] }
refuses:
  - { about: a boiler and only direct zones, clause: DH3.AC1, key: boiler, house: *boiler, zones: [{ boiler: false }, { boiler: false }] }
  - { about: text where true or false belongs, clause: DH3, key: boiler, zones: [{ boiler: "false" }] }
  - about: a valve whose timer is too short, beside a direct zone
    clause: DH1
    key: relay_timer
    house: *boiler
    zones: [{ boiler: false }, { relay_timer: 2s }]
  - about: a valve that inherits such a timer, beside a direct zone
    clause: DH1
    key: relay_timer
    house: *short
    zones: [{ boiler: false, relay_timer: 1h }, {}]
