/** How much a grade counts for, and which of a source's grades gives its verdict. */
import type { LedgerEntry } from "../ledger/chain.ts";
import type { Digest } from "../ledger/events.ts";
import { isAmong, namesOf, projected } from "../ledger/features.ts";
import type { GradeRecord } from "../ledger/grade-record.ts";
import { currentTree, eventsOf } from "../ledger/history.ts";
import { hasRedaction } from "../recipe/recipe.ts";
import { ranRedactedCommands } from "./accidents.ts";

export const MIN_RUNS = 3;

/** Why a grade's verdict can neither approve nor bar its source. The list is empty for a grade that counts. */
export function shortfallsOf(grade: GradeRecord): string[] {
  return [
    grade.partial && grade.explored === undefined && "left checks out (--only)",
    grade.runsPerCheck < MIN_RUNS && `had fewer than ${MIN_RUNS} runs a check`,
    ...doubtsAboutRuns(grade),
  ].filter((shortfall) => shortfall !== false);
}

/**
 * Why what happened in a grade's runs may not be the source's doing. Fewer checks or fewer runs are no such doubt: they
 * weaken the vote, but each run is the same as in a full grade.
 */
export function doubtsAboutRuns(grade: GradeRecord): string[] {
  return [
    grade.sandbox !== "docker" && "ran with no isolation (--local)",
    grade.recipeGiven && "took its commands from a file (--recipe)",
    !grade.calibrated && "was by checks that are not calibrated",
  ].filter((doubt) => doubt !== false);
}

/** Whether the commands were read but the install failed, so that no controller ran. */
export function failedToInstall({ verdict, blocked, recipe }: GradeRecord): boolean {
  return verdict === "rejected" && blocked !== undefined && recipe !== undefined;
}

/** From the least reliable kind of grade to the most. */
const RELIABILITY = ["misrun", "undecided", "improvised", "not-installed", "few-runs", "uncalibrated", "full"] as const;

/** An `improvised` grade accepted the source with `--recipe` or `--local`. A `misrun` one rejected it with the wrong setup. */
function reliabilityOf(grade: GradeRecord, ranRedacted: boolean): (typeof RELIABILITY)[number] {
  if (grade.verdict === "undecided") return "undecided";
  if (ranRedacted || grade.recipeGiven || grade.sandbox !== "docker") {
    return grade.verdict === "rejected" ? "misrun" : "improvised";
  }
  if (failedToInstall(grade)) return "not-installed";
  if (grade.runsPerCheck < MIN_RUNS) return "few-runs";
  return grade.calibrated ? "full" : "uncalibrated";
}

/**
 * The whole grades of a source that are of the most reliable kind it has, oldest first. A rejection with the wrong setup
 * says nothing about the source, so it is never among them. With `features`, each is projected for those, and one that
 * lacks any of them is left out unless it rejects the source.
 */
export function bestGrades(
  entries: readonly LedgerEntry[],
  tree: Digest | undefined,
  checksDigest?: Digest,
  features?: readonly string[],
): GradeRecord[] {
  const whole = eventsOf(entries, "grade.finished")
    .filter(({ grade }) => grade.tree === tree && !grade.partial)
    .filter(({ grade }) => checksDigest === undefined || grade.checksDigest === checksDigest)
    .map((entry) => (features ? { ...entry, grade: projected(entry.grade, features) } : entry))
    .filter(({ grade }) => grade.verdict === "rejected" || isAmong(features, namesOf(grade.features)))
    .map((entry) => ({ ...entry, kind: reliabilityOf(entry.grade, ranRedactedCommands(entry, entries)) }));
  const best = RELIABILITY.findLast((kind) => kind !== "misrun" && whole.some((entry) => entry.kind === kind));
  return whole.filter(({ kind }) => kind === best).map(({ grade }) => grade);
}

/** The grade that gives a source its verdict: the last of the most reliable ones. */
export function gradeOfTree(
  entries: readonly LedgerEntry[],
  tree: Digest | undefined,
  checksDigest?: Digest,
): GradeRecord | undefined {
  return bestGrades(entries, tree, checksDigest).at(-1);
}

/** The commands that the build's source was graded with, which are those that a deploy would run. */
export function gradedRecipe(entries: readonly LedgerEntry[]): GradeRecord["recipe"] {
  const recipe = gradeOfTree(entries, currentTree(entries))?.recipe;
  return hasRedaction(recipe) ? undefined : recipe;
}
