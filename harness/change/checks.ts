/** What can be said of a checker's scenarios and mutants without playing them. */
import { isDeepStrictEqual } from "node:util";
import type { Mutant } from "../calibrate/mutants.ts";
import { mutationOf } from "../calibrate/mutate.ts";
import type { Check } from "../checking/check.ts";
import { readConfigs, wholeConfigOf } from "../checking/configs-check.ts";
import { scenarioCheck } from "../checking/scenario-check.ts";
import { CONFIGS_FILE, MUTANTS_FILE, SCENARIOS_FOLDER } from "../features/files.ts";
import type { SuiteFeature } from "../grade/feature-checks.ts";
import type { Suite } from "../grade/suite.ts";
import { knownFeatures } from "../house-config/house-file.ts";
import { houseSchemaFor } from "../house-config/parse.ts";
import type { Tree } from "../ledger/tree.ts";
import { payloadOf } from "../scenario/events.ts";
import { houseOf, type Scenario } from "../scenario/format.ts";
import { SOURCE_FOLDER } from "./reference-edits.ts";

/** Every later grade of the house's builds plays these checks, so they have to stay quick. */
export const CHECK_LIMITS = { scenarios: 8, seconds: 30, mutants: 12 } as const;

/** Each item says what is wrong, or is `false`. `reference` is the patched one. */
export function checkProblems(
  feature: SuiteFeature,
  mutants: readonly Mutant[],
  reference: Tree,
  { clauses }: Pick<Suite, "clauses">,
): (string | false)[] {
  const { checks, uncovered } = feature;
  const scenarios = checks.flatMap(({ id, scenario }) => (scenario ? [{ id, scenario }] : []));
  return [
    scenarios.length === 0 && `There is no scenario. Write each as ${SCENARIOS_FOLDER}/NAME.yaml.`,
    scenarios.length > CHECK_LIMITS.scenarios && `There are more than ${CHECK_LIMITS.scenarios} scenarios.`,
    mutants.length > CHECK_LIMITS.mutants && `There are more than ${CHECK_LIMITS.mutants} mutants.`,
    ...scenarios.flatMap(({ id, scenario }) =>
      scenarioProblems(scenario, feature).map((problem) => `${id} ${problem}`),
    ),
    ...configsProblems(feature),
    ...uncovered.map((id) => `No check names ${id} among its clauses. A scenario that uses no other feature has to.`),
    ...checks.map(
      ({ id }) => !mutants.some(({ targets }) => targets.includes(id)) && `No mutant in ${MUTANTS_FILE} targets ${id}.`,
    ),
    ...mutants.map((mutant) => {
      const mutation = mutationOf(mutant, reference, { checks, clauses });
      if (mutation.kind === "invalid") return `The mutant ${mutant.id} is invalid. ${mutation.reason}`;
      const isOutside = mutant.edits.some(({ file }) => !file.startsWith(SOURCE_FOLDER));
      return isOutside && `The mutant ${mutant.id} edits a file outside ${SOURCE_FOLDER}.`;
    }),
  ];
}

function scenarioProblems(scenario: Scenario, { name, declaration }: SuiteFeature): string[] {
  const declared = scenario.ownFeatures?.find((each) => each.name === name);
  return [
    scenario.seconds > CHECK_LIMITS.seconds && `lasts more than ${CHECK_LIMITS.seconds} seconds.`,
    !scenario.events.some((event) => event.do === "expect") && "expects nothing.",
    declared === undefined && `has a house that sets no key of ${name}.`,
    declared !== undefined &&
      JSON.stringify(declared.keys) !== JSON.stringify(declaration.keys) &&
      "declares keys of its own. Leave out ownFeatures.",
  ].filter((problem) => problem !== false);
}

/** A build that refused a config which `house check` accepts would pass its grade, and then not start in the house. */
function configsProblems(feature: SuiteFeature): string[] {
  const configs = readConfigs(feature);
  if (configs === undefined) return [`There is no ${CONFIGS_FILE}.`];
  const schema = houseSchemaFor(knownFeatures([feature.declaration]));
  // The harness also reads what people type loosely, and hands it on in the strict form. Only that form has to be accepted.
  const isAllowed = (config: unknown): boolean =>
    isDeepStrictEqual(JSON.parse(JSON.stringify(schema.safeParse(config).data?.specConfig ?? null)), config);
  return configs.refuses
    .filter((entry) => isAllowed(wholeConfigOf(entry)))
    .map(({ about }) => `${CONFIGS_FILE} refuses a config with ${about}, which the feature's keys allow.`);
}

/** The scenario as a build without the feature can play it: its keys are gone, and its inputs are plain messages. */
export function withoutFeature(check: Check, name: string): Check {
  const scenario = check.scenario as Scenario;
  const house = structuredClone(scenario.house);
  for (const { path } of houseOf(scenario).ownKeys.filter(({ feature }) => feature === name)) {
    const parent = path.slice(0, -1).reduce<unknown>((value, step) => Reflect.get(Object(value), step), house);
    Reflect.deleteProperty(Object(parent), String(path.at(-1)));
  }
  const events = scenario.events.map((event) =>
    event.do === "input" ? { ...event, do: "publish" as const, payload: payloadOf(event) } : event,
  );
  const ownFeatures = scenario.ownFeatures?.filter((each) => each.name !== name);
  return scenarioCheck(check.id, { ...scenario, house, events, ownFeatures, exactClock: scenario.exactClock ?? true });
}
