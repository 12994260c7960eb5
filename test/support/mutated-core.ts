import { bundledReference, loadCore } from "../../harness/calibrate/virtual/core.ts";
import { fileIn, treeOf } from "../../harness/ledger/tree.ts";

const reference = bundledReference();

/** The reference's core, in which each edit replaces the first occurrence of `find`. */
export function mutatedCore(edits) {
  let tree = reference;
  for (const { file, find, replace } of edits) {
    const text = String(fileIn(tree, file));
    if (!text.includes(find)) throw new Error(`${file} does not hold ${find}`);
    tree = new Map([...tree, ...treeOf({ [file]: text.replace(find, () => replace) })]);
  }
  return loadCore(tree);
}
