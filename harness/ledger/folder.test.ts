import { execFileSync } from "node:child_process";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { BuildFault } from "../errors.ts";
import { readFolder } from "./folder.ts";
import { TREE_LIMITS, TreeCollector } from "./tree.ts";

describe("reading a folder", () => {
  it("leaves out what git would, and never opens a pipe", () => {
    const paths = [
      "a.log",
      "dist/x",
      "src/keep.log",
      "src/b.log",
      "src/dist",
      ".git/hooks/x",
      "src/node_modules/x",
      "main",
      "env/pyvenv.cfg",
    ];
    const ignores = { ".gitignore": "*.log\r\ndist/\r\n", "src/.gitignore": "!keep.log" };
    const folder = folderWith({ ...Object.fromEntries(paths.map((path) => [path, ""])), ...ignores });
    execFileSync("mkfifo", [join(folder, "pipe")]);
    expect([...readFolder(folder).keys()].sort()).toEqual([
      ".gitignore",
      "main",
      "src/.gitignore",
      "src/dist",
      "src/keep.log",
    ]);
  });

  it("refuses a huge file without reading it", () => {
    const folder = folderWith({ huge: "" });
    truncateSync(join(folder, "huge"), 2 ** 36);
    expect(() => readFolder(folder)).toThrow("over 64 MiB (reached at huge)");
  });

  it.each([
    ["a/link", "../b", true],
    ["a/link", "./c/d", true],
    ["a/link", "../../b", false],
    ["a/link", "/etc/passwd", false],
    ["a/link", "other-link/../..", false],
  ])("%s -> %s is kept: %s", (path, target, kept) => {
    const folder = folderWith({ "a/file": "" });
    symlinkSync(target, join(folder, path));
    if (kept) expect(readFolder(folder).get(path)).toEqual({ kind: "link", target });
    else expect(() => readFolder(folder)).toThrow("points out of the source");
  });
});

describe("a tree from a sandbox", () => {
  it.each(["../x", "/x", "a//b", "a/./b", ".GIT/config", "a\\b", "a\nb", "x".repeat(256)])(
    "may not hold %j",
    (path) => {
      expect(() => new TreeCollector().admit(path, 0)).toThrow(BuildFault);
    },
  );

  it("may not put a file under a link, in any letter case", () => {
    const collector = new TreeCollector();
    collector.add("a", { kind: "link", target: "." });
    collector.add("A/b", { kind: "link", target: ".." });
    expect(() => collector.finish()).toThrow("no folder");
  });

  it("may hold only so many files", () => {
    const collector = new TreeCollector();
    for (let n = 0; n < TREE_LIMITS.files; n++) collector.admit(`f${n}`, 0);
    expect(() => collector.admit("last", 0)).toThrow("more than 10000 files");
  });
});
