import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { bundled } from "../paths.ts";
import { FIVE_ROOM_HOUSE } from "./five-rooms.ts";
import { parseHouseConfig } from "./house-file.ts";
import { houseWarnings } from "./warnings.ts";

const GEN1 = "topic: shellies/shellyht-0001/sensor/temperature";

it.each([
  [GEN1, /is 150m.* 12h.* stale_after: 13h/],
  [`${GEN1}, stale_after: 12h`, /stale_after: 13h/],
  [`${GEN1}, stale_after: 13h`, /^$/],
  ["shelly: shellyhtg3-0001, channel: 0", /^$/],
  ["shelly: shellyhtg3-0001, channel: 0, stale_after: 1h", /is 1h.* 2h.* stale_after: 150m/],
  ["shelly: home/shellyplusht-0001, channel: 0, stale_after: 90s", /is 90s/],
  ["topic: shellyhtg3-0001/status/temperature:0, field: tC, stale_after: 1h", /stale_after: 150m/],
  ["shelly: shellyplus1-0001, channel: 100, stale_after: 10m", /^$/],
  ["topic: shellies/kids-room/sensor/temperature", /is 150m.* stale_after: 13h/],
  ["topic: home/kids-room/sensor/temperature", /^$/],
  ["shelly: pro, channel: 100, stale_after: 1m", /polled every 1m/],
  ["shelly: pro, channel: 100, poll: false", /poll: true/],
  ["shelly: pro, channel: 0, stale_after: 1m", /^$/],
  ["shelly: pro, bthome: 202, stale_after: 30s", /broadcasts every 1m, so the room would lose it/],
  ["topic: tele/a/SENSOR, path: [DS18B20, Temperature], stale_after: 2m", /Tasmota.* stale_after: 7m/],
  ["topic: a/tele/SENSOR, path: [DS18B20, Temperature], stale_after: 5m", /Tasmota/],
  ["topic: zigbee2mqtt/hall, field: temperature, stale_after: 10m", /Zigbee.* stale_after: 75m/],
  ["topic: zigbee2mqtt/hall, field: temperature, stale_after: 1h", /^$/],
  ["shelly: pro, channel: 202", /^hall: sensor pro: .*bthome: 202/],
  ["shelly: shellyhtg3-0001, channel: 1", /channel 0/],
  ["topic: a, field: DS18B20.Temperature", /path: \[DS18B20, Temperature\]/],
  ["topic: a, field: 'probes[1].t'", /path: \[probes, 1, t\]/],
  ["topic: a, path: [DS18B20.Temperature]", /path: \[DS18B20, Temperature\]/],
  ["topic: a, path: [10.0.0.1, temp]", /^$/],
  ["topic: tele/workshop/SENSOR", /Tasmota.* path: /],
  ["topic: tele/workshop/SENSOR, field: Temperature", /Tasmota.* path: /],
  ["topic: zigbee2mqtt/kids", /field: temperature/],
  ["topic: zigbee2mqtt/kids_temperature", /field: temperature/],
  ["topic: zigbee2mqtt/upstairs/kids", /field: temperature/],
  ["topic: zigbee2mqtt/kids/temperature", /^$/],
  ["topic: pro/status/temperature:100", /field: tC/],
])("judges { %s }", (sensor, warning) => {
  const zone = `{ name: hall, target: 20, relay: { shelly: a, channel: 0 }, sensors: [{ ${sensor} }] }`;
  expect(houseWarnings(parseHouseConfig(`broker: { url: "mqtt://broker" }\nzones: [${zone}]`)).join()).toMatch(warning);
});

it("finds no such fault in the bundled houses", () => {
  const examples = ["spec/examples/house", "spec/examples/minimal", "builds/examples/every-feature"].map((name) =>
    readFileSync(bundled(`${name}.yaml`), "utf8"),
  );
  expect([FIVE_ROOM_HOUSE, ...examples].flatMap((text) => houseWarnings(parseHouseConfig(text)))).toEqual([]);
});
