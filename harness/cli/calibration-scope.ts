/** What `harness calibrate` is to prove: the core, features, or only some of their mutants. */
import type { FeaturePlan } from "../calibrate/features.ts";
import { type Mutant, readFeatureMutants, readVisible, selectMutants } from "../calibrate/mutants.ts";
import type { Config } from "../config.ts";
import type { Feature } from "../features/folders.ts";
import { hasReference, REFERENCE_FILE } from "../features/reference.ts";
import { loadSuite, type Suite } from "../grade/suite.ts";
import { chosenFeatures } from "./features-flag.ts";

interface ScopeInput {
  readonly features?: readonly string[];
  readonly only?: readonly string[];
  readonly reviewer?: boolean;
  readonly local?: boolean;
}

export interface CalibrationScope {
  readonly suite: Suite;
  /** The core's mutants, or `undefined` if the core is not calibrated. */
  readonly core: readonly Mutant[] | undefined;
  readonly plans: readonly FeaturePlan[];
  /** A warning for each feature that is left out. */
  readonly leftOut: readonly string[];
}

/** Features that are named are calibrated without the core, which takes far longer. */
export function namesFeatures({ features }: ScopeInput): boolean {
  return features?.some((name) => name !== "all" && name !== "none") === true;
}

export async function calibrationScope(config: Config, input: ScopeInput): Promise<CalibrationScope> {
  const wanted = input.reviewer ? [] : chosenFeatures(config, input.features);
  // A feature that was named is refused later on, and not left out.
  const obstacleOf = (feature: Feature): string | undefined => {
    if (namesFeatures(input) || !feature.declaration.isOwn) return undefined;
    if (!hasReference(feature)) return `it has no ${REFERENCE_FILE}`;
    return input.local ? "its edits run only in a sandbox" : undefined;
  };
  const chosen = wanted.filter((feature) => !obstacleOf(feature));
  const leftOut = wanted.flatMap((feature) =>
    chosen.includes(feature) ? [] : `${feature.declaration.name} was not calibrated, since ${obstacleOf(feature)}.`,
  );
  // The reference has every bundled feature, so a check that needs several is proven whichever are chosen.
  const known = config.features.filter((feature) => chosen.includes(feature) || !feature.declaration.isOwn);
  const suite = await loadSuite(config, chosen.length > 0 ? known : []);
  const features = suite.features.filter(({ name }) => chosen.some(({ declaration }) => declaration.name === name));
  const core = namesFeatures(input) ? undefined : readVisible(suite.checksFolder);
  const sets = features.map((feature) => ({ feature, mutants: readFeatureMutants(feature) }));
  if (!input.only) return { suite, core, plans: sets.map(({ feature }) => ({ feature })), leftOut };

  const selected = selectMutants([...(core ?? []), ...sets.flatMap(({ mutants }) => mutants)], input.only);
  const among = (mutants: readonly Mutant[] = []): Mutant[] => mutants.filter((mutant) => selected.includes(mutant));
  const plans = sets.map(({ feature, mutants }) => ({ feature, only: among(mutants) }));
  return {
    suite,
    core: among(core).length > 0 ? among(core) : undefined,
    plans: plans.filter(({ only }) => only.length > 0),
    leftOut: [],
  };
}
