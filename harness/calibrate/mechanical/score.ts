/** Scores the grade on a seeded sample of the bundled reference's mechanical mutants. */
import { availableParallelism } from "node:os";
import type { Check } from "../../checking/check.ts";
import { scenarioCheck } from "../../checking/scenario-check.ts";
import { checksOfGrade } from "../../grade/scenarios.ts";
import { bundled } from "../../paths.ts";
import type { Progress } from "../../progress.ts";
import { generateScenario } from "../../scenario/generate.ts";
import { seededRandom } from "../../testbed/random.ts";
import { plural } from "../../text.ts";
import { readRebuild } from "../installer.ts";
import { bundledReference } from "../virtual/core.ts";
import { checksOnClauses, gradeMutants, type MutantGrade, type MutantGradeOptions } from "./grade-mutants.ts";
import { listMechanicalMutants, type MechanicalMutant } from "./mutants.ts";
import { type SiftedMutant, siftMutants } from "./sift.ts";

/** The sifting plays these beyond the grade's own scenarios, so that the sample holds faults that those do not show. */
const FURTHER_SCENARIOS = 40;
const MOST_THREADS = 8;

/** The files that a run in virtual time uses. Nothing could tell a harmless change to the others from a fault. */
const SIFTABLE = /^src\/(core\/|config\/(?!file\.ts)|values\.ts)/;

export interface MechanicalOptions extends Omit<MutantGradeOptions, "checks"> {
  readonly sample: number;
  readonly progress: Progress;
}

export interface MechanicalFindings {
  /** How many mutants there are to draw from, and how many more are in files that cannot be sifted. */
  readonly population: number;
  readonly unsiftable: number;
  /** How many scenarios a mutant had to pass to be left out. */
  readonly scenarios: number;
  /** The scenarios that were of no use, because the reference itself fails them in virtual time. */
  readonly unfair: readonly string[];
  /** Every mutant that was drawn. The faulty ones have a grade. */
  readonly drawn: readonly (SiftedMutant & { readonly grade: MutantGrade | undefined })[];
}

export async function scoreMechanical(options: MechanicalOptions): Promise<MechanicalFindings> {
  const { suite, seed, progress } = options;
  const original = { tree: bundledReference(), rebuild: readRebuild(bundled("checks")) };
  const all = await listMechanicalMutants("src/", original.tree);
  const population = all.filter(({ file }) => SIFTABLE.test(file));
  const checks = checksOfGrade(suite, seed);
  const scenarios = [...checks.filter(({ scenario }) => scenario), ...furtherScenarios(seed)];
  const unfair = new Set<string>();
  const grades = new Map<MechanicalMutant, MutantGrade>();
  // The sifting fills every core, so it ends before the first real run begins.
  const sifted = await sift(shuffled(population, seed), scenarios, options, ({ id }) => unfair.add(id));
  const faulty = sifted.flatMap(({ mutant, result }) => {
    if (result.kind !== "faulty") return [];
    const expected = checks.includes(result.check) ? result.check : undefined;
    return { mutant, original, tree: mutant.tree, expected, likeliest: [checksOnClauses(checks, result.clauses)] };
  });
  progress.line(`Of ${plural(sifted.length, "mutant")} drawn with the seed ${seed}, ${faulty.length} show a fault`);
  await gradeMutants(faulty, { ...options, checks }, ({ mutant }, grade) => {
    grades.set(mutant, grade);
    const by = grade.check ? ` (${grade.check})` : "";
    progress.line(`${grades.size} of ${faulty.length}, ${mutant.place}: ${grade.outcome}${by}`);
  });
  return {
    population: population.length,
    unsiftable: all.length - population.length,
    scenarios: scenarios.length - unfair.size,
    unfair: [...unfair],
    drawn: sifted.map((each) => ({ ...each, grade: grades.get(each.mutant) })),
  };
}

function sift(
  mutants: readonly MechanicalMutant[],
  checks: readonly Check[],
  { sample, signal, progress }: MechanicalOptions,
  onUnfair: (check: Check) => void,
): Promise<SiftedMutant[]> {
  const counts = { faulty: 0, equivalent: 0, invalid: 0 };
  const onSifted = ({ result }: SiftedMutant): void => {
    counts[result.kind] += 1;
    progress.status("mechanical", `Sifting: ${counts.faulty} of ${sample} found, ${counts.equivalent} left out`);
  };
  const threads = Math.min(MOST_THREADS, availableParallelism());
  return siftMutants(mutants, { checks, wanted: sample, threads, signal, onSifted, onUnfair }).finally(() =>
    progress.status("mechanical", undefined),
  );
}

function furtherScenarios(seed: number): Check[] {
  const ids = Array.from({ length: FURTHER_SCENARIOS }, (_, index) => `further-${index + 1}`);
  return ids.map((id) => scenarioCheck(id, generateScenario(seed, id)));
}

function shuffled<T>(items: readonly T[], seed: number): T[] {
  const random = seededRandom(seed, "mechanical");
  const left = [...items];
  return items.flatMap(() => left.splice(random.below(left.length), 1));
}
