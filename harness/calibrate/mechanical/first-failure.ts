/** Finds out whether a grade would reject a mutant, with as few runs as it can. */
import type { Check } from "../../checking/check.ts";
import { assess } from "../../grade/assess.ts";
import type { CheckRuns } from "../../grade/play.ts";
import type { Suite } from "../../grade/suite.ts";
import { vote } from "../../grade/vote.ts";

export interface MutantVerdict {
  readonly outcome: "caught" | "survived" | "invalid" | "undecided";
  /** The check that caught it, or that gave no answer. */
  readonly check?: string;
  readonly reason?: string | undefined;
}

/** Makes one run of each check, as one job. */
export type PlayOnce = (checks: readonly Check[]) => Promise<CheckRuns[]>;

export interface FailureSearch {
  readonly suite: Suite;
  readonly play: PlayOnce;
  readonly passesOnOriginal: (check: Check) => Promise<boolean>;
  /** How many jobs the search may have at this moment. */
  readonly jobs: () => number;
  readonly scenariosPerJob: number;
}

/**
 * Plays the stages in order, each check once, and votes on a check only if that run does not pass. It returns at the
 * first required check that fails by majority and passes on the original. Other runs may then still be going on.
 */
export async function findFirstFailure(
  stages: readonly (readonly Check[])[],
  search: FailureSearch,
): Promise<MutantVerdict> {
  let verdict: MutantVerdict = { outcome: "survived" };
  for (const stage of stages) {
    for await (const suspect of suspectsIn(stage, search)) {
      const found = await confirm(suspect, search);
      if (found?.outcome === "caught") return found;
      verdict = found ?? verdict;
    }
  }
  return verdict;
}

/** Adds a second run, and a third unless `isSettled` says that it could change nothing. */
export async function completeVote(
  first: CheckRuns,
  play: PlayOnce,
  isSettled: (twoRuns: CheckRuns) => boolean,
): Promise<CheckRuns> {
  const withRun = async (before: CheckRuns): Promise<CheckRuns> => {
    const runs = [before, ...(await play([before.check]))].flatMap((each) => each.runs);
    return { ...before, runs, outcome: vote(runs.map(({ outcome }) => outcome)) };
  };
  const twoRuns = await withRun(first);
  return isSettled(twoRuns) ? twoRuns : withRun(twoRuns);
}

/** Yields each check whose first run does not pass. No new run begins while the caller looks into one. */
async function* suspectsIn(checks: readonly Check[], search: FailureSearch): AsyncGenerator<CheckRuns> {
  const waiting = [...checks];
  const running = new Set<Promise<unknown>>();
  const suspects: CheckRuns[] = [];
  while (waiting.length + running.size + suspects.length > 0) {
    if (suspects.length > 0) {
      yield* suspects.splice(0);
    } else if (waiting.length > 0 && running.size < search.jobs()) {
      const job: Promise<unknown> = search.play(takeJob(waiting, search.scenariosPerJob)).then((played) => {
        suspects.push(...played.filter(({ outcome }) => outcome !== "pass"));
        running.delete(job);
      });
      // A job that throws stays in the set, so that the next race throws its error.
      job.catch(() => {});
      running.add(job);
    } else {
      await Promise.race(running);
    }
  }
}

/** Removes the next job's checks: one directed check, or several scenarios, since those mostly wait. */
function takeJob(waiting: Check[], scenariosPerJob: number): Check[] {
  const count = waiting.findIndex(({ scenario }, index) => !scenario || index === scenariosPerJob);
  return waiting.splice(0, count === -1 ? waiting.length : Math.max(1, count));
}

/** Returns what the check means for the verdict, or undefined if it passes after all or is not required. */
async function confirm(
  first: CheckRuns,
  { suite, play, passesOnOriginal }: FailureSearch,
): Promise<MutantVerdict | undefined> {
  const rejects = (runs: CheckRuns): boolean => assess(suite, [runs]).verdict === "rejected";
  const [voted, isFair] = await Promise.all([completeVote(first, play, rejects), passesOnOriginal(first.check)]);
  if (voted.outcome === "pass" || !assess(suite, [voted]).checks.some(({ required }) => required)) return undefined;
  const check = voted.check.id;
  if (!isFair) return { outcome: "undecided", check, reason: "The check does not pass on the original." };
  const isCaught = rejects(voted);
  const reason = voted.runs.find(({ outcome }) => outcome === (isCaught ? "fail" : "error"))?.reason;
  return { outcome: isCaught ? "caught" : "undecided", check, reason };
}
