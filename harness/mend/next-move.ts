/** Decides what a series of builds does next. It depends on their records alone, so resuming needs no other state. */
import type { LedgerEntry } from "../ledger/chain.ts";
import { callsOf, creationOf, currentTree, endingOf, totalUsd } from "../ledger/history.ts";
import { briefOf } from "../ledger/mend-brief.ts";
import { isResumable } from "../ledger/state.ts";
import { sum } from "../lists.ts";
import { decidingGrade, gradesToMend } from "./failures.ts";

export type SeriesEnding =
  | "accepted"
  /** A mend left a source that had been rejected already. */
  | "unchanged"
  | "out-of-mends"
  /** The builder broke its sandbox before it had saved anything. */
  | "no-source"
  /** A series with this ending or any below goes on when it is resumed. */
  | "cap"
  /** The last build's loop stopped, and its record says why. */
  | "stopped"
  | "no-verdict";

export type SeriesMove = "start" | "resume" | "grade" | "mend";

export interface SeriesLimits {
  readonly capUsd: number;
  /** The most mends after the first build. */
  readonly mends: number;
}

type Records = readonly (readonly LedgerEntry[])[];

/** What counts against the cap. As within a build, a scripted model's calls do, so that a script can try the cap. */
export function usedUsd(records: Records): number {
  return sum(records, (entries) => totalUsd(callsOf(entries)));
}

/** `records` are the series' builds, oldest first. `last` is the move that this process has just made, if any. */
export function nextMove(
  records: Records,
  { capUsd, mends, features }: SeriesLimits & { readonly features: readonly string[] },
  last?: SeriesMove,
): { readonly move: SeriesMove } | { readonly ending: SeriesEnding } {
  const paid = (move: SeriesMove) => (usedUsd(records) < capUsd ? { move } : ({ ending: "cap" } as const));
  const entries = records.at(-1);
  if (entries === undefined) return paid("start");
  const tree = currentTree(entries);
  const verdict = decidingGrade(entries, features)?.verdict ?? "undecided";
  const hasFailed = gradesToMend(entries, features).length > 0;
  if (verdict === "accepted" && !hasFailed) return { ending: "accepted" };
  if (!hasFailed && isResumable(endingOf(entries)?.ending)) return last ? { ending: "stopped" } : paid("resume");
  if (tree === undefined) return { ending: "no-source" };

  const rejectedTrees = records.flatMap((each) => {
    const { origin } = creationOf(each);
    return origin.kind === "from" && origin.mend ? [origin.tree] : [];
  });
  if (briefOf(entries) && rejectedTrees.includes(tree)) return { ending: "unchanged" };
  if (!hasFailed) return last === "grade" ? { ending: "no-verdict" } : { move: "grade" };
  return records.length > mends ? { ending: "out-of-mends" } : paid("mend");
}
