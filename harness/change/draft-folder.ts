/** `changes/ID/` holds the copy of a draft that the person reads and may edit. No other command reads that folder. */
import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Refusal, UsageError } from "../errors.ts";
import { changeStateOf } from "../ledger/changes.ts";
import { writeFolder } from "../ledger/folder.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { type Tree, treeDigest, treeOf } from "../ledger/tree.ts";
import { readUserFile } from "../yaml-file.ts";
import { DRAFT_FILES, type Draft, readDraft } from "./draft.ts";
import type { Project } from "./options.ts";
import { Unsound } from "./unsound.ts";

const CHANGES_FOLDER = "changes";

export function draftFolder({ dir }: Pick<Project, "dir">, id: string): string {
  return join(dir, CHANGES_FOLDER, id);
}

/** The folder is written first. A draft that is in the record and not in the folder would look like the person's edit. */
export async function keepAuthorsDraft(ledger: Ledger, project: Project, draft: Draft): Promise<void> {
  const folder = draftFolder(project, ledger.id);
  for (const file of DRAFT_FILES) rmSync(join(folder, file), { force: true });
  writeFolder(folder, draft.files);
  await record(ledger, draft, "author");
}

/**
 * Reads the draft as it stands in the folder, and records it if the person has edited it. A deleted folder is restored.
 * If it would now replace a feature that it did not know of, this ends any agreement, and throws a `Refusal` once.
 */
export async function presentDraft(ledger: Ledger, project: Project): Promise<Draft> {
  const { draft: recorded, house } = changeStateOf(await ledger.entries());
  if (recorded === undefined) throw new UsageError(`${ledger.id} has no draft yet.`);
  const folder = draftFolder(project, ledger.id);
  if (filesOf(folder).size === 0) writeFolder(folder, await ledger.blobs.tree(recorded.tree));
  const draft = await readDraft(filesOf(folder), await ledger.blobs.json<string>(house), project).catch((error) => {
    if (!(error instanceof Unsound)) throw error;
    const advice = "Mend it, or delete the folder to get the last valid draft back.";
    throw new UsageError([`The draft in ${folder} is not valid.`, ...error.problems, advice].join("\n  "));
  });
  const { feature, replaces } = draft.outline;
  if (treeDigest(draft.files) !== recorded.tree) await record(ledger, draft, "person");
  // After a kill in the last step, the namesake is the draft's own feature.
  else if (feature && ![undefined, recorded.outline.replaces, feature.digest].includes(replaces)) {
    await record(ledger, draft, "person");
    throw new Refusal(
      `✗ Your feature ${feature.name} is new or has changed since this draft was made, and the draft would replace it. ` +
        `Nothing is agreed. \`harness change --resume ${ledger.id}\` shows what would change.`,
    );
  }
  return draft;
}

function filesOf(folder: string): Tree {
  const present = DRAFT_FILES.filter((file) => existsSync(join(folder, file)));
  return treeOf(Object.fromEntries(present.map((file) => [file, readUserFile(join(folder, file))])));
}

async function record(ledger: Ledger, { files, outline }: Draft, by: "author" | "person"): Promise<void> {
  await ledger.append({ type: "change.drafted", by, tree: await ledger.blobs.putTree(files), outline });
}
