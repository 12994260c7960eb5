/** Turns the checker's copy of the reference into the edits of a `reference.yaml`. */
import { isUtf8 } from "node:buffer";
import { structuredPatch } from "diff";
import { edited, type SourceEdit } from "../features/edits.ts";
import { fileIn, sortedEntries, type Tree, treeOf } from "../ledger/tree.ts";
import { requireSound } from "./unsound.ts";

/** Nothing else is taken, so a model can change neither the reference's commands nor its dependencies. */
export const SOURCE_FOLDER = "src/";
/** The fewer lines an edit quotes, the likelier it is to fit a later version of the reference. */
const CONTEXTS = [1, 2, 4, 8];

/** Throws an `Unsound` if the copy differs in a way that edits cannot express, or not at all. */
export function editsBetween(reference: Tree, copy: Tree): SourceEdit[] {
  const sources = (tree: Tree): string[] =>
    sortedEntries(tree).flatMap(([path]) => (path.startsWith(SOURCE_FOLDER) ? path : []));
  const isText = (content: Buffer | undefined): boolean => content !== undefined && isUtf8(content);
  requireSound([
    ...sources(reference).map((file) => !copy.has(file) && `${file} is gone. Put it back: no file can be removed.`),
    ...sources(copy).map((file) => !isText(fileIn(copy, file)) && `${file} must be a plain file of UTF-8 text.`),
  ]);
  const edits = sources(copy).flatMap((file) =>
    editsOfFile(file, fileIn(reference, file)?.toString(), String(fileIn(copy, file))),
  );
  requireSound([edits.length === 0 && `Nothing in ${SOURCE_FOLDER} has changed. Implement the feature there.`]);
  return edits;
}

function editsOfFile(file: string, before: string | undefined, after: string): SourceEdit[] {
  if (before === after) return [];
  const whole = [{ file, replace: after }];
  if (before === undefined) return whole;
  const fits = (edits: readonly SourceEdit[]): boolean => {
    const mutation = edited(treeOf({ [file]: before }), edits);
    const isExact = mutation.kind === "applied" && String(fileIn(mutation.tree, file)) === after;
    return isExact && edits.every(({ find }) => find !== "");
  };
  for (const context of CONTEXTS) {
    const edits = structuredPatch("", "", before, after, "", "", { context }).hunks.map(({ lines }) => {
      const side = (mark: string): string =>
        lines.flatMap((line) => (line[0] === " " || line[0] === mark ? `${line.slice(1)}\n` : [])).join("");
      return { file, find: side("-"), replace: side("+") };
    });
    if (fits(edits)) return edits;
  }
  return whole;
}
