import { type Check, check as declare } from "../checking/check.ts";
import type { Gate } from "../checking/run.ts";
import { type PlayOptions, playChecks } from "../grade/play.ts";
import { SandboxPool } from "../grade/sandbox-pool.ts";
import {
  type CheckResult,
  checkResultOf,
  MAJORITY,
  majorityOf,
  type RunSummary,
  resultKindOf,
} from "./check-result.ts";
import type { InstalledBuild } from "./installer.ts";

/** Every build gets the same seed, so that a mutant meets the scenario that the reference passed. */
const SEED = 1;

export const COMES_ONLINE: Check = declare("comes-online", [], async () => {});

export interface CheckerOptions extends Pick<PlayOptions, "provider" | "jobs" | "signal"> {
  readonly gate: Gate;
  /** How many scenarios go at once. Default: `jobs`. */
  readonly scenarioJobs?: number | undefined;
  /** Whether the spec model judges the checks' runs too. It always judges a scenario, which has no other judge. */
  readonly isModelled?: boolean;
  readonly onRun?: () => void;
  /** Hears of each result as soon as it is known, so that an interruption loses none. */
  readonly onResult?: ((check: Check, result: CheckResult, isVoted: boolean) => void) | undefined;
}

/** Runs checks against one installed build. */
export class BuildChecker {
  /** Whether the machine has starved any run so far. */
  starved = false;
  readonly #options: CheckerOptions & InstalledBuild;
  readonly #bodies = new Map<Check, { begun: number; completed: number }>();

  constructor(build: InstalledBuild, options: CheckerOptions) {
    this.#options = { ...options, ...build };
  }

  /** Runs each check once. */
  async once(checks: readonly Check[]): Promise<CheckResult[]> {
    const results = new Map<Check, CheckResult>();
    await this.#play(checks, 1, (check, run) => {
      const result = { check: check.id, result: resultKindOf(run), reason: run.reason };
      results.set(check, result);
      this.#options.onResult?.(check, result, false);
    });
    return checks.flatMap((check) => results.get(check) ?? []);
  }

  /** Runs each check twice, and a third time if the two differ. */
  async byMajority(checks: readonly Check[]): Promise<CheckResult[]> {
    const tallies = new Map<Check, RunSummary[]>();
    const runsOf = (check: Check): RunSummary[] => tallies.get(check) ?? [];
    const resultOf = (check: Check): CheckResult => {
      const { begun, completed } = this.#bodyOf(check);
      return checkResultOf(check.id, runsOf(check), completed < begun || check.scenario !== undefined);
    };
    const count = (check: Check, run: RunSummary): void => {
      tallies.set(check, [...runsOf(check), run]);
      if (majorityOf(runsOf(check))) this.#options.onResult?.(check, resultOf(check), true);
    };
    await this.#play(checks, MAJORITY, count);
    const split = checks.filter((check) => !majorityOf(runsOf(check)));
    await this.#play(split, 1, count);
    return checks.map(resultOf);
  }

  /** Runs each check once, and votes on those that did not pass. This is the quickest way when few will fail. */
  async screen(checks: readonly Check[]): Promise<CheckResult[]> {
    const passed = (await this.once(checks)).filter(({ result }) => result === "pass");
    const suspects = checks.filter(({ id }) => !passed.some(({ check }) => check === id));
    return [...passed, ...(await this.byMajority(suspects))];
  }

  /** Tells whether the controller comes online with the usual config. It makes no run if an earlier one showed that. */
  async starts(): Promise<CheckResult> {
    const isShown = (): boolean =>
      [...this.#bodies].some(
        ([{ needs, startsItself }, { begun }]) => begun > 0 && needs.includes("start") && !startsItself,
      );
    const [checked] = isShown() ? [] : await this.screen([COMES_ONLINE]);
    const result: CheckResult = checked && !isShown() ? checked : { check: COMES_ONLINE.id, result: "pass" };
    this.#options.onResult?.(COMES_ONLINE, result, false);
    return result;
  }

  /** Reports each run that counts to `take`. Scenarios come after the checks, whose tight bounds they would starve. */
  async #play(checks: readonly Check[], runs: number, take: (check: Check, run: RunSummary) => void): Promise<void> {
    const { provider, image, gate, jobs, scenarioJobs = jobs } = this.#options;
    const originals = new Map(checks.map((check) => [this.#watched(check), check]));
    const onRun: PlayOptions["onRun"] = (check, run, isVoid) => {
      this.starved ||= isVoid;
      this.#options.onRun?.();
      if (!isVoid) take(originals.get(check) ?? check, run);
    };
    const directed = [...originals.keys()].filter(({ scenario }) => !scenario);
    const scenarios = [...originals.keys()].filter(({ scenario }) => scenario);
    const sandboxes = new SandboxPool(provider, image, gate);
    const options = { ...this.#options, seed: SEED, runs, sandboxes, onRun };
    try {
      await playChecks(directed, options);
      await playChecks(scenarios, { ...options, isModelled: true, jobs: scenarioJobs });
    } finally {
      await sandboxes.close();
    }
  }

  /** Wraps a check so as to count how often its body begins and completes. */
  #watched(check: Check): Check {
    const body = this.#bodyOf(check);
    return {
      ...check,
      async play(scene) {
        body.begun += 1;
        await check.play(scene);
        body.completed += 1;
      },
    };
  }

  #bodyOf(check: Check): { begun: number; completed: number } {
    const body = this.#bodies.get(check) ?? { begun: 0, completed: 0 };
    this.#bodies.set(check, body);
    return body;
  }
}
