/** Tells the scenarios in a grade from its other checks, and finds what `explore` recorded. */
import type { LedgerEntry } from "../ledger/chain.ts";
import type { Digest } from "../ledger/events.ts";
import type { CheckRecord, GradeRecord, RunRecord } from "../ledger/grade-record.ts";
import { gradesOf } from "../ledger/history.ts";
import { groupBy } from "../lists.ts";
import { gradeOfTree, shortfallsOf } from "../standing/grades.ts";

/**
 * A `corpus` scenario is the same in every grade by the same checks. A `fresh` one follows from its grade's seed, so its id
 * means another scenario under another seed. A `found` one is a shrunk failure, and its id follows from its content.
 */
export type ScenarioKind = "corpus" | "fresh" | "found";

/** Returns `undefined` for a check that is no scenario. */
export function scenarioKindOf({ id, clauses, scenario, features }: CheckRecord): ScenarioKind | undefined {
  // Every other check of the core names a clause. A scenario names none until it fails, and then its record holds its file.
  const isOther = features ? features.some((name) => id === `${name}-configs`) : clauses.length > 0;
  if (isOther && scenario === undefined) return undefined;
  if (id.startsWith("fresh-")) return "fresh";
  return id.startsWith("found-") ? "found" : "corpus";
}

export function isShrunkFailure(check: CheckRecord): boolean {
  return scenarioKindOf(check) === "found" && check.outcome === "fail";
}

export function runHasProblem({ outcome, breaches }: RunRecord): boolean {
  return outcome !== "pass" || breaches.length > 0;
}

export function checkHasProblem({ runs, voided }: CheckRecord): boolean {
  return runs.some(runHasProblem) || voided.some(({ breaches }) => breaches.length > 0);
}

/**
 * Returns the grades in which `explore` recorded failures of this source, oldest first. It leaves out those that a later
 * grade by other checks has replaced, since that grade played their scenarios again.
 */
export function explorationsOf(entries: readonly LedgerEntry[], tree: Digest | undefined): GradeRecord[] {
  const grades = gradesOf(entries).filter((grade) => grade.tree === tree);
  const deciding = gradeOfTree(entries, tree);
  const isReplaced = (exploration: GradeRecord): boolean =>
    deciding !== undefined &&
    deciding.verdict !== "undecided" &&
    shortfallsOf(deciding).length === 0 &&
    deciding.checksDigest !== exploration.checksDigest &&
    grades.indexOf(deciding) > grades.indexOf(exploration);
  return grades.filter((grade) => grade.explored !== undefined && !isReplaced(grade));
}

/** The shrunk failures in these grades, each once, as the last grade to fail it has it. */
export function shrunkFailuresIn(grades: readonly GradeRecord[]): CheckRecord[] {
  const failures = grades.flatMap(({ checks }) => checks.filter(isShrunkFailure));
  return groupBy(failures, ({ id }) => id).flatMap(([, same]) => same.slice(-1));
}
