import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, utimesSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { harness, startHarness } from "../../../test/support/cli.ts";
import { dockerForTests, noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { opening } from "../../../test/support/gateway.ts";
import { buildsIn } from "../../../test/support/records.ts";
import {
  honestReviewer,
  running,
  SMALL_README,
  smallProject,
  smallStory,
  write,
} from "../../../test/support/small-job.ts";
import { serveScriptedModel } from "../../agents/scripted.ts";
import { createGateway } from "../../gateway/gateway.ts";
import { currentTree } from "../../ledger/history.ts";
import { Secrets } from "../../ledger/secrets.ts";
import { SILENT } from "../../progress.ts";
import { LABELS } from "../../sandbox/labels.ts";
import { Context } from "../context.ts";
import { run } from "./build.ts";

const goodBuild = `${write("README.md", SMALL_README)}\necho 'echo hello' > greet`;

async function project(roles, settings) {
  const model = await serveScriptedModel(smallStory(roles));
  onTestFinished(() => model.close());
  const dir = folderWith(smallProject(model, settings));
  const start = (...args) => startHarness([...args, "--dir", dir, "--json"], { MODEL_KEY: model.access.apiKey });
  return { model, dir, start };
}

async function containersOf({ pid }) {
  const { docker } = (await dockerForTests()).engine;
  const found = await docker.listContainers({
    all: true,
    filters: { label: [`${LABELS.owner}=${hostname()}:${pid}`] },
  });
  return found.map(({ Id }) => docker.getContainer(Id));
}

/** A role that runs a long command the first time, and says when it has. */
function stalling(then) {
  const state = { stalled: false };
  const script = (situation) => {
    if (state.stalled) return then(situation);
    state.stalled = true;
    return { run: "sleep 600" };
  };
  return { script, reached: () => vi.waitUntil(() => state.stalled, { timeout: 100_000 }) };
}

it.each([
  [[], "Set ANTHROPIC_API_KEY"],
  [["--max-cost", "abc"], '--max-cost must be a number, not "abc"'],
  [["--count", "1.5"], "must be a whole number"],
  [["--note", "x"], "--note needs --from"],
])("build %j is refused before anything starts", async (args, message) => {
  const dir = folderWith();
  expect(await harness(["build", ...args, "--dir", dir])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
  expect(existsSync(join(dir, "builds"))).toBe(false);
});

it("gives a builder no folder that holds the checks", async () => {
  const { dir, start } = await project();
  expect(await start("build", "--from", dir).finished).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("(checks/a.ts)"),
  });
});

it("gives a builder no folder that holds a feature's scenarios", async () => {
  const { start } = await project();
  const source = folderWith({ "features/price/spec.md": "", "features/price/scenarios/high.yaml": "" });
  expect(await start("build", "--from", source).finished).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("(features/price/scenarios/high.yaml)"),
  });
});

it("names what it leaves out of a source folder, and records that", async () => {
  const dir = folderWith();
  const source = folderWith({ "README.md": SMALL_README, ".gitignore": "controller\n", "cmd/controller/main.go": "" });
  const named = "cmd/controller/: listed in .gitignore";
  expect((await harness(["recipe", source, "--dir", dir])).stderr).toContain(named);
  expect((await harness(["show", "latest", "--dir", dir])).stdout).toContain(named);
});

describe.skipIf(noDocker)("harness build", () => {
  it("shows a model nothing of the checks or the key, and runs nothing that it planted", async () => {
    const marker = join(folderWith(), "marker");
    const plant = ["core.fsmonitor", "diff.external", "filter.x.clean"].map(
      (key) => `git config ${key} 'touch ${marker}'`,
    );
    const hooks = `echo '* filter=x' > .gitattributes; printf '#!/bin/sh\\ntouch ${marker}' | install /dev/stdin .git/hooks/post-checkout`;
    const look =
      "env; ls -A /work /spec; git cat-file --batch-all-objects --batch; grep -rIhs -e marker-that -e scripted-key /work /spec /tmp /root /etc";
    const { model, dir, start } = await project({ builder: running(look, [...plant, hooks, goodBuild].join("\n")) });
    const { child, finished } = start("build", "--count", "2", "--episode", "pair");
    const { exitCode, stdout, stderr } = await finished;

    expect(stderr).toContain("The cap is $20.00 a build, $40.00 in all");
    expect(stderr).toMatch(/1-builder: finished, .* scripted, nothing spent/);
    const { builds, costUsd } = JSON.parse(stdout);
    expect([exitCode, costUsd]).toEqual([0, 0]);
    expect(builds).toMatchObject(Array(2).fill({ episode: "pair", state: "built", scripted: true }));
    const sent = JSON.stringify(model.requests.map(({ body }) => body));
    expect(sent).toContain("/spec:\\nspec.md");
    expect(sent).not.toMatch(new RegExp(`marker-that-no-model|${model.access.apiKey}`));
    expect(readFileSync(join(dir, "builds", builds[0].id, "ledger.jsonl"), "utf8")).toContain(
      '"type":"preflight.finished","ok":true',
    );

    const source = join(dir, "source");
    await start("show", builds[0].id, "--source", source).finished;
    expect(execFileSync("ls", ["-A", source], { env: { ...process.env, LC_ALL: "C" } }).toString()).toBe(
      ".gitattributes\nREADME.md\ngreet\n",
    );
    expect(existsSync(marker)).toBe(false);
    expect(await containersOf(child)).toEqual([]);
  });

  it("goes through preflight, review and fix with Claude Code", { timeout: 400_000 }, async () => {
    const { exitCode, stdout, stderr } = await (await project()).start("build", "--agent", "claude-code").finished;
    expect(exitCode, stderr + stdout).toBe(0);
    expect(JSON.parse(stdout).builds[0].sessions.map(({ role }) => role)).toEqual([
      "builder",
      "reviewer",
      "fixer",
      "reviewer",
    ]);
  });

  it("resumes a build that was killed in mid-review, without building it again", async () => {
    const reviewer = stalling(honestReviewer);
    const { start } = await project({ builder: running(goodBuild), reviewer: reviewer.script });
    const killed = start("build", "--max-cost", "2.50");
    await reviewer.reached();
    killed.child.kill("SIGKILL");
    await killed.finished;

    const { exitCode, stdout, stderr } = await start("build", "--resume", "latest").finished;
    expect([exitCode, stderr]).toEqual([0, expect.stringContaining("The cap is $2.50")]);
    expect(JSON.parse(stdout).builds[0].sessions.map(({ role, outcome }) => `${role} ${outcome}`)).toEqual([
      "builder finished",
      "reviewer interrupted",
      "reviewer finished",
    ]);
    expect(await containersOf(killed.child)).toEqual([]);
  });

  it("keeps the work of a builder that was killed in mid-session", async () => {
    const builder = (situation) =>
      situation.prompts[0].includes("is empty") ? running(goodBuild, "sleep 600")(situation) : { text: "Done." };
    const { dir, start } = await project({ builder });
    const killed = start("build");
    const builds = buildsIn(dir);
    const hasSource = async ([id]) => id && currentTree(await builds.open(id).entries());
    await vi.waitUntil(() => hasSource(builds.ids()), { timeout: 100_000 });
    killed.child.kill("SIGKILL");
    await killed.finished;
    utimesSync(join(builds.folder, builds.ids()[0], "loop.lock"), 0, 0);

    const { exitCode, stdout } = await start("build", "--resume", "latest").finished;
    expect([exitCode, JSON.parse(stdout).builds[0].sessions.length]).toEqual([0, 3]);
  });

  it.each(["SIGINT", "SIGTERM"])("exits 130 on %s, and leaves no container", async (signal) => {
    const builder = stalling(running());
    const { child, finished } = (await project({ builder: builder.script })).start("build");
    await builder.reached();
    expect(await containersOf(child)).toHaveLength(1);
    child.kill(signal);
    expect((await finished).exitCode).toBe(130);
    expect(await containersOf(child)).toEqual([]);
  });

  it("exits 3 when its sandbox is removed, and calls the model no more", async () => {
    const builder = stalling(running());
    const { model, start } = await project({ builder: builder.script });
    const { child, finished } = start("build");
    await builder.reached();
    await (await containersOf(child))[0].remove({ force: true });
    const { exitCode, stdout } = await finished;
    expect([exitCode, JSON.parse(stdout).builds[0].ending, model.requests.length]).toEqual([3, "fault", 1]);
  });

  it.each(["closed:package", "address:private"])("refuses to start with the rule %s open", async (rule) => {
    const { model, dir } = await project();
    vi.stubEnv("MODEL_KEY", model.access.apiKey);
    const context = new Context({
      dir,
      secrets: new Secrets(),
      progress: SILENT,
      signal: new AbortController().signal,
    });
    onTestFinished(() => context.close());
    const { network } = await context.config();
    const provider = await context.docker.provider();
    vi.spyOn(context.docker, "gateway").mockReturnValue(
      createGateway({ network, projectDir: dir, houseHosts: [], provider, wrapPolicy: opening(rule) }),
    );

    const { exitCode, json } = await run(context, {});
    expect([exitCode, json.builds[0].ending, model.requests.length]).toEqual([1, "refused", 0]);
  });
});
