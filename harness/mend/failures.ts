/** Whether a build can be mended, and which part of its rejection a model may be told. This file alone decides that. */
import { clauseOf } from "../checking/check.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { namesOf } from "../ledger/features.ts";
import type { CheckRecord, GradeRecord } from "../ledger/grade-record.ts";
import { creationOf, currentTree, endingOf, gradesOf } from "../ledger/history.ts";
import { briefOf, type MendBrief } from "../ledger/mend-brief.ts";
import { isResumable } from "../ledger/state.ts";
import { doubtsAboutRuns, gradeOfTree, shortfallsOf } from "../standing/grades.ts";

/** A failed scenario that a model may see. */
export type GeneratedFailure = CheckRecord & { readonly scenario: string };

export interface Failures extends Omit<MendBrief, "witnesses"> {
  readonly generated: readonly GeneratedFailure[];
  /** A scenario that no model may see has failed, so a generated one may well fail too. */
  readonly hasHiddenScenario: boolean;
}

/** The grades whose failures a mend answers: the verdict's own if it found any, and what `explore` found since. */
export function gradesToMend(entries: readonly LedgerEntry[]): GradeRecord[] {
  const tree = currentTree(entries);
  const deciding = gradeOfTree(entries, tree);
  const grades = gradesOf(entries).filter((grade) => grade.tree === tree);
  const isCurrent = (grade: GradeRecord): boolean =>
    deciding === undefined ||
    deciding.verdict === "undecided" ||
    grade.checksDigest === deciding.checksDigest ||
    grades.indexOf(grade) > grades.indexOf(deciding);
  return grades.filter((grade) => {
    if (grade === deciding) return grade.verdict === "rejected" || grade.checks.some(hasBreach);
    // An earlier rejection by the same checks still bars the source, though a later grade accepted it.
    const bars = grade.verdict === "rejected" && shortfallsOf(grade).length === 0;
    const isUnsafe = grade.checks.some(hasBreach) && doubtsAboutRuns(grade).length === 0;
    return isCurrent(grade) && !grade.blocked && (bars || isUnsafe || grade.explored !== undefined);
  });
}

/** Why a build cannot be mended, and what to do instead. Returns `undefined` if it can. */
export function whyNotMendable(entries: readonly LedgerEntry[]): string | undefined {
  if (gradesToMend(entries).length > 0) return undefined;
  const { id, setup } = creationOf(entries);
  const tree = currentTree(entries);
  const grade = gradeOfTree(entries, tree);
  if (grade?.verdict === "accepted") {
    return `${id} is accepted, so there is nothing to mend. To change it, leave out --mend; --note adds your own words.`;
  }
  if (grade) return `The grade of ${id} gave no verdict. ${grade.reason} Grade it again: harness grade ${id}`;
  if (gradesOf(entries).some((each) => each.tree === tree)) {
    return `${id} has only been graded with --only, --local or --recipe, which gives no verdict. First: harness grade ${id}`;
  }
  const isStopped = setup !== undefined && isResumable(endingOf(entries)?.ending);
  const first = isStopped ? `harness build --resume ${id}` : `harness grade ${id}`;
  return `${id} has not been graded, so nothing is known to have failed. First: ${first}`;
}

/** `others` are the project's other records, which know where a scenario that this grade only repeated came from. */
export function failuresOf(entries: readonly LedgerEntry[], others: readonly (readonly LedgerEntry[])[]): Failures {
  const grades = gradesToMend(entries);
  // A grade that could not install records every check as failed, which says nothing of any clause.
  const ran = grades.filter(({ blocked }) => !blocked);
  const failed = ran.flatMap(({ checks }) => checks.filter((check) => check.outcome === "fail" || hasBreach(check)));
  // No scenario is generated for a project's own feature.
  const own = ran.flatMap(({ features = [] }) => namesOf(features.filter(({ digest }) => digest !== undefined)));
  const known = new Set([entries, ...others].flatMap(generatedTexts));
  const isGenerated = (check: CheckRecord): check is GeneratedFailure =>
    check.scenario !== undefined && known.has(check.scenario);
  return {
    clauses: [...new Set(failed.flatMap(({ clauses }) => clauses.map(clauseOf)))],
    generated: [...new Map(failed.filter(isGenerated).map((check) => [check.scenario, check])).values()],
    hasHiddenScenario: failed.some(
      (check) =>
        check.scenario !== undefined && !isGenerated(check) && !check.features?.some((name) => own.includes(name)),
    ),
    ...(failed.some(hasBreach) && { unsafe: true }),
    ...(ran.length === 0 && { blocked: grades.at(-1)?.blocked?.detail }),
  };
}

/**
 * The scenarios that a record shows to have been generated. An id proves nothing, since a shrunk scenario of the corpus
 * is `found-` too.
 */
function generatedTexts(entries: readonly LedgerEntry[]): string[] {
  const failed = gradesOf(entries).flatMap(({ checks, explored }) =>
    checks.filter(({ generated }) => generated || explored !== undefined),
  );
  return [...failed, ...(briefOf(entries)?.witnesses ?? [])].flatMap(({ scenario }) => scenario ?? []);
}

function hasBreach({ runs, voided }: CheckRecord): boolean {
  return [...runs, ...voided].some(({ breaches }) => breaches.length > 0);
}
