/** The scenarios of a grade: which are played, and what becomes of one that fails. */
import { basename } from "node:path";
import type { Check } from "../checking/check.ts";
import { scenarioCheck } from "../checking/scenario-check.ts";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { scenarioFiles } from "../features/files.ts";
import { digestOf } from "../ledger/digest.ts";
import { isAmong, namesOf } from "../ledger/features.ts";
import { readScenarioFile, type Scenario, scenarioText } from "../scenario/format.ts";
import { generateScenario } from "../scenario/generate.ts";
import { shrink } from "../scenario/shrink.ts";
import { type CheckRuns, type PlayOptions, playChecks } from "./play.ts";
import type { Suite } from "./suite.ts";

const FRESH_PER_GRADE = 2;

/** The corpus's files, relative to the checks folder. */
export function corpusFiles(checksFolder: string): string[] {
  return scenarioFiles(checksFolder);
}

export function readScenarioCheck(path: string, own?: readonly FeatureDeclaration[]): Check {
  return scenarioCheck(basename(path).replace(/\.ya?ml$/, ""), readScenarioFile(path, own));
}

/** `count` scenarios that follow from the seed, numbered from `first`. They take turns at the `sets` of features. */
export function freshChecks(
  seed: number,
  count: number,
  first: number,
  sets: readonly (readonly string[])[] = [],
): Check[] {
  return Array.from({ length: count }, (_, index) => first + index).map((number) => {
    const [id, features] = [`fresh-${number}`, sets[(number - 1) % sets.length]];
    return scenarioCheck(id, generateScenario(seed, id, { features }));
  });
}

/**
 * The sets of features that scenarios are generated for: each alone, so that a failure names its feature, and then all
 * together. The generator knows only the bundled ones.
 */
export function generatedSets({ features }: Pick<Suite, "features">): string[][] {
  const names = namesOf(features.filter(({ declaration }) => !declaration.isOwn));
  return [...names.map((name) => [name]), ...(names.length > 1 ? [names] : [])];
}

/** Those of the checks that need no feature beyond the suite's. */
export function playableIn({ features }: Pick<Suite, "features">, checks: readonly Check[]): Check[] {
  return checks.filter((check) => isAmong(check.features, namesOf(features)));
}

export function featureChecksOf(suite: Pick<Suite, "features">): Check[] {
  return playableIn(
    suite,
    suite.features.flatMap(({ checks }) => checks),
  );
}

/** What a grade with this seed plays against a source that has failed no scenario before. */
export function checksOfGrade(suite: Suite, seed: number): Check[] {
  if (!suite.isModelled) return [...suite.checks];
  const needed = suite.checks.filter(({ coveredByCorpus }) => !coveredByCorpus);
  const sets = [...Array.from({ length: FRESH_PER_GRADE }, () => []), ...generatedSets(suite)];
  return [...needed, ...suite.corpus, ...featureChecksOf(suite), ...freshChecks(seed, sets.length, 1, sets)];
}

/** A scenario that a source has failed. Its id follows from its content, so it is the same in every later grade. */
export function foundCheck(scenario: Scenario): Check {
  return scenarioCheck(`found-${digestOf(scenarioText(scenario)).slice(0, 8)}`, scenario);
}

export function isFound({ id }: { readonly id: string }): boolean {
  return id.startsWith("found-");
}

export function isFresh({ id }: { readonly id: string }): boolean {
  return id.startsWith("fresh-");
}

/** The clauses that a check's failed runs broke, where the spec model names them. */
export function brokenClauses({ runs }: Pick<CheckRuns, "runs">): string[] {
  return [...new Set(runs.flatMap(({ clauses = [] }) => clauses))];
}

/** Returns the runs of the smallest version of a failed scenario that still fails by majority, if there is a smaller one. */
export async function shrinkFailure(failed: CheckRuns, options: PlayOptions): Promise<CheckRuns | undefined> {
  const { scenario } = failed.check;
  const clauses = brokenClauses(failed);
  const failsAlike = (played: CheckRuns): boolean =>
    played.outcome === "fail" && (clauses.length === 0 || brokenClauses(played).some((id) => clauses.includes(id)));
  const trial = async (candidates: readonly Scenario[]): Promise<boolean[]> =>
    (await playChecks(candidates.map(foundCheck), { ...options, runs: 1, keep: undefined })).map(failsAlike);
  for (const smaller of scenario ? await shrink(scenario, trial) : []) {
    const [played] = await playChecks([foundCheck(smaller)], options);
    if (played && failsAlike(played)) return { ...played, shrunk: true };
  }
  return undefined;
}
