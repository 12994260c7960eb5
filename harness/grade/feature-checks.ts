/** A feature's part of a suite: its clauses, its scenarios and its check of configs. */
import { basename, join } from "node:path";
import type { Check } from "../checking/check.ts";
import { configsCheck } from "../checking/configs-check.ts";
import { uncoveredMusts } from "../checking/coverage.ts";
import { scenarioCheck } from "../checking/scenario-check.ts";
import { UsageError } from "../errors.ts";
import {
  checkFiles,
  featureId,
  ignoredFiles,
  SCENARIOS_FOLDER,
  SPEC_FILE,
  scenarioFiles,
  specFileOf,
} from "../features/files.ts";
import type { Feature } from "../features/folders.ts";
import type { Digest, FeatureId } from "../ledger/events.ts";
import { isAmong } from "../ledger/features.ts";
import { readScenarioFile } from "../scenario/format.ts";
import { type Clause, readClauses } from "../spec/clauses.ts";
import { digestChecks } from "./digest.ts";

/** A feature, with where its calibration is recorded and of which checks that has to be. */
export interface DigestedFeature extends Feature, FeatureId {
  readonly checksFolder: string;
  readonly checksDigest: Digest;
}

export interface SuiteFeature extends DigestedFeature {
  readonly clauses: readonly Clause[];
  /** All of its checks. A grade plays those that need no feature which the grade is not for. */
  readonly checks: readonly Check[];
  /** Its MUST clauses that none of the checks which are played covers. */
  readonly uncovered: readonly string[];
}

/** Reads the core's clauses and these features'. Throws a `UsageError` for an own feature that is not checked as it seems. */
export async function readClausesWith(spec: string, features: readonly Feature[]): Promise<Clause[]> {
  const clauses = await readClauses(spec, features.map(specFileOf));
  for (const feature of features.filter(({ declaration }) => declaration.isOwn)) {
    const { file, path } = specFileOf(feature);
    if (!clauses.some((clause) => clause.file === file && clause.level === "MUST")) {
      throw new UsageError(
        `${path} has no MUST clause, so a build without the feature would be accepted. Give it one.`,
      );
    }
    const [ignored] = ignoredFiles(feature);
    if (ignored !== undefined) {
      throw new UsageError(
        `${join(feature.folder, ignored)} would be ignored. A feature's data files end in .yaml, and its scenarios lie ` +
          `directly in ${SCENARIOS_FOLDER}/. Rename or move it.`,
      );
    }
  }
  return clauses;
}

/** `clauses` are those of the core and of the `chosen` features. */
export async function loadFeature(
  feature: Feature,
  chosen: readonly Feature[],
  clauses: readonly Clause[],
): Promise<SuiteFeature> {
  const checks = readFeatureChecks(feature, chosen);
  const names = chosen.map(({ declaration }) => declaration.name);
  const own = clauses.filter(({ file }) => file === specFileOf(feature).file);
  const played = checks.filter(({ features }) => isAmong(features, names));
  return { ...(await digestFeature(feature)), clauses: own, checks, uncovered: uncoveredMusts(own, played) };
}

/** Only its scenarios say what an own feature's clauses mean, so they have to be proven again when those change. */
export async function digestFeature(feature: Feature): Promise<DigestedFeature> {
  const files = [...(feature.declaration.isOwn ? [SPEC_FILE] : []), ...checkFiles(feature)];
  return {
    ...feature,
    ...featureId(feature),
    checksFolder: feature.folder,
    checksDigest: await digestChecks(feature.folder, files),
  };
}

export function readFeatureChecks(feature: Feature, chosen: readonly Feature[]): Check[] {
  const { name } = feature.declaration;
  const own = chosen.map(({ declaration }) => declaration).filter(({ isOwn }) => isOwn);
  const scenarios = scenarioFiles(feature.folder).map((file) =>
    scenarioCheck(featureCheckId(name, basename(file, ".yaml")), readScenarioFile(join(feature.folder, file), own)),
  );
  return [...scenarios, configsCheck(feature) ?? []]
    .flat()
    .map((check) => ({ ...check, features: [...new Set([name, ...(check.features ?? [])])].sort() }));
}

/** Two features may have scenarios of one name, so a check's id starts with its feature's name. */
export function featureCheckId(feature: string, name: string): string {
  return name.startsWith(`${feature}-`) ? name : `${feature}-${name}`;
}
