/** The scenarios of a grade: which are played, and what becomes of one that fails. */
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import type { Check } from "../checking/check.ts";
import { scenarioCheck } from "../checking/scenario-check.ts";
import { digestOf } from "../ledger/digest.ts";
import { normalised, type Scenario, scenarioSchema, scenarioText } from "../scenario/format.ts";
import { generateScenario } from "../scenario/generate.ts";
import { shrink } from "../scenario/shrink.ts";
import { readYamlFile } from "../yaml-file.ts";
import { type CheckRuns, type PlayOptions, playChecks } from "./play.ts";
import type { Suite } from "./suite.ts";

const CORPUS_FOLDER = "scenarios";
const FRESH_PER_GRADE = 2;

/** The corpus's files, relative to the checks folder. */
export function corpusFiles(checksFolder: string): string[] {
  const folder = join(checksFolder, CORPUS_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names
    .filter((name) => /^[^.].*\.yaml$/.test(name))
    .sort()
    .map((name) => `${CORPUS_FOLDER}/${name}`);
}

export function readScenarioCheck(path: string): Check {
  return scenarioCheck(basename(path).replace(/\.ya?ml$/, ""), normalised(readYamlFile(scenarioSchema, path)));
}

/** `count` scenarios that follow from the seed, numbered from `first`. */
export function freshChecks(seed: number, count: number, first: number): Check[] {
  return Array.from({ length: count }, (_, index) => `fresh-${first + index}`).map((id) =>
    scenarioCheck(id, generateScenario(seed, id)),
  );
}

/** What a grade with this seed plays against a source that has failed no scenario before. */
export function checksOfGrade({ checks, corpus, isModelled }: Suite, seed: number): Check[] {
  if (!isModelled) return [...checks];
  const needed = checks.filter(({ coveredByCorpus }) => !coveredByCorpus);
  return [...needed, ...corpus, ...freshChecks(seed, FRESH_PER_GRADE, 1)];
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
    if (played && failsAlike(played)) return played;
  }
  return undefined;
}
