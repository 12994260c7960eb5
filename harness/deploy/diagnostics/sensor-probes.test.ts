import { expect, it } from "vitest";
import { parseHouseConfig } from "../../house-config/house-file.ts";
import { Overheard } from "./overheard.ts";
import { probesOf } from "./probes.ts";

const NOW_MS = Date.parse("2027-01-13T12:00:00Z");

/** The marks and details of a room's sensor or window, given what was heard and what a Shelly answers. */
function judged(part, messages, replies = {}) {
  const zone = `{ name: hall, target: 20, relay: { shelly: valve, channel: 0 }, ${part} }`;
  const heard = new Overheard();
  for (const [topic, said] of Object.entries(messages)) {
    for (const each of [said].flat()) heard.take(topic, each.kept ?? each, each.kept !== undefined);
  }
  const config = parseHouseConfig(`broker: { url: "mqtt://broker" }\nzones: [${zone}]`);
  return probesOf(config, { heard, atMs: NOW_MS, replyTo: (method) => replies[method] && { result: replies[method] } })
    .filter(({ probe }) => /: (sensor|floor probe|window) (?!other)/.test(probe))
    .map(({ ok, undecided, detail }) => `${ok ? "✓" : undecided ? "?" : "✗"} ${detail}`)
    .join("\n");
}

const HT = "shelly: shellyhtg3-a1, channel: 0";
const ZIGBEE = "topic: z/hall, field: temperature";
const SEEN = `${ZIGBEE}, seen_field: last_seen`;
const seen = (last_seen) => ({ "z/hall": JSON.stringify({ temperature: 16, last_seen }) });
const TASMOTA = { t: '{"DS18B20-1":{"Id":"01","Temperature":9}}' };
const GEN1 = "topic: shellies/shellyht-a1/sensor/temperature";

it.each([
  [HT, { "shellyhtg3-a1/online": "false" }, /^✓ .*asleep[^\n]*$/],
  [HT, { "shellyhtg3-1a/online": "false", "valve/online": "true" }, /^✗ .*Did you mean "shellyhtg3-1a"/],
  [HT, {}, /^✗ .*knows no device/],
  ["shelly: shellyhtg3-a1, channel: 1", { "shellyhtg3-a1/online": "false" }, /^✗ .*channel 0/],
  [`${HT}, stale_after: 1h`, { "shellyhtg3-a1/online": "false" }, /\n✗ Its stale_after is 1h/],
  ["shelly: hall, channel: 202", { "hall/online": "true" }, /^✗ .*bthome: 202/],
  ["topic: zigbee2mqtt/hall", {}, /^\? .*field: temperature/],
  ["topic: a, field: air.t", { a: '{"air.t":19}' }, /^✓ It last read 19 °C\.$/],
  ["shelly: hall, channel: 0", { "hall/online": "true" }, /^\? /],
  ["shelly: hall, channel: 100", { "hall/online": "false" }, /^✗ .*offline/],
  ["shelly: hall, channel: 100", { "hall/online": "true" }, /^✗ .*enable_rpc/],
  [ZIGBEE, { "z/hall": ['{"temperature":19}', '{"battery":80}'] }, /^✓ It last read 19 °C/],
  [ZIGBEE, { "z/hall": '{"Temperature":19}' }, /^✗ .*no field "temperature".*Did you mean "Temperature"/],
  [ZIGBEE, { "z/hall": '{"code":"1234","tC":19}' }, /^✗ .*Its fields are code, tC\.$/],
  [ZIGBEE, { "z/hall": '{"DS18B20":{"Temperature":19}}' }, /^✗ .*Did you mean path: \[DS18B20, Temperature]/],
  [ZIGBEE, { "z/hall": "19" }, /^✗ .*leave the field out/],
  [ZIGBEE, { "z/hall": '{"temperature":"19"}' }, /^✗ .*no number: "19"/],
  [ZIGBEE, { "z/hall": '{"temperature":66.2}' }, /^✗ .*implausible/],
  [ZIGBEE, { "z/hal": '{"temperature":19}' }, /^✗ .*Did you mean "z\/hal"/],
  [ZIGBEE, { "z/hal": '{"state":"ON"}' }, /^\? .*may be misspelt/],
  [ZIGBEE, { "z/hall/availability": "online" }, /^\? The broker knows its device/],
  [ZIGBEE, { "z/hall/availability": '{"state":"offline"}', "z/hall": '{"temperature":19}' }, /^✗ .*offline/],
  ["topic: zigbee2mqtt/hall, field: temperature", { "zigbee2mqtt/shed": '{"temperature":9}' }, /^\? /],
  ["topic: z/hall", { "z/hall": '{"temperature":19}' }, /^✗ .*needs a field.*"temperature"/],
  [ZIGBEE, { "z/hall": { kept: '{"temperature":19}' } }, /^\? .*19 °C, which may be of any age/],
  [ZIGBEE, { "z/hall": ['{"temperature":18}', { kept: '{"temperature":19}' }] }, /^✓ It last read 18 °C/],
  ["topic: t, path: [DS18B20-1, Temperature]", TASMOTA, /^✓ It last read 9 °C/],
  ["topic: t, path: [DS18B20, Temperature]", TASMOTA, /^✗ .*nothing at .*Did you mean path: \[DS18B20-1, Temperature]/],
  ["topic: t, path: [DS18B20-1]", TASMOTA, /^✗ .*no number.*Did you mean path: \[DS18B20-1, Temperature]/],
  [SEEN, seen("2027-01-13T12:59:00+01:00"), /^✓/],
  [SEEN, seen(undefined), /^✗ .*no "last_seen".*advanced.last_seen/],
  [SEEN, seen("2027-01-13 12:00"), /^✗ .*neither Unix milliseconds nor a time with its offset/],
  [SEEN, seen(NOW_MS / 1000), /^✗ .*not in Unix milliseconds/],
  [SEEN, seen("2027-01-13T03:00:00Z"), /^✗ .*heard it 9 h ago.*range\.$/],
  [ZIGBEE, seen("2027-01-13T03:00:00Z"), /^✗ .*heard it 9 h ago.*add seen_field: last_seen/],
  [ZIGBEE, seen(NOW_MS - 60_000), /^✓/],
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
  [202, NOW_MS - 50_000, /^✓ It reads 21.5 °C/],
  [201, NOW_MS, /^✗ It is a humidity, and no temperature. Did you mean bthome: 202 \(Bath, 21.5 °C\)\?$/],
  [209, NOW_MS, /^✗ .*no such sensor. Did you mean bthome: 202 .* or bthome: 203\?$/],
  [202, NOW_MS - 3_600_000, /^✗ .*not broadcast for 1 h/],
  [202, 0, /^✗ .*not broadcast to this gateway/],
])("judges the Bluetooth sensor %d, which was last heard at %d", (id, heardMs, expected) => {
  const sensor = (key, obj_id, addr, value) => ({
    key: `bthomesensor:${key}`,
    config: { obj_id, addr },
    status: { value },
  });
  const components = [
    { key: "bthomedevice:205", config: { addr: "a", name: "Bath" }, status: { last_updated_ts: heardMs / 1000 } },
    ...[sensor(201, 46, "a", 45), sensor(202, 69, "a", 21.5), sensor(203, 69, "b", null)],
  ];
  const replies = { "Shelly.GetComponents": { components } };
  expect(judged(`sensors: [{ shelly: gateway, bthome: ${id} }]`, {}, replies)).toMatch(expected);
});

it("judges a floor's probe, and whether it would go stale", () => {
  const keys = "sensors: [{ topic: other }], floor: { shelly: valve, channel: 100, max: 27 }, poll_interval: 20m";
  expect(judged(keys, {}, { "Temperature.GetStatus": { tC: 24 } })).toMatch(/^✓ It reads 24 °C.\n✗ .*polled every 20m/);
});

it.each([
  ['field: contact, open: false, closed: "true"', '{"contact":true}', /^✓ .*closed/],
  ["field: contact", '{"contact":true}', /^✗ .*neither open/],
  ["field: contcat", '{"contact":true}', /^✗ .*Did you mean "contact"/],
  ["open: ON", " ON\n", /^✓ .*open/],
])("judges the window { %s } after %j", (keys, payload, expected) => {
  expect(judged(`sensors: [{ topic: other }], windows: [{ topic: w, ${keys} }]`, { w: payload })).toMatch(expected);
});
