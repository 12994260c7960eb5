import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { writeFolder } from "../../harness/ledger/folder.ts";
import { treeOf } from "../../harness/ledger/tree.ts";

/** A folder with these files, removed after the test. */
export function folderWith(files: Readonly<Record<string, string | Buffer>> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "harness-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  writeFolder(folder, treeOf(files));
  return folder;
}
