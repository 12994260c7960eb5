/** Plays the real grade against many mutants at once, each until its first failure. */
import pLimit from "p-limit";
import type { Check } from "../../checking/check.ts";
import type { Gate } from "../../checking/run.ts";
import { BuildFault, EnvironmentFault } from "../../errors.ts";
import { defaultJobs, playChecks, scenarioJobs, startUpGate } from "../../grade/play.ts";
import { SandboxPool } from "../../grade/sandbox-pool.ts";
import { isRequired, type Suite } from "../../grade/suite.ts";
import type { Tree } from "../../ledger/tree.ts";
import type { InstallOptions } from "../../recipe/install.ts";
import { type InstalledBuild, Installer, type Rebuild } from "../installer.ts";
import { completeVote, findFirstFailure, type MutantVerdict, type PlayOnce } from "./first-failure.ts";
import { SharedJobs } from "./shared-jobs.ts";

/** A conforming controller that mutants are made from. */
export interface Original {
  readonly tree: Tree;
  readonly rebuild: Rebuild | undefined;
}

export interface MutantToGrade {
  readonly original: Original;
  readonly tree: Tree;
  /** Groups of the grade's checks that are likely to catch it, the likeliest first. The other checks follow them. */
  readonly likeliest: readonly (readonly Check[])[];
}

export interface MutantGrade extends MutantVerdict {
  /** How many runs it took, and the seconds from the start of its install. */
  readonly runs: number;
  readonly seconds: number;
}

export interface MutantGradeOptions extends Omit<InstallOptions, "record"> {
  readonly suite: Suite;
  /** All that a grade with this seed plays. */
  readonly checks: readonly Check[];
  readonly seed: number;
  /** Default: as for a grade. */
  readonly jobs?: number | undefined;
}

/** Calls `onGrade` for each mutant as soon as its grade is known. It throws if an original does not install. */
export async function gradeMutants<T extends MutantToGrade>(
  mutants: readonly T[],
  options: MutantGradeOptions,
  onGrade: (mutant: T, grade: MutantGrade) => void,
): Promise<void> {
  const failed = new AbortController();
  const signal = AbortSignal.any([options.signal, failed.signal]);
  const grader = new MutantGrader({ ...options, signal });
  try {
    for (const original of new Set(mutants.map((mutant) => mutant.original))) {
      await grader.installOriginal(original);
    }
    await pLimit(grader.mostJobs).map(mutants, (mutant) =>
      grader.grade(mutant, (grade) => onGrade(mutant, grade)).catch((error: unknown) => failed.abort(error)),
    );
    signal.throwIfAborted();
  } finally {
    await grader.close();
  }
}

/** An installed build. Closing it ends its runs, and removes its sandboxes and its image. */
interface OpenBuild {
  readonly play: PlayOnce;
  close(): Promise<void>;
}

class MutantGrader {
  readonly mostJobs: number;
  readonly #options: MutantGradeOptions;
  readonly #gate: Gate;
  readonly #jobs: SharedJobs;
  readonly #scenariosPerJob: number;
  readonly #originals = new Map<Original, OpenBuild & { readonly passes: Map<Check, Promise<boolean>> }>();
  #grading = 0;

  constructor(options: MutantGradeOptions) {
    const { capacity } = options.provider;
    this.mostJobs = options.jobs ?? defaultJobs(capacity);
    this.#options = options;
    this.#gate = startUpGate(capacity);
    this.#jobs = new SharedJobs(this.mostJobs);
    this.#scenariosPerJob = Math.floor((options.jobs ?? scenarioJobs(capacity)) / this.mostJobs);
  }

  async installOriginal(original: Original): Promise<void> {
    this.#originals.set(original, { ...(await this.#install(original, original.tree)), passes: new Map() });
  }

  async grade(mutant: MutantToGrade, onGrade: (grade: MutantGrade) => void): Promise<void> {
    const startedMs = performance.now();
    let runs = 0;
    let build: OpenBuild | undefined;
    this.#grading += 1;
    try {
      const verdict = await this.#install(mutant.original, mutant.tree, () => runs++).then((installed) => {
        build = installed;
        return findFirstFailure(this.#stagesOf(mutant), {
          suite: this.#options.suite,
          play: installed.play,
          passesOnOriginal: (check) => this.#passes(mutant.original, check),
          jobs: () => this.#jobs.shareOf(this.#grading),
          scenariosPerJob: this.#scenariosPerJob,
        });
      }, verdictWithoutInstall);
      this.#options.signal.throwIfAborted();
      onGrade({ ...verdict, runs, seconds: Math.round((performance.now() - startedMs) / 100) / 10 });
    } finally {
      await build?.close();
      this.#grading -= 1;
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#originals.values()].map((build) => build.close()));
  }

  /** A check of a SHOULD counts only through the spec model, so one that starts no controller is left out. */
  #stagesOf({ likeliest }: MutantToGrade): Check[][] {
    const { checks, suite } = this.#options;
    const left = new Set(checks.filter((check) => check.needs.includes("start") || isRequired(check, suite)));
    return [...likeliest, checks].map((stage) => stage.filter((check) => left.delete(check)));
  }

  /** A check that fails on the original too proves nothing of the mutant. Each is tried once for all its mutants. */
  #passes(original: Original, check: Check): Promise<boolean> {
    const build = this.#originals.get(original);
    if (!build) throw new Error("The original is not installed.");
    const passes =
      build.passes.get(check) ??
      build.play([check]).then(async ([first]) => {
        if (!first || first.outcome === "pass") return true;
        return (await completeVote(first, build.play, ({ outcome }) => outcome === "fail")).outcome === "pass";
      });
    build.passes.set(check, passes);
    return passes;
  }

  async #install(original: Original, tree: Tree, onRun?: () => void): Promise<OpenBuild> {
    const installer = new Installer(original.tree, original.rebuild, this.#options);
    const installed = await this.#gate(() => {
      this.#options.signal.throwIfAborted();
      return installer.fromReference(tree);
    });
    return this.#open(installed, onRun);
  }

  #open(installed: InstalledBuild, onRun: (() => void) | undefined): OpenBuild {
    const { provider, suite, seed } = this.#options;
    const closing = new AbortController();
    const signal = AbortSignal.any([this.#options.signal, closing.signal]);
    const sandboxes = new SandboxPool(provider, installed.image, this.#gate);
    const how = { ...installed, provider, seed, isModelled: suite.isModelled, gate: this.#gate, sandboxes, signal };
    const begun: Promise<unknown>[] = [];
    return {
      play: (checks) =>
        this.#jobs.run((onStarved) => {
          const played = playChecks(checks, {
            ...how,
            runs: 1,
            jobs: checks.length,
            onRun: (_check, _run, isVoid) => (isVoid ? onStarved() : onRun?.()),
          });
          begun.push(played);
          return played;
        }),
      async close() {
        closing.abort();
        await Promise.allSettled(begun);
        await sandboxes.close();
        await provider.remove(installed.image);
      },
    };
  }
}

function verdictWithoutInstall(error: unknown): MutantVerdict {
  if (error instanceof BuildFault) return { outcome: "invalid", reason: `It does not install. ${error.message}` };
  if (error instanceof EnvironmentFault) return { outcome: "undecided", reason: error.message };
  throw error;
}
