import type { Check } from "../checking/check.ts";
import { UsageError } from "../errors.ts";
import type { Suite } from "../grade/suite.ts";
import { plural } from "../text.ts";
import { BuildRunner, type RunnerOptions } from "./build-runner.ts";
import type { CheckResult } from "./check-result.ts";
import { controlsFor } from "./controls.ts";
import { CORPUS, targetsCorpus } from "./corpus-target.ts";
import {
  type BuildResults,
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

/** The checks and the scenarios that pass on the reference. The failure of any other would prove nothing. */
type Passing = Pick<Suite, "checks" | "corpus">;

/** Plays the checks against the reference, the legal variants, the controls and the mutants, in that order. */
export async function calibrate(plan: CalibrationPlan, options: RunnerOptions): Promise<Calibration> {
  const { suite, progress } = options;
  const { mutants, leftOut } = playable(plan, suite);
  const builds = new BuildRunner(options);
  const targeted = ({ id }: Check): boolean => mutants.some(({ targets }) => targets.includes(id));
  const checks = plan.partial && !plan.full ? suite.checks.filter(targeted) : suite.checks;
  const scenarios = !plan.partial || mutants.some((mutant) => targetsCorpus(mutant, suite)) ? suite.corpus : [];

  const onReference = await builds.reference([...checks, ...scenarios]);
  const isOfCorpus = ({ check }: CheckResult): boolean => scenarios.some(({ id }) => id === check);
  const [reference, corpus] = [onReference.filter((each) => !isOfCorpus(each)), onReference.filter(isOfCorpus)];
  const passes = ({ id }: Check): boolean => checksWith("pass", onReference).includes(id);
  const passing = { checks: checks.filter(passes), corpus: scenarios.filter(passes) };
  const ofCorpus =
    scenarios.length > 0 ? ` and ${passing.corpus.length} of ${plural(scenarios.length, "scenario")}` : "";
  progress.line(`The reference passes ${passing.checks.length} of ${plural(checks.length, "check")}${ofCorpus}`);

  const report = ({ name, results }: BuildResults): void =>
    progress.line(`On ${name}, ${checksWith("pass", results).length} of ${results.length} pass`);
  const variants = await builds.variants(plan.variants, [...passing.checks, ...passing.corpus]);
  for (const { name, results } of variants) report({ name: `the legal variant ${name}`, results });
  const controls: BuildResults[] = [];
  for (const control of passing.checks.length > 0 ? controlsFor(options.reference) : []) {
    const result = await builds.control(control, passing.checks);
    controls.push(result);
    report(result);
  }

  const runner = new MutantRunner(options);
  const visible: MutantResult[] = [];
  for (const mutantResult of await checkByTargets(runner, mutants, passing, suite)) {
    visible.push(plan.full ? await runner.checkRemaining(mutantResult, passing.checks) : mutantResult);
  }
  progress.line(`The checks catch ${scoreOf(visible).caught} of ${plural(visible.length, "visible mutant")}`);
  const mustCatch = plan.partial ? [] : checks.map(({ id }) => id);
  const findings = { reference, corpus, variants, controls, visible, mustCatch };
  const problems = problemsOf(findings);
  const matrix = plan.full ? matrixOf(visible, checksWith("pass", reference)) : undefined;
  // A sealed score is a measurement, so no part of it comes from the store.
  const sealed =
    plan.sealed && statusOf(problems) === "proven"
      ? await checkSealed(new MutantRunner({ ...options, store: undefined }), plan.sealed, passing)
      : undefined;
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

async function checkByTargets(
  runner: MutantRunner,
  mutants: readonly Mutant[],
  passing: Passing,
  suite: Suite,
): Promise<MutantResult[]> {
  const targetsAmong = (checks: readonly Check[], { targets }: Mutant): Check[] =>
    checks.filter(({ id }) => targets.includes(id));
  // A mutant with no known target goes to the runner too, which reports it as invalid.
  const hasNoTarget = (mutant: Mutant): boolean =>
    targetsAmong(suite.checks, mutant).length === 0 && !targetsCorpus(mutant, suite);
  const forChecks = mutants.filter((mutant) => targetsAmong(passing.checks, mutant).length > 0 || hasNoTarget(mutant));
  const forCorpus = mutants.filter((mutant) => targetsCorpus(mutant, suite) && passing.corpus.length > 0);
  const tried = [
    ...(await runner.checkEach(forChecks, (mutant) => targetsAmong(passing.checks, mutant))),
    ...(await runner.checkByCorpus(forCorpus, passing.corpus)),
  ];
  return mutants.map((mutant) => {
    const parts = tried.filter((part) => part.mutant === mutant);
    if (parts.length > 0) return parts.reduce(joinResults);
    const obstacle = { outcome: "undecided", reason: "None of its targets passes on the reference." } as const;
    return { mutant, results: [], obstacle };
  });
}
