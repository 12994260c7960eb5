/** Changes to the reference's source, as data. Mutants are made of them, and so is a feature's `reference.yaml`. */
import { z } from "zod";
import type { Tree } from "../ledger/tree.ts";
import { oneLine } from "../text.ts";

const text = z.string().min(1, "must not be empty");

/** `find` must occur exactly once in the file. */
export const editSchema = z.strictObject({ file: text, find: text, replace: z.string() });

export interface SourceEdit {
  readonly file: string;
  /** Without it, `replace` is the whole of the file, which may be new. */
  readonly find?: string | undefined;
  readonly replace: string;
}

export type Mutation =
  { readonly kind: "applied"; readonly tree: Tree } | { readonly kind: "invalid"; readonly reason: string };

export function edited(reference: Tree, edits: readonly SourceEdit[]): Mutation {
  const tree = new Map(reference);
  for (const { file, find, replace } of edits) {
    const entry = tree.get(file);
    if (find === undefined) {
      tree.set(file, {
        kind: "file",
        content: Buffer.from(replace),
        executable: entry?.kind === "file" && entry.executable,
      });
      continue;
    }
    if (entry?.kind !== "file") return invalid(`It does not apply: the reference has no file ${file}.`);
    const before = entry.content.toString();
    // Git may have rewritten the line ends on checkout.
    const withLineEnds = (text: string): string => (before.includes("\r\n") ? text.replace(/\r?\n/g, "\r\n") : text);
    const sought = withLineEnds(find);
    const at = before.indexOf(sought);
    if (at === -1 || at !== before.lastIndexOf(sought)) {
      const problem = at === -1 ? "is not in" : "occurs more than once in";
      return invalid(`It does not apply: "${oneLine(find, 80)}" ${problem} ${file}.`);
    }
    const after = before.slice(0, at) + withLineEnds(replace) + before.slice(at + sought.length);
    tree.set(file, { ...entry, content: Buffer.from(after) });
  }
  return { kind: "applied", tree };
}

function invalid(reason: string): Mutation {
  return { kind: "invalid", reason };
}
