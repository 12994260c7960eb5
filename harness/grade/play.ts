import { availableParallelism, totalmem } from "node:os";
import pLimit from "p-limit";
import type { Check } from "../checking/check.ts";
import { type Gate, runCheck } from "../checking/run.ts";
import type { Timeline } from "../checking/timeline/timeline.ts";
import { BuildFault, EnvironmentFault } from "../errors.ts";
import type { Digest } from "../ledger/events.ts";
import type { CheckRecord, RunRecord } from "../ledger/grade-record.ts";
import type { Tree } from "../ledger/tree.ts";
import type { Recipe } from "../recipe/recipe.ts";
import type { Capacity, Image, SandboxProvider } from "../sandbox/sandbox.ts";
import { SandboxPool } from "./sandbox-pool.ts";
import { inRounds, MAX_ATTEMPTS, type RunOrder, type ScheduledTask, schedule } from "./schedule.ts";
import { vote } from "./vote.ts";

const RUN_BYTES = 150e6;

/** How many runs go at once. A run mostly waits, so many share a core. The smaller of the two machines decides. */
export function defaultJobs(engine?: Capacity): number {
  return Math.max(1, Math.min(48, 8 * coresOf(engine), runsThatFit(engine)));
}

/** How many scenarios go at once. One starts only a process or two in half a minute. */
export function scenarioJobs(engine?: Capacity): number {
  return Math.max(1, Math.min(96, 30 * coresOf(engine), runsThatFit(engine)));
}

function runsThatFit(engine: Capacity | undefined): number {
  return Math.floor((engine?.memoryBytes ?? totalmem()) / RUN_BYTES);
}

/** Limits how many start-ups go at once, since each needs a core to itself. */
export function startUpGate(engine?: Capacity): Gate {
  return pLimit(coresOf(engine) + 1);
}

function coresOf(engine: Capacity | undefined): number {
  return Math.min(availableParallelism(), engine?.cores ?? Number.POSITIVE_INFINITY);
}

export interface PlayOptions {
  readonly provider: SandboxProvider;
  /** The image in which the build is installed. */
  readonly image: Image;
  readonly recipe: Recipe;
  readonly tree: Tree;
  readonly runs: number;
  readonly jobs: number;
  /** Default: `inRounds`. */
  readonly order?: RunOrder;
  readonly seed: number;
  /** Whether the spec model judges every run as well. */
  readonly isModelled?: boolean;
  /** The features that the build is held to. Only a feature's check of configs is told, so that no other fails for them. */
  readonly features?: readonly string[] | undefined;
  readonly signal: AbortSignal;
  /** Callers that run at the same time must share one gate. */
  readonly gate?: Gate;
  /** Sandboxes of `image` that outlast this call. By default it opens its own, and closes them. */
  readonly sandboxes?: SandboxPool;
  /** Stores a run's evidence, which is then dropped from memory. */
  readonly keep?: (timeline: Timeline) => Promise<Digest>;
  readonly onRun?: (check: Check, run: RunRecord, isVoid: boolean) => void;
}

export type CheckRuns = Pick<CheckRecord, "outcome" | "runs" | "voided" | "shrunk"> & { readonly check: Check };

/** Plays every check `runs` times against an installed build, and takes the vote. */
export async function playChecks(checks: readonly Check[], options: PlayOptions): Promise<CheckRuns[]> {
  const { provider, image, recipe, tree, seed, signal, gate = startUpGate(provider.capacity), keep, onRun } = options;
  const { isModelled = false } = options;
  const sandboxes = options.sandboxes ?? new SandboxPool(provider, image, gate);

  async function playOnce(check: Check): Promise<RunRecord & { starved: boolean }> {
    signal.throwIfAborted();
    const features = check.features && !check.scenario ? options.features : undefined;
    const run = await sandboxes
      .use((sandbox) => runCheck(check, { sandbox, recipe, tree, seed, isModelled, features, gate, signal }))
      .catch(runWithoutSandbox);
    return { ...run, timeline: run.timeline && (await keep?.(run.timeline)) };
  }

  const tallies = checks.map((check) => ({ check, runs: [] as RunRecord[], voided: [] as RunRecord[] }));
  const taskFor = ({ check, runs, voided }: (typeof tallies)[number]): ScheduledTask => ({
    async attempt({ isLast, jobs }) {
      const { starved, ...run } = await playOnce(check);
      const record = starved ? { ...run, ...starvation(run, jobs, isLast) } : run;
      const isVoid = starved && !isLast;
      (isVoid ? voided : runs).push(record);
      onRun?.(check, record, isVoid);
      return starved ? "starved" : "done";
    },
  });
  const ordered = (options.order ?? inRounds)(tallies, options.runs, ({ check }) => check.expectedSeconds ?? 0);
  try {
    await schedule(ordered.map(taskFor), options.jobs);
  } finally {
    if (!options.sandboxes) await sandboxes.close();
  }
  return tallies.map((tally) => ({ ...tally, outcome: vote(tally.runs.map(({ outcome }) => outcome)) }));
}

function starvation(
  { latenessMs }: RunRecord,
  jobs: number,
  isLast: boolean,
): Pick<RunRecord, "outcome" | "failure" | "reason"> {
  const starved = `The machine starved this run (${Math.round(latenessMs)} ms late, ${jobs} at once)`;
  const reason = isLast ? `${starved}, as it did all ${MAX_ATTEMPTS} attempts.` : `${starved}, so it was repeated.`;
  return { outcome: "error", failure: undefined, reason };
}

/** The record of a run for which no sandbox could be opened. */
function runWithoutSandbox(error: unknown): Omit<RunRecord, "timeline"> & { timeline?: undefined; starved: false } {
  if (!(error instanceof EnvironmentFault || error instanceof BuildFault)) throw error;
  const outcome =
    error instanceof BuildFault ? ({ outcome: "fail", failure: "limit" } as const) : ({ outcome: "error" } as const);
  return { ...outcome, reason: error.message, breaches: [], latenessMs: 0, seconds: 0, starved: false };
}
