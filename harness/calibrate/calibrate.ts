import { setMaxListeners } from "node:events";
import type { Check } from "../checking/check.ts";
import { UsageError } from "../errors.ts";
import type { Suite } from "../grade/suite.ts";
import { plural } from "../text.ts";
import { BuildRunner, type RunnerOptions } from "./build-runner.ts";
import { CORPUS, targetsCorpus } from "./corpus-target.ts";
import {
  type CalibrationFindings,
  type CalibrationProblem,
  checksWith,
  joinResults,
  type MutantResult,
  problemsOf,
  scoreOf,
  statusOf,
} from "./findings.ts";
import { type Matrix, matrixOf } from "./matrix.ts";
import { MutantRunner } from "./mutant-runner.ts";
import type { Mutant } from "./mutants.ts";
import { checkSealed } from "./sealed.ts";
import { proveChecks, proveCorpus } from "./stages.ts";
import type { LegalVariant } from "./variants.ts";

interface CalibrationPlan {
  readonly visible: readonly Mutant[];
  /** Whether `visible` is only part of the set. Then only its targets are run, and nothing is proven. */
  readonly partial: boolean;
  /** Whether to run every check against every visible mutant. */
  readonly full: boolean;
  readonly variants: readonly LegalVariant[];
  readonly sealed?: readonly Mutant[] | undefined;
}

export interface Calibration extends CalibrationFindings {
  /** What is wrong or unknown about the reference, the legal variants, the controls and the visible mutants. */
  readonly problems: readonly CalibrationProblem[];
  /** The mutants that were left out, because their only target is the corpus and the suite plays none. */
  readonly leftOut: readonly string[];
  readonly matrix?: Matrix | undefined;
  /** Set only if asked for and all else is proven, because only the first look at a sealed mutant is blind. */
  readonly sealed?: readonly MutantResult[] | undefined;
}

export interface CalibrationOptions extends RunnerOptions {
  /** How many runs the machine can take at once, if those beyond `jobs` are scenarios. */
  readonly scenarioJobs: number;
}

/** Plays the checks and the corpus against the reference, the legal variants, the controls and the mutants. */
export async function calibrate(plan: CalibrationPlan, options: CalibrationOptions): Promise<Calibration> {
  const { suite, progress, jobs, scenarioJobs } = options;
  const { mutants, leftOut } = playable(plan, suite);
  const targeted = ({ id }: Check): boolean => mutants.some(({ targets }) => targets.includes(id));
  const checks = plan.partial && !plan.full ? suite.checks.filter(targeted) : suite.checks;
  const scenarios = !plan.partial || mutants.some((mutant) => targetsCorpus(mutant, suite)) ? suite.corpus : [];

  // A scenario mostly waits, so the corpus is played beside the checks wherever there is room for it.
  const overlaps = scenarioJobs >= 2 * jobs;
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);
  setMaxListeners(0, signal); // Every run listens to it.
  const forChecks = new BuildRunner({ ...options, signal });
  const forCorpus = new BuildRunner({ ...options, signal, jobs: scenarioJobs - (overlaps ? jobs : 0) }, forChecks);
  const subjects = { mutants, variants: await forChecks.installVariants(plan.variants) };
  const ofChecks = proveChecks(forChecks, checks, subjects);
  const ofCorpus = Promise.resolve(overlaps || ofChecks).then(() => proveCorpus(forCorpus, scenarios, subjects));
  const [byChecks, byCorpus] = await Promise.all([ofChecks, ofCorpus]).catch(async (error: unknown) => {
    failed.abort(error);
    await Promise.allSettled([ofChecks, ofCorpus]);
    throw error;
  });

  const visible: MutantResult[] = [];
  for (const mutant of mutants) {
    const tried = resultOf(mutant, [...byChecks.mutants, ...byCorpus.mutants]);
    visible.push(plan.full ? await new MutantRunner(forChecks).checkRemaining(tried, byChecks.passing) : tried);
  }
  progress.line(`The checks catch ${scoreOf(visible).caught} of ${plural(visible.length, "visible mutant")}`);
  const variants = byChecks.variants.map(({ name, results }) => ({
    name,
    // A failed install is one result, which both parts hold.
    results: [...new Set([...results, ...(byCorpus.variants.find((each) => each.name === name)?.results ?? [])])],
  }));
  const { reference, controls } = byChecks;
  const mustCatch = plan.partial ? [] : checks.map(({ id }) => id);
  const findings = { reference, corpus: byCorpus.reference, variants, controls, visible, mustCatch };
  const problems = problemsOf(findings);
  const matrix = plan.full ? matrixOf(visible, checksWith("pass", reference)) : undefined;
  // A sealed score is a measurement, so no part of it comes from the store.
  const afresh = new MutantRunner(new BuildRunner({ ...options, store: undefined }));
  const sealed =
    plan.sealed && statusOf(problems) === "proven" ? await checkSealed(afresh, plan.sealed, suite) : undefined;
  return { ...findings, problems, leftOut, matrix, sealed };
}

/** Where no corpus is played, as under an edited spec, it is no target, and a mutant with no other is left out. */
function playable({ visible, partial }: CalibrationPlan, suite: Suite): { mutants: Mutant[]; leftOut: string[] } {
  const all = visible.map((mutant) =>
    targetsCorpus(mutant, suite) && !suite.isModelled
      ? { ...mutant, targets: mutant.targets.filter((target) => target !== CORPUS) }
      : mutant,
  );
  const mutants = all.filter(({ targets }) => targets.length > 0);
  if (partial && mutants.length === 0) {
    throw new UsageError(
      "Only the corpus catches these mutants, and it needs the bundled spec and a scenarios/ folder. Choose others.",
    );
  }
  return { mutants, leftOut: all.filter((mutant) => !mutants.includes(mutant)).map(({ id }) => id) };
}

export function resultOf(mutant: Mutant, tried: readonly MutantResult[]): MutantResult {
  const parts = tried.filter((part) => part.mutant === mutant);
  if (parts.length > 0) return parts.reduce(joinResults);
  const obstacle = { outcome: "undecided", reason: "None of its targets passes on the reference." } as const;
  return { mutant, results: [], obstacle };
}
