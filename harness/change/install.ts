/** The last step of a change, and the only one that touches `features/` or the house config. */
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { FEATURES_FOLDER } from "../features/folders.ts";
import { type HouseFile, loadHouse } from "../house-config/house-file.ts";
import { readFolder, writeFolder } from "../ledger/folder.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import { type Draft, HOUSE_COPY, houseWith } from "./draft.ts";
import { draftFolder } from "./draft-folder.ts";
import { withEdit } from "./house-edit.ts";
import type { Project } from "./options.ts";

/** The person's house config as it stands now, with the draft's edit. Throws a `UsageError` if the two collide. */
export function changedHouse(project: Project, id: string, draft: Draft): HouseFile {
  const present = loadHouse(project.house);
  const text = withEdit(present.text, draft.houseBefore, draft.houseAfter);
  if (text !== undefined) return houseWith(text, draft, project, present);
  const copy = join(draftFolder(project, id), HOUSE_COPY);
  throw new UsageError(
    `${project.house.config} has been edited where this change edits it too. Undo that, or put both edits into ${copy} ` +
      "and copy that over it. Then resume the change, which has lost nothing.",
  );
}

/** The folder appears whole. One that it replaces is kept beside the draft, since the person may have written it. */
export function installFeature(project: Project, id: string, name: string, files: Tree): void {
  const folder = join(project.dir, FEATURES_FOLDER, name);
  if (existsSync(folder) && treeDigest(readFolder(folder)) === treeDigest(files)) return;
  const unfinished = join(project.dir, FEATURES_FOLDER, `.${id}`);
  rmSync(unfinished, { recursive: true, force: true });
  writeFolder(unfinished, files);
  if (existsSync(folder)) {
    mkdirSync(draftFolder(project, id), { recursive: true });
    renameSync(folder, join(draftFolder(project, id), `replaced-${name}-${Date.now()}`));
  }
  renameSync(unfinished, folder);
}

/** It is written in place, so that a link, the file's mode and its line ends stay as they are. */
export function installHouse(file: string, text: string): void {
  const usesCrLf = readFileSync(file, "latin1").includes("\r\n");
  writeFileSync(file, usesCrLf ? text.replaceAll("\n", "\r\n") : text, { flush: true });
}
