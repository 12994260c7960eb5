import type { LedgerEntry } from "../ledger/chain.ts";
import type { CheckOutcome, GradeRecord } from "../ledger/grade-record.ts";
import { currentTree, type RoundTree, treesByRound } from "../ledger/history.ts";
import { groupBy } from "../lists.ts";
import { plural } from "../text.ts";
import { scenarioKindOf } from "./scenario-checks.ts";

/** Each version of the source other than the build's own, once, under the first round that left it. */
export function earlierRounds(entries: readonly LedgerEntry[]): RoundTree[] {
  const own = currentTree(entries);
  return groupBy(treesByRound(entries), ({ tree }) => tree).flatMap(([tree, [first]]) => (tree === own ? [] : first));
}

/** A check without an answer on either side is neither gained nor lost. Nor is a fresh scenario, if the seeds differ. */
export function changeBetween(before: GradeRecord, after: GradeRecord): { gained: number; lost: number } {
  const shared = after.checks.filter((check) => before.seed === after.seed || scenarioKindOf(check) !== "fresh");
  const outcomes = new Map(shared.map(({ id, outcome }) => [id, outcome]));
  const turned = (from: CheckOutcome, to: CheckOutcome): number =>
    before.checks.filter(({ id, outcome }) => outcome === from && outcomes.get(id) === to).length;
  return { gained: turned("fail", "pass"), lost: turned("pass", "fail") };
}

/** `explore` records only its failures, so for its grades there is no share to give. */
export function passedText({ checks, explored }: GradeRecord): string {
  if (explored !== undefined) return plural(checks.length, "failed scenario");
  return `${checks.filter(({ outcome }) => outcome === "pass").length} of ${plural(checks.length, "check")} pass`;
}

export function roundsText(earlier: readonly GradeRecord[], last: GradeRecord): string {
  if (earlier.length === 0) return "No round changed the source, so there is one version to grade.";
  const lines = [...earlier, last].map((grade, index) => {
    const before = earlier[index - 1];
    const change = before && changeBetween(before, grade);
    const name = grade.round === undefined ? "As it stands" : `After round ${grade.round}`;
    return `${name}: ${grade.verdict}, ${passedText(grade)}${change ? `; ${change.gained} gained, ${change.lost} lost` : ""}.`;
  });
  return lines.join("\n");
}
