import { describe, expect, it } from "vitest";
import { seedShowingThreeThings, showsThreeThings } from "../../test/support/three-things.ts";
import { DEVICE_FAULTS } from "./events.ts";
import { normalised, parseScenario, scenarioText } from "./format.ts";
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

  it("change in one zone only if that zone is given another take", () => {
    const seed = generated.findIndex(({ house }) => !house.boiler && house.zones.length > 2);
    const commandsTo = ({ events }, name) => events.filter(({ topic }) => topic?.includes(`/${name}/set/`));
    const [before, after] = [generated[seed], generateScenario(seed, "test", { takes: [1] })];
    expect(after.events).not.toEqual(before.events);
    expect([after.house, commandsTo(after, "Bath_2")]).toEqual([before.house, commandsTo(before, "Bath_2")]);
  });

  it("use every kind of event and fault", () => {
    const kinds = generated.flatMap(({ events }) => events.map((event) => event.fault ?? event.signal ?? event.do));
    const expected = [
      ...DEVICE_FAULTS,
      "SIGKILL",
      "SIGTERM",
      "read",
      "publish",
      "switch",
      "broker-outage",
      "network-outage",
      "status",
    ];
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
  const trial = async (candidates) => {
    const results = [];
    for (const candidate of candidates) results.push(await showsThreeThings(candidate));
    return results;
  };

  const failing = generateScenario(await seedShowingThreeThings("fresh-1"), "fresh-1");
  expect(failing.events.length).toBeGreaterThan(20);
  const [smallest] = await shrink(failing, trial);
  expect(smallest.house.zones).toHaveLength(1);
  expect(smallest.events.length).toBeLessThan(10);
  expect(await showsThreeThings(parseScenario(scenarioText(smallest)))).toBe(true);
});
