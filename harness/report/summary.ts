/** What the figures need from one record. A summary quotes no check and no transcript, so it may be published. */
import type { LedgerEntry } from "../ledger/chain.ts";
import { isChange } from "../ledger/changes.ts";
import { shortDigest } from "../ledger/digest.ts";
import type { Digest, Origin, Setup } from "../ledger/events.ts";
import { namesOf } from "../ledger/features.ts";
import type { GradeRecord, Verdict } from "../ledger/grade-record.ts";
import { creationOf, currentTree, endingOf, eventsOf, gradesOf } from "../ledger/history.ts";
import { isResumable } from "../ledger/state.ts";
import { groupBy, sum } from "../lists.ts";
import { type BuildRecord, countsFor, type Evidence } from "../standing/evidence.ts";
import { type Standing, type State, standingOf } from "../standing/standing.ts";
import { categoryOf, caveatsOf, exploredClauses, type ReportCategory } from "./category.ts";
import { compareReview, failedClauses, type ReviewOutcome, type RoundGain, roundGains } from "./review-effect.ts";
import { explorationsOf, shrunkFailuresIn } from "./scenario-checks.ts";
import { type CostLine, costLinesOf, totalOf, type UsageTotals } from "./totals.ts";

export const FACETS = [
  "spec",
  "features",
  "checks",
  "prompts",
  "kit",
  "agent",
  "models",
  "harness",
  "sandbox",
] as const;
export type Facet = (typeof FACETS)[number];

/** What a build was made and graded with. A resumed build can have several of each. */
export type MadeWith = Readonly<Record<Facet, readonly string[]>>;

export interface GradeSummary {
  readonly verdict: Verdict;
  /** The checks that accept it have also rejected it. */
  readonly regraded: boolean;
  readonly checks: number;
  readonly passed: number;
  readonly failedClauses: readonly string[];
  readonly verification: readonly { readonly expectation: string; readonly met: boolean }[];
}

export interface BuildSummary extends UsageTotals {
  readonly id: string;
  readonly episode: string;
  readonly created: string;
  readonly scripted: boolean;
  readonly origin: Origin["kind"];
  /** The rejected build that it mends. */
  readonly mendOf: string | null;
  /** Its loop ran to an end, from which it cannot be resumed. */
  readonly finished: boolean;
  readonly state: State;
  /** Those that it was made for, or that a source from a folder is accepted for. */
  readonly features: readonly string[];
  /** Evidence in some record bars its source from the house that it was last approved for, or else from any. */
  readonly barred: boolean;
  /** What it counts as in a pass rate. */
  readonly standing: ReportCategory;
  readonly caveats: readonly string[];
  /** The ids of the shrunk scenarios that its source fails, in its grade or in `explore`. */
  readonly failedScenarios: readonly string[];
  readonly tree: Digest | null;
  readonly madeWith: MadeWith;
  readonly costs: readonly CostLine[];
  /** It leaves out `explore`, which records its time only when it finds a failure. */
  readonly gradingSeconds: number;
  readonly grade: GradeSummary | null;
  readonly review: ReviewOutcome | null;
  readonly rounds: readonly RoundGain[] | null;
}

/** `evidence` is what other records say of the same source. */
export function summarise({ id, entries }: BuildRecord, evidence: readonly Evidence[] = []): BuildSummary {
  const { episode, at, scripted, origin } = creationOf(entries);
  const costs = costLinesOf(entries);
  const standing = standingOf({ id, entries }, { evidence });
  const { grade } = standing;
  const approval = standing.approvals.at(-1);
  const needed = approval ? (approval.features ?? []) : standing.features;
  const tree = currentTree(entries);
  const failures = shrunkFailuresIn([...(grade ? [grade] : []), ...explorationsOf(entries, tree)]);
  return {
    id,
    episode,
    created: at,
    scripted,
    origin: origin.kind,
    mendOf: origin.kind === "from" && origin.mend ? origin.build : null,
    finished: !isResumable(endingOf(entries)?.ending),
    state: standing.state,
    features: standing.features,
    barred: standing.blockers.some((blocker) => countsFor(blocker, needed)),
    standing: categoryOf(entries, standing),
    caveats: caveatsOf(standing),
    failedScenarios: failures.map((check) => check.id),
    tree: tree ?? null,
    madeWith: madeWith(entries, standing),
    ...totalOf(costs),
    costs,
    gradingSeconds: sum(gradesOf(entries), ({ seconds, explored }) => (explored === undefined ? seconds : 0)),
    grade: grade ? summariseGrade(grade, standing.regraded) : null,
    review: compareReview(entries, exploredClauses(standing.blockers)),
    rounds: roundGains(entries, costs, grade?.checksDigest),
  };
}

function summariseGrade(grade: GradeRecord, regraded: boolean): GradeSummary {
  return {
    verdict: grade.verdict,
    regraded,
    checks: grade.checks.length,
    passed: grade.checks.filter(({ outcome }) => outcome === "pass").length,
    failedClauses: grade.blocked ? [] : failedClauses(grade),
    verification: groupBy(grade.checks, ({ verification }) => verification).flatMap(([expectation, checks]) =>
      expectation === undefined ? [] : [{ expectation, met: checks.every(({ outcome }) => outcome === "pass") }],
    ),
  };
}

function madeWith(entries: readonly LedgerEntry[], { grade, features }: Standing): MadeWith {
  const starts = [creationOf(entries), ...eventsOf(entries, "build.resumed")];
  const setups = starts.flatMap(({ setup }) => setup ?? []);
  const each = (textOf: (setup: Setup) => string): string[] => [...new Set(setups.map(textOf))];
  // A grade for other features than the build was made for has another spec, although nothing has changed.
  const graded = gradesOf(entries).findLast(({ spec }) => spec === grade?.spec);
  const isOfItsSpec = setups.length === 0 || namesOf(graded?.features).join() === features.join();
  // A change's own record has no spec or features: those of its builds speak for the episode.
  const hasSpec = !isChange(entries);
  return {
    spec: !hasSpec
      ? []
      : [...new Set([...setups, ...(grade && isOfItsSpec ? [grade] : [])].map(({ spec }) => shortDigest(spec)))],
    features: hasSpec ? [features.join(" + ") || "none"] : [],
    checks: grade ? [shortDigest(grade.checksDigest)] : [],
    prompts: each(({ prompts }) => shortDigest(prompts)),
    kit: each(({ kit }) => (kit ? "yes" : "no")),
    agent: each(({ agent }) => agent),
    models: each(modelsText),
    harness: [...new Set(starts.map(({ harness }) => `${harness.version} (${shortDigest(harness.digest)})`))],
    sandbox: each(({ sandbox }) => sandbox),
  };
}

function modelsText({ models }: Setup): string {
  const byModel = groupBy(Object.entries(models), ([, model]) => model);
  if (byModel.length === 1) return byModel.map(([model]) => model).join();
  return byModel.map(([model, roles]) => `${model} (${roles.map(([role]) => role).join(", ")})`).join(" + ");
}
