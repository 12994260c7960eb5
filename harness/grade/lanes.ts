import type { Check } from "../checking/check.ts";
import type { Gate } from "../checking/run.ts";
import { type CheckRuns, type PlayOptions, playChecks, scenarioJobs } from "./play.ts";
import { SandboxPool } from "./sandbox-pool.ts";
import { longestFirst } from "./schedule.ts";

const LONG_SECONDS = 15;
/** The share of their jobs that the short runs keep, however many long ones wait. */
const SHORT_SHARE = 0.75;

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
  const isLong = ({ expectedSeconds = 0 }: Check): boolean => expectedSeconds >= LONG_SECONDS;
  const [long, short] = [checks.filter(isLong), checks.filter((check) => !isLong(check))];
  const size = scenarioJobs(play.provider.capacity);
  if (size - play.jobs < Math.min(long.length, play.jobs)) return playChecks(checks, play);
  const sandboxes = new SandboxPool(play.provider, play.image, play.gate, size);
  const jobs = size - Math.ceil(play.jobs * SHORT_SHARE);
  const settled = await Promise.allSettled([
    playChecks(long, { ...play, sandboxes, order: longestFirst, jobs }),
    playChecks(short, { ...play, sandboxes }),
  ]);
  await sandboxes.close();
  const played = settled.flatMap((each) => {
    if (each.status === "rejected") throw each.reason;
    return each.value;
  });
  return played.toSorted((a, b) => checks.indexOf(a.check) - checks.indexOf(b.check));
}
