/** Plays the real grade against many mutants at once, each until its first failure. */
import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import { type Check, clauseOf } from "../../checking/check.ts";
import type { Gate } from "../../checking/run.ts";
import { BuildFault, EnvironmentFault } from "../../errors.ts";
import { defaultJobs, playChecks, scenarioJobs, startUpGate } from "../../grade/play.ts";
import { SandboxPool } from "../../grade/sandbox-pool.ts";
import { isRequired, type Suite } from "../../grade/suite.ts";
import type { Tree } from "../../ledger/tree.ts";
import type { InstallOptions } from "../../recipe/install.ts";
import { type InstalledBuild, Installer, type Rebuild } from "../installer.ts";
import { findFirstFailure, type MutantVerdict, type PlayOnce, passes } from "./first-failure.ts";
import { SharedSlots } from "./shared-slots.ts";

/** A conforming controller that mutants are made from. */
export interface Original {
  readonly tree: Tree;
  readonly rebuild: Rebuild | undefined;
}

export interface MutantToGrade {
  readonly original: Original;
  readonly tree: Tree;
  /** One of the grade's checks that is all but sure to catch it. */
  readonly expected?: Check | undefined;
  /** Groups of the grade's checks that are likely to catch it, the likeliest first. The other checks follow them. */
  readonly likeliest: readonly (readonly Check[])[];
}

export interface MutantGrade extends MutantVerdict {
  readonly runs: number;
  readonly voidRuns: number;
  /** From when it was ready to be installed. */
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

/** The directed checks of these clauses, the shortest first. */
export function checksOnClauses(checks: readonly Check[], clauses: readonly string[]): Check[] {
  return checks
    .filter((check) => check.clauses.some((id) => clauses.map(clauseOf).includes(clauseOf(id))))
    .toSorted((a, b) => (a.expectedSeconds ?? 0) - (b.expectedSeconds ?? 0));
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
    await pLimit(grader.mutantsAtOnce).map(mutants, (mutant) =>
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
  readonly mutantsAtOnce: number;
  readonly #options: MutantGradeOptions;
  readonly #gate: Gate;
  readonly #slots: SharedSlots;
  /** A compiler takes a whole core, and several at once would starve the runs. */
  readonly #oneInstall = pLimit(1);
  readonly #originals = new Map<Original, OpenBuild & { readonly answers: Map<Check, Promise<boolean>> }>();
  #grading = 0;

  constructor(options: MutantGradeOptions) {
    const { capacity } = options.provider;
    const scenarios = options.jobs ?? scenarioJobs(capacity);
    // With two slots each, no mutant plays many checks that its first failure makes needless.
    this.mutantsAtOnce = Math.ceil(scenarios / 2);
    this.#options = options;
    this.#gate = startUpGate(capacity);
    this.#slots = new SharedSlots({ scenarios, directed: options.jobs ?? defaultJobs(capacity) });
  }

  async installOriginal(original: Original): Promise<void> {
    this.#originals.set(original, { ...(await this.#install(original, original.tree)), answers: new Map() });
  }

  async grade(mutant: MutantToGrade, onGrade: (grade: MutantGrade) => void): Promise<void> {
    const startedMs = performance.now();
    const counts = { runs: 0, voidRuns: 0 };
    const onRun = (isVoid: boolean): unknown => counts[isVoid ? "voidRuns" : "runs"]++;
    let build: OpenBuild | undefined;
    this.#grading += 1;
    try {
      const verdict = await this.#install(mutant.original, mutant.tree, onRun).then((installed) => {
        build = installed;
        return findFirstFailure({
          suite: this.#options.suite,
          expected: mutant.expected,
          stages: this.#stagesOf(mutant),
          play: installed.play,
          passesOnOriginal: (check) => this.#passes(mutant.original, check),
          hasRoom: (running, next) => this.#slots.isWithinShare([...running, next], this.#grading),
        });
      }, verdictWithoutInstall);
      this.#options.signal.throwIfAborted();
      onGrade({ ...verdict, ...counts, seconds: Math.round((performance.now() - startedMs) / 100) / 10 });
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
    const answer = build.answers.get(check) ?? passes(check, build.play);
    build.answers.set(check, answer);
    return answer;
  }

  async #install(original: Original, tree: Tree, onRun?: (isVoid: boolean) => void): Promise<OpenBuild> {
    const installer = new Installer(original.tree, original.rebuild, this.#options);
    const installed = await this.#oneInstall(() => {
      this.#options.signal.throwIfAborted();
      return installer.fromReference(tree);
    });
    return this.#open(installed, onRun);
  }

  #open(installed: InstalledBuild, onRun: ((isVoid: boolean) => void) | undefined): OpenBuild {
    const { provider, suite, seed } = this.#options;
    const closing = new AbortController();
    const signal = AbortSignal.any([this.#options.signal, closing.signal]);
    setMaxListeners(0, signal);
    const sandboxes = new SandboxPool(provider, installed.image, this.#gate);
    const how = { ...installed, provider, seed, isModelled: suite.isModelled, gate: this.#gate, sandboxes, signal };
    const begun: Promise<unknown>[] = [];
    return {
      play: (check) =>
        this.#slots.run(check, async (onStarved) => {
          const played = playChecks([check], {
            ...how,
            runs: 1,
            jobs: 1,
            onRun(_check, _run, isVoid) {
              onRun?.(isVoid);
              if (isVoid) onStarved();
            },
          });
          begun.push(played);
          const run = (await played)[0]?.runs[0];
          if (!run) throw new Error(`The check ${check.id} was not played.`);
          return run;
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
