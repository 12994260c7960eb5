import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { playVirtually } from "../calibrate/virtual/play.ts";
import { bundled } from "../paths.ts";
import { featuresOf, parseScenario, readScenarioFile, scenarioText } from "./format.ts";
import { shrink } from "./shrink.ts";

/** The hall is cold from second 1, and its schedule lowers the target at 17:00. */
const fileWith = (events, keys = "") => `version: 1
clauses: [C1]
house:
  defaults: { min_on: 0s, min_off: 0s }
  zones:
    - name: hall
      target: 20
      sensors: [{ topic: hall }]
      relay: { shelly: valve, channel: 0 }
      schedule: [{ from: "17:00", to: "20:00", target: 16.1 }]
clock: 2027-01-13T16:59:50Z
seconds: 14
${keys}
events:
  - { at: 1, do: read, sensor: "topic:hall", value: 18 }
${events.map((event) => `  - { ${event} }\n`).join("")}`;

const hall = (at, keys) => `at: ${at}, do: expect, zone: hall, ${keys}`;
const reads = (at, value) => `at: ${at}, do: read, sensor: "topic:hall", value: ${value}`;
const missOf = async (events, options, keys) =>
  (await playVirtually(parseScenario(fileWith(events, keys)), options)).violation;

describe("an expect", () => {
  it.each([
    ["follows its cause at once", [hall(1, "relay: on, shows: { reason: demand, temperature: 18 }")]],
    ["holds until the event that ends it", [hall(1, "relay: on, for: 4"), reads(5, 22)]],
    ["is undone within its 2 s", [hall(1, "relay: on"), reads(1.5, 22)]],
    [
      "names a fault that is there",
      [reads(2, 85), hall(2, "withFaults: [sensor_implausible], withoutFaults: [frost]")],
    ],
  ])("is met by a slow controller if it %s", async (_, events) => {
    expect(await missOf(events, { delayMs: 900 })).toBeUndefined();
  });

  it.each([
    ["was true only until the controller reacted", [hall(1, "relay: off")], /it is switched on/],
    ["has a wrong field", [hall(1, "shows: { target: 20.01 }")], /target: 20,/],
    ["has too few faults", [reads(2, 85), hall(2, "shows: { faults: [] }")], /sensor_implausible/],
    ["forbids a fault that is there", [reads(2, 85), hall(2, "withoutFaults: [sensor_implausible]")], /faults/],
    ["wants a fault that is not there", [hall(1, "withFaults: [frost]")], /faults: \[\]/],
    [
      "is broken for a moment",
      [hall(1, "relay: on, for: 6"), "at: 5, do: switch, zone: hall, on: false"],
      /^at 5\.0 s/,
    ],
  ])("is missed if it %s", async (_, events, seen) => {
    expect(await missOf(events, { delayMs: 300 })).toMatchObject({
      clauses: ["C1"],
      seen: expect.stringMatching(seen),
    });
  });

  it("is blamed on its own clause", async () => {
    expect((await missOf([hall(1, "relay: off, clause: C3.AC1")])).clauses).toEqual(["C3"]);
  });

  it("meets the time of day at its second, however long the start took, if the clock is exact", async () => {
    const events = [hall(1, "shows: { target: 20 }, for: 9"), hall(10, "shows: { target: 16.1 }")];
    expect(await missOf(events, { delayMs: 900 }, "exactClock: true")).toBeUndefined();
    expect((await missOf(events, { delayMs: 900 })).seen).toMatch(/target: 16.1/);
  });

  it("is never what a scenario is shrunk for", async () => {
    const trial = async (candidates) => candidates.map(({ events }) => events.some((event) => event.do === "expect"));
    expect(await shrink(parseScenario(fileWith([hall(1, "relay: off")])), trial)).toEqual([]);
  });
});

it.each([
  [hall(1, "for: 3"), /line 16.*expects nothing of hall/],
  ["at: 1, do: expect, relay: on", /needs a `zone`/],
  ["at: 1, do: expect, boiler: on", /no boiler/],
  [hall(1, "shows: { taget: 20 }"), /no field taget. Did you mean "target"/],
  [hall(1, "shows: { heating: on }"), /heating: must be a boolean/],
  [hall(1, "relay: [on, on]"), /must list 1/],
  [hall(1, "relay: on, for: 2"), /at least 2.5/],
  [hall(13, "relay: on"), /judged until 15 s/],
  [hall(-1, "relay: on"), /before the first start/],
  ["at: 1, do: input, topic: price, payload: 1", /no input price$/],
  ["at: 1, do: trip, zone: hall, relay: 1, error: overpower", /hall has no relay 1/],
  ['at: 1, do: broadcast, sensor: "topic:hall"', /no Bluetooth sensor/],
  [`${reads(1, 18)}, seenAgo: 5`, /no seen_field for topic:hall/],
  [`${reads(1, 18)}, for: 5`, /needs `every`/],
])("refuses the event { %s }", (event, message) => {
  expect(() => parseScenario(fileWith([event]))).toThrow(message);
});

describe("the manual's scenario for an own feature", () => {
  const folder = mkdtempSync(join(tmpdir(), "scenario-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "peak.yaml");
  const manual = readFileSync(bundled("docs", "scenarios.md"), "utf8");
  writeFileSync(path, /## Say what you expect.*?```yaml\n(.*?)```/s.exec(manual)[1]);
  const own = (name, keys) => ({ version: 1, title: name, keys: { house: keys }, name, isOwn: true });
  const price = { type: "input", samples: ["0.3"], every: "1h" };
  const features = [own("peak", { peak: { type: "map", keys: { price } } }), own("unused", { other: price })];

  it("is read with the project's features, and then stands alone with those that it uses", () => {
    expect(() => readScenarioFile(path)).toThrow(/line 6: house.peak: unknown key/);
    const scenario = readScenarioFile(path, features);
    expect(scenario.ownFeatures).toEqual([features[0]]);
    expect(parseScenario(scenarioText(scenario))).toEqual(scenario);
    expect(featuresOf(scenario)).toEqual(["peak"]);
  });

  it.each([
    [own("trips", {}), /name of a bundled feature/],
    [own("peak", { peak: { type: "relay" } }), /only a bundled feature can add a relay/],
  ])("cannot declare more than a project could", (declaration, message) => {
    const text = scenarioText({ ...readScenarioFile(path, features), ownFeatures: [declaration] });
    expect(() => parseScenario(text)).toThrow(message);
  });
});
