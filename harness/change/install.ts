/** The last step of a change, and the only one that touches `features/` or the house config. */
import { randomUUID } from "node:crypto";
import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { messageOf, UsageError } from "../errors.ts";
import { FEATURE_FILE, FEATURES_FOLDER } from "../features/folders.ts";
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
  if (existsSync(join(folder, FEATURE_FILE)) && !project.features.some((each) => each.declaration.name === name)) {
    throw new UsageError(`${folder} has appeared while this change ran, and you have not agreed to replace it.`);
  }
  const unfinished = join(project.dir, FEATURES_FOLDER, `.${id}`);
  rmSync(unfinished, { recursive: true, force: true });
  writeFolder(unfinished, files);
  if (existsSync(folder)) {
    mkdirSync(draftFolder(project, id), { recursive: true });
    renameSync(folder, join(draftFolder(project, id), `replaced-${name}-${Date.now()}`));
  }
  renameSync(unfinished, folder);
}

/**
 * Replaces the file atomically, so that a kill or a full disk leaves it as it was. A link to it stays a link, and its
 * mode, owner and line ends are kept. Throws a `UsageError` if it cannot be replaced so.
 */
export function installHouse(file: string, text: string): void {
  const real = realpathSync(file);
  const usesCrLf = readFileSync(real, "latin1").includes("\r\n");
  const { mode, uid, gid } = statSync(real);
  const unfinished = `${real}.${randomUUID()}.draft`;
  try {
    accessSync(real, constants.W_OK);
    writeFileSync(unfinished, usesCrLf ? text.replaceAll("\n", "\r\n") : text, { mode: 0o600, flush: true });
    const made = statSync(unfinished);
    if (made.uid !== uid || made.gid !== gid) chownSync(unfinished, uid, gid);
    chmodSync(unfinished, mode);
    renameSync(unfinished, real);
  } catch (error) {
    rmSync(unfinished, { force: true });
    throw new UsageError(`${file} could not be replaced, and is as it was: ${messageOf(error)}`);
  }
}
