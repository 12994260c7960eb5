import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { acceptedGrade, soakedBuild } from "../../../test/support/house-records.ts";
import { Builds } from "../../ledger/builds.ts";
import { readFolder } from "../../ledger/folder.ts";
import { eventsOf, requireTree } from "../../ledger/history.ts";
import { Secrets } from "../../ledger/secrets.ts";
import { stateOf } from "../../ledger/state.ts";
import { bundled } from "../../paths.ts";
import { shellQuote } from "../../text.ts";

const RECIPE = {
  install: "make",
  start: "run {config}\nDigest  \u001b[2Jfake",
  validate: "check {config}",
  status: "ask {config}",
};
const HOUSE = readFileSync(bundled("spec/examples/minimal.yaml"), "utf8");

/** Its engine does not exist, so a deploy that passes the gate ends with exit 3. */
async function project() {
  const dir = folderWith({ "house.yaml": HOUSE, "controller/run": "v1" });
  writeFileSync(join(dir, "harness.yaml"), `house: { config: house.yaml, engine: "unix://${dir}/none.sock" }`);
  const source = join(dir, "controller");
  const builds = new Builds(join(dir, "builds"), new Secrets());
  const ledger = await soakedBuild(builds, "controller", readFolder(source), RECIPE);
  const env = { XDG_CONFIG_HOME: folderWith() };
  const run = (...args: string[]) => harness([...args, "--dir", dir], env);
  const approve = async () => {
    const { digest } = JSON.parse((await run("approve", ledger.id, "--json")).stdout);
    expect((await run("approve", ledger.id, "--digest", digest)).exitCode).toBe(0);
  };
  /** The command ends with exit 1, and the reason is the last event of the build's record. */
  async function expectRefusal(reason: string, action: string, build: string, ...flags: string[]) {
    expect(await run(action, build, ...flags)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(reason) });
    const last = (await (await builds.find(build)).entries()).at(-1);
    expect(last).toMatchObject({
      type: "house.refused",
      action,
      reasons: expect.arrayContaining([expect.stringContaining(reason)]),
    });
  }
  return { dir, source, builds, ledger, id: ledger.id, env, run, approve, expectRefusal };
}

describe("approve", () => {
  it("shows what would run, and approves nothing without a person or the digest", async () => {
    const { run, id, ledger, expectRefusal } = await project();
    const { exitCode, stdout } = await run("approve", id);
    expect(exitCode).toBe(1);
    expect(stdout).toMatch(/cost +\$0\.00.*│ make.*│ Digest {2}fake.*0 split votes.*Open findings.*cellar +1\.5/s);
    expect(stdout.match(/^Digest .*/gm)).toEqual([expect.stringMatching(/ [0-9a-f]{64}$/)]);
    await expectRefusal("--digest is not", "approve", id, "--digest", "");
    await expectRefusal("has not been approved", "deploy", id, "--apply");
    expect(stateOf(await ledger.entries())).toBe("soaked");
  });

  it.skipIf(process.platform !== "linux")("takes only a yes at a terminal", async () => {
    const { dir, id, env, ledger } = await project();
    const command = [process.execPath, bundled("bin/harness.js"), "approve", id, "--dir", dir]
      .map(shellQuote)
      .join(" ");
    for (const [answer, exitCode, state] of [
      ["", 1, "soaked"],
      ["yes", 0, "approved"],
    ] as const) {
      const terminal = spawn("script", ["-qec", command, "/dev/null"], { env: { ...process.env, ...env } });
      terminal.stdout.on("data", (text) => `${text}`.includes("Type yes") && terminal.stdin.write(`${answer}\n`));
      expect(await once(terminal, "exit")).toEqual([exitCode, null]);
      expect(stateOf(await ledger.entries())).toBe(state);
    }
  });

  it("asks only about the difference when the house config changes", async () => {
    const { dir, run, id, approve, ledger, expectRefusal } = await project();
    await approve();
    writeFileSync(join(dir, "house.yaml"), `${HOUSE}timezone: Mars/Olympus\n`);
    expect(await run("approve", id)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(/line \d+: timezone/),
    });
    writeFileSync(join(dir, "house.yaml"), `${HOUSE}timezone: Europe/Oslo\n`);
    await expectRefusal("house config has changed", "deploy", id, "--apply");
    expect((await run("approve", id)).stdout).toMatch(/Only the house config.*\n\+timezone: Europe\/Oslo\n/s);
    await approve();
    expect(eventsOf(await ledger.entries(), "approval.given").map(({ scope }) => scope)).toEqual(["build", "config"]);
    expect((await run("deploy", id)).stderr).toContain("No Docker engine answers");
  });
});

describe("deploy", () => {
  it("refuses source that was altered, in its folder or in its record, and source that was rejected", async () => {
    const { source, id, approve, ledger, builds, expectRefusal } = await project();
    await approve();
    const [tree, digest] = [readFolder(source), requireTree(await ledger.entries())];
    appendFileSync(join(source, "run"), " ");
    await expectRefusal("has not been approved", "deploy", source, "--apply");
    writeFileSync(join(ledger.folder, "blobs", `${digest}.tar.gz`), "altered");
    await expectRefusal("source was altered", "deploy", id, "--apply");
    const twin = await builds.adopt("twin", tree);
    await twin.append({ type: "grade.finished", grade: acceptedGrade(digest, RECIPE, { verdict: "rejected" }) });
    await expectRefusal("was rejected as twin", "deploy", id, "--apply");
    appendFileSync(join(twin.folder, "ledger.jsonl"), "{}\n");
    await expectRefusal("could hide a rejection", "approve", id);
  });

  it("takes no record and no settings that came with the source", async () => {
    const [forger, user] = [await project(), await project()];
    await forger.approve();
    cpSync(forger.ledger.folder, forger.source, { recursive: true });
    await user.expectRefusal("has not been approved", "deploy", forger.source, "--apply");
    for (const [build, reason] of [
      ["latest", "not given by this user"],
      [forger.dir, "within the build's source"],
    ] as const) {
      const inside = await harness(["deploy", build, "--apply", "--dir", forger.dir], user.env);
      expect(inside).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(reason) });
    }
  });
});
