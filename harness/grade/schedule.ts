/** How often a run is attempted at most. If the last attempt is starved too, the run has no answer. */
export const MAX_ATTEMPTS = 5;

export interface ScheduledTask {
  /** Makes one attempt, and says whether the machine starved it. */
  attempt(context: { readonly isLast: boolean; readonly jobs: number }): Promise<"done" | "starved">;
}

/** Lists each item `runs` times, in the order in which the runs should begin. */
export type RunOrder = <T>(items: readonly T[], runs: number, secondsOf: (item: T) => number) => T[];

/** All the items run once before any runs again, so that one stall cannot hit every run of an item. */
export const inRounds: RunOrder = (items, runs, secondsOf) =>
  Array.from({ length: runs }, () => alternateLongAndShort(items, secondsOf)).flat();

/** For items that mostly wait: the runs that must wait for a job are then the shortest. */
export const longestFirst: RunOrder = (items, runs, secondsOf) =>
  inRounds(items, runs, secondsOf).sort((a, b) => secondsOf(b) - secondsOf(a));

/**
 * Orders items as the longest, the shortest, the second longest, and so on. A long run mostly waits and a short one
 * mostly uses the processor, so the mix keeps both the jobs and the cores busy, and nothing long is left for the end.
 */
export function alternateLongAndShort<T>(items: readonly T[], secondsOf: (item: T) => number): T[] {
  const left = items.toSorted((a, b) => secondsOf(b) - secondsOf(a));
  return items.flatMap((_, index) => left.splice(index % 2 === 0 ? 0 : -1, 1));
}

/**
 * Works through the tasks in order, `maxJobs` at once. A starved attempt is repeated, with a third fewer jobs; the
 * number creeps back up while nothing starves. Only starvation is ever repeated.
 */
export async function schedule(tasks: readonly ScheduledTask[], maxJobs: number): Promise<void> {
  const waiting = tasks.map((task) => ({ task, attempts: 0 })).reverse();
  const running = new Set<Promise<void>>();
  const failures: unknown[] = [];
  let jobs = maxJobs;
  let cuts = 0;

  async function attempt({ task, attempts }: (typeof waiting)[number]): Promise<void> {
    const cutsAtStart = cuts;
    const isLast = attempts + 1 === MAX_ATTEMPTS;
    const outcome = await task.attempt({ isLast, jobs: Math.floor(jobs) });
    // Only an attempt that began after the last cut changes the number, since one stall starves all that are running.
    if (cutsAtStart === cuts && outcome === "starved") {
      jobs = Math.max(1, Math.floor((jobs * 2) / 3));
      cuts += 1;
    } else if (cutsAtStart === cuts && !waiting.at(-1)?.attempts) {
      jobs = Math.min(maxJobs, jobs + 1 / jobs);
    }
    if (outcome === "starved" && !isLast) waiting.push({ task, attempts: attempts + 1 });
  }

  do {
    while (running.size < Math.floor(jobs) && failures.length === 0) {
      const next = waiting.pop();
      if (next === undefined) break;
      const run: Promise<void> = attempt(next)
        .catch((error: unknown) => void failures.push(error))
        .finally(() => running.delete(run));
      running.add(run);
    }
    if (running.size > 0) await Promise.race(running);
  } while (running.size > 0 || (waiting.length > 0 && failures.length === 0));
  if (failures.length > 0) throw failures[0];
}
