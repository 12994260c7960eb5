import { describe, expect, it } from "vitest";
import { mutatedCore } from "../../test/support/mutated-core.ts";
import { HOUR, MINUTE, ScriptedTraffic, SMALL_HOUSE } from "../../test/support/scripted-traffic.ts";
import { heardOf, prolonged } from "../../test/support/watched-trace.ts";
import { playVirtually } from "../calibrate/virtual/play.ts";
import { parseHouseConfig } from "../house-config/house-file.ts";
import { houseOf } from "../scenario/format.ts";
import { generateScenario } from "../scenario/generate.ts";
import { ModelFollower } from "./follower.ts";
import { IncidentDetector } from "./incidents.ts";
import { toleranceOf } from "./model/model.ts";
import { SpecListener } from "./spec-listener.ts";

const HALL = { name: "hall", target: 20, sensors: [{ topic: "hall" }], relay: { shelly: "valve", channel: 0 } };
const BOILER = { relay: { shelly: "boiler", channel: 0 }, valve_travel: "2s", overrun: "40s" };
const reads = (at, value) => ({ at, do: "read", sensor: "topic:hall", value });
const readsFrom = (at, value) => Array.from({ length: 8 }, (_, index) => reads(at + 20 * index, value));
const scenarioOf = (events, house = {}) => ({
  version: 1,
  house: { defaults: { relay_timer: "90s", jump_confirm: "5s", max_jump: 20 }, zones: [HALL], ...house },
  clock: "2027-01-13T12:00:00Z",
  events,
  seconds: 200,
});

/** The text of the first finding of each breach. */
function breachesIn(trace, scenario, { fromMs = 0, isModelled = true } = {}) {
  const detector = new IncidentDetector(houseOf(scenario), isModelled);
  const findings = heardOf(trace, scenario, fromMs).flatMap((heard) => detector.take(heard, []));
  const breaches = findings.filter(({ kind }) => kind === "breach").reverse();
  return Object.fromEntries(breaches.map(({ subject, text }) => [subject, text]));
}

describe("a watcher", { timeout: 60_000 }, () => {
  it("reports a controller that goes on heating at 35 °C, also if it starts later, unless the spec was edited", async () => {
    const scenario = scenarioOf([reads(0, 18), ...readsFrom(20, 35)]);
    const core = mutatedCore([
      { file: "src/core/decide.ts", find: 'false, reason: "over_t', replace: 'true, reason: "over_t' },
    ]);
    const { trace } = await playVirtually(scenario, { core });
    const found = { E6: expect.stringMatching(/^The controller broke E6 .* hall.* Allowed: .+ Seen: .+/) };
    expect(breachesIn(trace, scenario)).toEqual(found);
    expect(breachesIn(trace, scenario, { fromMs: 30_000 })).toEqual(found);
    expect(breachesIn(trace, scenario, { isModelled: false })).toEqual({});
  });

  it("reports nothing of a deploy, in which the old controller takes its time to stop", async () => {
    const commands = [{ at: 1, do: "publish", topic: "heating/hall/set/target", payload: "26" }];
    const deploys = [40, 110].map((at) => ({ at, do: "restart", signal: "SIGTERM", for: 2 }));
    const scenario = scenarioOf([...commands, ...readsFrom(0, 23), ...deploys], {
      boiler: { ...BOILER, min_off: "0s" },
    });
    const { trace } = await playVirtually(scenario);
    const listener = new SpecListener(houseOf(scenario));
    expect(heardOf(trace, scenario, 5000).flatMap((heard) => listener.take(heard))).toEqual([]);
  });

  it.each([1, 2, 3])("finds no violation by the reference, whenever it starts (seed %i)", async (seed) => {
    const scenario = prolonged(generateScenario(seed, "watch"));
    const { trace } = await playVirtually(scenario);
    const house = houseOf(scenario);
    // With no keepalive to wait for, it reports sooner.
    const impatient = { ...house, broker: { ...house.broker, keepaliveMs: 0 } };
    let listener: SpecListener;
    const violations = heardOf(trace, scenario, 7000 * seed).flatMap((heard) => {
      if (heard.kind === "connected") listener = new SpecListener(impatient);
      return listener.take(heard);
    });
    expect(violations).toEqual([]);
  });
});

describe("a breach of the spec", () => {
  const modelled = () => new ScriptedTraffic(SMALL_HOUSE, { isModelled: true });
  const raised = ({ sent }) => sent.map(({ kind, subject }) => `${kind} ${subject}`);
  const switchesOn = (traffic, toggle_after) =>
    traffic.calls("relays", "Switch.Set", { id: 0, on: true, toggle_after });

  it("is a timer of a year, at once", () => {
    expect(switchesOn(modelled(), 31_536_000).sent).toMatchObject([
      { subject: "E1", text: expect.stringMatching(/E1 .* Allowed: a toggle_after of 900\. Seen: .*31536000/) },
    ]);
  });

  it.each([[undefined], [{ toString: 0 }]])("is not a timer of %j, which breaks an invariant already", (timer) => {
    expect(raised(switchesOn(modelled(), timer).waits(MINUTE))).toEqual(["breach timer"]);
  });

  it("is one incident for each clause while it lasts, and is over an hour later", () => {
    const traffic = modelled().waits(1.5 * MINUTE);
    expect(raised(traffic)).toEqual([]);
    expect(raised(traffic.waits(10 * MINUTE))).toEqual(["breach I5"]);
    traffic.hears("heating/availability", "offline").waits(HOUR);
    expect(traffic.log.filter((line) => line.startsWith("✓ Over: The controller broke"))).toHaveLength(1);
  });

  it("is not each clause that a controller breaks by hanging", () => {
    const traffic = new ScriptedTraffic(SMALL_HOUSE, { isModelled: true, house: parseHouseConfig(SMALL_HOUSE) });
    expect(raised(traffic.waits(10 * MINUTE))).toEqual(["controller-down controller"]);
  });
});

it("the model's follower keeps only the last seconds of a run", () => {
  const house = houseOf(scenarioOf([]));
  const follower = ModelFollower.joining(house, toleranceOf({ reactionMs: 1000, earlyMs: 100, graceMs: 500 }, 1), 0);
  for (let atMs = 1000; atMs < 5 * MINUTE; atMs += 1000) {
    follower.take({ kind: "message", from: "house", topic: "hall", payload: "20", retain: true, atMs });
    follower.advance(atMs);
  }
  expect(follower.keptEvents).toBeLessThan(20);
});
