import { type Check, check as declare } from "../checking/check.ts";
import type { Gate } from "../checking/run.ts";
import { type PlayOptions, playChecks } from "../grade/play.ts";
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

export interface CheckerOptions extends Pick<PlayOptions, "provider" | "features" | "jobs" | "signal"> {
  readonly gate: Gate;
  /** Whether the spec model judges the checks' runs too. It always judges a scenario, which has no other judge. */
  readonly isModelled?: boolean;
  readonly onRun?: () => void;
  /** Hears of a check's result so far after each of its runs, so that an interruption loses none. */
  readonly onResult?: ((check: Check, result: CheckResult, isVoted: boolean) => void) | undefined;
}

interface Tally {
  readonly check: Check;
  readonly runs: RunSummary[];
}

function talliesOf(checks: readonly Check[]): Tally[] {
  return checks.map((check) => ({ check, runs: [] }));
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
    const tallies = talliesOf(checks);
    await this.#play(tallies, 1);
    return tallies.map((tally) => this.#resultOf(tally));
  }

  /** Runs each check twice, and a third time if the two differ. */
  async byMajority(checks: readonly Check[]): Promise<CheckResult[]> {
    const tallies = talliesOf(checks);
    await this.#play(tallies, MAJORITY);
    const split = tallies.filter(({ runs }) => !majorityOf(runs));
    await this.#play(split, 1);
    return tallies.map((tally) => this.#resultOf(tally));
  }

  /** Runs each check once, and twice more if it did not pass. This is the quickest way when few will fail. */
  async screen(checks: readonly Check[]): Promise<CheckResult[]> {
    const tallies = talliesOf(checks);
    await this.#play(tallies, 1);
    const suspects = tallies.filter(({ runs }) => runs[0]?.outcome !== "pass");
    await this.#play(suspects, MAJORITY);
    return tallies.map((tally) => this.#resultOf(tally));
  }

  /** Tells whether the controller comes online with the usual config. It makes no run if an earlier one showed that. */
  async starts(): Promise<CheckResult> {
    const isShown = (): boolean =>
      [...this.#bodies].some(
        ([{ needs, startsItself }, { begun }]) => begun > 0 && needs.includes("start") && !startsItself,
      );
    const [checked] = isShown() ? [] : await this.screen([COMES_ONLINE]);
    const result: CheckResult = checked && !isShown() ? checked : { check: COMES_ONLINE.id, result: "pass" };
    this.#options.onResult?.(COMES_ONLINE, result, true);
    return result;
  }

  /** Plays each check `runs` more times, and adds the runs to its tally. */
  async #play(tallies: readonly Tally[], runs: number): Promise<void> {
    const watched = new Map(tallies.map((tally) => [this.#watched(tally.check), tally]));
    const isModelled = this.#options.isModelled || tallies.some(({ check }) => check.scenario);
    const onRun: PlayOptions["onRun"] = (check, run, isVoid) => {
      this.starved ||= isVoid;
      this.#options.onRun?.();
      const tally = watched.get(check);
      if (isVoid || !tally) return;
      tally.runs.push(run);
      this.#options.onResult?.(tally.check, this.#resultOf(tally), majorityOf(tally.runs) !== undefined);
    };
    await playChecks([...watched.keys()], { ...this.#options, seed: SEED, runs, isModelled, onRun });
  }

  #resultOf({ check, runs }: Tally): CheckResult {
    const [first] = runs;
    if (first && runs.length === 1) return { check: check.id, result: resultKindOf(first), reason: first.reason };
    const { begun, completed } = this.#bodyOf(check);
    // A scenario has no body of its own, so whatever fails in it counts.
    return checkResultOf(check.id, runs, completed < begun || check.scenario !== undefined);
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
