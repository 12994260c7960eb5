/** The scenario file: a house config and timed events. It is data, so nothing in it ever runs on the host. */

import { stringify } from "yaml";
import { z } from "zod";
import { declarationSchema, type FeatureDeclaration, ownFileSchema } from "../features/declaration.ts";
import { houseConfigSchemaWith, houseFileOf, knownFeatures } from "../house-config/house-file.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { parsePart, parseYaml, readYamlFile } from "../yaml-file.ts";
import { clause, eventSchema, occurrencesOf, seconds } from "./events.ts";
import { problemWith } from "./problems.ts";

export const SCENARIO_VERSION = 1;
const MOST_EVENTS = 1000;

/** A file cannot declare more than a project's own folder could. */
const ownFeature = ownFileSchema.safeExtend({
  name: declarationSchema.shape.name.refine(
    (name) => knownFeatures().every((bundled) => bundled.name !== name),
    "is the name of a bundled feature",
  ),
  isOwn: z.literal(true),
});

export const scenarioShape = z.strictObject({
  version: z.literal(SCENARIO_VERSION),
  about: z.string().min(1).max(2000).optional().describe("What the scenario shows, for people."),
  clauses: z.array(clause).optional().describe("The clauses or criteria that it provokes."),
  ownFeatures: z.array(ownFeature).optional().describe("The own features that the house uses. The harness adds them."),
  house: z.record(z.string(), z.json()).describe("A config under the spec's keys, without broker and state_dir."),
  clock: z.iso.datetime({ offset: true }).describe("What the controller's clock reads when it is first started."),
  exactClock: z.boolean().optional().describe("The clock reads that at second 0 instead. Default: with own features."),
  stateFile: z.string().optional().describe("The text of a state file that the controller finds at its first start."),
  events: z.array(eventSchema).max(MOST_EVENTS),
  seconds,
});

export type Scenario = z.output<typeof scenarioShape>;
type ScenarioHouse = Pick<Scenario, "house" | "ownFeatures">;

export const scenarioSchema = scenarioShape.superRefine(examine);

function examine(scenario: Scenario, context: z.RefinementCtx): void {
  const refuse = (path: PropertyKey[], message: string): void => context.addIssue({ code: "custom", path, message });
  const house = parsePart(houseConfigSchemaWith(scenario.ownFeatures ?? []), withPlace(scenario));
  for (const { path, message } of house.problems) refuse(["house", ...path], message);
  for (const key of ["broker", "state_dir"].filter((each) => each in scenario.house)) {
    refuse(["house", key], "is set by the testbed, so leave it out");
  }
  for (const [index, event] of scenario.events.entries()) {
    const message = house.data && problemWith(event, house.data, scenario.seconds);
    if (message) refuse(["events", index], message);
  }
  if (scenario.events.flatMap((event) => occurrencesOf(event, scenario.seconds)).length > MOST_EVENTS) {
    refuse(["events"], `with their repeats, there are more than ${MOST_EVENTS}`);
  }
}

/** Reads a scenario that a record holds. */
export function parseScenario(text: string): Scenario {
  return parseYaml(scenarioSchema, text, "a recorded scenario");
}

/**
 * Reads a file whose house may use the project's `own` features. The scenario is `normalised`, and holds the declarations
 * that it needs. Throws a `UsageError` that names each problem with its line.
 */
export function readScenarioFile(path: string, own: readonly FeatureDeclaration[] = []): Scenario {
  const withOwn = (scenario: Scenario): Scenario => {
    const { ownFeatures: declared = [] } = scenario;
    const others = own.filter(({ name }) => declared.every((each) => each.name !== name));
    return { ...scenario, ownFeatures: [...declared, ...others.map((each) => ownFeature.parse(each))] };
  };
  const schema = scenarioShape.superRefine((scenario, context) => examine(withOwn(scenario), context));
  return normalised(withOwn(readYamlFile(schema, path)));
}

/** The scenario with its house in the spec's strict form, which is all that a controller has to accept. */
export function normalised({ ownFeatures = [], ...scenario }: Scenario): Scenario {
  const text = JSON.stringify(withPlace(scenario));
  const { specConfig, config } = houseFileOf({ text, ownFeatures }, "the house");
  const { broker, state_dir, ...house } = specConfig;
  const used = ownFeatures.filter(({ name }) => config.features.includes(name));
  return { ...scenario, house: JSON.parse(JSON.stringify(house)), ...(used.length > 0 && { ownFeatures: used }) };
}

export function houseOf(scenario: ScenarioHouse): HouseConfig {
  return houseConfigSchemaWith(scenario.ownFeatures ?? []).parse(withPlace(scenario));
}

/** The features that a build needs for this scenario, in alphabetical order. A trip needs no key in the house. */
export function featuresOf(scenario: Scenario): string[] {
  const hasTrips =
    scenario.events.some((event) => event.do === "trip" || event.do === "reset") ||
    /"trips"\s*:/.test(scenario.stateFile ?? "");
  return [...new Set([...houseOf(scenario).features, ...(hasTrips ? ["trips"] : [])])].sort();
}

/** The file's text, with one line for each event. */
export function scenarioText({ events, ...rest }: Scenario): string {
  const lines = events.map(
    (event) =>
      `  - ${stringify(event, { collectionStyle: "flow", lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true, defaultStringType: "QUOTE_DOUBLE", defaultKeyType: "PLAIN" })}`,
  );
  return `${stringify(rest, { lineWidth: 0 })}events:${lines.length > 0 ? "\n" : " []\n"}${lines.join("")}`;
}

function withPlace({ house }: ScenarioHouse): unknown {
  return { ...house, broker: { url: "mqtt://broker" }, state_dir: "state" };
}
