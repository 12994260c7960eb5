import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { BuildFault } from "../errors.ts";
import { type Tree, TreeCollector } from "./tree.ts";

/** Never source, whatever `.gitignore` says. */
const NEVER_SOURCE = /^(\.git|node_modules|\.venv|__pycache__|\.DS_Store)$/i;
const MAX_GITIGNORE_BYTES = 64 * 1024;

interface Rules {
  /** The folder that holds the `.gitignore`: empty, or ending in `/`. */
  readonly prefix: string;
  readonly matcher: Ignore;
}

/** The source in a folder, as git would see it, without running git. Links are not followed; sockets and pipes are no source. */
export function readFolder(root: string): Tree {
  const collector = new TreeCollector();
  const walk = (prefix: string, inherited: readonly Rules[]): void => {
    const rules = [...inherited, ...rulesIn(root, prefix)];
    for (const item of readdirSync(join(root, prefix), { withFileTypes: true })) {
      const path = prefix + item.name;
      if (NEVER_SOURCE.test(item.name) || isIgnored(item.isDirectory() ? `${path}/` : path, rules)) continue;
      const file = join(root, path);
      if (item.isDirectory()) {
        const isVirtualEnvironment = existsSync(join(file, "pyvenv.cfg"));
        if (isVirtualEnvironment) continue;
        collector.admit(path, 0);
        walk(`${path}/`, rules);
      } else if (item.isSymbolicLink()) {
        collector.admit(path, 0);
        collector.add(path, { kind: "link", target: readlinkSync(file) });
      } else if (item.isFile()) {
        const { size, mode } = lstatSync(file);
        collector.admit(path, size);
        collector.add(path, { kind: "file", content: readFileSync(file), executable: (mode & 0o100) !== 0 });
      }
    }
  };
  walk("", []);
  return collector.finish();
}

function rulesIn(root: string, prefix: string): Rules[] {
  const file = join(root, prefix, ".gitignore");
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) return [];
  if (stats.size > MAX_GITIGNORE_BYTES) {
    throw new BuildFault(`${prefix}.gitignore is over ${MAX_GITIGNORE_BYTES / 1024} KiB.`);
  }
  return [{ prefix, matcher: ignore({ ignorecase: false, allowRelativePaths: true }).add(readFileSync(file, "utf8")) }];
}

/** The innermost `.gitignore` that has an opinion decides. */
function isIgnored(path: string, rules: readonly Rules[]): boolean {
  for (const { prefix, matcher } of rules.toReversed()) {
    const { ignored, unignored } = matcher.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

export function writeFolder(root: string, tree: Tree): void {
  mkdirSync(root, { recursive: true });
  for (const [path, entry] of tree) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    rmSync(file, { force: true });
    if (entry.kind === "link") symlinkSync(entry.target, file);
    else writeFileSync(file, entry.content, { mode: entry.executable ? 0o755 : 0o644 });
  }
}
