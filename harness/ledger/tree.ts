import { posix } from "node:path";
import { BuildFault } from "../errors.ts";
import { digestOf } from "./digest.ts";
import type { Digest } from "./events.ts";

/** A source tree in memory, by relative path with `/`. Empty folders, owners and times are no part of it. */
export type Tree = ReadonlyMap<string, TreeEntry>;

export type TreeEntry =
  | { readonly kind: "file"; readonly content: Buffer; readonly executable: boolean }
  | { readonly kind: "link"; readonly target: string };

export const TREE_LIMITS = { files: 10_000, bytes: 64 * 2 ** 20, pathBytes: 1024, nameBytes: 255 } as const;

export function treeOf(files: Readonly<Record<string, string | Buffer>>): Tree {
  return new Map(
    Object.entries(files).map(([path, content]) => [
      path,
      { kind: "file", content: Buffer.from(content), executable: false },
    ]),
  );
}

export function fileIn(tree: Tree, path: string): Buffer | undefined {
  const entry = tree.get(path);
  return entry?.kind === "file" ? entry.content : undefined;
}

export function sortedEntries(tree: Tree): [string, TreeEntry][] {
  return [...tree].sort(([a], [b]) => (a < b ? -1 : 1));
}

export function treeDigest(tree: Tree): Digest {
  const lines = sortedEntries(tree).map(([path, entry]) =>
    entry.kind === "link"
      ? [path, "link", entry.target]
      : [path, entry.executable ? "exec" : "file", digestOf(entry.content)],
  );
  return digestOf(JSON.stringify(lines));
}

/** Gathers untrusted entries into a tree that is bounded and safe to write out anywhere. */
export class TreeCollector {
  readonly #entries = new Map<string, TreeEntry>();
  #files = 0;
  #bytes = 0;

  /** Call before reading an entry's content, so that an oversized tree is refused without being read. */
  admit(path: string, bytes: number): void {
    const names = path.split("/");
    if (names.some((name) => /^(|\.|\.\.|\.git)$/i.test(name)) || /[\p{Cc}\\\uFFFD]/u.test(path)) {
      throw new BuildFault(`The source holds a path that is not allowed: ${JSON.stringify(path)}.`);
    }
    const tooLong = (text: string, limit: number): boolean => Buffer.byteLength(text) > limit;
    if (tooLong(path, TREE_LIMITS.pathBytes) || names.some((name) => tooLong(name, TREE_LIMITS.nameBytes))) {
      throw new BuildFault(`The source holds a path that is too long: ${path.slice(0, 80)}…`);
    }
    this.#files += 1;
    this.#bytes += bytes;
    const advice = "List installed and generated files in .gitignore.";
    if (this.#files > TREE_LIMITS.files) {
      throw new BuildFault(
        `The source has more than ${TREE_LIMITS.files} files and folders (reached at ${path}). ${advice}`,
      );
    }
    if (this.#bytes > TREE_LIMITS.bytes) {
      throw new BuildFault(`The source is over ${TREE_LIMITS.bytes / 2 ** 20} MiB (reached at ${path}). ${advice}`);
    }
  }

  add(path: string, entry: TreeEntry): void {
    this.#entries.set(path, entry);
  }

  finish(): Tree {
    // Compared without letter case, since the host's filesystem may ignore it.
    const links = new Set(
      [...this.#entries].flatMap(([path, { kind }]) => (kind === "link" ? [path.toLowerCase()] : [])),
    );
    for (const [path, entry] of this.#entries) {
      for (let folder = posix.dirname(path); folder !== "."; folder = posix.dirname(folder)) {
        if (this.#entries.has(folder) || links.has(folder.toLowerCase())) {
          throw new BuildFault(`In the source, ${path} lies under ${folder}, which is no folder.`);
        }
      }
      if (entry.kind === "link" && leavesTree(path, entry.target)) {
        throw new BuildFault(
          `The link ${path} points out of the source, to ${JSON.stringify(entry.target)}. Remove it, or list it in .gitignore.`,
        );
      }
    }
    return this.#entries;
  }
}

/** A `..` after a name could climb out through another link, so only leading ones are allowed. */
function leavesTree(path: string, target: string): boolean {
  if (target === "" || posix.isAbsolute(target) || /[\p{Cc}\\]/u.test(target)) return true;
  const names = target.split("/").filter((name) => name !== "." && name !== "");
  const climbs = names.lastIndexOf("..") + 1;
  return names.slice(0, climbs).some((name) => name !== "..") || climbs >= path.split("/").length;
}
