/** What can be said of a checker's scenarios and mutants without playing them, and what the earlier build shows of them. */
import { isDeepStrictEqual } from "node:util";
import type { CheckResult } from "../calibrate/check-result.ts";
import { checksWith } from "../calibrate/findings.ts";
import type { Mutant } from "../calibrate/mutants.ts";
import { mutationOf } from "../calibrate/mutate.ts";
import type { Check } from "../checking/check.ts";
import { readConfigs, wholeConfigOf } from "../checking/configs-check.ts";
import { scenarioCheck } from "../checking/scenario-check.ts";
import { EnvironmentFault } from "../errors.ts";
import type { FeatureDeclaration, KeyDeclaration } from "../features/declaration.ts";
import { CONFIGS_FILE, featureId, MUTANTS_FILE, SCENARIOS_FOLDER } from "../features/files.ts";
import type { Feature } from "../features/folders.ts";
import type { SuiteFeature } from "../grade/feature-checks.ts";
import type { Suite } from "../grade/suite.ts";
import { takeKeyUses } from "../house-config/feature-uses.ts";
import { knownFeatures } from "../house-config/house-file.ts";
import { houseSchemaFor } from "../house-config/parse.ts";
import type { LabelledConfig } from "../house-config/schema.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { gradedVersions } from "../ledger/features.ts";
import type { Tree } from "../ledger/tree.ts";
import { payloadOf } from "../scenario/events.ts";
import { houseOf, type Scenario, scenarioSchema } from "../scenario/format.ts";
import { SOURCE_FOLDER } from "./reference-edits.ts";
import { Unsound } from "./unsound.ts";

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

/** The declaration of the project's feature, if the build was accepted for just that version. */
export function versionKnownTo(entries: readonly LedgerEntry[], feature: Feature): FeatureDeclaration | undefined {
  const versions = gradedVersions(entries).filter(({ name }) => name === feature.declaration.name);
  return versions.some(({ digest }) => digest === featureId(feature).digest) ? feature.declaration : undefined;
}

/**
 * The scenario as a build for the `earlier` version of the feature can play it: the other keys are gone, and their inputs
 * are plain messages. All its keys are gone if there is no such version, or if that would refuse what is left.
 */
export function asKnownTo(check: Check, name: string, earlier: FeatureDeclaration | undefined): Check {
  const scenario = check.scenario as Scenario;
  const house = structuredClone(scenario.house);
  const known = earlier ? takeKeyUses(structuredClone(house) as unknown as LabelledConfig, [earlier]) : [];
  for (const { path } of houseOf(scenario).ownKeys.filter(({ feature }) => feature === name)) {
    const parent = Object(path.slice(0, -1).reduce<unknown>((value, step) => Reflect.get(Object(value), step), house));
    const use = known.find((each) => isDeepStrictEqual(each.path, path));
    if (use) parent[String(path.at(-1))] = declaredPart(use.value, use.declared);
    else Reflect.deleteProperty(parent, String(path.at(-1)));
  }
  const ownFeatures = scenario.ownFeatures?.flatMap((each) => (each.name === name ? (earlier ?? []) : each));
  const played = { ...scenario, house, ownFeatures, exactClock: scenario.exactClock ?? true } as Scenario;
  if (earlier && !scenarioSchema.safeParse({ ...played, events: [] }).success) return asKnownTo(check, name, undefined);
  const { inputs } = houseOf(played);
  const events = scenario.events.map((event) =>
    event.do === "input" && !inputs.some(({ topic }) => topic === event.topic)
      ? { ...event, do: "publish" as const, payload: payloadOf(event) }
      : event,
  );
  return scenarioCheck(check.id, { ...played, events });
}

/** The value without the keys, however deep, that its declaration lacks. */
function declaredPart(value: unknown, declared: KeyDeclaration): unknown {
  if (declared.type === "list" && Array.isArray(value)) return value.map((item) => declaredPart(item, declared.of));
  if (declared.type !== "map" || typeof value !== "object" || value === null) return value;
  const kept = Object.entries(declared.keys).filter(([key]) => Object.hasOwn(value, key));
  return Object.fromEntries(kept.map(([key, inner]) => [key, declaredPart(Reflect.get(value, key), inner)]));
}

/** Returns the scenarios that caught the earlier build, and throws if none did. One that it cannot play shows nothing. */
export function requireCaught(results: readonly CheckResult[]): string[] {
  const caught = checksWith("catch", results);
  if (caught.length > 0) return caught;
  const unanswered = results.find(({ result }) => result === "undecided");
  if (unanswered)
    throw new EnvironmentFault(`${unanswered.check} gives no answer on the earlier build. ${unanswered.reason}`);
  const unplayed = results.filter(({ result }) => result === "other-failure");
  throw new Unsound([
    "The build from before the change passes every scenario that it can play. Expect something that only the change brings.",
    ...unplayed.map(({ check, reason }) => `It cannot play ${check}, which therefore shows nothing. ${reason}`),
  ]);
}
