import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { playVirtually } from "../calibrate/virtual/play.ts";
import { configsCheck, readConfigs, wholeConfigOf } from "../checking/configs-check.ts";
import { scenarioFiles } from "../features/files.ts";
import { bundledFeatures } from "../features/folders.ts";
import { houseConfigSchema } from "../house-config/house-file.ts";
import { featuresOf, normalised, parseScenario, readScenarioFile, scenarioText } from "./format.ts";
import { generateScenario } from "./generate.ts";
import { shrink } from "./shrink.ts";

const names = bundledFeatures().map(({ declaration }) => declaration.name);
const generated = (features, count) =>
  Array.from({ length: count }, (_, seed) => generateScenario(seed, "test", { features }));

describe.each(bundledFeatures().map((feature) => [feature.declaration.name, feature]))("%s", (name, feature) => {
  const files = scenarioFiles(feature.folder);
  const scenarios = files.map((file) => readScenarioFile(join(feature.folder, file)));

  it.each(files)("has %s, which the reference passes", async (file) => {
    const scenario = scenarios[files.indexOf(file)];
    expect(featuresOf(scenario)).toContain(name);
    expect((await playVirtually(scenario)).violation).toBeUndefined();
  });

  it("has each criterion in a scenario or a config", () => {
    const criteria = readFileSync(join(feature.folder, "spec.md"), "utf8").match(/(?<=\*\*)[A-Z]+\d+\.AC\d+/g);
    const named = [...scenarios, configsCheck(feature)].flatMap(({ clauses }) => clauses);
    expect(criteria.filter((id) => !named.includes(id))).toEqual([]);
  });

  it("asks Validate to refuse only what the harness refuses too", () => {
    const isValid = (entry) => houseConfigSchema.safeParse(wholeConfigOf(entry)).success;
    // The harness reads these as people mean them, and gives a controller the strict form.
    const forgiven = /^(text|a number) where true or false belongs$/;
    expect(readConfigs(feature).refuses.filter((entry) => isValid(entry) && !forgiven.test(entry.about))).toEqual([]);
  });

  it("is in every scenario that is generated for it, and no other feature is", () => {
    for (const scenario of generated([name], 8)) {
      expect(featuresOf(parseScenario(scenarioText(scenario)))).toEqual([name]);
    }
  });
});

describe("scenarios that are generated for all features", () => {
  const scenarios = generated(names, 25);

  it("are valid and in the spec's strict form", () => {
    for (const scenario of scenarios) expect(normalised(parseScenario(scenarioText(scenario)))).toEqual(scenario);
  });

  it("use the features' events", () => {
    const events = scenarios.flatMap((scenario) => scenario.events);
    const words = events.flatMap((event) => [event.do, event.answers, event.fault, ...Object.keys(event)]);
    const wanted = [
      "relieve",
      "reset",
      "refuses",
      "stays-off",
      "neighbour",
      "seenAgo",
      "relay",
      "reboots-without-status",
    ];
    expect(wanted.filter((word) => !words.includes(word))).toEqual([]);
  });

  it("are shrunk to the one feature that a failure needs", async () => {
    const fails = (scenario) => featuresOf(scenario).includes("inverted-relays");
    const [failing] = scenarios.filter(fails).toSorted((a, b) => a.events.length - b.events.length);
    const [smallest] = await shrink(failing, async (candidates) => candidates.map(fails));
    expect(featuresOf(failing).length).toBeGreaterThan(4);
    expect(featuresOf(smallest)).toEqual(["inverted-relays"]);
  });
});
