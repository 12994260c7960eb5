/** A house config with a key of every bundled feature. */
export const FEATURE_HOUSE = `broker: { url: "mqtt://127.0.0.1:1" }
trip_pause: 20m
boiler: { relay: { shelly: cellar/boiler, channel: 0 } }
zones:
  - name: living
    target: 20
    sensors: [{ topic: air/living, offset: -0.4 }]
    relay: [{ shelly: manifold, channel: 0 }, { shelly: manifold, channel: 1 }]
    floor: { shelly: screed, channel: 100, max: 27 }
    windows: [{ topic: door, delay: 1m, stale_after: 6h }]
  - name: bath
    target: 21
    boiler: false
    sensors: [{ shelly: rail, bthome: 202 }]
    relay: { shelly: rail, channel: 0 }
  - name: kids
    target: 19
    sensors: [{ topic: zigbee2mqtt/kids, field: temperature, seen_field: last_seen }]
    relay: { shelly: manifold, channel: 2, inverted: true }
  - name: shed
    target: 12
    sensors: [{ topic: tele/shed/SENSOR, path: [DS18B20, Temperature] }]
    relay: { shelly: manifold, channel: 3 }
`;
