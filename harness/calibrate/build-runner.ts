import pLimit from "p-limit";
import type { Check } from "../checking/check.ts";
import type { Gate } from "../checking/run.ts";
import { BuildFault, EnvironmentFault } from "../errors.ts";
import { startUpGate } from "../grade/play.ts";
import type { Suite } from "../grade/suite.ts";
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

export const PROGRESS_TOPIC = "calibrate";

export interface RunnerOptions extends Omit<InstallOptions, "record"> {
  readonly suite: Suite;
  readonly reference: Tree;
  readonly jobs: number;
  /** How many scenarios go at once. Default: `jobs`. */
  readonly scenarioJobs?: number | undefined;
  /** Without it, everything is played and nothing is kept. */
  readonly store?: ResultStore | undefined;
  readonly progress: Progress;
}

type Install = () => Promise<InstalledBuild>;
type Work<T> = (checker: BuildChecker) => Promise<T>;
type PlaySettings = Partial<Pick<CheckerOptions, "jobs" | "scenarioJobs" | "isModelled" | "onRun" | "onResult">>;

const NOTHING_KEPT: KeptResults = { recall: () => [], offer: () => {} };

/** Plays checks against the reference, the legal variants and the controls. It installs only a build that needs a run. */
export class BuildRunner {
  readonly installer: Installer;
  readonly #options: RunnerOptions;
  /** Limits installs and start-ups together, so that they leave enough of the CPU for the checks that are running. */
  readonly #gate: Gate;

  constructor(options: RunnerOptions) {
    this.#options = options;
    this.#gate = startUpGate(options.provider.capacity);
    this.installer = new Installer(options.reference, readRebuild(options.suite.checksFolder), options);
  }

  async reference(checks: readonly Check[]): Promise<CheckResult[]> {
    const { reference, suite } = this.#options;
    const { isModelled } = suite;
    const kept = this.keptOf({ role: "reference", identity: this.installer.identityOf(reference), isModelled });
    const install = (): Promise<InstalledBuild> => this.installer.fromReference(reference);
    try {
      return await withKept(kept, checks, (rest) =>
        this.withAllJobs("The reference", install, (checker) => checker.byMajority(rest), {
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

  /** The variants share the jobs, so that their scenarios, which mostly wait, take no longer than those of one. */
  async variants(variants: readonly LegalVariant[], checks: readonly Check[]): Promise<BuildResults[]> {
    const { jobs, scenarioJobs = jobs, suite, progress } = this.#options;
    const { isModelled } = suite;
    const planned = variants.map(({ name, tree }) => {
      const kept = this.keptOf({ role: "variant", identity: treeDigest(tree), isModelled });
      const known = kept.recall(checks);
      return { name, tree, kept, known, rest: lackingIn(known, checks) };
    });
    const pending = planned.filter(({ rest }) => rest.length > 0);
    const atOnce = Math.max(1, Math.min(jobs, pending.length));
    const share = { jobs: Math.floor(jobs / atOnce), scenarioJobs: Math.floor(scenarioJobs / atOnce), isModelled };
    const played = new Map<string, CheckResult[]>();
    try {
      const onRun = this.#runCounter("The legal variants");
      // All are installed before any is played, because a compiler would starve the runs.
      const installed = await Promise.all(
        pending.map(async (variant) => ({ ...variant, build: await this.#installVariant(variant.tree) })),
      );
      await pLimit(atOnce).map(installed, async ({ name, build, kept, rest }) => {
        const settings = { ...share, onRun, onResult: kept.offer };
        played.set(name, "image" in build ? await this.#checker(build, settings).screen(rest) : [build]);
      });
    } finally {
      progress.status(PROGRESS_TOPIC, undefined);
    }
    return planned.map(({ name, known }) => ({
      name,
      results: inOrderOf(checks, [...known, ...(played.get(name) ?? [])]),
    }));
  }

  keptOf(build: StoredBuild): KeptResults {
    return this.#options.store?.of(build) ?? NOTHING_KEPT;
  }

  /** Checks one build with all the jobs, and reports progress under `name`. */
  async withAllJobs<T>(name: string, install: Install, work: Work<T>, settings: PlaySettings = {}): Promise<T> {
    return this.withInstalled(install, work, { ...settings, onRun: this.#runCounter(name) }).finally(() =>
      this.#options.progress.status(PROGRESS_TOPIC, undefined),
    );
  }

  /** Installs a build for `work`, and then removes it. */
  async withInstalled<T>(install: Install, work: Work<T>, settings: PlaySettings): Promise<T> {
    const build = await this.#inTurn(install);
    try {
      return await work(this.#checker(build, settings));
    } finally {
      await this.#options.provider.remove(build.image);
    }
  }

  async #installVariant(tree: Tree): Promise<InstalledBuild | CheckResult> {
    try {
      return await this.#inTurn(() => this.installer.cached(tree));
    } catch (error) {
      this.#options.signal.throwIfAborted();
      if (error instanceof BuildFault || error instanceof EnvironmentFault) return failedInstall(error);
      throw error;
    }
  }

  #inTurn(install: Install): Promise<InstalledBuild> {
    return this.#gate(() => {
      this.#options.signal.throwIfAborted();
      return install();
    });
  }

  #checker(build: InstalledBuild, settings: PlaySettings): BuildChecker {
    const { provider, signal, jobs, scenarioJobs } = this.#options;
    return new BuildChecker(build, { provider, signal, gate: this.#gate, jobs, scenarioJobs, ...settings });
  }

  /** Shows that `name` is being installed, and returns the function that counts its runs. */
  #runCounter(name: string): () => void {
    const { progress } = this.#options;
    let runs = 0;
    progress.status(PROGRESS_TOPIC, `${name}: installing`);
    return () => progress.status(PROGRESS_TOPIC, `${name}: ${plural(++runs, "run")} played`);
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
