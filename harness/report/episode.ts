/** An episode's figures, from the summaries of its builds. */
import { ROLES } from "../ledger/events.ts";
import { groupBy, sum } from "../lists.ts";
import { type Exclusion, isExcluded } from "./category.ts";
import type { LineCounts } from "./lines.ts";
import { attemptsOf } from "./mending.ts";
import type { MeasuredBuild } from "./records.ts";
import type { RoundGain } from "./review-effect.ts";
import type { EpisodeSubject } from "./subject.ts";
import { FACETS, type Facet, type MadeWith } from "./summary.ts";
import { type CostLine, type Money, moneyOf, totalOf, type UsageTotals } from "./totals.ts";
import { type ConfidenceInterval, wilson } from "./wilson.ts";

export interface PassRate {
  /** The builds that count. */
  readonly builds: number;
  readonly accepted: number;
  readonly interval: ConfidenceInterval | null;
  /** The cost of all builds that count, divided by `accepted`. It is `null` if that is 0 or the episode is scripted. */
  readonly costPerAcceptedUsd: number | null;
  readonly scriptedPerAcceptedUsd: number | null;
  readonly counted: Money;
}

export interface ReviewMisses {
  /** The builds whose last review can be compared with a grade. */
  readonly builds: number;
  readonly buildsWithMiss: number;
  /** Clauses that a check found broken: `missed` + `caught` + `untested`. */
  readonly broken: number;
  readonly missed: number;
  readonly caught: number;
  readonly untested: number;
  /** The interval of `missed` out of `broken`. */
  readonly interval: ConfidenceInterval | null;
  readonly missedClauses: readonly { readonly clause: string; readonly builds: number }[];
}

export interface Gain extends Money {
  readonly builds: number;
  readonly gained: number;
  readonly lost: number;
  /** Checks gained for each dollar of review and fix, or `null` if nothing was spent. */
  readonly gainedPerUsd: number | null;
  readonly lostPerUsd: number | null;
}

export interface FixLoop extends Gain {
  readonly byRound: readonly (Gain & { readonly round: number })[];
  /** Builds that count, but whose rounds have not all been graded. */
  readonly unmeasured: readonly string[];
}

/** An episode's own pass rate is that of the builds made from the spec alone. Its usage covers every build. */
export interface Episode extends PassRate, UsageTotals {
  readonly name: string;
  readonly subject: EpisodeSubject;
  readonly scripted: boolean;
  /** The rate of the builds made with `--from`, mends apart. */
  readonly changes: PassRate;
  readonly mends: PassRate;
  /** Each first build and its mends, taken as one. Its cost for each accepted build is the whole cost of reaching one. */
  readonly withMends: PassRate;
  readonly apart: readonly (Money & { readonly reason: Exclusion; readonly builds: readonly string[] })[];
  readonly gradingSeconds: number;
  readonly byRole: readonly (UsageTotals & Pick<CostLine, "role">)[];
  readonly byRound: readonly (UsageTotals & Pick<CostLine, "round">)[];
  readonly byModel: readonly (UsageTotals & Pick<CostLine, "model">)[];
  readonly byBuild: readonly MeasuredBuild[];
  /** The builds that count, by the checks that graded them. */
  readonly byChecks: readonly { readonly checks: string; readonly builds: number; readonly accepted: number }[];
  readonly verification: readonly { readonly expectation: string; readonly met: number; readonly of: number }[];
  /** The mean of the builds that count. */
  readonly meanLines: LineCounts | null;
  readonly reviewMisses: ReviewMisses;
  readonly fixLoop: FixLoop;
  readonly madeWith: MadeWith;
}

export function episodeOf(name: string, members: readonly MeasuredBuild[], subject: EpisodeSubject): Episode {
  const scripted = members.every((build) => build.scripted);
  const builds = members.map(
    (build): MeasuredBuild => (build.scripted && !scripted ? { ...build, standing: "scripted" } : build),
  );
  const counted = builds.filter(({ standing }) => !isExcluded(standing));
  // A mend was told what failed, and its review was narrower, so it says nothing of how a first build fares.
  const firsts = counted.filter(({ mendOf }) => mendOf === null);
  const countedFrom = (origin: string): MeasuredBuild[] => firsts.filter((build) => build.origin === origin);
  const attempts = attemptsOf(builds).map(
    (attempt): Rated => ({ ...moneyOf(attempt.builds), standing: attempt.isAccepted ? "accepted" : "rejected" }),
  );
  const costs = builds.flatMap((build) => build.costs);
  const sizes = firsts.flatMap(({ lines }) => lines ?? []);
  const mean = (kind: keyof LineCounts): number => Math.round(sum(sizes, (lines) => lines[kind]) / sizes.length);
  const valuesOf = (facet: Facet): string[] => [...new Set(builds.flatMap(({ madeWith }) => madeWith[facet]))].sort();
  return {
    name,
    subject,
    scripted,
    ...rateOf(countedFrom("scratch"), scripted),
    ...totalOf(builds),
    changes: rateOf(countedFrom("from"), scripted),
    mends: rateOf(
      counted.filter(({ mendOf }) => mendOf !== null),
      scripted,
    ),
    withMends: rateOf(attempts, scripted),
    apart: groupBy(builds, ({ standing }) => standing).flatMap(([reason, some]) =>
      isExcluded(reason) ? [{ reason, builds: some.map(({ id }) => id), ...moneyOf(some) }] : [],
    ),
    gradingSeconds: sum(builds, ({ gradingSeconds }) => gradingSeconds),
    byRole: groupBy(costs, ({ role }) => role)
      .sort(([a], [b]) => ROLES.indexOf(a) - ROLES.indexOf(b))
      .map(([role, lines]) => ({ role, ...totalOf(lines) })),
    byRound: groupBy(costs, ({ round }) => round)
      .sort(([a], [b]) => a - b)
      .map(([round, lines]) => ({ round, ...totalOf(lines) })),
    byModel: groupBy(costs, ({ model }) => model).map(([model, lines]) => ({ model, ...totalOf(lines) })),
    byBuild: builds,
    byChecks: groupBy(counted, ({ madeWith }) => madeWith.checks.join()).map(([checks, some]) => ({
      checks,
      builds: some.length,
      accepted: acceptedOf(some),
    })),
    verification: groupBy(
      firsts.flatMap(({ grade }) => grade?.verification ?? []),
      ({ expectation }) => expectation,
    ).map(([expectation, all]) => ({ expectation, met: all.filter(({ met }) => met).length, of: all.length })),
    meanLines: sizes.length > 0 ? { code: mean("code"), tests: mean("tests") } : null,
    reviewMisses: missesOf(firsts),
    fixLoop: fixLoopOf(firsts, scripted),
    madeWith: Object.fromEntries(FACETS.map((facet) => [facet, valuesOf(facet)])) as Record<Facet, string[]>,
  };
}

type Rated = Money & Pick<MeasuredBuild, "standing">;

function acceptedOf(builds: readonly Rated[]): number {
  return builds.filter(({ standing }) => standing === "accepted").length;
}

function rateOf(builds: readonly Rated[], scripted: boolean): PassRate {
  const accepted = acceptedOf(builds);
  const counted = moneyOf(builds);
  return {
    builds: builds.length,
    accepted,
    interval: wilson(accepted, builds.length),
    costPerAcceptedUsd: accepted > 0 && !scripted ? counted.costUsd / accepted : null,
    scriptedPerAcceptedUsd: accepted > 0 && scripted ? counted.scriptedUsd / accepted : null,
    counted,
  };
}

function missesOf(builds: readonly MeasuredBuild[]): ReviewMisses {
  const compared = builds.flatMap(({ review }) => review ?? []);
  const missed = compared.flatMap((review) => review.missed);
  const caught = sum(compared, (review) => review.caught.length);
  const untested = sum(compared, (review) => review.untested.length);
  const broken = missed.length + caught + untested;
  return {
    builds: compared.length,
    buildsWithMiss: compared.filter((review) => review.missed.length > 0).length,
    broken,
    missed: missed.length,
    caught,
    untested,
    interval: wilson(missed.length, broken),
    missedClauses: groupBy(missed, (clause) => clause)
      .map(([clause, times]) => ({ clause, builds: times.length }))
      .sort((a, b) => b.builds - a.builds),
  };
}

function fixLoopOf(builds: readonly MeasuredBuild[], scripted: boolean): FixLoop {
  const gainOf = (rounds: readonly RoundGain[], count: number): Gain => {
    const money = moneyOf(rounds);
    const [gained, lost] = [sum(rounds, (round) => round.gained), sum(rounds, (round) => round.lost)];
    const perUsd = (checks: number): number | null => (money.costUsd > 0 && !scripted ? checks / money.costUsd : null);
    return { builds: count, gained, lost, gainedPerUsd: perUsd(gained), lostPerUsd: perUsd(lost), ...money };
  };
  const rounds = builds.flatMap((build) => build.rounds ?? []);
  return {
    ...gainOf(rounds, builds.filter((build) => build.rounds?.length).length),
    byRound: groupBy(rounds, ({ round }) => round).map(([round, some]) => ({ round, ...gainOf(some, some.length) })),
    unmeasured: builds.filter((build) => build.rounds === null).map(({ id }) => id),
  };
}
