/** Reads the legal variants: conforming controllers that take the other choice wherever the bundled spec leaves room. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { applyPatch, parsePatch } from "diff";
import { UsageError } from "../errors.ts";
import { readFolder } from "../ledger/folder.ts";
import { fileIn, type Tree } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";

export interface LegalVariant {
  readonly name: string;
  readonly tree: Tree;
}

/** Lays each `variants/EXAMPLE-NAME.patch` over the folder `EXAMPLE` beside `variants/`. */
export function readVariants(examples: string = bundled("builds/examples")): LegalVariant[] {
  const folder = join(examples, "variants");
  const files = readdirSync(folder).filter((file) => file.endsWith(".patch"));
  return files.sort().map((file) => {
    const name = basename(file, ".patch");
    return { name, tree: patched(join(examples, name.replace(/-.*/, "")), join(folder, file)) };
  });
}

function patched(example: string, patchFile: string): Tree {
  const tree = new Map(readFolder(example));
  for (const patch of parsePatch(readFileSync(patchFile, "utf8"))) {
    const [from = "", to = ""] = [patch.oldFileName, patch.newFileName].map((name) => name?.replace(/^[ab]\//, ""));
    const before = tree.get(from);
    const text = applyPatch(String(fileIn(tree, from) ?? ""), patch);
    if (text === false) {
      throw new UsageError(
        `${patchFile} does not apply to ${join(example, from)}. Make the patch again from that file.`,
      );
    }
    tree.delete(from);
    const executable = before?.kind === "file" && before.executable;
    if (to !== "/dev/null") tree.set(to, { kind: "file", content: Buffer.from(text), executable });
  }
  return tree;
}
