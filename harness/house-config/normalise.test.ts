import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { UsageError } from "../errors.ts";
import { FIVE_ROOM_HOUSE } from "./five-rooms.ts";
import { houseFileOf } from "./house-file.ts";
import { configText } from "./write.ts";

const read = (text) => houseFileOf(text, "house.yaml");

/** A house of one room, with `line` as its line 7. */
const houseWith = (line) => `broker: { url: "mqtt://localhost" }
zones:
  - name: hall
    target: 20
    sensors: [{ topic: a }]
    relay: { shelly: r, channel: 0 }
${line}
`;
const zoneWith = (line) => read(houseWith(`    ${line}`)).specConfig.zones[0];
const slotWith = (keys) => zoneWith(`schedule: [{ target: 20, ${keys} }]`).schedule[0];

it("gives a controller the same values for a typed file as for a clean one", () => {
  const typed = `broker:
  url: TCP://broker.example:1883/
timezone: america/new york
home_assistant: { discovery: yes }
defaults:
  # min_on: 5m
zones:
  - &room
    name: Salle d’eau
    target: 21,5 °C
    sensors: { shelly: 4711, channel: "100" }
    relay: { shelly: “relays”, channel: 1.0 }
    windows: [{ topic: door, open: ON, closed: OFF }]
    schedule:
  - <<: *room
    name: 007
    relay: { shelly: relays, channel: 2 }
`;
  const room = {
    target: 21.5,
    sensors: [{ shelly: "4711", channel: 100 }],
    windows: [{ topic: "door", open: "ON", closed: "OFF" }],
    schedule: [],
  };
  const { specConfig, config } = read(typed);
  expect(specConfig).toEqual({
    broker: { url: "mqtt://broker.example:1883" },
    state_dir: "./state",
    timezone: "America/New_York",
    home_assistant: { discovery: true },
    defaults: {},
    zones: [
      { ...room, name: "salle-deau", relay: { shelly: "relays", channel: 1 } },
      { ...room, name: "007", relay: { shelly: "relays", channel: 2 } },
    ],
  });
  expect(config.zones.map(({ label }) => label)).toEqual(["Salle d’eau", "007"]);
  expect(read(configText(specConfig)).specConfig).toEqual(specConfig);
});

it("leaves a clean file's values and names as they are, and its digest as approvals hold it", () => {
  const text = FIVE_ROOM_HOUSE.replace("kitchen\n", "Big_Kitchen\n    min_on: 0.50h\n");
  expect(read(text).specConfig).toEqual(parse(text));
  const released = FIVE_ROOM_HOUSE.replace(/, stale_after: 13h }.*/, " }");
  expect(read(released).digest).toBe("9404f9eea04497bea81e3f021631b7ad49aabaa58c19fa919fa35728f2543edf");
});

describe("what has one meaning is normalised", () => {
  it.each([
    ["10 min", "10m"],
    ["90 Minutes", "90m"],
    ["1,5 h", "1.5h"],
    ["2d", "48h"],
    ["1 week", "168h"],
    ["1h30m", "90m"],
    ["1 day 2 hrs", "26h"],
    ["00:10:00", "600s"],
    ["1.1 sec", "1.1s"],
  ])("the duration %s is %s", (typed, clean) => {
    expect(zoneWith(`override_duration: ${typed}`).override_duration).toBe(clean);
  });

  it.each([
    ["min_on", "0", "0s"],
    ["away_target", "14,5", 14.5],
    ["away_target", '"14.5"', 14.5],
    ["away_target", "14°", 14],
    ["hysteresis", "0,25 C", 0.25],
    ["fallback_duty", "7 %", 0.07],
    ["fallback_duty", "0,2", 0.2],
  ])("%s: %s is %j", (key, typed, clean) => {
    expect(zoneWith(`${key}: ${typed}`)[key]).toBe(clean);
  });

  it.each([
    ["7:05", "07:05"],
    ["7.30", "07:30"],
    ["7", "07:00"],
    ["06:30:00", "06:30"],
    ["10:30 PM", "22:30"],
    ["12am", "00:00"],
    ["12 p.m.", "12:00"],
    ["24:00", "00:00"],
    ["„7:00“", "07:00"],
  ])("the time %s is %s", (typed, clean) => {
    expect(slotWith(`from: 1:00, to: ${typed}`).to).toBe(clean);
  });

  it.each([
    ["[Mon, Tues, WEDNESDAY, thurs]", "mon tue wed thu"],
    ["Sundays", "sun"],
    ["[Mo-We, sat]", "mon tue wed sat"],
    ["fri to mon", "fri sat sun mon"],
    ['"sat, sun"', "sat sun"],
    ["weekdays", "mon tue wed thu fri"],
    ["daily", "mon tue wed thu fri sat sun"],
  ])("the days %s are %s", (typed, clean) => {
    expect(slotWith(`from: 1, to: 2, days: ${typed}`).days).toEqual(clean.split(" "));
  });

  it.each([
    ["europe/berlin", "Europe/Berlin"],
    ["utc", "UTC"],
    ["ASIA/KOLKATA", "Asia/Kolkata"],
    ["europe/kyiv", "Europe/Kyiv"],
    ["america/port-au-prince", "America/Port-au-Prince"],
    ...["Asia/Kolkata", "US/Eastern", "Etc/UTC", "Australia/NSW"].map((name) => [name, name]),
  ])("the time zone %s is %s", (typed, clean) => {
    expect(read(houseWith(`timezone: ${typed}`)).specConfig.timezone).toBe(clean);
  });
});

it.each([
  ["min_on: 10", "with a unit"],
  ["min_on: 1:30", "with a unit"],
  ["min_on: 1h30", "with a unit"],
  ["min_on: 1,500 s", "with a unit"],
  ["max_on: 1 month", "with a unit"],
  ["max_on: 8d", "from 1s to 168h"],
  ["away_target: 25 °F", "in °C"],
  ["away_target:", "away_target: has no value"],
  [
    "schedule: [{ from: 7, to: 9, target: 20,5 }]",
    'target: a comma ends a value inside { }, so "5" is cut off from "20". Write 20.5.',
  ],
  ["schedule: [{ days: mon, tue, from: 7, to: 9, target: 20 }]", "Put a list in [ ]"],
  ["schedule: [{ from: 7, to: 9, target:20 }]", '"target:20" needs a space after its colon'],
  ["schedule: [{ from: 24:00, to: 9, target: 20 }]", "A day starts at 00:00"],
  ["schedule: [{ from: 7.5, to: 9, target: 20 }]", "from: must be a time"],
  ["schedule: [{ from: 7, to: 1320, target: 20 }]", "to: must be a time"],
  ["schedule: [{ from: 7, to: 13 pm, target: 20 }]", "to: must be a time"],
  ["schedule: [{ days: [T], from: 7, to: 9, target: 20 }]", "must be a day"],
  ["schedule: [{ days: [], from: 7, to: 9, target: 20 }]", "at least one day"],
  ["label:\u00a0Hall", "<U+00A0>"],
  ["windows:\n      topic:\u00a0door", 'not "topic:<U+00A0>door"'],
  ['label: "a\\e[2J"', "control character"],
  ["target: 21", "keys must be unique"],
])("refuses %j with its line and the cause", (line, cause) => {
  expect(() => zoneWith(line)).toThrow(UsageError);
  expect(() => zoneWith(line)).toThrow("house.yaml, line 7: ");
  expect(() => zoneWith(line)).toThrow(cause);
});

it.each([
  ["{ shelly: s, chanel: 0 }", 'line 5: zones[0].sensors[0].chanel: unknown key. Did you mean "channel"?'],
  ["{ topic: t, feild: a }", 'line 5: zones[0].sensors[0].feild: unknown key. Did you mean "field"?'],
])("names the misspelt key of the sensor %s", (sensor, message) => {
  expect(() => read(houseWith("").replace("{ topic: a }", sensor))).toThrow(message);
});
