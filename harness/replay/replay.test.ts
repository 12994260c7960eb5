import { describe, expect, test } from "vitest";
import { HOUR, MIDNIGHT, MINUTE, ScriptedTraffic, SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { houseFileOf } from "../house-config/house-file.ts";
import { differences, gapsBetween } from "./compare.ts";
import { scriptOf } from "./script.ts";

const flips = (times) => times.map((atMs, index) => ({ atMs, on: index % 2 === 0 }));
const stretches = (pairs) => pairs.map(([fromMs, toMs]) => ({ fromMs, toMs }));

test.each([
  ["the same", [10, 50], [10, 50], [[0, 100]], []],
  ["later by the tolerance", [10, 50], [15, 55], [[0, 100]], []],
  ["later by more", [10, 50], [16, 50], [[0, 100]], ["baseline 10-16"]],
  ["left on", [10, 50], [10], [[0, 100]], ["other 50-100"]],
  ["each in turn", [10, 30], [30, 50], [[0, 100]], ["baseline 10-30", "other 30-50"]],
  [
    "across a gap",
    [10, 90],
    [],
    [
      [0, 30],
      [60, 100],
    ],
    ["baseline 10-30", "baseline 60-90"],
  ],
  [
    "only in a gap",
    [35, 55],
    [],
    [
      [0, 30],
      [60, 100],
    ],
    [],
  ],
])("relays that are %s", (_name, baseline, other, compared, expected) => {
  const found = differences(flips(baseline), flips(other), stretches(compared), 5);
  expect(found.map(({ on, fromMs, toMs }) => `${on} ${fromMs}-${toMs}`)).toEqual(expected);
});

describe("a script", () => {
  const scriptFor = (traffic, fromMs = 0) =>
    scriptOf(traffic.entries, traffic.options.house, { fromMs, toMs: Infinity });
  const told = ({ inputs }) =>
    inputs.map(
      (input) => `${(input.atMs - MIDNIGHT) / MINUTE} ${input.topic ?? input.key} ${input.payload ?? input.value}`,
    );

  test("has sensors, windows and live commands, and nothing that the old controller or the relays said", () => {
    const traffic = new ScriptedTraffic().hears("heating/study/set/mode", "off", true).hears("sensors/study", 5, true);
    traffic.reads(19, MINUTE).switches(true).hears("windows/study", "open").hears("heating/study/set/target", 22);
    const script = scriptFor(traffic.losesBroker(HOUR).waits(MINUTE));
    expect(told(script)).toEqual([
      "0 sensors/study 19",
      "0 heating/study/set/mode auto",
      "1 windows/study open",
      "1 heating/study/set/target 22",
    ]);
    expect(script.recorded.get("study")).toEqual([{ atMs: MIDNIGHT + MINUTE, on: true }]);
    expect(gapsBetween(script.watched)).toEqual([{ fromMs: MIDNIGHT + MINUTE, toMs: MIDNIGHT + MINUTE + HOUR }]);
  });

  test("that starts in the middle brings along windows, modes and overrides", () => {
    const state = { mode: "away", override: { target: 22, until_ms: MIDNIGHT + 2 * HOUR } };
    const traffic = new ScriptedTraffic()
      .hears("windows/study", "open")
      .hears("heating/study/state", state)
      .reads(19, 61 * MINUTE);
    expect(told(scriptFor(traffic, MIDNIGHT + HOUR))).toEqual([
      "60 windows/study open",
      "60 sensors/study 19",
      '60 heating/study/set/override {"target":22,"duration":"3600000ms"}',
      "60 heating/study/set/mode away",
    ]);
  });

  test("has a Bluetooth sensor's broadcasts, and a relay's trips", () => {
    const traffic = new ScriptedTraffic(SMALL_HOUSE.replace("topic: sensors/study", "shelly: relays, bthome: 202"));
    const notifies = (params) => traffic.hears("relays/events/rpc", { method: "NotifyStatus", params }).waits(MINUTE);
    notifies({ "bthomesensor:202": { value: 18 } });
    notifies({ "bthomedevice:200": { last_updated_ts: 1 } });
    notifies({ "switch:0": { output: false, errors: ["overtemp"] } });
    notifies({ "switch:0": { errors: null } });
    const script = scriptFor(traffic);
    expect(told(script).slice(0, 3)).toEqual([
      "0 bthome:relays:202 18",
      "0 heating/study/set/mode auto",
      "1 bthome:relays:202 18",
    ]);
    expect(script.inputs.slice(3)).toEqual([
      { kind: "trip", atMs: MIDNIGHT + 2 * MINUTE, shelly: "relays", channel: 0, error: "overtemp" },
      { kind: "trip", atMs: MIDNIGHT + 3 * MINUTE, shelly: "relays", channel: 0, error: undefined },
    ]);
  });

  test("has an input from before its start on, and no retained message that is no news", () => {
    const keys = { house: { price: { type: "input", samples: ["1"], every: "1h" } } };
    const ownFeatures = [{ name: "price", isOwn: true, version: 1, title: "A price", keys }];
    const { config: house } = houseFileOf({ text: `${SMALL_HOUSE}price: energy/price`, ownFeatures }, "house.yaml");
    const traffic = new ScriptedTraffic(SMALL_HOUSE, { house }).hears("energy/price", 0.2).waits(HOUR);
    traffic.hears("windows/study", "open").hears("windows/study", "open", true);
    traffic.hears("energy/price", 0.2, true).waits(MINUTE).hears("energy/price", 0.5);
    expect(told(scriptFor(traffic, MIDNIGHT + HOUR))).toEqual([
      "60 energy/price 0.2",
      "60 windows/study open",
      "61 energy/price 0.5",
    ]);
  });

  test("turns replies into readings, and silences a probe that stopped answering", () => {
    const traffic = new ScriptedTraffic(SMALL_HOUSE.replace("topic: sensors/study", "shelly: relays, channel: 100"));
    traffic.calls("relays", "Temperature.GetStatus", { id: 100 }, { tC: 18.5 }).waits(HOUR);
    expect(told(scriptFor(traffic))).toEqual([
      "0 shelly:relays:100 18.5",
      "0 heating/study/set/mode auto",
      "3 shelly:relays:100 null",
    ]);
  });
});
