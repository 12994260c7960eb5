import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { bundled } from "../paths.ts";
import { withBrokerUrl } from "../simulator/simulation.ts";
import { FIVE_ROOM_HOUSE } from "./five-rooms.ts";
import { houseConfigJsonSchema, parseHouseConfig } from "./house-file.ts";

const spec = (path) => readFileSync(bundled("spec", path), "utf8");
const ZONE = { name: "a", target: 20, sensors: [{ shelly: "s", channel: 0 }], relay: { shelly: "r", channel: 0 } };
const file = (zone = {}, top = {}) =>
  stringify({ broker: { url: "mqtt://localhost" }, state_dir: "s", zones: [{ ...ZONE, ...zone }], ...top });

function problems(yaml) {
  try {
    parseHouseConfig(yaml);
    return [];
  } catch (error) {
    return error.problems.map((line) => line.replace(/^the house config, line \d+: /, ""));
  }
}
const paths = (yaml) => problems(yaml).map((line) => line.split(": ")[0]);

test.each(readdirSync(bundled("spec/examples")))("the spec's %s is valid", (name) => {
  expect(problems(spec(`examples/${name}`))).toEqual([]);
});

test("every setting has the range and the default that the spec's table gives", () => {
  const table = spec("config.md").split("## Settings")[1].split("## Zone")[0];
  const rows = [...table.replaceAll("`", "").matchAll(/^\| ([a-z_, ]+) \| (.+?) \| (.+?) \|/gm)];
  const nudge = (end, by) => parse(end.replace(/[\d.]+/, (amount) => (Number(amount) + by).toFixed(3)));
  const keys = rows.flatMap(([, names, type, fallback]) =>
    names.split(", ").map((key) => {
      const [, min, max] = /(\S+) to (\S+)/.exec(type) ?? ["", "5", "30"];
      for (const end of [min, max]) expect(problems(file({ [key]: parse(end) })), key).toEqual([]);
      for (const beyond of [nudge(min, -0.001), nudge(max, 0.001), null]) {
        expect(paths(file({ [key]: beyond })), `${key} ${beyond}`).toEqual([`zones[0].${key}`]);
      }
      expect(parseHouseConfig(file({ [key]: parse(fallback) })), key).toEqual(parseHouseConfig(file()));
      expect(parseHouseConfig(file({ [key]: parse(max) })), key).not.toEqual(parseHouseConfig(file()));
      return key;
    }),
  );
  expect(keys).toEqual(Object.keys(houseConfigJsonSchema().properties.defaults.properties));
});

test("a sensor wins over its zone, and a zone over the defaults, which do not reach the boiler", () => {
  const sensors = [
    { shelly: "s", channel: 100 },
    { topic: "t", stale_after: "1.1s" },
  ];
  const top = {
    defaults: { min_on: "1h", min_off: "2h", stale_after: "3h" },
    boiler: { relay: { shelly: "b", channel: 0 } },
  };
  expect(parseHouseConfig(file({ sensors, min_on: "0s", windows: [{ topic: "w" }] }, top))).toMatchObject({
    broker: { keepaliveMs: 30_000 },
    baseTopic: "heating",
    timezone: "UTC",
    homeAssistant: { discovery: false, prefix: "homeassistant" },
    boiler: { valveTravelMs: 180_000, overrunMs: 120_000, minOnMs: 300_000, minOffMs: 300_000 },
    zones: [
      {
        minOnMs: 0,
        minOffMs: 7_200_000,
        sensors: [
          { kind: "shelly", poll: true, staleAfterMs: 10_800_000 },
          { kind: "plain", staleAfterMs: 1100 },
        ],
        windows: [{ open: "open", closed: "closed" }],
      },
    ],
  });
});

test("all invalid values are named at once, each with what is allowed", () => {
  const sensors = [{ shelly: "s", channel: 1.5 }, { topic: "a/#", field: "" }, { shelly: "s" }, "s"];
  const zone = { target: "warm", sensors, min_on: 5, hysterisis: 1 };
  expect(problems(file(zone, { timezone: "Mars/Olympus" }))).toEqual([
    "zones[0].target: must be a number from 5 to 30, in °C",
    "zones[0].sensors[0].channel: must be a whole number from 0 to 299",
    "zones[0].sensors[1].topic: must be a topic: not empty, without + or #, and with no / at either end",
    "zones[0].sensors[1].field: must be text, and not empty",
    "zones[0].sensors[2].channel: is missing",
    'zones[0].sensors[3]: must be keys and values, not "s"',
    "zones[0].min_on: must be a duration from 0s to 24h, with a unit, such as 90s, 10m or 1.5h",
    'zones[0].hysterisis: unknown key. Did you mean "hysteresis"?',
    "timezone: must be an IANA time zone, such as Europe/Berlin",
  ]);
});

const BOILER = { relay: { shelly: "b", channel: 0 }, overrun: "10s" };

test.each([
  [["zones"], file({}, { zones: [] })],
  [["zones[1].name", "zones[1].relay"], file({}, { zones: [ZONE, ZONE] })],
  [["boiler.relay"], file({}, { boiler: { relay: ZONE.relay } })],
  [["zones[0].relay_timer"], file({ relay_timer: "21.9s" }, { boiler: BOILER })],
  [[], file({ relay_timer: "22s" }, { boiler: BOILER })],
  [["zones[0].target"], file({ target: Number.NaN })],
  [["zones[0].sensors[0].poll"], file({ sensors: [{ topic: "t", poll: true }] })],
  [["zones[0].schedule[0].to"], file({ schedule: [{ from: "00:00", to: "24:01", target: 20 }] })],
  [["zones[0].windows[0].open"], file({ windows: [{ topic: "w", open: 0.5 }] })],
  ...["/a", "a/", "", "a+"].map((base_topic) => [["base_topic"], file({}, { base_topic })]),
  ...["mqtt://u:p@localhost", "http://localhost", "mqtt://localhost:70000", "mqtt://"].map((url) => [
    ["broker.url"],
    file({}, { broker: { url } }),
  ]),
  [["broker", "zones"], ""],
])("case %# names %j", (expected, yaml) => {
  expect(paths(yaml)).toEqual(expected);
});

test("the JSON Schema describes the file as written", () => {
  expect(houseConfigJsonSchema()).toMatchObject({
    required: ["broker", "zones"],
    additionalProperties: false,
    properties: { boiler: { required: ["relay"], properties: { overrun: { type: "string", default: "2m" } } } },
  });
});

test("another broker changes nothing else in a config", () => {
  const moved = withBrokerUrl(FIVE_ROOM_HOUSE, "mqtt://127.0.0.1:2000");
  const original = parseHouseConfig(FIVE_ROOM_HOUSE);
  expect(parseHouseConfig(moved)).toEqual({
    ...original,
    broker: { ...original.broker, url: "mqtt://127.0.0.1:2000" },
  });
  expect(moved).toContain('from: "06:00"');
});
