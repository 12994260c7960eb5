import { randomInt } from "node:crypto";
import { type Check, clauseOf } from "../checking/check.ts";
import type { Gate } from "../checking/run.ts";
import type { Gateway } from "../gateway/gateway.ts";
import type { Budget } from "../gateway/model/budget.ts";
import type { ModelAccess } from "../gateway/model/config.ts";
import { namesOf } from "../ledger/features.ts";
import type { GradeRecord } from "../ledger/grade-record.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { harnessStamp } from "../ledger/stamp.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import type { Progress } from "../progress.ts";
import { installBuild } from "../recipe/install.ts";
import { readRecipe } from "../recipe/read.ts";
import type { Recipe } from "../recipe/recipe.ts";
import type { SandboxKind, SandboxProvider } from "../sandbox/sandbox.ts";
import { plural } from "../text.ts";
import { type Assessment, assess, assessBlocked } from "./assess.ts";
import { gradedFeature, isCalibrated } from "./calibrated.ts";
import { playInLanes } from "./lanes.ts";
import { type CheckRuns, defaultJobs, type PlayOptions, playChecks, scenarioJobs, startUpGate } from "./play.ts";
import { checksOfGrade, foundCheck, isFound, isFresh, playableIn, shrinkFailure } from "./scenarios.ts";
import type { Suite } from "./suite.ts";

export interface GradeOptions {
  readonly ledger: Ledger;
  readonly suite: Suite;
  /** The checks to run. By default, all of the suite's, and its scenarios. */
  readonly checks?: readonly Check[] | undefined;
  /** The scenarios that this source or its ancestors have failed before. */
  readonly found?: readonly Check[];
  readonly sandbox: SandboxKind;
  /** It is not called if the README already fails the build. */
  readonly provider: () => Promise<SandboxProvider>;
  readonly gateway: () => Promise<Gateway>;
  readonly reader?: ModelAccess | undefined;
  /** What pays for the reader, if the grade is part of something with a cap. */
  readonly budget?: Budget | undefined;
  /** The commands to use in place of the README's. */
  readonly recipe?: Recipe | undefined;
  /** Set if `tree` is the source as this earlier round left it, and not the build's final source. */
  readonly round?: number | undefined;
  readonly runs: number;
  /** Default: as many as the engine's machine can take. */
  readonly jobs?: number | undefined;
  readonly seed?: number | undefined;
  readonly progress: Progress;
  readonly signal: AbortSignal;
}

/** What a grade's record says of how it was played. It is filled in as it becomes known, since any step may fail. */
export interface GradeSetup {
  readonly startedMs: number;
  readonly seed: number;
  recipe?: Recipe;
  toolchain?: string;
  jobs?: number;
}

type InstalledPlay = PlayOptions & { readonly gate: Gate };

/** Reads the recipe, installs the build, plays the checks, decides, and records it all. */
export async function grade(tree: Tree, options: GradeOptions): Promise<GradeRecord> {
  const { suite, runs, found = [], progress, signal } = options;
  const setup = newSetup(options);
  const whole = [...checksOfGrade(suite, setup.seed), ...(suite.isModelled ? playableIn(suite, found) : [])];
  const checks = options.checks ?? whole;
  let assessment: Assessment;
  try {
    const play = await installToPlay(tree, options, setup);
    const onRun = progressReporter(progress, checks.length * runs);
    const jobs = options.jobs ?? scenarioJobs(play.provider.capacity);
    const played = await (options.jobs === undefined ? playInLanes : playChecks)(checks, { ...play, onRun });
    assessment = assess(suite, await withShrunkFailure(played, { ...play, jobs }, progress));
  } catch (error) {
    signal.throwIfAborted();
    assessment = assessBlocked(suite, options.checks ?? suite.checks, runs, error);
  } finally {
    progress.status("grade", undefined);
  }
  return recordGrade(tree, options, setup, { ...assessment, partial: checks.length < whole.length });
}

export function newSetup({ seed = randomInt(2 ** 31) }: Pick<GradeOptions, "seed">): GradeSetup {
  return { startedMs: performance.now(), seed };
}

/** Reads the recipe and installs the build. Throws a `BuildFault` or an `EnvironmentFault` if either fails. */
export async function installToPlay(tree: Tree, options: GradeOptions, setup: GradeSetup): Promise<InstalledPlay> {
  const { ledger, suite, runs, progress, signal } = options;
  const given = options.recipe;
  if (given) await ledger.append({ type: "recipe.read", tree: treeDigest(tree), reader: "file", recipe: given });
  const recipe = given ?? (await readRecipe(tree, options));
  setup.recipe = recipe;
  const provider = await options.provider();
  const jobs = options.jobs ?? defaultJobs(provider.capacity);
  Object.assign(setup, { toolchain: provider.toolchain.id, jobs });
  progress.status("grade", "Installing");
  const image = await installBuild(tree, recipe, { ...options, provider, record: (event) => ledger.note(event) });
  progress.status("grade", undefined);
  const keep: PlayOptions["keep"] = (timeline) => ledger.blobs.putJson(timeline);
  const gate = startUpGate(provider.capacity);
  return {
    provider,
    image,
    recipe,
    tree,
    runs,
    jobs,
    seed: setup.seed,
    isModelled: suite.isModelled,
    features: namesOf(suite.features),
    gate,
    signal,
    keep,
  };
}

export async function recordGrade(
  tree: Tree,
  options: GradeOptions,
  setup: GradeSetup,
  outcome: Assessment & Pick<GradeRecord, "partial" | "explored">,
): Promise<GradeRecord> {
  const { ledger, suite } = options;
  const named = new Set(outcome.checks.flatMap(({ clauses }) => clauses.map(clauseOf)));
  const clauseTexts = Object.fromEntries(
    suite.clauses.filter(({ id }) => named.has(id)).map(({ id, text }) => [id, text]),
  );
  const record: GradeRecord = {
    ...outcome,
    seconds: Math.round(performance.now() - setup.startedMs) / 1000,
    tree: treeDigest(tree),
    round: options.round,
    recipe: setup.recipe,
    recipeGiven: options.recipe !== undefined,
    spec: suite.specDigest,
    checksDigest: suite.checksDigest,
    calibrated: isCalibrated(suite),
    features: suite.features.length > 0 ? suite.features.map(gradedFeature) : undefined,
    harness: harnessStamp(),
    sandbox: options.sandbox,
    image: setup.toolchain ?? "",
    runsPerCheck: options.runs,
    jobs: setup.jobs ?? options.jobs ?? 0,
    seed: setup.seed,
    uncovered: suite.uncovered,
    clauseTexts: await ledger.blobs.putJson(clauseTexts),
  };
  await ledger.append({ type: "grade.finished", grade: record });
  return record;
}

/** If only scenarios fail, no check explains the rejection, so the shortest of them is shrunk until it does. */
async function withShrunkFailure(played: CheckRuns[], play: PlayOptions, progress: Progress): Promise<CheckRuns[]> {
  // The next grade has another seed, so a fresh scenario that fails is kept as found, and played again.
  const kept = played.map((each) => {
    const { check, outcome } = each;
    return check.scenario && isFresh(check) && outcome === "fail"
      ? { ...each, check: foundCheck(check.scenario), generated: true as const }
      : each;
  });
  const failed = played.filter(({ outcome }) => outcome === "fail");
  // A feature's own scenario is short, and was written to show one thing.
  const explains = (check: Check): boolean =>
    !check.scenario || isFound(check) || (Boolean(check.features?.length) && !isFresh(check));
  const eventsOf = ({ check }: CheckRuns): number => check.scenario?.events.length ?? 0;
  const [first] = failed.toSorted((a, b) => eventsOf(a) - eventsOf(b));
  if (!first || failed.some(({ check }) => explains(check))) return kept;
  progress.status("grade", `Shrinking ${first.check.id}`);
  const shrunk = await shrinkFailure(first, play);
  if (!shrunk) return kept;
  // A mend may show a model what was generated, and never what was cut from a fixed scenario.
  const marked = isFresh(first.check) ? { ...shrunk, generated: true as const } : shrunk;
  return [marked, ...played.map((each, index) => (each === first ? each : (kept[index] ?? each)))];
}

function progressReporter(progress: Progress, total: number): PlayOptions["onRun"] {
  const counts = { pass: 0, fail: 0, error: 0, void: 0 };
  progress.status("grade", `Playing ${plural(total, "run")}`);
  return (_check, { outcome }, isVoid) => {
    counts[isVoid ? "void" : outcome] += 1;
    const seen = Object.entries(counts).flatMap(([name, count]) => (count > 0 ? [`${count} ${name}`] : []));
    progress.status(
      "grade",
      `Played ${counts.pass + counts.fail + counts.error} of ${plural(total, "run")}: ${seen.join(", ")}`,
    );
  };
}
