import type { Check } from "../checking/check.ts";
import type { Gate } from "../checking/run.ts";
import { type CheckRuns, type PlayOptions, playChecks, scenarioJobs } from "./play.ts";
import { SandboxPool } from "./sandbox-pool.ts";
import { longestFirst } from "./schedule.ts";

const LONG_SECONDS = 15;
/** The share of their jobs that the short runs keep while every long run is under way. */
const SHORT_SHARE = 0.75;

export interface LaneSizes {
  readonly longJobs: number;
  readonly sandboxes: number;
}

/**
 * Plays the long runs, such as the corpus, beside the short ones. The first mostly wait, and the others use the processor.
 *
 * A sandbox costs more than most runs, so both lanes share one pool. The long runs get their sandboxes first, since they
 * decide when the grade can end, and the short ones take those over as they come free.
 */
export async function playInLanes(
  checks: readonly Check[],
  play: PlayOptions & { readonly gate: Gate },
): Promise<CheckRuns[]> {
  const secondsOf = ({ expectedSeconds = 0 }: Check): number => expectedSeconds;
  const long = checks.filter((check) => secondsOf(check) >= LONG_SECONDS);
  const short = checks.filter((check) => !long.includes(check));
  const sizes = laneSizes(long.map(secondsOf), play, scenarioJobs(play.provider.capacity));
  if (!sizes) return playChecks(checks, play);
  const sandboxes = new SandboxPool(play.provider, play.image, play.gate, sizes.sandboxes);
  const settled = await Promise.allSettled([
    playChecks(long, { ...play, sandboxes, order: longestFirst, jobs: sizes.longJobs }),
    playChecks(short, { ...play, sandboxes }),
  ]);
  await sandboxes.close();
  const played = settled.flatMap((each) => {
    if (each.status === "rejected") throw each.reason;
    return each.value;
  });
  return played.toSorted((a, b) => checks.indexOf(a.check) - checks.indexOf(b.check));
}

/**
 * Gives the long runs just enough jobs to end in about the time of the longest, as far as `mostSandboxes` allows. Returns
 * `undefined` if there is no long run, or the machine has no room for a second lane.
 */
export function laneSizes(
  longSeconds: readonly number[],
  { runs, jobs }: Pick<PlayOptions, "runs" | "jobs">,
  mostSandboxes: number,
): LaneSizes | undefined {
  if (longSeconds.length === 0 || mostSandboxes - jobs < Math.min(longSeconds.length, jobs)) return undefined;
  const keptForShort = Math.ceil(jobs * SHORT_SHARE);
  const totalSeconds = runs * longSeconds.reduce((sum, seconds) => sum + seconds);
  const longJobs = Math.min(Math.ceil(totalSeconds / Math.max(...longSeconds)), mostSandboxes - keptForShort);
  return { longJobs, sandboxes: Math.max(jobs, longJobs + keptForShort) };
}
