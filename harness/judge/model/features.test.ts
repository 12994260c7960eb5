import { describe, expect, it } from "vitest";
import { tamperedCore } from "../../../test/support/tampered-core.ts";
import { playVirtually } from "../../calibrate/virtual/play.ts";
import { knownFeatures } from "../../house-config/house-file.ts";
import { featuresOf, houseOf } from "../../scenario/format.ts";
import { generateScenario } from "../../scenario/generate.ts";
import { GRACE_MS } from "../../testbed/bounds.ts";
import { TraceRecorder } from "../../testbed/trace-recorder.ts";

const relay = (shelly, channel = 0, more = {}) => ({ shelly, channel, ...more });
const HALL = { name: "hall", target: 20, sensors: [{ topic: "hall" }], relay: relay("valve") };
const boiler = { relay: relay("boiler"), valve_travel: "1s", overrun: "4s", min_on: "0s", min_off: "0s" };

const reads = (at, value, sensor = "topic:hall", more = {}) => ({ at, do: "read", sensor, value, ...more });
const says = (at, topic, payload, more = {}) => ({ at, do: "publish", topic, payload, ...more });
const fault = (at, device, name, seconds) => ({ at, do: "fault", device, fault: name, for: seconds });
const trips = (at, answers, more = { zone: "hall" }) => ({ at, do: "trip", error: "overpower", answers, ...more });
const killed = (at) => ({ at, do: "restart", signal: "SIGKILL", for: 0 });

/** `hall` adds to the one zone that every house has, and `others` are further zones. */
const scenarioOf = ({ hall, others = [], defaults, ownFeatures, ...house }, events) => ({
  version: 1,
  ownFeatures,
  house: { defaults: { min_on: "0s", min_off: "0s", ...defaults }, zones: [{ ...HALL, ...hall }, ...others], ...house },
  clock: "2027-01-13T12:00:00Z",
  events,
  seconds: 20,
});

const swap = (find, replace) => (text) => text.replaceAll(find, replace);
const drop = (part) => (text, topic) => (`${topic} ${text}`.includes(part) ? undefined : text);
const dropAfter = (count, part) => {
  let seen = 0;
  return (text, topic) => (`${topic} ${text}`.includes(part) && ++seen > count ? undefined : text);
};
const both = (first, second) => (text, topic) => second(first(text, topic), topic);
const configured = (find, replace) => ({ config: swap(find, replace) });

const FLOOR = { hall: { floor: { topic: "floor", max: 27, stale_after: "8s" } } };
const floor = (at, value) => reads(at, value, "topic:floor");
const RAIL = { name: "bath", target: 20, sensors: [{ topic: "bath" }], relay: relay("rail"), boiler: false };
const DIRECT = { boiler, others: [RAIL] };
const bath = (at, value) => reads(at, value, "topic:bath");
const INVERTED = { boiler, hall: { relay: relay("valve", 0, { inverted: true }) } };
const LOOPS = { hall: { relay: [relay("valve"), relay("annex")] } };
const sensed = (sensor) => ({ hall: { sensors: [sensor] } });
const SEEN = sensed({ topic: "hall", field: "t", seen_field: "seen", stale_after: "10s" });
const seen = (at, value, seenAgo) => reads(at, value, "topic:hall#t", { seenAgo });
const BLU = sensed({ shelly: "gate", bthome: 202, stale_after: "6s" });
const blu = (at, value, more) => reads(at, value, "bthome:gate:202", more);
const broadcasts = (at, more) => ({ at, do: "broadcast", sensor: "bthome:gate:202", every: 1, ...more });
const DOOR = { hall: { windows: [{ topic: "door", open: "open", closed: "shut", delay: "4s", stale_after: "9s" }] } };
const PAUSE = { trip_pause: "4s" };
const cold = reads(0, 18);

/** The clause, what the controller does wrong and how, the house, and the events that show it. */
const FAULTS = [
  ["FL1", "shows another floor temperature", { says: swap(":25.9", ":19") }, FLOOR, [cold, floor(0, 25.9)]],
  ["FL1", "does not store the probe", { stores: swap("topic:floor", "other") }, FLOOR, [floor(0, 25), killed(3)]],
  ["FL2", "heats a hot floor in frost", configured('"max":27', '"max":45'), FLOOR, [reads(0, 4), floor(0, 31)]],
  [
    "FL2",
    "heats again inside the band",
    configured('"min_on"', '"release_band":0.5,"min_on"'),
    FLOOR,
    [cold, floor(0, 28), floor(4, 26.1)],
  ],
  ["FL3", "trusts a silent probe", configured('"8s"', '"1h"'), FLOOR, [cold, floor(0, 22)]],
  ["FL3", "heats on after an 85", { hears: drop("floor 85") }, FLOOR, [cold, floor(0, 22), floor(2, 85)]],
  ["FL4", "ignores a jump upwards", { hears: drop("floor 35") }, FLOOR, [cold, floor(0, 20), floor(2, 35)]],
  [
    "FL4",
    "believes a jump downwards",
    configured('"min_on"', '"max_jump":40,"min_on"'),
    FLOOR,
    [cold, floor(0, 31), floor(2, 0)],
  ],
  ["DH1", "fires the boiler for a rail", configured(',"boiler":false', ""), DIRECT, [bath(0, 18)]],
  [
    "DH2",
    "leaves a rail on while the boiler is unknown",
    configured(',"boiler":false', ""),
    { ...DIRECT, boiler: { ...boiler, overrun: "8s" } },
    [fault(-1, "boiler", "goes-silent", 19), { at: -1, do: "switch", zone: "bath", on: true }],
  ],
  ["IV1", "takes the valve for a usual one", configured(',"inverted":true', ""), INVERTED, [reads(0, 22)]],
  ["IV2", "opens it with no timer", { says: swap(/("on":false),"toggle_after":\d+/g, "$1") }, INVERTED, [cold]],
  [
    "SR1",
    "misses that one relay is switched by hand",
    { hears: drop("annex/events") },
    LOOPS,
    [cold, { at: 4, do: "switch", zone: "hall", relay: 1, on: false }],
  ],
  [
    "SR2",
    "stays on too long while one relay is silent",
    configured('"min_on":"5s"', '"min_on":"15s"'),
    { ...LOOPS, defaults: { min_on: "5s" } },
    [fault(-1, "annex", "goes-silent", 19), cold, reads(2, 22)],
  ],
  [
    "SR3",
    "names the wrong relay",
    { says: swap('"faults":[]', '"faults":["relay_offline"]') },
    LOOPS,
    [fault(-1, "annex", "loses-power", 9), cold],
  ],
  [
    "SR3",
    "shows a zone as on whose other relay is offline",
    { says: (text) => text.replace(/("heating":true,"relay":)"offline"/, '$1"on"') },
    LOOPS,
    [cold, fault(3, "annex", "loses-power", 9)],
  ],
  ["SR4", "holds no valve", configured('"4s"', '"0s"'), { ...LOOPS, boiler }, [cold, reads(6, 22)]],
  ["MS1", "leaves the offset out", configured("-0.4", "0"), sensed({ topic: "hall", offset: -0.4 }), [reads(0, 20.1)]],
  [
    "MS1",
    "stores the corrected reading",
    { stores: swap("20.1", "19.7") },
    sensed({ topic: "hall", offset: -0.4 }),
    [reads(0, 20.1), killed(3)],
  ],
  [
    "MS2",
    "takes the wrong item",
    configured('"p",1', '"p",0'),
    sensed({ topic: "hall", path: ["p", 1] }),
    [says(0, "hall", '{"p":[30,18]}')],
  ],
  ["MS3", "believes an old reading", configured(',"seen_field":"seen"', ""), SEEN, [seen(0, 23, 0), seen(3, 16, 8e5)]],
  ["MS3", "counts from the arrival", configured(',"seen_field":"seen"', ""), SEEN, [seen(0, 18, 6)]],
  ["MS3", "goes back in time", configured(',"seen_field":"seen"', ""), SEEN, [seen(0, 23, 0), seen(1, 18, 4)]],
  ["MS4", "reads another component", { hears: swap("bthomesensor:202", "bthomesensor:201") }, BLU, [blu(1, 3.5)]],
  ["MS4", "never polls", { says: drop("BTHomeSensor.GetStatus") }, BLU, []],
  ["MS5", "lets a steady room go stale", { hears: dropAfter(2, '"bthomedevice:') }, BLU, [blu(0, 18), broadcasts(1)]],
  ["MS5", "never asks whose the sensor is", { says: drop("GetKnownObjects") }, BLU, [blu(1, 18)]],
  [
    "MS5",
    "counts a neighbour's broadcasts",
    { hears: swap(/"component":"bthomesensor:\d+"/g, '"component":"bthomesensor:202"') },
    BLU,
    [blu(0, 18), broadcasts(2, { neighbour: true })],
  ],
  ["WT1", "stops at once", configured('"4s"', '"0s"'), DOOR, [cold, says(3, "door", "open")]],
  ["WT1", "waits too long", configured('"4s"', '"8s"'), DOOR, [cold, says(3, "door", "open", { every: 1 })]],
  ["WT2", "waits for a dead contact", configured('"9s"', '"1h"'), DOOR, [cold, says(1, "door", "open")]],
  [
    "WT2",
    "takes a retained open for news",
    { forgets: true },
    DOOR,
    [cold, says(1, "door", "open", { retain: true }), { at: 6, do: "network-outage", for: 1 }],
  ],
  ["TR1", "names another cause", { says: swap("trip_overpower", "trip_other") }, PAUSE, [cold, trips(2, "refuses")]],
  ["TR2", "closes too soon", configured('"4s"', '"1s"'), PAUSE, [cold, trips(2, "drops-again")]],
  [
    "TR2",
    "does not let the pause grow",
    configured('"4s"', '"4s","trip_memory":"1s"'),
    PAUSE,
    [reads(0, 22), trips(1, "refuses"), reads(9, 18)],
  ],
  ["TR3", "makes no attempt", configured('"4s"', '"1h"'), PAUSE, [cold, trips(2, "refuses")]],
  [
    "TR3",
    "does not look after an attempt",
    { says: both(swap('true,"relay":"unknown"', 'true,"relay":"off"'), dropAfter(1, "Switch.GetStatus")) },
    PAUSE,
    [cold, trips(2, "stays-off")],
  ],
  [
    "TR4",
    "cannot be reset",
    { hears: drop("set/reset") },
    {},
    [cold, trips(2, "refuses"), { at: 6, do: "reset", zone: "hall" }],
  ],
  [
    "TR5",
    "only sets its relay",
    { says: dropAfter(1, "Switch.GetStatus") },
    { ...PAUSE, defaults: { poll_interval: "6s", relay_timer: "3s" } },
    [cold],
  ],
  ["TR6", "does not store a trip", { stores: swap('"trips"', '"other"') }, {}, [cold, trips(2, "refuses"), killed(6)]],
];

/** The state file shows a wrong pause before any request does, which would hide whether requests are judged. */
function judgeWire(scenario, trace) {
  const recorder = new TraceRecorder();
  recorder.events.push(...trace.filter(({ kind }) => kind !== "state-file"));
  const clock = { originMs: Date.parse(scenario.clock), rate: 1 };
  return recorder.judge({ house: houseOf(scenario), features: featuresOf(scenario), clock }, GRACE_MS);
}

describe("the spec model objects to a fault in a feature, and not to the reference in the same scenario", () => {
  it.each(FAULTS)("%s: it %s", async (clause, _, tampering, house, events) => {
    const scenario = scenarioOf(house, events);
    expect((await playVirtually(scenario)).violation).toBeUndefined();
    const played = await playVirtually(scenario, { core: tamperedCore(tampering) });
    const violation = tampering.stores ? played.violation : await judgeWire(scenario, played.trace);
    expect(violation?.clauses, JSON.stringify(violation)).toContain(clause);
  });
});

describe("after a restart, a floor probe's implausible reading", () => {
  const remembers = tamperedCore({ finds: swap("topic:floor", "other") });
  const violationAfter = async (value) => {
    const scenario = scenarioOf(FLOOR, [cold, floor(0, 22), floor(1, value), killed(3)]);
    expect((await playVirtually(scenario)).violation).toBeUndefined();
    return judgeWire(scenario, (await playVirtually(scenario, { core: remembers })).trace);
  };

  it("may still leave it without a floor temperature, and no other reading may", async () => {
    expect(await violationAfter(85)).toBeUndefined();
    expect((await violationAfter(23))?.subject).toBe("the relay of hall");
  });
});

describe("the spec model is silent on the reference", () => {
  const features = knownFeatures().map(({ name }) => name);
  it.each(features)("in a generated house with %s", async (name) => {
    const scenario = generateScenario(1, name, { features: [name] });
    expect((await playVirtually(scenario, { features })).violation).toBeUndefined();
  });

  it("when a trip is reset while an attempt waits for a reply that never comes", async () => {
    const lost = [fault(5, "valve", "loses-switching", 3), { at: 6.8, do: "reset", zone: "hall" }];
    expect((await playVirtually(scenarioOf(PAUSE, [cold, trips(2, "refuses"), ...lost]))).violation).toBeUndefined();
  });

  it("when the boiler's start crosses its trip, and a valve is held for its min_on", async () => {
    const house = { boiler: { ...boiler, overrun: "1s", min_on: "14s" } };
    const slow = { delayMs: 400 };
    const isStart = ({ topic, payload }) => topic === "boiler/rpc" && payload.includes('"on":true');
    const { trace } = await playVirtually(scenarioOf(house, [cold]), slow);
    const online = trace.find(({ topic }) => topic === "heating/availability");
    const at = (trace.find(isStart).atMs - online.atMs) / 1000 - 0.2;
    const crossed = await playVirtually(scenarioOf(house, [cold, trips(at, "drops-again", {}), reads(5, 22)]), slow);
    expect(crossed.trace.some(isStart)).toBe(true);
    expect(crossed.violation).toBeUndefined();
  });

  it.each([1, 2, 3])("when that is slow, with every feature (seed %i)", async (seed) => {
    const scenario = generateScenario(seed, "slow", { features });
    expect((await playVirtually(scenario, { features, tickMs: 400, delayMs: 300 })).violation).toBeUndefined();
  });
});

describe("a build that is not held to trips", () => {
  const tripped = (at) =>
    says(at, "valve/events/rpc", '{"method":"NotifyStatus","params":{"switch:0":{"errors":["x"]}}}');
  const scenario = scenarioOf({}, [cold, tripped(2), { at: 3, do: "switch", zone: "hall", on: false }]);
  const ignorant = tamperedCore({ hears: swap('"errors"', '"other"') });

  it("may pause, or close the relay again", async () => {
    expect((await playVirtually(scenario)).violation).toBeUndefined();
    expect((await playVirtually(scenario, { core: ignorant })).violation).toBeUndefined();
  });

  it("would fail if it were", async () => {
    const { violation } = await playVirtually(scenario, { core: ignorant, features: ["trips"] });
    expect(violation?.clauses.join()).toMatch(/TR[12]/);
  });
});

describe("where the keys of a project's own feature apply", () => {
  const keys = { zone: { saving: { type: "boolean" } } };
  const changing = (changes) => [{ version: 1, name: "saver", title: "Saves", isOwn: true, changes, keys }];
  const ownFeatures = changing(["D1", "C1"]);
  const SAVING = { ownFeatures, hall: { saving: true }, defaults: { stale_after: "12s" } };
  /** A controller with the feature: it lowers the hall's target, and has a reason and a fault of its own. */
  const saver = ({ config = (text) => text, ...more } = {}) =>
    tamperedCore({
      config: (text) => config(text.replace(',"saving":true', "").replace('"target":20', '"target":16')),
      says: (text, topic) =>
        topic === "heating/hall/state"
          ? text.replace('"satisfied"', '"saving"').replace('"faults":[]', '"faults":["no_price"]')
          : text,
      ...more,
    });

  it.each([{}, { tickMs: 400, delayMs: 300 }])("its target, rule 5 and faults are free (%j)", async (pace) => {
    const scenario = scenarioOf({ ...SAVING, boiler }, [cold, reads(3, 15), reads(10, 18)]);
    const { trace, violation } = await playVirtually(scenario, { core: saver(), ...pace });
    expect(trace.some(({ payload }) => payload?.includes('"reason":"saving"'))).toBe(true);
    expect(violation).toBeUndefined();
  });

  const WINDOW = { hall: { saving: true, windows: [{ topic: "door", open: "open", closed: "shut" }] } };
  const warmBath = { ...RAIL, boiler: undefined };
  it.each([
    ["B4", "keeps heating with a dead sensor", configured('"12s"', '"1h"'), {}, [reads(0, 15)]],
    ["C6", "heats with no temperature", configured('"min_on"', '"fallback_duty":1,"min_on"'), {}, []],
    [
      "E7",
      "lets the room freeze",
      configured('"min_on"', '"frost_temperature":2,"min_on"'),
      {},
      [says(0, "heating/hall/set/mode", "off"), reads(0, 4)],
    ],
    ["C3", "ignores min_on", configured('"1h"', '"0s"'), { defaults: { min_on: "1h" } }, [reads(0, 15), reads(6, 18)]],
    [
      "C4",
      "ignores min_off",
      configured('"1h"', '"0s"'),
      { defaults: { min_off: "1h" } },
      [reads(0, 15), reads(6, 18), reads(13, 15)],
    ],
    ["D7", "heats with a window open", { hears: drop("door") }, WINDOW, [reads(0, 15), says(3, "door", "open")]],
    ["E5", "never rests", configured('"5s"', '"1h"'), { defaults: { max_on: "5s" } }, [reads(0, 15)]],
    [
      "E2",
      "lets the timer run out",
      { says: (text) => text.replace(/"toggle_after":\d+/, '"toggle_after":6'), ...configured('"6s"', '"1h"') },
      { defaults: { relay_timer: "6s" } },
      [reads(0, 15)],
    ],
    ["H3", "closes the last valve too soon", configured('"4s"', '"0s"'), { boiler }, [reads(0, 15), reads(6, 18)]],
    ["D1", "changes another room", configured('"target":20', '"target":16'), { others: [warmBath] }, []],
  ])("%s still fails a controller that %s", async (clause, _, tampering, house, events) => {
    const scenario = scenarioOf({ ...SAVING, ...house }, events);
    expect((await playVirtually(scenario, { core: saver() })).violation).toBeUndefined();
    const { violation } = await playVirtually(scenario, { core: saver(tampering) });
    expect(violation?.clauses, JSON.stringify(violation)).toContain(clause);
  });

  const withoutKey = swap(',"saving":true', "");
  const heatsTo = (target) => both(withoutKey, swap('"target":20', `"target":${target}`));
  it.each([
    ["D1", ["C1"], "moves the target", { config: heatsTo(16) }],
    ["C1", undefined, "heats past the target that it shows", { config: heatsTo(28), says: swap(":28", ":16") }],
    [
      "C1",
      undefined,
      "leaves the room below the target that it shows",
      { config: heatsTo(9), says: swap('t":9', 't":24') },
    ],
    ["I3", undefined, "gives a reason of its own", { config: withoutKey, says: swap('"demand"', '"saving"') }],
  ])(
    "%s is judged if the feature changes %j, and fails a controller that %s",
    async (clause, changes, _, tampering) => {
      const play = (declared) =>
        playVirtually(scenarioOf({ ...SAVING, ownFeatures: changing(declared) }, [cold]), {
          core: tamperedCore(tampering),
        });
      expect((await play(["D1", "C1"])).violation).toBeUndefined();
      expect((await play(changes)).violation?.clauses).toContain(clause);
    },
  );
});
