/** What one build's reviews missed, and what its fixes gained. An episode sums these. */

import { clauseOf } from "../checking/check.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import type { ClauseAccount, Digest } from "../ledger/events.ts";
import type { GradeRecord } from "../ledger/grade-record.ts";
import { currentTree, eventsOf, treesByRound } from "../ledger/history.ts";
import { groupBy } from "../lists.ts";
import { gradeOfTree } from "../standing/grades.ts";
import { changeBetween } from "./rounds.ts";
import { type CostLine, type Money, moneyOf } from "./totals.ts";

export function failedClauses({ checks }: GradeRecord): string[] {
  const failed = checks.filter(({ outcome }) => outcome === "fail");
  return [...new Set(failed.flatMap(({ clauses }) => clauses.map(clauseOf)))];
}

/** The clauses that a check found broken, by what the last review had said of them. */
export interface ReviewOutcome {
  readonly missed: readonly string[];
  readonly caught: readonly string[];
  readonly untested: readonly string[];
}

/**
 * Compares the last review with the grade of the source that it saw. Returns `null` if there is no such grade.
 * `explored` are the clauses that `explore` found broken in the build's final source.
 */
export function compareReview(entries: readonly LedgerEntry[], explored: readonly string[]): ReviewOutcome | null {
  const reviews = eventsOf(entries, "review.finished");
  const last = reviews.at(-1);
  const grade = last && gradeOfTree(entries, last.tree);
  if (!last || !grade || grade.blocked || grade.verdict === "undecided") return null;
  const accounts = reviews.filter(({ round }) => round === last.round).flatMap(({ clauses }) => clauses);
  const verdictOn = (id: string): ClauseAccount["verdict"] => {
    const said = accounts.filter(({ clause }) => clauseOf(clause) === id).map(({ verdict }) => verdict);
    return (["broken", "held"] as const).find((verdict) => said.includes(verdict)) ?? "untested";
  };
  const broken = [...new Set([...failedClauses(grade), ...(last.tree === currentTree(entries) ? explored : [])])];
  return {
    missed: broken.filter((id) => verdictOn(id) === "held"),
    caught: broken.filter((id) => verdictOn(id) === "broken"),
    untested: broken.filter((id) => verdictOn(id) === "untested"),
  };
}

/** What a round's review and fix cost, and the checks that went from fail to pass and from pass to fail. */
export interface RoundGain extends Money {
  readonly round: number;
  readonly gained: number;
  readonly lost: number;
}

/** What each round gained. Returns `null` unless these checks have graded the source before and after every round. */
export function roundGains(
  entries: readonly LedgerEntry[],
  costs: readonly CostLine[],
  checksDigest: Digest | undefined,
): RoundGain[] | null {
  if (checksDigest === undefined) return null;
  const trees = treesByRound(entries);
  const gradeAfter = (round: number): GradeRecord | undefined => {
    const tree = trees.findLast((left) => left.round <= round)?.tree;
    const grade = gradeOfTree(entries, tree, checksDigest);
    return grade?.verdict === "undecided" ? undefined : grade;
  };

  const gains: RoundGain[] = [];
  const inRounds = costs.filter(({ role }) => role === "reviewer" || role === "fixer");
  for (const [round, lines] of groupBy(inRounds, (line) => line.round)) {
    const [before, after] = [gradeAfter(round - 1), gradeAfter(round)];
    if (!before || !after) return null;
    gains.push({ round, ...changeBetween(before, after), ...moneyOf(lines) });
  }
  return gains;
}
