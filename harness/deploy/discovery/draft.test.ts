import { expect, it } from "vitest";
import { parse } from "yaml";
import { parseHouseConfig } from "../../house-config/house-file.ts";
import { Overheard } from "../diagnostics/overheard.ts";
import { draftText } from "./draft.ts";
import { inventoryOf } from "./inventory.ts";
import { planHouse } from "./rooms.ts";

/** A Gen2 device with a switch for each name, and perhaps a probe. */
function shelly(names, { device = null, probe } = {}) {
  const keys = names.map((_, id) => `switch:${id}`);
  const status = Object.fromEntries(keys.map((key) => [key, { output: false, temperature: { tC: 48 } }]));
  const settings = new Map(keys.map((key, id) => [key, { name: names[id] }]));
  if (probe !== undefined) {
    status["temperature:100"] = { tC: 19 };
    settings.set("temperature:100", { name: probe });
  }
  return { info: { name: device }, status: { ...status, wifi: { ssid: "private-network" } }, settings };
}

function discover(shellys, said = {}) {
  const messages = new Overheard();
  for (const [topic, payload] of Object.entries(said)) messages.take(topic, payload);
  const found = inventoryOf({ messages, shellys: new Map(Object.entries(shellys)) });
  const plan = planHouse(found);
  const text = draftText(plan, found.unusable, { broker: { url: "mqtt://broker" }, timezone: "UTC" });
  return { found, plan, text };
}

const READING = '{"temperature":19}';

it.each([
  ["z/hall", '{"temperature":19,"device_temperature":31}', { field: "temperature" }],
  ["z/trv", '{"local_temperature":19,"occupied_heating_setpoint":21}', { field: "local_temperature" }],
  [
    "tele/shed/SENSOR",
    '{"DS18B20":{"Temperature":19},"ESP32":{"Temperature":44}}',
    { path: ["DS18B20", "Temperature"] },
  ],
  ["esp/shed", '{"probes":[{"rh":50},{"temp":19}]}', { path: ["probes", 1, "temp"] }],
  [
    "z/kids",
    '{"temperature":19,"last_seen":"2027-01-13T12:00:00Z"}',
    { field: "temperature", seen_field: "last_seen" },
  ],
  ["z/kids", '{"temperature":19,"last_seen":1790000000}', { field: "temperature" }],
  ["esp/sensor/hall_temperature/state", "19", {}],
  ["shellies/shelly1-a/ext_temperature/0", "19", {}],
  ["shellies/shellyht-a/sensor/temperature", "19", { stale_after: "13h" }],
  ["shellies/kids-room/sensor/temperature", "19", { stale_after: "13h" }],
])("reads %s %s", (topic, payload, keys) => {
  expect(discover({}, { [topic]: payload }).found.sensors).toEqual([{ sensor: { topic, ...keys }, celsius: 19 }]);
});

it.each([
  ["z/lamp", '{"color_temp":30}'],
  ["z/trv/set", READING],
  ["shellies/shelly1pm-a/temperature", "41"],
  ["shellies/shellyht-a/sensor/humidity", "45"],
  ["heating/hall/state", '{"temperature":19,"target":20,"reason":"demand"}'],
  ["valve/status/switch:0", '{"temperature":{"tC":48}}'],
  ["silent/status/switch:0", '{"temperature":{"tC":48}}'],
  ["z/a\u202Eb", READING],
  ["/leading/slash", READING],
])("passes over %j %s", (topic, payload) => {
  const { found } = discover({ valve: shelly([]) }, { [topic]: payload });
  expect([...found.sensors, ...found.unusable]).toEqual([]);
});

it.each([
  ["tele/shed/SENSOR", '{"DS18B20":{"Temperature":41},"TempUnit":"F"}', /^#.*It sends °F/m],
  ["z/hall", '{"temperature":"19"}', /^#.*is text/m],
  ["hall/temperature", "66.2", /^#.*no room's temperature/m],
  ["zigbee2mqtt/hall/availability", "online", /^#.*zigbee2mqtt\/hall: It sent nothing/m],
])("says in a comment why %s %s is of no use", (topic, payload, comment) => {
  const { found, text } = discover({}, { [topic]: payload });
  expect([found.sensors, text]).toEqual([[], expect.stringMatching(comment)]);
});

it("drafts a path and a Bluetooth sensor as a config reads them, and keeps a floor's probe out of the air", () => {
  const paired = (id, names) => ({ id, names, isTemperature: true, value: 21.5 });
  const bluetooth = [paired(202, ["Temperature", "Bath"]), { ...paired(201, ["Bath"]), isTemperature: false }];
  const { text } = discover(
    { pro: { ...shelly(["Bath", "Shed"], { probe: "Bath floor" }), bluetooth } },
    { "tele/shed/SENSOR": '{"007":{"a, b":[{"temp":9}]}}' },
  );
  expect(parseHouseConfig(text).zones.map(({ sensors }) => sensors)).toMatchObject([
    [{ shelly: "pro", bthome: 202 }],
    [{ path: ["007", "a, b", 0, "temp"] }],
  ]);
  expect(text).toMatch(/bthome: 202 } # Bath, 21.5 °C.*^# .*channel: 100 } # Bath floor, 19 °C, in a floor\?/ms);
  expect(text).toMatch(/boiler: false.*inverted: true.*floor: /s);
});

it("finds sleeping sensors by their retained online", () => {
  const prefixes = ["shellyhtg3-a", "shellies/shellyht-b", "attic", "shellies/dimmer"];
  const { found } = discover(
    Object.fromEntries(prefixes.map((prefix) => [prefix, undefined])),
    Object.fromEntries(prefixes.map((prefix) => [`${prefix}/online`, "false"])),
  );
  expect(found.sensors.map(({ sensor }) => sensor)).toEqual([
    { topic: "shellies/shellyht-b/sensor/temperature", stale_after: "13h" },
    { shelly: "shellyhtg3-a", channel: 0 },
  ]);
  expect(found.unusable).toMatchObject([{ address: "attic" }, { address: "shellies/dimmer" }]);
});

it.each([
  [
    ["Bedroom", "Guest bedroom", "Hall"],
    ["z/guest_bedroom", "z/bedroom"],
    ["Bedroom z/bedroom", "Guest bedroom z/guest_bedroom"],
  ],
  [["Kitchen light", "Kitchen heating"], ["z/kitchen"], ["Kitchen heating z/kitchen"]],
  [["Küche", "Hall"], ["z/Kuche", "z/hallway", "z/shed"], ["Küche z/Kuche"]],
  [["Hall", "hall"], ["z/hall"], []],
  [[null, null], ["z/a", "z/b"], []],
  [["Garage door"], ["z/freezer"], []],
  [
    ["Boiler", "Hall"],
    ["shellies/shellyht-1/sensor/temperature"],
    ["Hall shellies/shellyht-1/sensor/temperature guessed"],
  ],
  [["Boiler pump"], ["shellies/shellyht-1/sensor/temperature"], []],
])("puts relays %j and sensors %j together", (names, topics, rooms) => {
  const { plan } = discover({ pro: shelly(names) }, Object.fromEntries(topics.map((topic) => [topic, READING])));
  const lineOf = ({ name, sensors, guessed }) => `${name} ${sensors[0].sensor.topic}${guessed ? " guessed" : ""}`;
  expect(plan.rooms.map(lineOf)).toEqual(rooms);
});

it.each([
  [{ "cellar/boiler": shelly([null], { probe: null }) }, "cellar/boiler"],
  [{ a: shelly([null], { device: "Heizkessel" }) }, "a"],
  [{ a: shelly(["Boiler room light"]) }, undefined],
  [{ a: shelly(["Boiler"], { probe: null }), b: shelly(["Old boiler"]) }, undefined],
])("takes a relay for the boiler only if its name is clear, and never for a room: %#", (shellys, expected) => {
  const { plan } = discover(shellys);
  expect([plan.boiler?.relay.shelly, plan.rooms]).toEqual([expected, []]);
});

it.each([
  "a\nboiler: { relay: { shelly: x, channel: 0 } }",
  "a\u2028b\u0085c\x1b[2J\u202E\uFFFF",
  '"}, # &a *a !!js',
  "007",
  "null",
  "- no",
  `${"x".repeat(54)}😀😀`,
  "🔥",
  { toString: 1 },
])("keeps the name %j as text", (name) => {
  const prefix = "a, b: {c} 'd'";
  const { text } = discover({
    [prefix]: shelly([name], { device: name, probe: name }),
    twin: shelly([name], { probe: null }),
  });
  const { zones, boiler } = parseHouseConfig(text);
  expect([zones.map(({ relay }) => relay.shelly), boiler]).toEqual([[prefix, "twin"], null]);
  expect(parse(text, { version: "1.1" })).toEqual(parse(text));
  expect(text).not.toMatch(/[^\P{C}\n]|[\u2028\u2029]/u);
});

it("writes spare devices so that removing the # completes a room, and reveals nothing else", () => {
  const { text } = discover(
    { pro: shelly([null, null]) },
    { "z/a": '{"temperature":19,"pin":"4711"}', "phone/location": '{"lat":52.5}' },
  );
  const finished = text.replace(/^# {3}- name: pro 0\n.*\n.*\n.*\n/m, "").replace(/^# (?= )/gm, "");
  expect(parseHouseConfig(finished).zones).toMatchObject([{ relay: { channel: 1 }, sensors: [{ topic: "z/a" }] }]);
  expect(text).not.toMatch(/4711|phone|private-network/);
});
