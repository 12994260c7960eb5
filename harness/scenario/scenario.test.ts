import { describe, expect, it } from "vitest";
import { mutatedCore } from "../../test/support/mutated-core.ts";
import { playVirtually } from "../calibrate/virtual/play.ts";
import { DEVICE_FAULTS, normalised, parseScenario, scenarioText } from "./format.ts";
import { generateScenario } from "./generate.ts";
import { shrink } from "./shrink.ts";
import { storyOf } from "./story.ts";

const generated = Array.from({ length: 150 }, (_, seed) => generateScenario(seed, "test"));

describe("generated scenarios", () => {
  it("are valid, and come back from their files unchanged", () => {
    for (const scenario of generated) expect(parseScenario(scenarioText(scenario))).toEqual(scenario);
  });

  it("follow from their seed", () => {
    expect(generateScenario(7, "test")).toEqual(generated[7]);
    expect(new Set(generated.map(scenarioText)).size).toBe(generated.length);
  });

  it("use every kind of event and fault", () => {
    const kinds = generated.flatMap(({ events }) => events.map((event) => event.fault ?? event.signal ?? event.do));
    const expected = [...DEVICE_FAULTS, "SIGKILL", "SIGTERM", "read", "publish", "switch", "broker-outage", "status"];
    expect(new Set(kinds)).toEqual(new Set(expected));
  });
});

const FILE = `version: 1
house:
  zones:
    - { name: hall, target: 20, sensors: [{ topic: hall }], relay: { shelly: valve, channel: 0 } }
clock: 2027-01-13T12:00:00Z
seconds: 10
events:
  - { at: 1, do: read, sensor: "topic:hall", value: 18 }
`;

describe("a scenario file", () => {
  it.each([
    ['"topic:hall"', "hal", /8.*the house has no sensor hal, only topic:hall/],
    ["target: 20", "target: 50", /4.*target/],
    ['do: read, sensor: "topic:hall", value: 18', "do: switch, on: true", /8.*no boiler/],
    ["at: 1", "at: 11", /8.*after the scenario's end/],
    ["house:", "house:\n  state_dir: here", /state_dir.*set by the testbed/],
    ["version: 1", "version: 2", /version/],
  ])("is refused with its line if %s becomes %s", (find, replace, message) => {
    expect(() => parseScenario(FILE.replace(find, replace))).toThrow(message);
  });

  it("gives the controller the spec's strict form of what was typed, and leaves a strict house as it is", () => {
    const typed = parseScenario(FILE.replace("target: 20,", "target: 20, min_on: 10 min,"));
    expect(normalised(typed).house.zones[0].min_on).toBe("10m");
    for (const scenario of generated.slice(0, 30)) expect(normalised(scenario)).toEqual(scenario);
  });

  it("is told as a story, with payloads on one line", () => {
    const publish = { at: -1, do: "publish", topic: "a/b", payload: "x\ny", retain: true };
    const { events, ...rest } = parseScenario(FILE);
    const [first, second] = storyOf({ ...rest, events: [publish, ...events] });
    expect(first).toBe("before: x y is published on a/b, retained");
    expect(second).toBe("1 s: topic:hall reports 18");
  });
});

it("finds a fault that needs three things together, and shrinks it to under ten events", async () => {
  // An override is lost only if the zone is away, and calls for heat, when it is given.
  const find = 'if (command.kind === "override")';
  const replace = `if (command.kind === "override" && !(this.#mode === "away" && this.#decision.calling))`;
  const core = mutatedCore([{ file: "src/core/zone.ts", find, replace }]);
  const fails = async (scenario) =>
    (await playVirtually(scenario, { core })).violation?.clauses.includes("D4") === true;
  const trial = async (candidates) => {
    const results = [];
    for (const candidate of candidates) results.push(await fails(candidate));
    return results;
  };

  const failing = generateScenario(97, "test");
  expect(await fails(failing)).toBe(true);
  expect(failing.events.length).toBeGreaterThan(20);
  const [smallest] = await shrink(failing, trial);
  expect(smallest.house.zones).toHaveLength(1);
  expect(smallest.events.length).toBeLessThan(10);
  expect(await fails(parseScenario(scenarioText(smallest)))).toBe(true);
});
