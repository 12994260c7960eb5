/** Reads the reference and the mutants in a suite's checks folder. */
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../errors.ts";
import { editSchema } from "../features/edits.ts";
import { selectByName } from "../grade/suite.ts";
import { readFolder } from "../ledger/folder.ts";
import type { Tree } from "../ledger/tree.ts";
import { readYamlFile } from "../yaml-file.ts";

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

function readAll<T extends { id: string }>(folder: string, mutantSchema: z.ZodType<T>): T[] {
  const schema = z.strictObject({
    version: z.literal(1, "must be 1; a later version needs a newer harness"),
    mutants: z.array(mutantSchema),
  });
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[^.].*\.ya?ml$/.test(name)) : [];
  const fileOf = new Map<string, string>();
  const mutants = names.sort().flatMap((name) => {
    const file = join(folder, name);
    const found = readYamlFile(schema, file).mutants;
    for (const { id } of found) {
      if (fileOf.has(id)) throw new UsageError(`${file}: the mutant ${id} is also in ${fileOf.get(id)}. Rename one.`);
      fileOf.set(id, name);
    }
    return found;
  });
  if (mutants.length === 0) throw new UsageError(`${folder} holds no mutant. Declare them there in .yaml files.`);
  return mutants;
}

/** The mutants with these ids, targets or clauses. */
export function selectMutants(mutants: readonly Mutant[], names: readonly string[]): Mutant[] {
  return selectByName(mutants, names, (name) => `No visible mutant has "${name}" as its id, target or clause.`);
}
