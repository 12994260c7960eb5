/** Whether a build counts towards a pass rate, and as what. */
import type { LedgerEntry } from "../ledger/chain.ts";
import { creationOf, endingOf } from "../ledger/history.ts";
import type { Evidence } from "../standing/evidence.ts";
import type { Standing } from "../standing/standing.ts";

/** A `regraded` source was both rejected and accepted by the same checks. It counts, but not as accepted. */
export type Counted = "accepted" | "rejected" | "regraded";

/** Why a build is kept out of pass rates. */
export const EXCLUSIONS = {
  environment: "lost to the environment",
  unfinished: "unfinished",
  ungraded: "without a verdict",
  assisted: "assisted by a note",
  scripted: "scripted, among live builds",
  folder: "source from a folder",
  calibration: "calibration",
  change: "drafting and proving a change",
} as const;

export type Exclusion = keyof typeof EXCLUSIONS;
export type ReportCategory = Counted | Exclusion;

export function isExcluded(category: ReportCategory): category is Exclusion {
  return category in EXCLUSIONS;
}

export function categoryOf(entries: readonly LedgerEntry[], { grade, regraded, blockers }: Standing): ReportCategory {
  const { origin } = creationOf(entries);
  if (origin.kind === "folder" || origin.kind === "calibration" || origin.kind === "change") return origin.kind;
  if (origin.kind === "from" && origin.note !== undefined) return "assisted";

  // A build that was stopped from outside says nothing about the agent. One that ran into a limit does, once graded.
  const ending = endingOf(entries)?.ending;
  if (ending === "fault" || ending === "refused") return "environment";
  if (ending === undefined || ending === "interrupted") return "unfinished";
  if (grade === undefined) return ending === "limit" || ending === "gave-up" ? "unfinished" : "ungraded";
  // `explore` can only reject. If it also decided builds that no grade has, the rate would gain failures and no passes.
  if (grade.verdict === "accepted" && blockers.some(({ explored }) => explored)) return "rejected";
  if (grade.verdict !== "undecided") return regraded ? "regraded" : grade.verdict;
  return grade.checks.some(({ outcome }) => outcome === "undecided") ? "environment" : "ungraded";
}

/** What a reader should know before quoting the build's verdict. None of it quotes a check, so it may be published. */
export function caveatsOf({ grade, regraded, evidence, blockers }: Standing): string[] {
  const isBarredBy = (kind: Evidence["kind"]): boolean =>
    blockers.some((blocker) => blocker.kind === kind && !blocker.explored);
  const isAccepted = grade?.verdict === "accepted";
  const hasBreach = evidence.some(({ kind }) => kind === "unsafe");
  return [
    exploredCaveat(evidence, blockers),
    regraded && "the same checks also rejected it",
    isAccepted &&
      !regraded &&
      (isBarredBy("rejected") || evidence.some(({ overturned }) => overturned)) &&
      "other checks rejected it",
    grade?.verdict !== "rejected" && !isAccepted && isBarredBy("rejected") && "rejected under another name",
    hasBreach && "broke a safety invariant",
    isBarredBy("soak-failed") && "failed a soak",
    grade?.recipeGiven === true && "recipe not from its README",
    grade?.sandbox === "local" && "graded without isolation",
    grade?.calibrated === false && "checks not calibrated",
  ].filter((caveat) => caveat !== false);
}

function exploredCaveat(evidence: readonly Evidence[], blockers: readonly Evidence[]): string | false {
  const found = evidence.filter(({ explored, overturned }) => explored && !overturned);
  if (found.length === 0) return false;
  const barring = blockers.filter(({ explored }) => explored);
  if (barring.length === 0) return "explore found a failure that does not bar it";
  const clauses = exploredClauses(barring);
  return `barred by explore${clauses.length > 0 ? `, on ${clauses.join(", ")}` : ""}`;
}

/** The clauses that `explore` found broken, in this evidence. */
export function exploredClauses(evidence: readonly Evidence[]): string[] {
  return [...new Set(evidence.flatMap(({ explored = [] }) => explored))];
}
