/** The reference with a project's own features built in. A model may have written them, so it runs only in a sandbox. */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { BuildFault, UsageError } from "../errors.ts";
import { readBundledReference } from "../ledger/reference.ts";
import { type Tree, TreeCollector } from "../ledger/tree.ts";
import { readYamlFile } from "../yaml-file.ts";
import { FEATURE_NAME } from "./declaration.ts";
import { edited, editSchema, type SourceEdit } from "./edits.ts";
import { type Feature, readFeature } from "./folders.ts";

export const REFERENCE_FILE = "reference.yaml";

export const referenceFileSchema = z.strictObject({
  version: z.literal(1, "must be 1; a later version needs a newer harness"),
  after: z.array(z.string()).default([]).describe("The project's own features whose edits these build on."),
  edits: z
    .array(editSchema.partial({ find: true }))
    .min(1, "must hold an edit")
    .describe("Made in order. One with no `find` writes the whole file, which may be new."),
});

/** Whether some reference implements the feature. The bundled reference has all the bundled features. */
export function hasReference({ declaration, folder }: Feature): boolean {
  return !declaration.isOwn || existsSync(join(folder, REFERENCE_FILE));
}

/**
 * Applies the `reference.yaml` of each own feature that has one, after those that it builds on, which are looked for
 * among `features` and then beside it. If there is none to apply, it returns `reference` itself. Throws a `UsageError`
 * that names the file if one does not apply.
 */
export function referenceWith(features: readonly Feature[], reference: Tree = readBundledReference()): Tree {
  const patchable = (feature: Feature): boolean => feature.declaration.isOwn && hasReference(feature);
  const known = features.filter(patchable);
  const applied = new Set<Feature>();
  const apply = (tree: Tree, feature: Feature, waiting: readonly Feature[]): Tree => {
    if (applied.has(feature)) return tree;
    const file = join(feature.folder, REFERENCE_FILE);
    if (waiting.includes(feature)) throw new UsageError(`${file}: after: it would have to come after itself.`);
    const { after, edits } = readYamlFile(referenceFileSchema, file);
    const base = after.reduce((before, name) => {
      const earlier = known.find(({ declaration }) => declaration.name === name) ?? siblingOf(feature, name);
      if (!earlier) throw new UsageError(`${file}: after: no feature ${name} has a ${REFERENCE_FILE}.`);
      if (!known.includes(earlier)) known.push(earlier);
      return apply(before, earlier, [...waiting, feature]);
    }, tree);
    applied.add(feature);
    return patched(base, edits, file);
  };
  return features.filter(patchable).reduce((tree, feature) => apply(tree, feature, []), reference);
}

/** A house need not use the features that the edits of one of its own build on. */
function siblingOf({ folder }: Feature, name: string): Feature | undefined {
  const beside = join(dirname(folder), name);
  return FEATURE_NAME.test(name) && existsSync(join(beside, REFERENCE_FILE))
    ? readFeature(name, beside, true)
    : undefined;
}

function patched(reference: Tree, edits: readonly SourceEdit[], file: string): Tree {
  const mutation = edited(reference, edits);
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
