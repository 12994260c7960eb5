import { describe, expect, it } from "vitest";
import { mutatedCore } from "../../../test/support/mutated-core.ts";
import { playVirtually } from "../../calibrate/virtual/play.ts";
import { corpusFiles, readScenarioCheck } from "../../grade/scenarios.ts";
import { bundled } from "../../paths.ts";
import { generateScenario } from "../../scenario/generate.ts";

const corpus = corpusFiles(bundled("checks")).map((file) => readScenarioCheck(bundled("checks", file)));

describe("the spec model is silent on the reference", () => {
  it.each(corpus)("in $id", async ({ scenario }) => {
    expect((await playVirtually(scenario)).violation).toBeUndefined();
  });

  it("when a sensor's first reading comes just before it is overdue, and is read just after", async () => {
    const scenario = scenarioOf([reads(4.25, 18)], { stale_after: "5s" });
    const { trace, violation } = await playVirtually(scenario, { tickMs: 100, delayMs: 450 });
    expect(trace.some(({ payload, atMs }) => atMs < 6000 && payload?.includes("sensor_stale"))).toBe(true);
    expect(violation).toBeUndefined();
  });

  it("when one outage of the broker begins just as another ends", async () => {
    const outages = [2, 2.3].map((at, index) => ({ at, do: "broker-outage", for: [0.3, 1][index] }));
    expect((await playVirtually(scenarioOf(outages))).violation).toBeUndefined();
  });

  it.each([1, 2, 3, 4, 5, 6, 7, 8])("when that reacts as slowly as the spec allows (seed %i)", async (seed) => {
    const slow = { tickMs: 400, delayMs: 300 };
    expect((await playVirtually(generateScenario(seed, "slow"), slow)).violation).toBeUndefined();
  });
});

const HALL = { name: "hall", target: 20, sensors: [{ topic: "hall" }], relay: { shelly: "valve", channel: 0 } };
const BOILER = {
  relay: { shelly: "boiler", channel: 0 },
  valve_travel: "1s",
  overrun: "4s",
  min_on: "0s",
  min_off: "0s",
};
const BOILER_IS_ON = JSON.stringify({ method: "NotifyStatus", params: { "switch:0": { output: true } } });
const reads = (at, value) => ({ at, do: "read", sensor: "topic:hall", value });
const told = (at, name, payload) => ({ at, do: "publish", topic: `heating/hall/set/${name}`, payload });
const fault = (at, device, name, seconds) => ({ at, do: "fault", device, fault: name, for: seconds });
const restart = (at, signal) => ({ at, do: "restart", signal, for: 0 });
const scenarioOf = (events, { boiler, ...defaults } = {}) => ({
  version: 1,
  house: { defaults: { min_on: "0s", min_off: "0s", ...defaults }, zones: [HALL], ...(boiler && { boiler }) },
  clock: "2027-01-13T12:00:00Z",
  events,
  seconds: 20,
});

/** The clause, the reference's file, the code to replace and its replacement, and a scenario that shows the fault. */
const FAULTS = [
  ["I3", "house", "JSON.stringify(zone)", "JSON.stringify({ ...zone, faults: [{ toString: 0 }] })", []],
  ["A1", "house", "src: this.#source, ...call", "src: { toString: 0 }, ...call", []],
  [
    "E3",
    "relay",
    "if (output !== undefined) this.#confirm(output, now);",
    "",
    [reads(0, 22), { at: 3, do: "switch", zone: "hall", on: true }],
  ],
  [
    "E3",
    "relay",
    "if (!order) this.heardFromDevice();",
    "",
    [reads(0, 18), { at: 3, do: "publish", topic: "valve/online", payload: "false" }],
    { poll_interval: "5s" },
  ],
  [
    "D6",
    "routes",
    "      topic,\n      handle: (text, now) => {",
    "      topic,\n      takesRetained: true,\n      handle: (text, now) => {",
    [{ ...told(0, "mode", "off"), retain: true }, told(3, "mode", "auto"), { at: 6, do: "network-outage", for: 1 }],
  ],
  [
    "E8",
    "decide",
    "if (situation.stopping)",
    "if (situation.stopping && !(situation.temperature < 500))",
    [reads(0, 4)],
  ],
  [
    "A5",
    "relay",
    'this.#failed === "ask" && this.#hasPaused(last, now)',
    "false",
    [reads(0, 22), fault(3, "valve", "answers-with-errors", 15)],
    { poll_interval: "6s" },
  ],
  ["B4", "sensor", "nowMs - accepted.atMs < config.staleAfterMs", "true", [reads(0, 18)], { stale_after: "5s" }],
  ["C3", "decide", "on ? times.minOnMs", "on ? times.minOnMs / 2", [reads(0, 18), reads(3, 22)], { min_on: "12s" }],
  [
    "C1",
    "decide",
    ": times.minOffMs",
    ": times.minOffMs * 3",
    [reads(0, 18), reads(3, 22), reads(6, 18)],
    { min_off: "5s" },
  ],
  ["C7", "decide", "elapsedMs % fallbackPeriodMs", "elapsedMs", [], { fallback_duty: 0.5, fallback_period: "10s" }],
  [
    "D4",
    "zone",
    "this.#mode = command.mode;",
    "[this.#mode, this.#override] = [command.mode, undefined];",
    [told(0, "target", "25"), told(3, "mode", "away")],
  ],
  ["E2", "relay", "RENEW_AFTER_SHARE = 1 / 3", "RENEW_AFTER_SHARE = 1.1", [reads(0, 18)], { relay_timer: "6s" }],
  ["E4", "relay", ">= this.#pollIntervalMs", ">= 3 * this.#pollIntervalMs", [reads(0, 22)], { poll_interval: "2s" }],
  [
    "E5",
    "decide",
    "ranTooLong ? nowMs",
    "ranTooLong && previous.restUntilMs < 0 ? nowMs",
    [reads(0, 18)],
    { max_on: "5s", max_on_rest: "4s" },
  ],
  ["E7", "decide", "previous.freezing ? settings.releaseBand : 0", "0", [reads(0, 4), reads(3, 5.5)]],
  ["G7", "saved", "mode: memory.mode,", 'mode: "auto",', [told(0, "mode", "off"), restart(4, "SIGKILL")]],
  ["H1", "boiler", "this.#config.valveTravelMs", "0", [reads(0, 18)], { boiler: { ...BOILER, valve_travel: "5s" } }],
  [
    "H3",
    "boiler",
    "mayBeOnUntilMs + this.#config.overrunMs",
    "mayBeOnUntilMs",
    [reads(0, 18), reads(6, 22)],
    { boiler: BOILER },
  ],
  [
    "H5",
    "boiler",
    "demand && !kept",
    "demand",
    [reads(0, 18), reads(5, 22), reads(8, 18)],
    { boiler: { ...BOILER, min_off: "9s" } },
  ],
  [
    "H6",
    "boiler",
    "Math.min(this.#timerMs, valvesCloseAtMs - this.#config.overrunMs - now.ms)",
    "900_000",
    [reads(0, 18)],
    { boiler: BOILER },
  ],
  [
    "H7",
    "boiler",
    "now.ms < this.#unheardUntilMs",
    "false",
    [{ at: -1, do: "switch", zone: "hall", on: true }, fault(-1, "boiler", "goes-silent", 9)],
    { boiler: BOILER, relay_timer: "1h" },
  ],
  [
    "H7",
    "boiler",
    'if (plant.needsOutlet && previous !== "closed")',
    'if (plant.needsOutlet && previous === "called")',
    [
      reads(0, 18),
      told(3.5, "override", '{"target":30,"duration":"1s"}'),
      reads(3.6, 22),
      { at: 4, do: "network-outage", for: 1 },
      // A poll's reply that an "off" overtakes need not count (A3), so the boiler is found on by a notification.
      fault(4.5, "boiler", "answers-with-errors", 3),
      { at: 6.5, do: "publish", topic: "boiler/events/rpc", payload: BOILER_IS_ON },
    ],
    { boiler: BOILER },
  ],
  [
    "H5",
    "boiler",
    "demand || (kept &&",
    "demand || (false &&",
    [reads(0, 18), reads(4, 22)],
    { boiler: { ...BOILER, min_on: "10s", min_off: "10s" } },
  ],
];

describe("the spec model objects to a fault, and not to the reference in the same scenario", () => {
  it.each(FAULTS)("%s in %s.ts", async (clause, file, find, replace, events, settings) => {
    const scenario = scenarioOf(events, settings);
    const core = mutatedCore([{ file: `src/core/${file}.ts`, find, replace }]);
    expect((await playVirtually(scenario, { core })).violation?.clauses).toContain(clause);
    expect((await playVirtually(scenario)).violation).toBeUndefined();
  });
});

it("says when, what was allowed and what was seen", async () => {
  const edit = { file: "src/core/decide.ts", find: "target + settings.hysteresis", replace: "target" };
  const { violation } = await playVirtually(scenarioOf([reads(0, 18), reads(5, 20.1)]), { core: mutatedCore([edit]) });
  expect(violation).toEqual({
    clauses: ["C1"],
    atMs: expect.closeTo(5100, -2.5),
    subject: "the relay of hall",
    allowed: "it stays on",
    seen: "a request to switch it off",
  });
});

describe("where the spec leaves room, the reference's choice is allowed", () => {
  it("calling inside min_off, because the valve is found on and held", async () => {
    const switchedOn = [{ zone: "hall" }, {}].map((relay) => ({ at: 8.2, do: "switch", on: true, ...relay }));
    const events = [reads(0, 18), reads(4, 22), reads(7, 18), { at: 8, do: "network-outage", for: 1 }, ...switchedOn];
    const scenario = scenarioOf(events, { boiler: { ...BOILER, valve_travel: "1m" }, min_off: "5m" });
    const { trace, violation } = await playVirtually(scenario);
    expect(trace.some(({ payload, atMs }) => atMs > 9000 && payload?.includes('"heating":true'))).toBe(true);
    expect(violation).toBeUndefined();
  });

  it.each([
    [
      "holding the valve while the boiler refuses its orders",
      [reads(0, 18), fault(0.5, "boiler", "refuses-switching", 15), reads(5, 22)],
    ],
    [
      "leaving a silent valve alone while the boiler is unknown",
      [fault(-1, "boiler", "goes-silent", 18), reads(0, 18), fault(3, "valve", "loses-replies", 12), reads(4, 22)],
    ],
    [
      "stopping on SIGTERM with a boiler that does not answer",
      [reads(0, 18), fault(5, "boiler", "goes-silent", 12), restart(6, "SIGTERM")],
    ],
    [
      "leaving the valve to its timer when the boiler is switched on by hand during a stop",
      [reads(0, 18), restart(6, "SIGTERM"), { at: 6.1, do: "switch", on: true }],
    ],
    [
      "taking a retained will for news after the device has answered",
      [{ at: 1, do: "publish", topic: "valve/online", payload: "false", retain: true }, restart(3, "SIGKILL")],
    ],
  ])("%s", async (_, events) => {
    const scenario = scenarioOf(events, { boiler: { ...BOILER, overrun: "0s" }, poll_interval: "5s" });
    expect((await playVirtually(scenario)).violation).toBeUndefined();
  });
});
