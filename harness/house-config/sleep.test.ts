import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { bundled } from "../paths.ts";
import { FIVE_ROOM_HOUSE } from "./five-rooms.ts";
import { parseHouseConfig } from "./house-file.ts";
import { sleepWarnings } from "./sleep.ts";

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
  ["topic: zigbee2mqtt/hall, stale_after: 10m", /^$/],
])("judges { %s }", (sensor, warning) => {
  const zone = `{ name: hall, target: 20, relay: { shelly: a, channel: 0 }, sensors: [{ ${sensor} }] }`;
  expect(sleepWarnings(parseHouseConfig(`broker: { url: "mqtt://broker" }\nzones: [${zone}]`)).join()).toMatch(warning);
});

it("finds no such fault in the bundled houses", () => {
  const examples = ["house", "minimal"].map((name) => readFileSync(bundled(`spec/examples/${name}.yaml`), "utf8"));
  expect([FIVE_ROOM_HOUSE, ...examples].flatMap((text) => sleepWarnings(parseHouseConfig(text)))).toEqual([]);
});
