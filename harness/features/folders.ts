/** Finds features: those that ship with the harness, and a project's own. Each is a folder that is named after it. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { lazy } from "../lazy.ts";
import { bundled } from "../paths.ts";
import { readYamlFile } from "../yaml-file.ts";
import { FEATURE_NAME, type FeatureDeclaration, featureFileSchema, ownFileSchema } from "./declaration.ts";

export const FEATURES_FOLDER = "features";
export const FEATURE_FILE = "feature.yaml";
/** These stand for sets of features on the command line. */
export const RESERVED_NAMES = ["all", "none", "core"];
/** A check's id starts with its feature's name, and ids that start like this are taken for those of generated scenarios. */
const GENERATED_NAME = /^(fresh|found)(-|$)/;

export interface Feature {
  readonly declaration: FeatureDeclaration;
  readonly folder: string;
}

export const bundledFeatures: () => readonly Feature[] = lazy(() =>
  foldersIn(bundled(FEATURES_FOLDER)).map(([name, folder]) => readFeature(name, folder, false)),
);

/** The features in a project's own folder. In a checkout of the harness, that folder holds the bundled ones too. */
export function ownFeatures(projectDir: string): Feature[] {
  return foldersIn(join(projectDir, FEATURES_FOLDER)).flatMap(([name, folder]) => {
    const namesake = bundledFeatures().find(({ declaration }) => declaration.name === name);
    if (namesake?.folder === folder) return [];
    if (namesake || RESERVED_NAMES.includes(name)) throw new UsageError(`${folder}: that name is taken. Rename it.`);
    return [readFeature(name, folder, true)];
  });
}

export function readFeature(name: string, folder: string, isOwn: boolean): Feature {
  if (!FEATURE_NAME.test(name)) {
    throw new UsageError(`${folder}: a feature's name is lower-case words joined by hyphens. Rename it.`);
  }
  if (GENERATED_NAME.test(name)) {
    throw new UsageError(`${folder}: the first words "fresh" and "found" are kept for generated scenarios. Rename it.`);
  }
  const file = readYamlFile(isOwn ? ownFileSchema : featureFileSchema, join(folder, FEATURE_FILE));
  return { declaration: { name, isOwn, ...file }, folder };
}

/** Other tools keep a `features` folder too, so only a folder with a feature's file counts. */
function foldersIn(parent: string): [name: string, folder: string][] {
  const names = existsSync(parent) ? readdirSync(parent).sort() : [];
  return names
    .filter((name) => !name.startsWith(".") && existsSync(join(parent, name, FEATURE_FILE)))
    .map((name) => [name, join(parent, name)]);
}
