import type { Check } from "../checking/check.ts";
import { BuildFault, EnvironmentFault } from "../errors.ts";
import { schedule } from "../grade/schedule.ts";
import type { Tree } from "../ledger/tree.ts";
import { sum } from "../lists.ts";
import { plural } from "../text.ts";
import { type BuildChecker, COMES_ONLINE } from "./build-checker.ts";
import type { BuildRunner, RunnerOptions } from "./build-runner.ts";
import { type CheckResult, inOrderOf, lackingIn, MAJORITY } from "./check-result.ts";
import { corpusResultOf, searchCorpus, targetsCorpus } from "./corpus-target.ts";
import { checksWith, type MutantResult, outcomeOf } from "./findings.ts";
import type { Mutant } from "./mutants.ts";
import { mutationOf } from "./mutate.ts";
import type { KeptResults } from "./reuse/result-store.ts";

/** What is known of a mutant already, and how to find out the rest, if anything is left. */
interface MutantPlan {
  readonly known: readonly CheckResult[];
  readonly play?: ((checker: BuildChecker) => Promise<CheckResult[]>) | undefined;
}

type Planner = (mutant: Mutant, kept: KeptResults) => MutantPlan;

/** Installs mutants, plays checks against them, and removes them again. It installs only a mutant that needs a run. */
export class MutantRunner {
  readonly #options: RunnerOptions;
  readonly #builds: BuildRunner;

  constructor(builds: BuildRunner) {
    this.#options = builds.options;
    this.#builds = builds;
  }

  /** Runs a few checks against each mutant, without the spec model, so that a catch is the check's own. */
  async checkEach(
    mutants: readonly Mutant[],
    checksFor: (mutant: Mutant) => readonly Check[],
  ): Promise<MutantResult[]> {
    const seconds = (mutant: Mutant): number => sum(checksFor(mutant), (check) => check.expectedSeconds ?? 1);
    const longestFirst = mutants.toSorted((a, b) => seconds(b) - seconds(a));
    const planFor: Planner = (mutant, kept) => {
      const known = kept.recall(checksFor(mutant));
      const rest = lackingIn(known, checksFor(mutant));
      return { known, play: rest.length > 0 ? (checker) => checker.byMajority(rest) : undefined };
    };
    const { jobs } = this.#options;
    const jobsEach = Math.max(1, Math.floor(jobs / Math.max(1, mutants.length)));
    // A mutant that is missed is named at once, since the others may take minutes.
    const finished = await this.#tryEach(longestFirst, jobs, jobsEach, planFor, (tried) => {
      const [{ id, targets }, outcome] = [tried.mutant, outcomeOf(tried)];
      const isFinal = targets.length > 0 && !targetsCorpus(tried.mutant, this.#options.suite);
      if (isFinal && outcome !== "caught") this.#options.progress.line(`! ${id}: ${outcome}`);
    });
    return mutants
      .flatMap((mutant) => finished.get(mutant) ?? [])
      .map((tried) => ({ ...tried, results: inOrderOf(checksFor(tried.mutant), tried.results) }));
  }

  /** Gives each mutant one result, that of the corpus. If its `tryFirst` catches it, no other scenario is played. */
  async checkByCorpus(mutants: readonly Mutant[], scenarios: readonly Check[]): Promise<MutantResult[]> {
    const { jobs } = this.#options;
    const tryEach = (
      some: readonly Mutant[],
      runs: number,
      play: (checker: BuildChecker, mutant: Mutant) => Promise<CheckResult[]>,
    ): Promise<Map<Mutant, MutantResult>> => {
      const jobsEach = Math.min(runs, jobs);
      return this.#tryEach(some, Math.floor(jobs / jobsEach), jobsEach, (mutant, kept) => {
        const known = kept.recall(scenarios);
        return { known, play: known.length > 0 ? undefined : (checker) => play(checker, mutant) };
      });
    };
    const firstFor = ({ tryFirst }: Mutant): Check[] => scenarios.filter(({ id }) => id === tryFirst);
    const hinted = mutants.filter((mutant) => firstFor(mutant).length > 0);
    const byHint = await tryEach(hinted, MAJORITY, (checker, mutant) => checker.byMajority(firstFor(mutant)));
    const open = mutants.filter((mutant) => checksWith("catch", byHint.get(mutant)?.results ?? []).length === 0);
    const bySearch = await tryEach(open, Math.max(MAJORITY, scenarios.length), (checker) =>
      searchCorpus(checker, scenarios),
    );
    return mutants
      .flatMap((mutant) => bySearch.get(mutant) ?? byHint.get(mutant) ?? [])
      .map((tried) => ({ ...tried, results: tried.results.length > 0 ? [corpusResultOf(tried.results)] : [] }));
  }

  /** Runs those of `checks` that have not yet run against the mutant, and adds their results. It keeps none of them. */
  async checkRemaining(mutantResult: MutantResult, checks: readonly Check[]): Promise<MutantResult> {
    const { mutant, results, obstacle } = mutantResult;
    const rest = lackingIn(results, checks);
    if (obstacle || rest.length === 0) return mutantResult;
    return this.#withSource(mutant, async (tree) => {
      const more = await this.#builds.withAllJobs(
        `The mutant ${mutant.id}`,
        () => this.#builds.installer.fromReference(tree),
        (checker) => checker.screen(rest),
      );
      return { mutant, results: [...results, ...more] };
    });
  }

  /** Many mutants go at once, so that installs overlap with runs. */
  async #tryEach(
    mutants: readonly Mutant[],
    atOnce: number,
    jobsEach: number,
    planFor: Planner,
    onFinished?: (mutantResult: MutantResult) => void,
  ): Promise<Map<Mutant, MutantResult>> {
    const { progress } = this.#options;
    const finished = new Map<Mutant, MutantResult>();
    const attempt = async (mutant: Mutant, isLast: boolean): Promise<"done" | "starved"> => {
      if (finished.has(mutant)) return "done";
      const { starved, ...mutantResult } = await this.#try(mutant, jobsEach, planFor);
      // The scheduler hears of every starved attempt, and runs fewer at once. Only one with no answer is repeated.
      const unanswered =
        mutantResult.obstacle?.outcome === "undecided" || checksWith("undecided", mutantResult.results).length > 0;
      if (!(starved && unanswered) || isLast) {
        finished.set(mutant, mutantResult);
        onFinished?.(mutantResult);
      }
      progress.status(this.#builds.topic, `Checked ${finished.size} of ${plural(mutants.length, "mutant")}`);
      return starved ? "starved" : "done";
    };
    await schedule(
      mutants.map((mutant) => ({ attempt: ({ isLast }) => attempt(mutant, isLast) })),
      atOnce,
    ).finally(() => progress.status(this.#builds.topic, undefined));
    return finished;
  }

  #try(mutant: Mutant, jobs: number, planFor: Planner): Promise<MutantResult & { starved?: boolean }> {
    const { installer } = this.#builds;
    return this.#withSource(mutant, async (tree) => {
      const kept = this.#builds.keptOf({ role: "mutant", identity: installer.identityOf(tree), isModelled: false });
      const { known, play } = planFor(mutant, kept);
      const startsControllers = this.#options.suite.checks.some(({ needs }) => needs.includes("start"));
      const isStartOpen = startsControllers && kept.recall([COMES_ONLINE]).length === 0;
      if (!play && !isStartOpen) return { mutant, results: known };
      return this.#builds.withInstalled(
        () => installer.fromReference(tree),
        async (checker) => {
          const results = [...known, ...((await play?.(checker)) ?? [])];
          const obstacle = isStartOpen ? obstacleIn(await checker.starts()) : undefined;
          return { mutant, results, obstacle, starved: checker.starved };
        },
        { jobs, onResult: kept.offer },
      );
    });
  }

  /** Gives `work` the mutant's source. A mutant that does not apply or install gets a result with that obstacle. */
  async #withSource(mutant: Mutant, work: (tree: Tree) => Promise<MutantResult>): Promise<MutantResult> {
    const { reference, suite, signal } = this.#options;
    const blocked = (outcome: "invalid" | "undecided", reason: string): MutantResult => ({
      mutant,
      results: [],
      obstacle: { outcome, reason },
    });
    const mutation = mutationOf(mutant, reference, suite);
    if (mutation.kind === "invalid") return blocked("invalid", mutation.reason);
    try {
      return await work(mutation.tree);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof BuildFault) return blocked("invalid", `It does not install. ${error.message}`);
      if (error instanceof EnvironmentFault) return blocked("undecided", error.message);
      throw error;
    }
  }
}

function obstacleIn({ result, reason }: CheckResult): MutantResult["obstacle"] {
  if (result === "pass") return undefined;
  return result === "undecided"
    ? { outcome: "undecided", reason: `It was not seen to start. ${reason}` }
    : { outcome: "invalid", reason: `It does not start. ${reason}` };
}
