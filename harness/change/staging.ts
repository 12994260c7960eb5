/** A feature stays out of the project until its change is done. Meanwhile the harness reads it from a temporary folder. */
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Feature, readFeature } from "../features/folders.ts";
import { writeFolder } from "../ledger/folder.ts";
import type { Tree } from "../ledger/tree.ts";
import { reading } from "./unsound.ts";

/** Throws an `Unsound` if the feature's declaration cannot be read. */
export async function withStaged<T>(name: string, files: Tree, work: (feature: Feature) => Promise<T>): Promise<T> {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), "heating-harness-feature-")));
  const folder = join(parent, name);
  try {
    writeFolder(folder, files);
    return await work(await reading(() => readFeature(name, folder, true), folder));
  } finally {
    rmSync(parent, { recursive: true, force: true });
  }
}

export function otherFeatures(features: readonly Feature[], name: string): Feature[] {
  return features.filter(({ declaration }) => declaration.name !== name);
}

/** The plain files whose paths pass the test. A link is never taken, since it could lead the harness to read elsewhere. */
export function filesIn(tree: Tree, isWanted: (path: string) => boolean): Tree {
  return new Map(
    [...tree].flatMap(([path, entry]) =>
      entry.kind === "file" && isWanted(path) ? [[path, { ...entry, executable: false }] as const] : [],
    ),
  );
}
