import { type Calibration, calibrate } from "../../calibrate/calibrate.ts";
import { type CalibrationStatus, problemsOfSealed, scoreOf, statusOf } from "../../calibrate/findings.ts";
import { readReference, readSealed, readVisible, selectMutants } from "../../calibrate/mutants.ts";
import { ResultStore } from "../../calibrate/reuse/result-store.ts";
import { splitSealed } from "../../calibrate/sealed.ts";
import { readVariants } from "../../calibrate/variants.ts";
import { jobsSchema } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { recordCalibration, recordFirstSealedScore, withdrawCalibration } from "../../grade/calibrated.ts";
import { defaultJobs, scenarioJobs } from "../../grade/play.ts";
import { loadSuite, type Suite } from "../../grade/suite.ts";
import { type CliResult, EXIT, type ExitCode } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag } from "../flags.ts";
import { calibrationJson, calibrationText } from "../views/calibrate.ts";

interface Input {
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
  const suite = await loadSuite(config);
  const reference = readReference(suite.checksFolder);
  const allVisible = readVisible(suite.checksFolder);
  const visible = input.only ? selectMutants(allVisible, input.only) : allVisible;
  if (input.reviewer) {
    const { measureReviewer } = await import("./calibrate-reviewer.ts");
    return measureReviewer(context, { suite, reference, mutants: visible, maxCost: input.maxCost });
  }
  const sealedSet = input.sealed ? splitSealed(readSealed(suite.checksFolder), allVisible, reference) : undefined;
  const partial = input.only !== undefined;
  // The variants conform to the bundled spec alone, and need the sandbox image's Go and Python.
  const variantsApply = suite.isModelled && !partial;
  const variants = variantsApply && !input.local ? readVariants() : [];

  const sandboxes = input.local ? context.local : context.docker;
  const provider = await sandboxes.provider();
  const { builds, progress, signal } = context;
  const store = await ResultStore.open({ builds, fresh: input.fresh === true, suite, provider });
  const calibration = await calibrate(
    { visible, partial, full: input.full === true, variants, sealed: sealedSet?.unspent },
    {
      provider,
      gateway: sandboxes.gateway,
      suite,
      reference,
      jobs: jobs ?? defaultJobs(provider.capacity),
      scenarioJobs: jobs ?? scenarioJobs(provider.capacity),
      store,
      progress,
      signal,
    },
  );
  const problems = [...calibration.problems, ...(calibration.sealed ?? []).flatMap(problemsOfSealed)];
  const report = {
    ...calibration,
    problems,
    status: statusOf(problems),
    partial,
    spent: sealedSet?.spent.map(({ id }) => id),
    checksDigest: suite.checksDigest,
    sandbox: sandboxes.sandbox,
    lacksVariants: variantsApply && variants.length === 0,
    reused: store.reused,
    storeFault: store.fault,
    writeWarnings: partial ? [] : keepRecords(suite, calibration),
    seconds: Math.round(performance.now() - startedMs) / 1000,
  };
  return { exitCode: EXIT_CODES[report.status], json: calibrationJson(report), text: calibrationText(report) };
}

function checkCombination(input: Input): void {
  const given = (...flags: (keyof Input)[]): string | undefined => flags.find((flag) => input[flag] !== undefined);
  const stray = input.mechanical ? given("full", "fresh", "sealed", "reviewer", "only") : given("sample", "seed");
  if (stray && input.mechanical) throw new UsageError(`--mechanical makes its own mutants, so it takes no --${stray}.`);
  if (stray) throw new UsageError(`--${stray} needs --mechanical.`);
  const clash = given("full", "fresh", "sealed", "jobs", "local");
  if (input.reviewer && clash) throw new UsageError(`--reviewer plays no checks, so it takes no --${clash}.`);
  if (!input.reviewer && input.maxCost !== undefined) {
    throw new UsageError("--max-cost needs --reviewer: nothing else here calls a model.");
  }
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
