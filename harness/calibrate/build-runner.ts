import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import type { Check } from "../checking/check.ts";
import type { Gate } from "../checking/run.ts";
import { BuildFault, EnvironmentFault } from "../errors.ts";
import { startUpGate } from "../grade/play.ts";
import type { Suite } from "../grade/suite.ts";
import { namesOf } from "../ledger/features.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import type { Progress } from "../progress.ts";
import type { InstallOptions } from "../recipe/install.ts";
import { plural } from "../text.ts";
import { BuildChecker, type CheckerOptions } from "./build-checker.ts";
import { type CheckResult, inOrderOf, lackingIn } from "./check-result.ts";
import type { Control } from "./controls.ts";
import type { BuildResults } from "./findings.ts";
import { type InstalledBuild, Installer, readRebuild } from "./installer.ts";
import type { KeptResults, ResultStore, StoredBuild } from "./reuse/result-store.ts";
import type { LegalVariant } from "./variants.ts";

export interface RunnerOptions extends Omit<InstallOptions, "record"> {
  readonly suite: Suite;
  readonly reference: Tree;
  readonly jobs: number;
  /** Without it, everything is played and nothing is kept. */
  readonly store?: ResultStore | undefined;
  readonly progress: Progress;
}

/** A legal variant with its image, or with the reason why it has none. */
export type InstalledVariant = LegalVariant & ({ readonly build: InstalledBuild } | { readonly failure: CheckResult });

type Install = () => Promise<InstalledBuild>;
type Work<T> = (checker: BuildChecker) => Promise<T>;
type PlaySettings = Partial<Pick<CheckerOptions, "jobs" | "isModelled" | "onRun" | "onResult">>;

const NOTHING_KEPT: KeptResults = { recall: () => [], offer: () => {} };

/** Plays checks against the reference, the legal variants and the controls. It installs only a build that needs a run. */
export class BuildRunner {
  readonly installer: Installer;
  readonly options: RunnerOptions;
  /** Names this runner's line of progress. */
  readonly topic: string = randomUUID();
  /** Limits installs and start-ups together, so that they leave enough of the CPU for the checks that are running. */
  readonly #gate: Gate;

  /** Runners that work at the same time must be siblings, so that they share the gate and the reference's image. */
  constructor(options: RunnerOptions, sibling?: BuildRunner) {
    this.options = options;
    this.#gate = sibling ? sibling.#gate : startUpGate(options.provider.capacity);
    this.installer =
      sibling?.installer ?? new Installer(options.reference, readRebuild(options.suite.checksFolder), options);
  }

  async reference(checks: readonly Check[], method: "byMajority" | "screen"): Promise<CheckResult[]> {
    const { reference, suite } = this.options;
    const { isModelled } = suite;
    const kept = this.keptOf({ role: "reference", identity: this.installer.identityOf(reference), isModelled });
    const install = (): Promise<InstalledBuild> => this.installer.fromReference(reference);
    try {
      return await withKept(kept, checks, (rest) =>
        this.withAllJobs("The reference", install, (checker) => checker[method](rest), {
          isModelled,
          onResult: kept.offer,
        }),
      );
    } catch (error) {
      if (!(error instanceof BuildFault)) throw error;
      return [failedInstall(error)];
    }
  }

  async control({ name, tree, recipe, lacks }: Control, checks: readonly Check[]): Promise<BuildResults> {
    const concerned = checks.filter(({ needs }) => needs.some((need) => lacks.includes(need)));
    const kept = this.keptOf({ role: "control", identity: [treeDigest(tree), recipe], isModelled: false });
    const install = (): Promise<InstalledBuild> => this.installer.fromScratch(tree, recipe);
    const results = await withKept(kept, concerned, (rest) =>
      this.withAllJobs(`The control, ${name}`, install, (checker) => checker.once(rest), { onResult: kept.offer }),
    );
    return { name, results };
  }

  /** Call it before anything is played, because a compiler would starve the runs. */
  async installVariants(variants: readonly LegalVariant[]): Promise<InstalledVariant[]> {
    const { progress, signal } = this.options;
    const installed: InstalledVariant[] = [];
    for (const variant of variants) {
      progress.status(this.topic, `The legal variant ${variant.name}: installing`);
      try {
        installed.push({ ...variant, build: await this.installer.cached(variant.tree) });
      } catch (error) {
        signal.throwIfAborted();
        if (!(error instanceof BuildFault || error instanceof EnvironmentFault)) throw error;
        installed.push({ ...variant, failure: failedInstall(error) });
      } finally {
        progress.status(this.topic, undefined);
      }
    }
    return installed;
  }

  /** The variants share the jobs, so that the long runs of one overlap with those of the others. */
  async variants(variants: readonly InstalledVariant[], checks: readonly Check[]): Promise<BuildResults[]> {
    const { jobs, suite, progress } = this.options;
    const { isModelled } = suite;
    const atOnce = Math.max(1, Math.min(jobs, variants.length));
    const share = { jobs: Math.floor(jobs / atOnce), isModelled, onRun: this.#runCounter("The legal variants") };
    const play = async (variant: InstalledVariant): Promise<CheckResult[]> => {
      if ("failure" in variant) return [variant.failure];
      const kept = this.keptOf({ role: "variant", identity: treeDigest(variant.tree), isModelled });
      const checker = this.#checker(variant.build, { ...share, onResult: kept.offer });
      return withKept(kept, checks, (rest) => checker.screen(rest));
    };
    return pLimit(atOnce)
      .map(variants, async (variant) => ({ name: variant.name, results: await play(variant) }))
      .finally(() => progress.status(this.topic, undefined));
  }

  keptOf(build: StoredBuild): KeptResults {
    return this.options.store?.of(build) ?? NOTHING_KEPT;
  }

  /** Checks one build with all the jobs, and reports progress under `name`. */
  async withAllJobs<T>(name: string, install: Install, work: Work<T>, settings: PlaySettings = {}): Promise<T> {
    this.options.progress.status(this.topic, `${name}: installing`);
    return this.withInstalled(install, work, { ...settings, onRun: this.#runCounter(name) }).finally(() =>
      this.options.progress.status(this.topic, undefined),
    );
  }

  /** Installs a build for `work`, and then removes it. */
  async withInstalled<T>(install: Install, work: Work<T>, settings: PlaySettings): Promise<T> {
    const build = await this.#gate(() => {
      this.options.signal.throwIfAborted();
      return install();
    });
    try {
      return await work(this.#checker(build, settings));
    } finally {
      await this.options.provider.remove(build.image);
    }
  }

  #checker(build: InstalledBuild, settings: PlaySettings): BuildChecker {
    const { provider, signal, jobs, suite } = this.options;
    const features = namesOf(suite.features);
    return new BuildChecker(build, { provider, signal, features, gate: this.#gate, jobs, ...settings });
  }

  #runCounter(name: string): () => void {
    const { progress } = this.options;
    let runs = 0;
    return () => progress.status(this.topic, `${name}: ${plural(++runs, "run")} played`);
  }
}

/** Returns the results of `checks`. It calls `play` only if some are not kept, and with just those. */
async function withKept(
  kept: KeptResults,
  checks: readonly Check[],
  play: (rest: readonly Check[]) => Promise<CheckResult[]>,
): Promise<CheckResult[]> {
  const known = kept.recall(checks);
  const rest = lackingIn(known, checks);
  return inOrderOf(checks, rest.length > 0 ? [...known, ...(await play(rest))] : known);
}

function failedInstall(error: BuildFault | EnvironmentFault): CheckResult {
  const result = error instanceof BuildFault ? "other-failure" : "undecided";
  return { check: "The install", result, reason: error.message };
}
