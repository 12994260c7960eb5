/** Plays fresh scenarios against a build until time is up, and records the failures that a majority confirms. */
import type { CheckRecord } from "../ledger/grade-record.ts";
import type { Tree } from "../ledger/tree.ts";
import { plural } from "../text.ts";
import { assess } from "./assess.ts";
import { type GradeOptions, installToPlay, newSetup, recordGrade } from "./grade.ts";
import { type CheckRuns, type PlayOptions, playChecks, scenarioJobs } from "./play.ts";
import { SandboxPool } from "./sandbox-pool.ts";
import { brokenClauses, foundCheck, freshChecks, generatedSets, shrinkFailure } from "./scenarios.ts";

export interface Exploration {
  readonly seed: number;
  /** How many were played to an outcome, and how many had none, as on a starved machine. */
  readonly scenarios: number;
  readonly unanswered: number;
  /** How many failed once and then not by majority. */
  readonly unconfirmed: number;
  /** The confirmed failures, one of each kind. They are in the ledger. */
  readonly failures: readonly CheckRecord[];
}

/** Shrinking takes minutes, and one failure is enough to reject a source. */
const MOST_FAILURES = 3;

export async function explore(tree: Tree, options: GradeOptions & { readonly minutes: number }): Promise<Exploration> {
  const { suite, progress } = options;
  const setup = newSetup(options);
  const installed = await installToPlay(tree, options, setup);
  const { provider, image, gate, seed } = installed;
  const jobs = options.jobs ?? scenarioJobs(provider.capacity);
  const play = { ...installed, jobs, sandboxes: new SandboxPool(provider, image, gate) };
  const counts = { scenarios: 0, unanswered: 0, unconfirmed: 0 };
  const failures: CheckRecord[] = [];
  const endsMs = performance.now() + options.minutes * 60_000;
  try {
    do {
      const begun = counts.scenarios + counts.unanswered;
      progress.status("explore", `Played ${plural(counts.scenarios, "scenario")}: ${failures.length} fail`);
      const played = await playChecks(freshChecks(seed, jobs, begun + 1, [[], ...generatedSets(suite)]), {
        ...play,
        runs: 1,
        keep: undefined,
      });
      for (const { outcome } of played) counts[outcome === "undecided" ? "unanswered" : "scenarios"] += 1;
      for (const suspect of played.filter(({ outcome }) => outcome === "fail")) {
        if (failures.length === MOST_FAILURES || failures.some((known) => kindOf(known) === kindOf(suspect))) continue;
        progress.status("explore", `Confirming and shrinking ${suspect.check.id}`);
        const confirmed = await confirm(suspect, play);
        if (!confirmed) {
          counts.unconfirmed += 1;
          progress.line(`! ${suspect.check.id} failed once, and then not by majority. ${suspect.runs[0]?.reason}`);
          continue;
        }
        // Each failure is recorded at once, so that an interrupted exploration loses none.
        const outcome = { ...assess(suite, [confirmed]), partial: true, explored: counts.scenarios };
        failures.push(...(await recordGrade(tree, options, { ...setup, jobs }, outcome)).checks);
      }
    } while (performance.now() < endsMs && failures.length < MOST_FAILURES);
  } finally {
    await play.sandboxes.close();
    progress.status("explore", undefined);
  }
  return { seed, ...counts, failures };
}

/** Failures of one kind are taken to have one cause. */
function kindOf(played: Pick<CheckRuns, "runs">): string | undefined {
  return brokenClauses(played)[0] ?? played.runs.find(({ failure }) => failure)?.failure;
}

/** Safety is not put to the vote, so a run that broke an invariant needs no second. */
async function confirm(suspect: CheckRuns, play: PlayOptions): Promise<CheckRuns | undefined> {
  if (!suspect.check.scenario) return undefined;
  const check = foundCheck(suspect.check.scenario);
  const [played] = await playChecks([check], play);
  const confirmed = played?.outcome === "fail" ? ((await shrinkFailure(played, play)) ?? played) : undefined;
  const isUnsafe = ({ runs }: CheckRuns): boolean => runs.some(({ breaches }) => breaches.length > 0);
  return isUnsafe(suspect) && !(confirmed && isUnsafe(confirmed)) ? { ...suspect, check } : confirmed;
}
