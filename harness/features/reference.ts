/** The reference with a project's own features built in. A model may have written them, so it runs only in a sandbox. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { BuildFault, UsageError } from "../errors.ts";
import { readBundledReference } from "../ledger/reference.ts";
import { type Tree, TreeCollector, treeOf } from "../ledger/tree.ts";
import { readYamlFile } from "../yaml-file.ts";
import { edited, editSchema } from "./edits.ts";
import type { Feature } from "./folders.ts";

export const REFERENCE_FILE = "reference.yaml";

export const referenceFileSchema = z.strictObject({
  version: z.literal(1, "must be 1; a later version needs a newer harness"),
  files: z.record(z.string(), z.string()).default({}).describe("The text of each new file, by its path."),
  edits: z.array(editSchema).default([]).describe("Changes to the reference's files, made in order."),
});

/** Whether some reference implements the feature. The bundled reference has all the bundled features. */
export function hasReference({ declaration, folder }: Feature): boolean {
  return !declaration.isOwn || existsSync(join(folder, REFERENCE_FILE));
}

/**
 * Applies the `reference.yaml` of each own feature that has one, in order. If none has, it returns `reference` itself.
 * Throws a `UsageError` that names the file if one does not apply.
 */
export function referenceWith(features: readonly Feature[], reference: Tree = readBundledReference()): Tree {
  return features
    .filter((feature) => feature.declaration.isOwn && hasReference(feature))
    .reduce((tree, { folder }) => patched(tree, join(folder, REFERENCE_FILE)), reference);
}

function patched(reference: Tree, file: string): Tree {
  const { files, edits } = readYamlFile(referenceFileSchema, file);
  const taken = Object.keys(files).find((path) => reference.has(path));
  if (taken !== undefined) throw new UsageError(`${file}: the reference already has ${taken}. Change it under edits.`);
  const mutation = edited(new Map([...reference, ...treeOf(files)]), edits);
  if (mutation.kind === "invalid") throw new UsageError(`${file}: ${mutation.reason}`);
  try {
    return safeToWrite(mutation.tree);
  } catch (error) {
    throw error instanceof BuildFault ? new UsageError(`${file}: ${error.message}`) : error;
  }
}

function safeToWrite(tree: Tree): Tree {
  const collector = new TreeCollector();
  for (const [path, entry] of tree) {
    collector.admit(path, entry.kind === "file" ? entry.content.length : 0);
    collector.add(path, entry);
  }
  return collector.finish();
}
