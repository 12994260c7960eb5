import { type Calibration, type CalibrationOptions, calibrate } from "../../calibrate/calibrate.ts";
import { calibrateFeatures, recordFeatureCalibration } from "../../calibrate/features.ts";
import { type CalibrationStatus, problemsOfSealed, scoreOf, statusOf } from "../../calibrate/findings.ts";
import { type Mutant, readReference, readSealed } from "../../calibrate/mutants.ts";
import { ResultStore } from "../../calibrate/reuse/result-store.ts";
import { type SealedSet, splitSealed } from "../../calibrate/sealed.ts";
import { readVariants } from "../../calibrate/variants.ts";
import { jobsSchema } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { recordCalibration, recordFirstSealedScore, withdrawCalibration } from "../../grade/calibrated.ts";
import { defaultJobs, scenarioJobs } from "../../grade/play.ts";
import type { Suite } from "../../grade/suite.ts";
import { calibrationScope, namesFeatures } from "../calibration-scope.ts";
import { type CliResult, EXIT, type ExitCode } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag } from "../flags.ts";
import { type CalibrationReport, calibrationJson, calibrationText } from "../views/calibrate.ts";
import { featureCalibrationJson, featureCalibrationText } from "../views/calibrate-features.ts";
import { lines, paragraphs } from "../views/layout.ts";

interface Input {
  readonly features?: readonly string[];
  readonly full?: boolean;
  readonly fresh?: boolean;
  readonly sealed?: boolean;
  readonly reviewer?: boolean;
  readonly mechanical?: boolean;
  readonly sample?: string;
  readonly seed?: string;
  readonly only?: readonly string[];
  readonly jobs?: string;
  readonly maxCost?: string;
  readonly local?: boolean;
}

const EXIT_CODES: Record<CalibrationStatus, ExitCode> = { proven: EXIT.yes, failed: EXIT.no, undecided: EXIT.noAnswer };

export async function run(context: Context, input: Input): Promise<CliResult> {
  checkCombination(input);
  if (input.mechanical) return (await import("./calibrate-mechanical.ts")).measureMechanical(context, input);
  const startedMs = performance.now();
  const config = await context.config();
  const jobs = numberFlag("--jobs", input.jobs, jobsSchema) ?? config.grade.jobs;
  const { suite, core, plans, leftOut } = await calibrationScope(config, input);
  const reference = readReference(suite.checksFolder);
  if (input.reviewer) {
    const { measureReviewer } = await import("./calibrate-reviewer.ts");
    return measureReviewer(context, { suite, reference, mutants: core ?? [], maxCost: input.maxCost });
  }
  const sealedSet = input.sealed ? splitSealed(readSealed(suite.checksFolder), core ?? [], reference) : undefined;

  const { provider: providerOf, gateway } = input.local ? context.local : context.docker;
  const provider = await providerOf();
  const { builds, progress, signal } = context;
  const corpus = [
    ...suite.corpus,
    ...plans.flatMap(({ feature }) => feature.checks.filter(({ scenario }) => scenario)),
  ];
  const store = await ResultStore.open({ builds, fresh: input.fresh === true, suite: { ...suite, corpus }, provider });
  const options = {
    ...{ provider, gateway, suite, reference, store, progress, signal },
    jobs: jobs ?? defaultJobs(provider.capacity),
    scenarioJobs: jobs ?? scenarioJobs(provider.capacity),
  };
  // The features go first, so that a mistake in their files is told before the long part.
  const features = await calibrateFeatures(plans, options);
  const warnings = [...leftOut, ...features.flatMap((feature) => recordFeatureCalibration(feature) ?? [])];
  const report = core && (await calibrateCore(core, sealedSet, input, options));

  const status = statusOf([...(report?.problems ?? []), ...features.flatMap(({ problems }) => problems)]);
  const seconds = Math.round(performance.now() - startedMs) / 1000;
  const whole = report && { ...report, reused: store.reused, storeFault: store.fault, seconds };
  const ofCore = whole && calibrationJson(whole);
  return {
    exitCode: EXIT_CODES[status],
    json: {
      ...ofCore,
      ok: status === "proven",
      standing: status,
      seconds,
      features: features.map(featureCalibrationJson),
      warnings: [...(ofCore?.warnings ?? []), ...warnings],
    },
    text: paragraphs(
      whole && calibrationText(whole),
      lines(...features.map(featureCalibrationText), ...warnings.map((warning) => `! ${warning}`)),
    ),
  };
}

async function calibrateCore(
  visible: readonly Mutant[],
  sealedSet: SealedSet | undefined,
  input: Input,
  options: CalibrationOptions,
): Promise<Omit<CalibrationReport, "reused" | "storeFault" | "seconds">> {
  const { suite, provider } = options;
  const partial = input.only !== undefined;
  // The variants conform to the bundled spec alone, and need the sandbox image's Go and Python.
  const variantsApply = suite.isModelled && !partial;
  const variants = variantsApply && !input.local ? readVariants() : [];
  const plan = { visible, partial, full: input.full === true, variants, sealed: sealedSet?.unspent };
  const calibration = await calibrate(plan, options);
  const problems = [...calibration.problems, ...(calibration.sealed ?? []).flatMap(problemsOfSealed)];
  return {
    ...calibration,
    problems,
    status: statusOf(problems),
    partial,
    spent: sealedSet?.spent.map(({ id }) => id),
    checksDigest: suite.checksDigest,
    sandbox: provider.kind,
    lacksVariants: variantsApply && variants.length === 0,
    writeWarnings: partial ? [] : keepRecords(suite, calibration),
  };
}

function checkCombination(input: Input): void {
  const given = (...flags: (keyof Input)[]): string | undefined => flags.find((flag) => input[flag] !== undefined);
  const stray = input.mechanical
    ? given("features", "full", "fresh", "sealed", "reviewer", "only")
    : given("sample", "seed");
  if (stray && input.mechanical) throw new UsageError(`--mechanical makes its own mutants, so it takes no --${stray}.`);
  if (stray) throw new UsageError(`--${stray} needs --mechanical.`);
  const clash = given("features", "full", "fresh", "sealed", "jobs", "local");
  if (input.reviewer && clash) throw new UsageError(`--reviewer plays no checks, so it takes no --${clash}.`);
  if (!input.reviewer && input.maxCost !== undefined) {
    throw new UsageError("--max-cost needs --reviewer: nothing else here calls a model.");
  }
  const ofCore = namesFeatures(input) && given("full", "sealed");
  if (ofCore)
    throw new UsageError(`--${ofCore} is about the core's mutants, so --features takes only all or none with it.`);
  if (input.sealed && input.only)
    throw new UsageError("--sealed scores only checks that are proven in full, so it takes no --only.");
}

/** Writes or removes the calibration's files, and returns any warnings. An undecided calibration changes nothing. */
function keepRecords(suite: Suite, { problems, visible, sealed = [] }: Calibration): string[] {
  const status = statusOf(problems);
  const score = scoreOf(sealed);
  return [
    status === "proven" && recordCalibration(suite, { checks: suite.checks.length, mutants: visible.length }),
    status === "failed" && withdrawCalibration(suite),
    score.total > 0 && score.undecided === 0 && recordFirstSealedScore(suite, score),
  ].filter((warning) => typeof warning === "string");
}
