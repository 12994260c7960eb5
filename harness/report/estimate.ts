/** What a run is likely to cost, going by this folder's own earlier paid builds. */
import type { Builds } from "../ledger/builds.ts";
import { groupBy, sum } from "../lists.ts";
import { dollars, plural } from "../text.ts";
import { attemptsOf } from "./mending.ts";
import { readSummaries } from "./records.ts";
import type { BuildSummary } from "./summary.ts";
import { moneyOf } from "./totals.ts";

export interface PlannedRun {
  /** A build from the spec alone or from an existing source, a mend, or all of a `harness change`. */
  readonly kind: "scratch" | "from" | "mend" | "change";
  /** The models of the builder, the reviewer and the fixer. */
  readonly models: readonly string[];
  /** The run includes the mends that it turns out to need. */
  readonly untilAccepted?: boolean | undefined;
  /** How many such runs there will be. The default is one. */
  readonly count?: number | undefined;
  /** The cap on each. */
  readonly capUsd?: number | undefined;
}

/** What one earlier run cost. */
interface CostSample {
  readonly episode: string;
  readonly costUsd: number;
}

const KINDS: Record<Exclude<PlannedRun["kind"], "change">, string> = {
  scratch: "build from the spec",
  from: "build from an existing source",
  mend: "mend",
};

/** Returns `undefined` if the folder has no paid build that ran to its end. */
export async function estimateFor(builds: Builds, run: PlannedRun): Promise<string | undefined> {
  return estimateOf((await readSummaries(builds)).builds, run);
}

/** It goes by the earlier builds that are most like the run, and says in what they differ. */
export function estimateOf(builds: readonly BuildSummary[], run: PlannedRun): string | undefined {
  const { kind, models, untilAccepted, count = 1, capUsd = Infinity } = run;
  const paid = builds.filter(({ scripted, costUsd }) => !scripted && costUsd > 0);
  const changes = kind === "change" ? changeSamples(paid) : [];
  if (changes.length > 0) return [estimateText(changes, "change"), ...capWarning(changes, capUsd)].join(" ");

  const earlier = untilAccepted
    ? attemptsOf(paid).map((attempt) => ({ ...attempt, costUsd: moneyOf(attempt.builds).costUsd }))
    : paid
        .filter(({ finished, origin }) => finished && origin !== "change")
        .map((first) => ({ first, costUsd: first.costUsd, isAccepted: true }));
  const hasKind = ({ first }: (typeof earlier)[number]): boolean =>
    (kind === "change" ? "from" : kind) === (first.mendOf === null ? first.origin : "mend");
  const hasModels = ({ first }: (typeof earlier)[number]): boolean => {
    const used = first.costs.filter(({ role }) => role !== "reader").map(({ model }) => model);
    return used.every((model) => models.includes(model));
  };
  const narrowed = (some: typeof earlier, isAlike: typeof hasKind): typeof earlier =>
    some.some(isAlike) ? some.filter(isAlike) : some;
  const alike = narrowed(narrowed(earlier, hasKind), hasModels);
  if (alike.length === 0) return undefined;

  const samples = alike.map(({ first, costUsd }) => ({ episode: first.episode, costUsd }));
  const unaccepted = alike.filter(({ isAccepted }) => !isAccepted).length;
  return [
    estimateText(samples, untilAccepted ? "build with its mends" : "build"),
    count > 1 && `That is about ${dollars(meanOf(samples) * count)} for all ${count}.`,
    kind === "change" && "None of them was a change, whose author and checker cost more on top.",
    kind !== "change" && !alike.some(hasKind) && `None of them was a ${KINDS[kind]}, as this is.`,
    !alike.some(hasModels) && "They were made with other models.",
    unaccepted > 0 && `${unaccepted} of them reached no accepted build, so it may well cost more.`,
    ...capWarning(samples, capUsd),
  ]
    .filter((sentence) => sentence !== false)
    .join(" ");
}

/** The mean and range of at least one sample, and how many it rests on. `what` names one, as in "for a change". */
function estimateText(samples: readonly CostSample[], what: string): string {
  const costs = samples.map(({ costUsd }) => costUsd);
  const range = samples.length > 1 ? ` (${dollars(Math.min(...costs))} to ${dollars(Math.max(...costs))})` : "";
  const episodes = plural(new Set(samples.map(({ episode }) => episode)).size, "episode");
  const basis = `${plural(samples.length, "earlier paid run")} in ${episodes} of this folder`;
  return `Estimate: about ${dollars(meanOf(samples))} for a ${what}${range}, going by ${basis}.`;
}

/** A change's record and its builds share an episode. One that has no graded build has not shown what a change costs. */
function changeSamples(paid: readonly BuildSummary[]): CostSample[] {
  return groupBy(paid, ({ episode }) => episode)
    .filter(([, all]) => all.some(({ origin }) => origin === "change") && all.some(({ grade }) => grade !== null))
    .map(([episode, all]) => ({ episode, costUsd: moneyOf(all).costUsd }));
}

function capWarning(samples: readonly CostSample[], capUsd: number): string[] {
  return meanOf(samples) > capUsd ? ["That is above the cap, which would stop it."] : [];
}

function meanOf(samples: readonly CostSample[]): number {
  return sum(samples, ({ costUsd }) => costUsd) / samples.length;
}
