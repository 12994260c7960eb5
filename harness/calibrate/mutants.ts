/** Reads the reference and the mutants in a suite's checks folder, and a feature's mutants. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../errors.ts";
import { editSchema } from "../features/edits.ts";
import { MUTANTS_FILE } from "../features/files.ts";
import { featureCheckId, type SuiteFeature } from "../grade/feature-checks.ts";
import { selectByName } from "../grade/suite.ts";
import { readFolder } from "../ledger/folder.ts";
import type { Tree } from "../ledger/tree.ts";
import { readYamlFile } from "../yaml-file.ts";
import { CORPUS } from "./corpus-target.ts";

export const MUTANTS_FOLDER = "mutants";

const text = z.string().min(1, "must not be empty");
export const sealedSchema = z.strictObject({
  id: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "must be lower-case words joined by hyphens"),
  fault: text,
  clauses: z.array(text).min(1, "must name a clause"),
  edits: z.array(editSchema).min(1, "must hold an edit"),
});
const visibleSchema = sealedSchema.extend({
  targets: z.array(text).min(1, "must name a check"),
  /** The scenario that is likeliest to catch a mutant of the corpus. It only saves time, so it may be out of date. */
  tryFirst: text.optional(),
});

export const mutantsFileSchema = fileSchemaOf(visibleSchema);

function fileSchemaOf<T>(mutantSchema: z.ZodType<T>) {
  return z.strictObject({
    version: z.literal(1, "must be 1; a later version needs a newer harness"),
    mutants: z.array(mutantSchema),
  });
}

/** The reference with one deliberate fault. A sealed one has no targets. */
export type Mutant = z.infer<typeof visibleSchema>;

export function readReference(checksFolder: string): Tree {
  const folder = join(checksFolder, "reference");
  if (existsSync(folder)) return readFolder(folder);
  throw new UsageError(`There is no ${folder}. Put a controller there that passes every check.`);
}

export function readVisible(checksFolder: string): Mutant[] {
  return readAll(join(checksFolder, MUTANTS_FOLDER), visibleSchema);
}

export function readSealed(checksFolder: string): Mutant[] {
  const folder = join(checksFolder, MUTANTS_FOLDER, "sealed");
  return readAll(folder, sealedSchema).map((mutant) => ({ ...mutant, targets: [] }));
}

/**
 * Reads a feature's mutants, and gives their targets as the ids of its checks. A scenario may be named as its file is.
 * `corpus` stands for the mutant's `tryFirst`, or else for all of the feature's scenarios.
 */
export function readFeatureMutants({ name, folder, checks }: SuiteFeature): Mutant[] {
  const scenarios = checks.filter(({ scenario }) => scenario).map(({ id }) => id);
  const idsOf = (target: string, { tryFirst }: Mutant): string[] => {
    if (target !== CORPUS) return [featureCheckId(name, target)];
    return tryFirst === undefined && scenarios.length > 0 ? scenarios : [featureCheckId(name, tryFirst ?? target)];
  };
  const mutants = existsSync(join(folder, MUTANTS_FILE)) ? readFiles(folder, [MUTANTS_FILE], visibleSchema) : [];
  return mutants.map((mutant) => ({ ...mutant, targets: mutant.targets.flatMap((target) => idsOf(target, mutant)) }));
}

function readAll<T extends { id: string }>(folder: string, mutantSchema: z.ZodType<T>): T[] {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[^.].*\.ya?ml$/.test(name)) : [];
  const mutants = readFiles(folder, names.sort(), mutantSchema);
  if (mutants.length === 0) throw new UsageError(`${folder} holds no mutant. Declare them there in .yaml files.`);
  return mutants;
}

function readFiles<T extends { id: string }>(
  folder: string,
  names: readonly string[],
  mutantSchema: z.ZodType<T>,
): T[] {
  const schema = fileSchemaOf(mutantSchema);
  const fileOf = new Map<string, string>();
  return names.flatMap((name) => {
    const file = join(folder, name);
    const found = readYamlFile(schema, file).mutants;
    for (const { id } of found) {
      if (fileOf.has(id)) throw new UsageError(`${file}: the mutant ${id} is also in ${fileOf.get(id)}. Rename one.`);
      fileOf.set(id, name);
    }
    return found;
  });
}

/** The mutants with these ids, targets or clauses. */
export function selectMutants(mutants: readonly Mutant[], names: readonly string[]): Mutant[] {
  return selectByName(mutants, names, (name) => `No visible mutant has "${name}" as its id, target or clause.`);
}
