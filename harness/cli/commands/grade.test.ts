import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { SMALL_README } from "../../../test/support/small-job.ts";
import { readFolder, writeFolder } from "../../ledger/folder.ts";
import { bundled } from "../../paths.ts";
import { shellQuote } from "../../text.ts";

const REFERENCE = bundled("checks/reference");
const CHECK = "null-reading-is-ignored";
const grade = async (args, env) => {
  const { stdout, ...rest } = await harness(["grade", ...args, "--json", "--dir", folderWith()], env);
  return { ...rest, json: JSON.parse(stdout) };
};

describe("harness grade", () => {
  it.each([
    [["no/such/folder"], "neither a folder nor a build"],
    [[REFERENCE, "--runs", "2"], "two runs that disagree have no majority"],
    [[REFERENCE, "--jobs", "0"], "--jobs 0 is refused"],
    [[REFERENCE, "--only", "null-reading-ignored"], `Did you mean "${CHECK}"?`],
    [[REFERENCE, "--recipe", "none.json"], "none.json does not exist"],
    [[REFERENCE, "--fast"], "unknown option"],
  ])("exits 2 on bad input (%#)", async (args, message) => {
    expect(await grade(args)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
      json: { error: { kind: "usage" } },
    });
  });

  it("rejects an empty folder for its docs, on every check", async () => {
    const { exitCode, json } = await grade([folderWith()]);
    expect([exitCode, json.verdict, json.blocked.cause]).toEqual([1, "rejected", "docs"]);
    expect(new Set(json.checks.map(({ outcome, runs }) => `${outcome} ${runs}`))).toEqual(
      new Set(["fail fail,fail,fail"]),
    );
  });

  it("has no answer when the engine is dead", async () => {
    const socket = `unix://${folderWith()}/dead.sock`;
    const { exitCode, json } = await grade([REFERENCE], { DOCKER_HOST: socket });
    expect([exitCode, json.verdict, json.reason]).toEqual([3, "undecided", expect.stringContaining(socket)]);
  });

  it.runIf(process.platform === "linux" && process.getuid() === 0)(
    "exits 3 on a full disk, with the record intact",
    async () => {
      const cli = `node ${shellQuote(bundled("bin/harness.js"))}`;
      const script = `mount -t tmpfs -o size=1m full "$1" && cd "$1" && mkdir empty
      ${cli} grade empty >/dev/null; cat /dev/zero >filler 2>/dev/null
      ${cli} grade empty; echo "full $?"; rm filler
      ${cli} verify >/dev/null; echo "verify $?"; ${cli} grade empty >/dev/null; echo "again $?"`;
      const { stdout, stderr } = await promisify(execFile)("unshare", [
        "--mount",
        "sh",
        "-c",
        script,
        "sh",
        folderWith(),
      ]);
      expect([stdout, stderr]).toEqual(["full 3\nverify 0\nagain 1\n", expect.stringContaining("no space left")]);
    },
  );

  it("takes `reference` for the bundled controller from any folder, unless a folder there has that name", async () => {
    const [dir, empty, withFolder] = [folderWith(), folderWith(), folderWith({ "reference/README.md": SMALL_README })];
    const from = (cwd, ...args) =>
      promisify(execFile)("node", [bundled("bin/harness.js"), ...args, "--json", "--dir", dir], { cwd }).then(
        ({ stdout }) => JSON.parse(stdout),
        ({ stdout }) => JSON.parse(stdout),
      );
    expect((await from(empty, "show", "reference")).error.message).toContain("`harness grade reference` makes one");
    const recipe = await from(empty, "recipe", "reference");
    expect(recipe.start).toBe("node dist/start.cjs {config}");
    expect(await from(withFolder, "recipe", "reference")).not.toEqual(recipe);
    expect((await from(empty, "show", "reference")).id).toBe((await from(empty, "show", REFERENCE)).id);
  });

  it("runs no recorded build without isolation", async () => {
    const dir = folderWith();
    await harness(["recipe", REFERENCE, "--dir", dir]);
    expect(await harness(["grade", "latest", "--local", "--dir", dir])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("no isolation"),
    });
  });
});

describe.skipIf(noDocker)("harness grade, in Docker", () => {
  it("prints a failed install as text", async () => {
    const source = folderWith({
      "README.md": SMALL_README.replace("true", String.raw`printf '\033]0;title\007\033[2Jboom'; exit 9`),
    });
    const { exitCode, stdout } = await harness(["grade", source, "--dir", folderWith()]);
    expect([exitCode, stdout]).toEqual([1, expect.stringMatching(/exit code 9\.\n {2}boom\n\nNext: .* --mend\n$/)]);
  });

  it("gives two grades at once, from a 200-character path and in other locales, the same verdict and one record", async () => {
    const dir = join(folderWith(), `é ${"long ".repeat(39)}`.trim());
    writeFolder(join(dir, "source"), readFolder(REFERENCE));
    const locales = [
      { TZ: "Pacific/Chatham", LANG: "tr_TR.UTF-8" },
      { TZ: "UTC", LANG: "C" },
    ];
    const both = await Promise.all(
      locales.map((env) =>
        harness(["grade", join(dir, "source"), "--only", CHECK, "D3", "--runs", "1", "--dir", dir], env),
      ),
    );
    expect(both).toMatchObject(Array(2).fill({ exitCode: 0, stdout: expect.stringContaining("is accepted") }));
    expect(JSON.parse((await harness(["list", "--json", "--dir", dir])).stdout)).toMatchObject([
      { episode: "folders", scripted: false },
    ]);
    expect((await harness(["show", "latest", CHECK, "--dir", dir])).stdout).toMatch(/B1 \(MUST\)[\s\S]*"tC":null/);
  });

  it("is at best undecided with a MUST that the user's own checks do not cover", async () => {
    const dir = folderWith();
    await harness(["init", "--custom", "--dir", dir]);
    writeFileSync(join(dir, "spec", "z.md"), "### Z1 (MUST) The cellar stays dry\n");
    const { exitCode, stdout } = await harness(["grade", REFERENCE, "--only", CHECK, "--runs", "1", "--dir", dir]);
    expect([exitCode, stdout]).toEqual([
      3,
      expect.stringMatching(/1 of 1 check pass[\s\S]*No check covers these MUST clauses: Z1/),
    ]);
  });
});
