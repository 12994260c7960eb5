/** From a rejected build to the start of its mend. No model is asked to write anything here. */
import { setMaxListeners } from "node:events";
import { clauseOf } from "../checking/check.ts";
import { BuildFault, EnvironmentFault, UsageError } from "../errors.ts";
import { type GradeOptions, installToPlay, newSetup } from "../grade/grade.ts";
import { playChecks, scenarioJobs } from "../grade/play.ts";
import { SandboxPool } from "../grade/sandbox-pool.ts";
import { freshChecks } from "../grade/scenarios.ts";
import { type Builds, FOLDER_EPISODE } from "../ledger/builds.ts";
import { namesOf } from "../ledger/features.ts";
import { creationOf, requireTree } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { briefText, type MendBrief, type Witness } from "../ledger/mend-brief.ts";
import type { Tree } from "../ledger/tree.ts";
import type { BuildStart, StartingSource } from "../loop/builds.ts";
import { MIN_RUNS } from "../standing/grades.ts";
import { setAwakeTimeout } from "../suspension.ts";
import { duration, oneLine } from "../text.ts";
import { type Failures, failuresOf, whyNotMendable } from "./failures.ts";
import { findWitnesses, recordedWitnesses } from "./witnesses.ts";

/** How builds are graded, apart from what differs from one grade to the next. */
export type Grading = Omit<GradeOptions, "ledger" | "checks" | "found" | "recipe" | "round" | "seed">;

export interface MendOptions {
  readonly builds: Builds;
  readonly grading: Grading;
  /** How long witnesses may be sought and shrunk. Confirming them takes one more play. */
  readonly witnessSeconds: number;
}

/** Throws a `UsageError` that says what to do instead, if the build cannot be mended. */
export async function requireMendable(rejected: Ledger, features?: readonly string[]): Promise<void> {
  const problem = whyNotMendable(await rejected.entries(), features);
  if (problem !== undefined) throw new UsageError(problem);
}

/** The start of a build that mends `rejected`. It joins that build's episode, so that a report can add up their cost. */
export async function mendStart(
  rejected: Ledger,
  options: MendOptions,
): Promise<BuildStart & { readonly from: StartingSource }> {
  const { builds, grading } = options;
  const features = namesOf(grading.suite.features);
  await requireMendable(rejected, features);
  const entries = await rejected.entries();
  const others = [];
  for (const id of builds.ids()) others.push((await builds.open(id).inspect()).entries);
  const failures = failuresOf(entries, others, features);
  const tree = await rejected.blobs.tree(requireTree(entries));
  const witnesses = await witnessesOf(failures, rejected, tree, options);
  const failed = new Set([...failures.clauses, ...witnesses.flatMap(({ clauses }) => clauses.map(clauseOf))]);
  const clauses = grading.suite.clauses.map(({ id }) => id).filter((id) => failed.has(id));
  const mend: MendBrief = { clauses, witnesses, unsafe: failures.unsafe, blocked: failures.blocked };
  grading.progress.line(`${rejected.id}  The builder will be told: ${briefText(mend)}`);
  const { episode } = creationOf(entries);
  return { episode: episode === FOLDER_EPISODE ? undefined : episode, from: { build: rejected.id, tree, mend } };
}

async function witnessesOf(failures: Failures, ledger: Ledger, tree: Tree, options: MendOptions): Promise<Witness[]> {
  const { grading, witnessSeconds } = options;
  const { suite, progress } = grading;
  const { generated, hiddenSets } = failures;
  if (!suite.isModelled || (generated.length === 0 && hiddenSets.length === 0)) return [];
  if (witnessSeconds === 0) return recordedWitnesses(generated);
  const what = generated.length > 0 ? "Shrinking the generated scenarios that it fails" : "Looking for a witness";
  progress.line(`${ledger.id}  ${what}, for up to ${duration(witnessSeconds)}`);
  try {
    return await playForWitnesses(failures, tree, { ...grading, ledger }, witnessSeconds);
  } catch (error) {
    if (!(error instanceof BuildFault || error instanceof EnvironmentFault)) throw error;
    progress.line(`! ${ledger.id}  No scenario could be played, so none is shrunk: ${oneLine(error.message, 200)}`);
    return recordedWitnesses(generated);
  } finally {
    progress.status("grade", undefined);
  }
}

async function playForWitnesses(
  { generated, hiddenSets }: Failures,
  tree: Tree,
  options: GradeOptions,
  seconds: number,
): Promise<Witness[]> {
  const installed = await installToPlay(tree, options, newSetup({}));
  const { provider, image, gate, seed } = installed;
  const jobs = options.jobs ?? scenarioJobs(provider.capacity);
  const play = { ...installed, jobs, keep: undefined, sandboxes: new SandboxPool(provider, image, gate) };
  const timeUp = new AbortController();
  const cancel = setAwakeTimeout(() => timeUp.abort(), seconds * 1000);
  const signal = AbortSignal.any([options.signal, timeUp.signal]);
  setMaxListeners(0, signal);
  try {
    return await findWitnesses(generated, {
      generate: () => freshChecks(seed, jobs, 1, hiddenSets),
      tryOnce: (checks) =>
        playChecks(checks, { ...play, runs: 1, signal }).catch((error: unknown) => {
          options.signal.throwIfAborted();
          if (!timeUp.signal.aborted) throw error;
          return [];
        }),
      confirm: (checks) => playChecks(checks, { ...play, runs: MIN_RUNS }),
    });
  } finally {
    cancel();
    await play.sandboxes.close();
  }
}
