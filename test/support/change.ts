/** The demo's draft and project, for tests of a change. */
import { readDraft } from "../../harness/change/draft.ts";
import { keepAuthorsDraft } from "../../harness/change/draft-folder.ts";
import type { Project } from "../../harness/change/options.ts";
import { loadConfig } from "../../harness/config.ts";
import { priceFiles } from "../../harness/demo/change-script.ts";
import { textOf } from "../../harness/demo/script.ts";
import type { Ledger } from "../../harness/ledger/ledger.ts";
import { type Tree, treeOf } from "../../harness/ledger/tree.ts";
import { folderWith } from "./folders.ts";
import { buildsIn, SETUP } from "./records.ts";

export const priceFile = (path: string): string => textOf(priceFiles(), path);
export const HOUSE: string = priceFile("house.yaml");
export const PRICE_DRAFT: Readonly<Record<string, string>> = {
  "proposal.yaml": priceFile("author/proposal.yaml"),
  "feature.yaml": priceFile("author/feature.yaml"),
  "spec.md": priceFile("author/spec.md"),
  "house.yaml": HOUSE + priceFile("author/house-edit.yaml"),
};

export function projectWith(files: Readonly<Record<string, string>> = {}): Project {
  const dir = folderWith({ "house.yaml": HOUSE, ...files });
  return { ...loadConfig(dir), dir };
}

/** The files with one replacement, which has to apply. */
export function replacing(files: Readonly<Record<string, string>>, file: string, find: string, replace: string): Tree {
  if (!files[file]?.includes(find)) throw new Error(`${file} does not hold ${find}.`);
  return treeOf({ ...files, [file]: files[file].replace(find, replace) });
}

export function newChange(
  { dir }: Project,
  id = "change-0a1b2c3d",
  wish = "Use less when it is dear",
  base = "reference",
): Promise<Ledger> {
  return buildsIn(dir).create(
    async ({ blobs }) => ({
      episode: id,
      scripted: true,
      origin: { kind: "change", wish, base, house: await blobs.putJson(HOUSE) },
      setup: SETUP,
      capUsd: 20,
    }),
    id,
  );
}

/** A change whose author has finished. */
export async function draftedChange(
  project: Project,
  files: Tree = treeOf(PRICE_DRAFT),
  base?: string,
): Promise<Ledger> {
  const ledger = await newChange(project, undefined, undefined, base);
  await keepAuthorsDraft(ledger, project, await readDraft(files, HOUSE, project));
  return ledger;
}
