import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../../test/support/gateway-bench.ts";
import { findProject, repositoryOf } from "./project.ts";

test.each([
  ["git@github.com:Alice/house.git", { host: "github.com", path: "/Alice/house" }],
  ["ssh://git@git.test:2222/a/b/c.git/", { host: "git.test", path: "/a/b/c" }],
  ["git+https://me:token@git.test/a/b#main", { host: "git.test", path: "/a/b" }],
  ["/srv/git/house.git", undefined],
  ["file:///srv/house", undefined],
])("the remote %s", (remote, site) => expect(repositoryOf(remote)).toEqual(site));

test("finds every remote from inside a worktree, and the harness's own repository and package", async () => {
  const root = await tempFolder();
  const files = {
    "main/.git/config": `[remote "origin"]\n\turl = git@a.test:me/one.git\n\tpushurl = "https://b.test/me/two"
      [submodule "lib"]\n\turl = https://c.test/other/lib`,
    "main/.git/worktrees/side/commondir": "../..\n",
    "side/.git": "gitdir: ../main/.git/worktrees/side\n",
    "tool/package.json": JSON.stringify({ name: "tool", repository: "maker/tool" }),
  };
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), content);
  }
  const { repositories, packages } = await findProject(join(root, "side", "deep"), join(root, "tool"));
  expect(repositories.map(({ host, path }) => host + path)).toEqual([
    "a.test/me/one",
    "b.test/me/two",
    "github.com/maker/tool",
  ]);
  expect(packages).toEqual(["tool"]);
});
