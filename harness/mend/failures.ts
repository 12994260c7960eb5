/** Whether a build can be mended, and which part of its rejection a model may be told. This file alone decides that. */
import { clauseOf } from "../checking/check.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { madeFeatures, namesOf, projected, smallestSets } from "../ledger/features.ts";
import type { CheckRecord, GradeRecord } from "../ledger/grade-record.ts";
import { creationOf, currentTree, endingOf, eventsOf, gradesOf } from "../ledger/history.ts";
import { briefOf, type MendBrief } from "../ledger/mend-brief.ts";
import { isResumable } from "../ledger/state.ts";
import { type Evidence, evidenceIn, isBlocker, weigh } from "../standing/evidence.ts";
import { bestGrades } from "../standing/grades.ts";

/** A failed scenario that a model may see. */
export type GeneratedFailure = CheckRecord & { readonly scenario: string };

export interface Failures extends Omit<MendBrief, "witnesses"> {
  readonly generated: readonly GeneratedFailure[];
  /** The sets of features in which a scenario that no model may see has failed, so that a generated one may well fail too. */
  readonly hiddenSets: readonly (readonly string[])[];
}

/** Limits a question to what a record says of the core and these features. By default, all of them count. */
type Features = readonly string[] | undefined;

/** The grade that gives a build's source its verdict. */
export function decidingGrade(entries: readonly LedgerEntry[], features: Features): GradeRecord | undefined {
  return bestGrades(entries, currentTree(entries), undefined, features).at(-1);
}

/** The grades that a mend answers: those that bar the source, what `explore` has found since, and a failing verdict. */
export function gradesToMend(entries: readonly LedgerEntry[], features?: Features): GradeRecord[] {
  const tree = currentTree(entries);
  const graded = eventsOf(entries, "grade.finished").filter(({ grade }) => grade.tree === tree);
  const names = features ?? graded.flatMap(({ grade }) => namesOf(grade.features));
  const blockers = weigh(evidenceIn({ id: creationOf(entries).id, entries }), tree, names).filter(isBlocker);
  const lastWhole = graded.findLastIndex(({ grade }) => !grade.partial && grade.verdict !== "undecided");
  const standing = graded
    .filter(
      ({ grade, at }, index) =>
        blockers.some((each) => each.at === at) || (grade.explored !== undefined && index > lastWhole),
    )
    .map(({ grade }) => projected(grade, names));
  const deciding = decidingGrade(entries, features);
  return [...standing, ...(deciding ? [deciding] : [])].filter(
    ({ verdict, checks }) => verdict === "rejected" || checks.some(hasBreach),
  );
}

/** The features of a mend: those that the build was made for, and those of the grades that it failed. */
export function featuresToMend(entries: readonly LedgerEntry[]): string[] {
  const graded = gradesToMend(entries).flatMap(({ features }) => namesOf(features));
  return [...new Set([...(madeFeatures(entries) ?? []), ...graded])];
}

/** Why a build cannot be mended, and what to do instead. Returns `undefined` if it can. */
export function whyNotMendable(entries: readonly LedgerEntry[], features?: Features): string | undefined {
  if (gradesToMend(entries, features).length > 0) return undefined;
  const { id, setup, origin } = creationOf(entries);
  if (origin.kind === "change" || origin.kind === "calibration")
    return `${id} is the record of a ${origin.kind}, and no build.`;
  const tree = currentTree(entries);
  const grade = decidingGrade(entries, features);
  if (grade?.verdict === "accepted") {
    return `${id} is accepted, so no failed check is left to mend. To change it, leave out --mend; --note adds your own words.`;
  }
  if (grade) return `The grade of ${id} gave no verdict. ${grade.reason} Grade it again: harness grade ${id}`;
  if (gradesOf(entries).some((each) => each.tree === tree)) {
    return `${id} has only been graded with --only, --local or --recipe, which gives no verdict. First: harness grade ${id}`;
  }
  const isStopped = setup !== undefined && isResumable(endingOf(entries)?.ending);
  const first = isStopped ? `harness build --resume ${id}` : `harness grade ${id}`;
  return `${id} has not been graded, so nothing is known to have failed. First: ${first}`;
}

/** What a builder may be told of a bar. Only a soak's reason is passed on, since a grade's may quote the hidden checks. */
export function noteOn({ kind, text }: Pick<Evidence, "kind" | "text">): string | undefined {
  return kind === "soak-failed" ? `This source ran in a simulated house for days, and failed: ${text}` : undefined;
}

/** The note that takes the place of a mend's brief, if the build has failed a soak and no grade. */
export function soakNote(entries: readonly LedgerEntry[]): string | undefined {
  if (gradesToMend(entries).length > 0) return undefined;
  const failures = evidenceIn({ id: creationOf(entries).id, entries }).filter(isBlocker);
  return failures.flatMap((each) => (each.isMendable && noteOn(each)) || []).at(-1);
}

/** `others` are the project's other records, which know where a scenario that this grade only repeated came from. */
export function failuresOf(
  entries: readonly LedgerEntry[],
  others: readonly (readonly LedgerEntry[])[],
  features: Features,
): Failures {
  const grades = gradesToMend(entries, features);
  // A grade that could not install records every check as failed, which says nothing of any clause.
  const ran = grades.filter(({ blocked }) => !blocked);
  const failed = ran.flatMap(({ checks }) => checks.filter((check) => check.outcome === "fail" || hasBreach(check)));
  // No scenario is generated for a project's own feature.
  const own = ran.flatMap(({ features = [] }) => namesOf(features.filter(({ digest }) => digest !== undefined)));
  const known = new Set([entries, ...others].flatMap(generatedTexts));
  const isGenerated = (check: CheckRecord): check is GeneratedFailure =>
    check.scenario !== undefined && known.has(check.scenario);
  const hidden = failed.filter((check) => check.scenario !== undefined && !isGenerated(check));
  return {
    clauses: [...new Set(failed.flatMap(({ clauses }) => clauses.map(clauseOf)))],
    generated: [...new Map(failed.filter(isGenerated).map((check) => [check.scenario, check])).values()],
    hiddenSets: smallestSets(hidden.map((check) => check.features)).filter(
      (set) => !set.some((name) => own.includes(name)),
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
