/** Proves features' checks: each has to pass on a reference that has the feature, and to catch its mutants. */
import type { Check } from "../checking/check.ts";
import { UsageError } from "../errors.ts";
import { hasReference, REFERENCE_FILE, referenceWith } from "../features/reference.ts";
import { recordCalibration, withdrawCalibration } from "../grade/calibrated.ts";
import type { SuiteFeature } from "../grade/feature-checks.ts";
import { namesOf } from "../ledger/features.ts";
import { bundled } from "../paths.ts";
import { plural } from "../text.ts";
import { BuildRunner } from "./build-runner.ts";
import { type CalibrationOptions, resultOf } from "./calibrate.ts";
import type { CheckResult } from "./check-result.ts";
import {
  type CalibrationProblem,
  type CalibrationStatus,
  catchingNothing,
  checksWith,
  type MutantResult,
  outcomeOf,
  problemsOf,
  scoreOf,
  statusOf,
} from "./findings.ts";
import { MutantRunner } from "./mutant-runner.ts";
import { type Mutant, readFeatureMutants, readReference } from "./mutants.ts";

export interface FeaturePlan {
  readonly feature: SuiteFeature;
  /** Only these of its mutants, and their targets. Nothing is then proven. */
  readonly only?: readonly Mutant[] | undefined;
}

export interface FeatureCalibration extends FeaturePlan {
  readonly status: CalibrationStatus;
  /** All that keeps its checks from being proven, in sentences. */
  readonly problems: readonly CalibrationProblem[];
  /** Each check's result on the reference, with the reason if it did not pass. A failed install is one result. */
  readonly reference: readonly CheckResult[];
  readonly mutants: readonly MutantResult[];
  readonly survivors: readonly Mutant[];
  /** The checks that catch no mutant. The spec model judges a bundled feature's scenario, so that one need not. */
  readonly catchNothing: readonly string[];
}

/** All that is played against one reference. */
interface Batch {
  readonly plans: readonly (FeaturePlan & { readonly mutants: readonly Mutant[] })[];
  readonly options: CalibrationOptions;
}

/**
 * Calibrates features of `options.suite`, and records nothing. An own feature's reference is `options.reference` with
 * its edits. Before anything is played, it throws a `UsageError` if a feature's files are not valid or do not apply.
 */
export async function calibrateFeatures(
  plans: readonly FeaturePlan[],
  options: CalibrationOptions,
): Promise<FeatureCalibration[]> {
  const calibrations: FeatureCalibration[] = [];
  for (const batch of batchesOf(plans, options)) calibrations.push(...(await playBatch(batch)));
  return calibrations;
}

/** Writes or removes the feature's `calibration.json`, and returns a warning if it cannot. */
export function recordFeatureCalibration({ feature, only, status, mutants }: FeatureCalibration): string | undefined {
  if (only || status === "undecided") return undefined;
  if (status === "failed") return withdrawCalibration(feature);
  return recordCalibration(feature, { checks: feature.checks.length, mutants: mutants.length });
}

/** A bundled feature's record is shared by every project, so it never rests on a project's copy of the reference. */
function batchesOf(given: readonly FeaturePlan[], options: CalibrationOptions): Batch[] {
  const { suite, reference } = options;
  const plans = given.map((plan) => ({ ...plan, mutants: plan.only ?? readFeatureMutants(plan.feature) }));
  const ofOwn = plans
    .filter(({ feature }) => feature.declaration.isOwn)
    .map((plan): Batch => {
      const { feature } = plan;
      requireCalibratable(feature, options);
      const used = suite.features.filter(({ name }) => feature.checks.some((check) => check.features?.includes(name)));
      return { plans: [plan], options: { ...options, reference: referenceWith([feature, ...used], reference) } };
    });
  const ofBundled = plans.filter(({ feature }) => !feature.declaration.isOwn);
  if (ofBundled.length === 0) return ofOwn;
  const checksFolder = bundled("checks");
  const shipped = { ...options, suite: { ...suite, checksFolder }, reference: readReference(checksFolder) };
  return [{ plans: ofBundled, options: shipped }, ...ofOwn];
}

function requireCalibratable(feature: SuiteFeature, { provider }: CalibrationOptions): void {
  if (!hasReference(feature)) {
    throw new UsageError(
      `${feature.name} has no ${REFERENCE_FILE}, so there is nothing to prove its checks on. See docs/features.md.`,
    );
  }
  if (provider.kind === "local") {
    throw new UsageError(
      `A model may have written the edits of ${feature.name}, so they run only in a sandbox. Leave out --local.`,
    );
  }
}

async function playBatch({ plans, options }: Batch): Promise<FeatureCalibration[]> {
  const { progress, scenarioJobs } = options;
  const all = plans.flatMap(({ feature }) => feature.checks);
  const mutants = plans.flatMap((plan) => plan.mutants);
  const builds = new BuildRunner({
    ...options,
    suite: { ...options.suite, checks: all, corpus: [] },
    jobs: scenarioJobs,
  });
  const checks = plans.flatMap(({ feature, only }) =>
    only ? only.flatMap((mutant) => targetsAmong(feature.checks, mutant)) : feature.checks,
  );

  const reference = await builds.reference([...new Set(checks)], "byMajority");
  const passing = all.filter(({ id }) => checksWith("pass", reference).includes(id));
  const names = namesOf(plans.map(({ feature }) => feature)).join(", ");
  progress.line(`The reference passes ${passing.length} of ${plural(new Set(checks).size, "check")} of ${names}`);
  // A mutant with no known target goes to the runner too, which reports it as invalid.
  const judged = mutants.filter(
    (mutant) => targetsAmong(passing, mutant).length > 0 || targetsAmong(all, mutant).length === 0,
  );
  const tried = await new MutantRunner(builds).checkEach(judged, (mutant) => targetsAmong(passing, mutant));
  progress.line(`They catch ${scoreOf(tried).caught} of ${plural(mutants.length, "mutant")}`);

  return plans.map(({ mutants, ...plan }) => {
    const isOfAnother = ({ check }: CheckResult): boolean =>
      all.some((each) => each.id === check && !plan.feature.checks.includes(each));
    const results = reference.filter((result) => !isOfAnother(result));
    return calibrationOf(
      plan,
      results,
      mutants.map((mutant) => resultOf(mutant, tried)),
    );
  });
}

export function calibrationOf(
  plan: FeaturePlan,
  reference: readonly CheckResult[],
  visible: readonly MutantResult[],
): FeatureCalibration {
  const { feature, only } = plan;
  const checks = only ? [] : feature.checks;
  const idsOf = (some: readonly Check[]): string[] => some.map(({ id }) => id);
  const mustCatch = idsOf(checks.filter(({ scenario }) => feature.declaration.isOwn || !scenario));
  const problems = [
    ...problemsOf({ reference, visible, mustCatch, corpus: [], variants: [], controls: [] }),
    ...(only ? [] : feature.uncovered).map(
      (id) => ({ kind: "failed", text: `No check of ${feature.name} names ${id}, which is a MUST.` }) as const,
    ),
  ];
  return {
    ...plan,
    status: statusOf(problems),
    problems,
    reference,
    mutants: visible,
    survivors: visible.filter((tried) => outcomeOf(tried) === "survived").map(({ mutant }) => mutant),
    catchNothing: catchingNothing({ reference, visible, mustCatch: idsOf(checks) }),
  };
}

function targetsAmong(checks: readonly Check[], { targets }: Mutant): Check[] {
  return checks.filter(({ id }) => targets.includes(id));
}
