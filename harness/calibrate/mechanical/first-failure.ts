/** Finds out whether a grade would bar a mutant, with as few runs as it can. */
import type { Check } from "../../checking/check.ts";
import { assess } from "../../grade/assess.ts";
import type { Suite } from "../../grade/suite.ts";
import { vote } from "../../grade/vote.ts";
import type { RunRecord } from "../../ledger/grade-record.ts";

const RUNS_OF_A_VOTE = 3;

export interface MutantVerdict {
  readonly outcome: "caught" | "survived" | "invalid" | "undecided";
  /** The check that caught it, or that gave no answer. */
  readonly check?: string;
  readonly reason?: string | undefined;
}

export type PlayOnce = (check: Check) => Promise<RunRecord>;

export interface FailureSearch {
  readonly suite: Suite;
  /** A check that is all but sure to fail. It comes first, with two runs at once. */
  readonly expected?: Check | undefined;
  /** The other checks. A stage begins when the one before it is over. */
  readonly stages: readonly (readonly Check[])[];
  readonly play: PlayOnce;
  readonly passesOnOriginal: (check: Check) => Promise<boolean>;
  /** Whether the search may begin a run of `next` beside those that are going on. */
  readonly hasRoom: (running: readonly Check[], next: Check) => boolean;
}

/**
 * Plays each check once, and votes on one as soon as a run of it does not pass. If that catches nothing, the checks
 * that passed get their second run. It returns at the first catch, when other runs may still be going on.
 */
export async function findFirstFailure(search: FailureSearch): Promise<MutantVerdict> {
  const { expected, stages } = search;
  const runs = new Map<Check, RunRecord[]>();
  const runsOf = (check: Check): RunRecord[] => runs.get(check) ?? [];
  const play: PlayOnce = async (check) => {
    const run = await search.play(check);
    runs.set(check, [...runsOf(check), run]);
    return run;
  };

  async function* suspects(): AsyncGenerator<Check> {
    if (expected) {
      await Promise.all([play(expected), play(expected), search.passesOnOriginal(expected)]);
      yield expected;
    }
    for (const stage of [...stages, ...stages]) {
      const open = stage.filter((check) => runsOf(check).length < 2 && !runsOf(check).some(isUnsafe));
      yield* suspectsIn(open, { ...search, play });
    }
  }

  let verdict: MutantVerdict = { outcome: "survived" };
  for await (const check of suspects()) {
    const found = await confirm(check, runsOf(check), { ...search, play });
    if (found?.outcome === "caught") return found;
    verdict = found ?? verdict;
  }
  return verdict;
}

/** Whether a check passes on a conforming build. One pass is enough, and so is a majority without a breach. */
export async function passes(check: Check, play: PlayOnce): Promise<boolean> {
  const first = await play(check);
  if (first.outcome === "pass" || isUnsafe(first)) return !isUnsafe(first);
  return (await play(check)).outcome === "pass" && (await play(check)).outcome === "pass";
}

function isUnsafe({ breaches }: RunRecord): boolean {
  return breaches.length > 0;
}

/** Runs each check once, and yields those that do not pass. No new run begins while the caller looks into one. */
async function* suspectsIn(checks: readonly Check[], { play, hasRoom }: FailureSearch): AsyncGenerator<Check> {
  const waiting = [...checks];
  const running = new Map<Check, Promise<void>>();
  const suspects: Check[] = [];
  while (waiting.length + running.size + suspects.length > 0) {
    const [next] = waiting;
    if (suspects.length > 0) {
      yield* suspects.splice(0);
    } else if (next && (running.size === 0 || hasRoom([...running.keys()], next))) {
      waiting.shift();
      const run = play(next).then(({ outcome }) => {
        if (outcome !== "pass") suspects.push(next);
        running.delete(next);
      });
      // A run that throws stays in the map, so that the next race throws its error.
      run.catch(() => {});
      running.set(next, run);
    } else {
      await Promise.race(running.values());
    }
  }
}

/** Returns what the check means for the verdict, or undefined if it passes after all or is not required. */
async function confirm(
  check: Check,
  runsSoFar: readonly RunRecord[],
  { suite, play, passesOnOriginal }: FailureSearch,
): Promise<MutantVerdict | undefined> {
  const runs = [...runsSoFar];
  const assessed = (): ReturnType<typeof assess> =>
    assess(suite, [{ check, runs, voided: [], outcome: vote(runs.map(({ outcome }) => outcome)) }]);
  const isCaught = (): boolean => runs.some(isUnsafe) || (runs.length > 1 && assessed().verdict === "rejected");
  const hasPassed = (): boolean => runs.filter(({ outcome }) => outcome === "pass").length > 1;
  const completeVote = async (): Promise<void> => {
    while (runs.length < RUNS_OF_A_VOTE && !isCaught() && !hasPassed()) runs.push(await play(check));
  };
  const [isFair] = await Promise.all([passesOnOriginal(check), completeVote()]);
  if (!isCaught() && (hasPassed() || !assessed().checks[0]?.required)) return undefined;
  if (!isFair) return { outcome: "undecided", check: check.id, reason: "The check does not pass on the original." };
  const deciding = runs.find(isUnsafe) ?? runs.find(({ outcome }) => outcome === (isCaught() ? "fail" : "error"));
  return { outcome: isCaught() ? "caught" : "undecided", check: check.id, reason: deciding?.reason };
}
