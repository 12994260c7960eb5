import { expect, it } from "vitest";
import { parseHouseConfig } from "../../house-config/house-file.ts";
import { Overheard } from "./overheard.ts";
import { probesOf } from "./probes.ts";

/** The marks and details of a room's sensor or window, given what was heard and what a Shelly answers. */
function judged(part, messages, replies = {}) {
  const zone = `{ name: hall, target: 20, relay: { shelly: valve, channel: 0 }, ${part} }`;
  const heard = new Overheard();
  for (const [topic, said] of Object.entries(messages)) for (const each of [said].flat()) heard.take(topic, each);
  const config = parseHouseConfig(`broker: { url: "mqtt://broker" }\nzones: [${zone}]`);
  return probesOf(config, { heard, replyTo: (method) => replies[method] && { result: replies[method] } })
    .filter(({ probe }) => /: (sensor|window) (?!other)/.test(probe))
    .map(({ ok, undecided, detail }) => `${ok ? "✓" : undecided ? "?" : "✗"} ${detail}`)
    .join("\n");
}

const HT = "shelly: shellyhtg3-a1, channel: 0";
const ZIGBEE = "topic: z/hall, field: temperature";
const GEN1 = "topic: shellies/shellyht-a1/sensor/temperature";

it.each([
  [HT, { "shellyhtg3-a1/online": "false" }, /^✓ .*asleep[^\n]*$/],
  [HT, { "shellyhtg3-1a/online": "false", "valve/online": "true" }, /^✗ .*Did you mean "shellyhtg3-1a"/],
  [HT, {}, /^✗ .*knows no device/],
  ["shelly: shellyhtg3-a1, channel: 1", { "shellyhtg3-a1/online": "false" }, /^✗ .*channel 0/],
  [`${HT}, stale_after: 1h`, { "shellyhtg3-a1/online": "false" }, /\n✗ Its stale_after is 1h/],
  ["shelly: hall, channel: 0", { "hall/online": "true" }, /^\? /],
  ["shelly: hall, channel: 100", { "hall/online": "false" }, /^✗ .*offline/],
  ["shelly: hall, channel: 100", { "hall/online": "true" }, /^✗ .*enable_rpc/],
  [ZIGBEE, { "z/hall": ['{"temperature":19}', '{"battery":80}'] }, /^✓ It last read 19 °C/],
  [ZIGBEE, { "z/hall": '{"Temperature":19}' }, /^✗ .*no field "temperature".*Did you mean "Temperature"/],
  [ZIGBEE, { "z/hall": '{"code":"1234","tC":19}' }, /^✗ .*Its fields are code, tC\.$/],
  [ZIGBEE, { "z/hall": '{"DS18B20":{"Temperature":19}}' }, /^✗ .*nested, at DS18B20.Temperature/],
  [ZIGBEE, { "z/hall": "19" }, /^✗ .*leave the field out/],
  [ZIGBEE, { "z/hall": '{"temperature":"19"}' }, /^✗ .*no number: "19"/],
  [ZIGBEE, { "z/hall": '{"temperature":66.2}' }, /^✗ .*implausible/],
  [ZIGBEE, { "z/hal": '{"temperature":19}' }, /^✗ .*Did you mean "z\/hal"/],
  [ZIGBEE, { "z/hal": '{"state":"ON"}' }, /^\? .*may be misspelt/],
  [ZIGBEE, { "z/hall/availability": "online" }, /^\? The broker knows its device/],
  [ZIGBEE, { "z/hall/availability": '{"state":"offline"}', "z/hall": '{"temperature":19}' }, /^✗ .*offline/],
  ["topic: zigbee2mqtt/hall, field: temperature", { "zigbee2mqtt/shed": '{"temperature":9}' }, /^\? /],
  ["topic: z/hall", { "z/hall": '{"temperature":19}' }, /^✗ .*needs a field.*"temperature"/],
  [GEN1, { "shellies/shellyht-a1/online": "false" }, /^✓ .*\n✗ .*stale_after: 13h/],
  [GEN1, { "shellies/shellyht-a2/online": "false" }, /^✗ .*Did you mean "shellies\/shellyht-a2\/sensor/],
])("judges the sensor { %s } after %j", (sensor, messages, expected) => {
  expect(judged(`sensors: [{ ${sensor} }]`, messages)).toMatch(expected);
});

it.each([
  [600, /^✓ It reads 19 °C\.$/],
  [43_200, /\n✗ .*stale_after: 13h/],
])("believes a device that says that it sleeps for %d s", (wakeup_period, expected) => {
  const replies = { "Temperature.GetStatus": { tC: 19 }, "Shelly.GetStatus": { sys: { wakeup_period } } };
  expect(judged(`sensors: [{ ${HT}, stale_after: 1h }]`, {}, replies)).toMatch(expected);
});

it.each([
  ['field: contact, open: false, closed: "true"', '{"contact":true}', /^✓ .*closed/],
  ["field: contact", '{"contact":true}', /^✗ .*neither open/],
  ["field: contcat", '{"contact":true}', /^✗ .*Did you mean "contact"/],
  ["open: ON", " ON\n", /^✓ .*open/],
])("judges the window { %s } after %j", (keys, payload, expected) => {
  expect(judged(`sensors: [{ topic: other }], windows: [{ topic: w, ${keys} }]`, { w: payload })).toMatch(expected);
});
