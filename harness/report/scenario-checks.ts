/** Tells the scenarios in a grade from its other checks, and finds what `explore` recorded. */
import type { LedgerEntry } from "../ledger/chain.ts";
import type { Digest } from "../ledger/events.ts";
import type { CheckRecord, GradeRecord } from "../ledger/grade-record.ts";
import { gradesOf } from "../ledger/history.ts";

/** Every other check names a clause. A scenario names none until it fails, and then its record holds its file. */
export function isScenario({ clauses, scenario }: CheckRecord): boolean {
  return clauses.length === 0 || scenario !== undefined;
}

/** A fresh scenario follows from its grade's seed, so its id means another scenario under another seed. */
export function isFresh(check: CheckRecord): boolean {
  return isScenario(check) && /^fresh-\d+$/.test(check.id);
}

/** Returns the grades in which `explore` recorded failures of this source, oldest first. */
export function explorationsOf(entries: readonly LedgerEntry[], tree: Digest | undefined): GradeRecord[] {
  return gradesOf(entries).filter((grade) => grade.tree === tree && grade.explored !== undefined);
}
