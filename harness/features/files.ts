/** The files in a feature's folder, and the digest that identifies a project's own feature. */
import { existsSync, readdirSync } from "node:fs";
import { join, sep } from "node:path";
import { digestOf } from "../ledger/digest.ts";
import type { Digest, FeatureId } from "../ledger/events.ts";
import { decodeText } from "../text.ts";
import { readUserFile } from "../yaml-file.ts";
import { FEATURE_FILE, FEATURES_FOLDER, type Feature } from "./folders.ts";

export const SPEC_FILE = "spec.md";
export const CONFIGS_FILE = "configs.yaml";
export const MUTANTS_FILE = "mutants.yaml";
export const SCENARIOS_FOLDER = "scenarios";

/** Where a feature's clauses are, and what they are called in the spec that a builder is given. */
export function specFileOf({ declaration, folder }: Feature): { readonly file: string; readonly path: string } {
  return { file: `${FEATURES_FOLDER}/${declaration.name}.md`, path: join(folder, SPEC_FILE) };
}

/** The scenarios of a feature or of the core's checks, relative to that folder. */
export function scenarioFiles(folder: string): string[] {
  const inside = join(folder, SCENARIOS_FOLDER);
  const names = existsSync(inside) ? readdirSync(inside) : [];
  return names
    .filter((name) => /^[^.].*\.yaml$/.test(name))
    .sort()
    .map((name) => `${SCENARIOS_FOLDER}/${name}`);
}

/** The files that look like a feature's scenarios or other data, and that nothing reads, relative to its folder. */
export function ignoredFiles({ folder }: Feature): string[] {
  const read = scenarioFiles(folder);
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((file) => file.split(sep).join("/"))
    .filter(
      (file) => /\.yml$|^scenarios?\/.*\.(yaml|json)$/i.test(file) && !/(^|\/)\./.test(file) && !read.includes(file),
    )
    .sort();
}

/** The files that decide whether a build has the feature, relative to its folder. */
export function checkFiles({ folder }: Feature): string[] {
  const configs = existsSync(join(folder, CONFIGS_FILE)) ? [CONFIGS_FILE] : [];
  return [FEATURE_FILE, ...configs, ...scenarioFiles(folder)];
}

/** A file's text, whatever its line ends. */
export function featureText({ folder }: Feature, file: string): string {
  return decodeText(readUserFile(join(folder, file)), join(folder, file)).replaceAll("\r\n", "\n");
}

export function digestOfFiles(feature: Feature, files: readonly string[]): Digest {
  return digestOf(JSON.stringify(files.map((file) => [file, featureText(feature, file)])));
}

/** Mutants, the reference's edits and the calibration say nothing of a build, so they are no part of the digest. */
export function featureId(feature: Feature): FeatureId {
  const { name, isOwn } = feature.declaration;
  return isOwn ? { name, digest: digestOfFiles(feature, [SPEC_FILE, ...checkFiles(feature)]) } : { name };
}
