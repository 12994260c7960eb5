import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compiledCode, verdictCode } from "../../grade/digest.ts";
import { digestOf } from "../../ledger/digest.ts";
import type { Digest } from "../../ledger/events.ts";
import { readFolder } from "../../ledger/folder.ts";
import { treeDigest } from "../../ledger/tree.ts";
import { bundled } from "../../paths.ts";

const ENTRY_POINTS = [
  "harness/calibrate/calibrate.ts",
  "harness/calibrate/reuse/result-store.ts",
  "harness/checking/load.ts",
];

/**
 * Takes the digest of the harness's share in a result: the verdict code, the calibration's own code, the sandboxes,
 * Node and the libraries. It covers more than the checks' digest, because it need not be the same on two machines.
 */
export async function digestHarness(root: string = bundled()): Promise<Digest> {
  const code = await Promise.all([verdictCode(root), ...ENTRY_POINTS.map((file) => compiledCode(file, root))]);
  const sandbox = [...readFolder(join(root, "harness/sandbox"))].filter(([path]) => !path.endsWith(".test.ts"));
  return digestOf(JSON.stringify([code, treeDigest(new Map(sandbox)), process.version, libraryVersions(root)]));
}

function libraryVersions(root: string): string[] {
  const manifest = join(root, "package.json");
  const read = (file: string): { version: string; dependencies: object } => JSON.parse(readFileSync(file, "utf8"));
  return Object.keys(read(manifest).dependencies).flatMap((name) => {
    const folders = createRequire(manifest).resolve.paths(name) ?? [];
    const installed = folders.map((folder) => join(folder, name, "package.json")).find(existsSync);
    return installed ? `${name} ${read(installed).version}` : [];
  });
}
