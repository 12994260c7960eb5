import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readFolder, writeFolder } from "../../harness/ledger/folder.ts";
import { bundled } from "../../harness/paths.ts";
import { scratchFolder } from "./diary.ts";

export const REFERENCE: string = bundled("checks/reference");

/** A folder for `--dir`, whose `harness.yaml` names this house. */
export function projectWith(houseText: string, settings: Record<string, unknown> = {}): string {
  const dir = scratchFolder();
  writeFileSync(join(dir, "house.yaml"), houseText);
  writeFileSync(join(dir, "harness.yaml"), JSON.stringify({ house: { config: "house.yaml", ...settings } }));
  return dir;
}

/** A copy of the reference with one change. */
export function mutantOf(path: string, from: string, to: string): string {
  const folder = join(scratchFolder(), "mutant");
  writeFolder(folder, readFolder(REFERENCE));
  const text = readFileSync(join(folder, path), "utf8");
  if (!text.includes(from)) throw new Error(`The reference's ${path} no longer has: ${from}`);
  writeFileSync(join(folder, path), text.replace(from, to));
  return folder;
}

export function harness(
  dir: string,
  ...args: string[]
): Promise<{ exitCode: unknown; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [bundled("bin/harness.js"), ...args, "--dir", dir], (error, stdout, stderr) =>
      resolve({ exitCode: error ? error.code : 0, stdout, stderr }),
    );
  });
}
