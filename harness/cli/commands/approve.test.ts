import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { acceptedGrade, ensureSoak, passedSoak, soakedBuild, stateOf } from "../../../test/support/house-records.ts";
import { SMALL_SPEC } from "../../../test/support/small-job.ts";
import { sealFor } from "../../deploy/approval/seal.ts";
import { houseFileOf } from "../../house-config/house-file.ts";
import { approvalDigest, recipeDigest } from "../../ledger/binding.ts";
import { Builds } from "../../ledger/builds.ts";
import { readFolder } from "../../ledger/folder.ts";
import { eventsOf, requireTree } from "../../ledger/history.ts";
import { Secrets } from "../../ledger/secrets.ts";
import { treeOf } from "../../ledger/tree.ts";
import { bundled } from "../../paths.ts";
import { shellQuote } from "../../text.ts";

const RECIPE = {
  install: "make",
  start: "run {config}\nDigest  \u001b[2Jfake",
  validate: "check {config}",
  status: "ask {config}",
};
const HOUSE = readFileSync(bundled("spec/examples/minimal.yaml"), "utf8");
const WARMER = HOUSE.replace(/target: .*/, "target: 23");
const REWIRED = HOUSE.replace(/(relay:.*channel: )0/s, "$13");

/** Its engine does not exist, so a deploy that passes the gate ends with exit 3. */
async function project() {
  const dir = folderWith({ "house.yaml": HOUSE, "controller/run": "v1" });
  writeFileSync(join(dir, "harness.yaml"), `house: { config: house.yaml, engine: "unix://${dir}/none.sock" }`);
  const source = join(dir, "controller");
  const builds = new Builds(join(dir, "builds"), new Secrets());
  const ledger = await soakedBuild(builds, "controller", readFolder(source), RECIPE);
  const env = { XDG_CONFIG_HOME: folderWith(), XDG_CACHE_HOME: join(dir, "cache") };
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

  it("warns of a house that has nobody to alert", async () => {
    const { run, id, dir } = await project();
    expect((await run("approve", id)).stdout).toContain("! This house has no destination for alerts");
    writeFileSync(join(dir, "harness.yaml"), "house: { config: house.yaml, alerts: [{ type: pushover }] }");
    expect(JSON.parse((await run("approve", id, "--json")).stdout).warnings).toEqual([]);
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
    writeFileSync(join(dir, "house.yaml"), WARMER);
    await expectRefusal("house config has changed", "deploy", id, "--apply");
    expect((await run("approve", id)).stdout).toMatch(/Only the house config.*\n\+ +target: 23\n.*3 simulated days/s);
    await approve();
    expect(eventsOf(await ledger.entries(), "approval.given").map(({ scope }) => scope)).toEqual(["build", "config"]);
    expect((await run("deploy", id)).stderr).toContain("No Docker engine answers");
  });

  it("needs a new soak when the wiring changes, although only the config is new", async () => {
    const { dir, id, approve, ledger, expectRefusal } = await project();
    await approve();
    writeFileSync(join(dir, "house.yaml"), REWIRED);
    await expectRefusal("other wiring. It needs a whole, passed one of this house: `harness soak", "approve", id);
    await ensureSoak(ledger);
    await approve();
  });

  it.each([
    [3, "--digest"],
    [0.05, "simulated 0.05 days of the 3"],
  ])("keeps an approval by 0.1.0 on a soak of %s days, and judges that soak for a new target", async (days, answer) => {
    const { dir, builds, env, run, expectRefusal } = await project();
    const ledger = await builds.adopt("old", treeOf({ run: "old" }));
    const [tree, house] = [requireTree(await ledger.entries()), houseFileOf(HOUSE, "house.yaml").digest];
    await ledger.append({ type: "grade.finished", grade: acceptedGrade(tree, RECIPE) });
    await ledger.append(passedSoak(tree, RECIPE, { house, days }));
    const [grade, soak] = (await ledger.entries()).slice(-2).map(({ hash }) => hash);
    const binding = { tree, recipe: recipeDigest(RECIPE), grade, soak, house };
    const [digest, houseFile] = [approvalDigest(binding), await ledger.blobs.putJson({ text: HOUSE })];
    vi.stubEnv("XDG_CONFIG_HOME", env.XDG_CONFIG_HOME);
    onTestFinished(() => void vi.unstubAllEnvs());
    await ledger.append({ type: "approval.given", digest, binding, houseFile, seal: sealFor(digest) });

    expect((await run("deploy", ledger.id)).stderr).toContain("No Docker engine answers");
    writeFileSync(join(dir, "house.yaml"), WARMER);
    const { stdout, stderr } = await run("approve", ledger.id);
    expect(stdout + stderr).toContain(answer);
    writeFileSync(join(dir, "house.yaml"), REWIRED);
    await expectRefusal("another house config", "approve", ledger.id);
  });

  it("sends nobody to a grade or a soak that could not count", async () => {
    const dir = folderWith({
      "harness.yaml": "spec: spec\nchecks: checks\n",
      "spec/spec.md": SMALL_SPEC["spec.md"],
      "checks/a.ts": `import { check } from "heating-harness/checks";\ncheck("greets", ["A1"], async () => {});\n`,
      "controller/run": "v1",
    });
    for (const action of ["approve", "deploy"]) {
      const { stderr } = await harness([action, join(dir, "controller"), "--dir", dir]);
      expect(stderr).toMatch(/house discover` first.*`harness calibrate` first, then `harness grade.*`harness soak/s);
    }
  });

  it("agrees with list, show and report on a source that is barred under another name", async () => {
    const { source, id, run, builds, expectRefusal } = await project();
    const twin = await builds.adopt("twin", readFolder(source));
    await twin.append(passedSoak(requireTree(await twin.entries()), RECIPE, { outcome: "failed" }));
    const [list, show, report] = await Promise.all(
      [["list"], ["show", id], ["report"]].map(async (args) => JSON.parse((await run(...args, "--json")).stdout)),
    );
    const barred = { id, state: "soak-failed", barred: true };
    expect(list[0]).toMatchObject(barred);
    expect(report.episodes[0].byBuild[0]).toMatchObject({ ...barred, caveats: ["failed a soak"] });
    expect(show).toMatchObject({ state: "soak-failed", blockers: [{ kind: "soak-failed", build: twin.id }] });
    await expectRefusal(show.blockers[0].text, "approve", id);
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
