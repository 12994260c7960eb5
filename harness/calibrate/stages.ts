/** The stages of a calibration. The checks and the corpus go through them apart, since neither needs the other. */
import type { Check } from "../checking/check.ts";
import { plural } from "../text.ts";
import type { BuildRunner, InstalledVariant } from "./build-runner.ts";
import type { CheckResult } from "./check-result.ts";
import { controlsFor } from "./controls.ts";
import { targetsCorpus } from "./corpus-target.ts";
import { type BuildResults, checksWith, type MutantResult } from "./findings.ts";
import { MutantRunner } from "./mutant-runner.ts";
import type { Mutant } from "./mutants.ts";

interface Subjects {
  readonly variants: readonly InstalledVariant[];
  readonly mutants: readonly Mutant[];
}

interface StageResults {
  readonly reference: readonly CheckResult[];
  /** Only what passes on the reference goes further, since the failure of anything else would prove nothing. */
  readonly passing: readonly Check[];
  readonly variants: readonly BuildResults[];
  readonly mutants: readonly MutantResult[];
}

export async function proveChecks(
  builds: BuildRunner,
  checks: readonly Check[],
  subjects: Subjects,
): Promise<StageResults & { readonly controls: readonly BuildResults[] }> {
  const { suite, progress } = builds.options;
  const conforming = await playConforming(builds, checks, subjects.variants, "check");
  const { passing } = conforming;

  const controls: BuildResults[] = [];
  for (const control of passing.length > 0 ? controlsFor(builds.options.reference) : []) {
    const { name, results } = await builds.control(control, passing);
    controls.push({ name, results });
    progress.line(`On ${name}, ${checksWith("pass", results).length} of ${results.length} pass`);
  }

  const targetsAmong = (some: readonly Check[], { targets }: Mutant): Check[] =>
    some.filter(({ id }) => targets.includes(id));
  // A mutant with no known target goes to the runner too, which reports it as invalid.
  const hasNoTarget = (mutant: Mutant): boolean =>
    targetsAmong(suite.checks, mutant).length === 0 && !targetsCorpus(mutant, suite);
  const judged = subjects.mutants.filter((mutant) => targetsAmong(passing, mutant).length > 0 || hasNoTarget(mutant));
  const mutants = await new MutantRunner(builds).checkEach(judged, (mutant) => targetsAmong(passing, mutant));
  return { ...conforming, controls, mutants };
}

export async function proveCorpus(
  builds: BuildRunner,
  scenarios: readonly Check[],
  subjects: Subjects,
): Promise<StageResults> {
  const conforming = await playConforming(builds, scenarios, subjects.variants, "scenario");
  const { passing } = conforming;
  const judged = subjects.mutants.filter((mutant) => passing.length > 0 && targetsCorpus(mutant, builds.options.suite));
  return { ...conforming, mutants: await new MutantRunner(builds).checkByCorpus(judged, passing) };
}

async function playConforming(
  builds: BuildRunner,
  checks: readonly Check[],
  installed: readonly InstalledVariant[],
  noun: "check" | "scenario",
): Promise<Omit<StageResults, "mutants">> {
  const report = (build: string, results: readonly CheckResult[], total: number): void => {
    const passed = checksWith("pass", results).length;
    if (total > 0) builds.options.progress.line(`${build} passes ${passed} of ${plural(total, noun)}`);
  };
  const reference = await builds.reference(checks, noun === "check" ? "byMajority" : "screen");
  report("The reference", reference, checks.length);
  const passing = checks.filter(({ id }) => checksWith("pass", reference).includes(id));
  const variants = await builds.variants(installed, passing);
  for (const { name, results } of variants) report(`The legal variant ${name}`, results, passing.length);
  return { reference, passing, variants };
}
