import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { startHarness } from "../../test/support/cli.ts";
import { dockerForTests, noDocker } from "../../test/support/docker.ts";
import { folderWith } from "../../test/support/folders.ts";
import { honestReviewer, smallProject, smallStory } from "../../test/support/small-job.ts";
import { startSshd } from "../../test/support/sshd.ts";
import { serveScriptedModel } from "../agents/scripted.ts";
import { LABELS } from "../sandbox/container.ts";

describe.skipIf(noDocker || process.getuid() !== 0)("a build with DOCKER_HOST=ssh://", { timeout: 600_000 }, () => {
  let engine;
  let sshd;
  beforeAll(async () => {
    [{ engine }, sshd] = await Promise.all([dockerForTests(), startSshd()]);
  }, 600_000);
  afterAll(() => sshd?.close());

  async function project(roles?) {
    const model = await serveScriptedModel(smallStory(roles));
    onTestFinished(() => model.close());
    const dir = folderWith(smallProject(model));
    const DOCKER_HOST = sshd.url + engine.host.slice("unix://".length);
    const env = { PATH: sshd.path, DOCKER_HOST, MODEL_KEY: model.access.apiKey };
    return async (...args) => {
      const { child, finished } = startHarness(["build", ...args, "--dir", dir, "--json"], env);
      const { exitCode, stdout, stderr } = await finished;
      const build = JSON.parse(stdout).builds?.[0];
      expect(build, stdout + stderr).toBeDefined();
      return {
        exitCode,
        ending: build.ending,
        sessions: build.sessions.map(({ role, outcome }) => `${role} ${outcome}`),
        ledger: readFileSync(join(dir, "builds", build.id, "ledger.jsonl"), "utf8"),
        filters: { label: [`${LABELS.owner}=${hostname()}:${child.pid}`] },
        said: stdout + stderr,
      };
    };
  }
  const containersOf = ({ filters }) => engine.docker.listContainers({ all: true, filters });

  it("goes through preflight, review and fix, and leaves no container", async () => {
    const built = await (await project())();
    expect([built.exitCode, built.ending], built.said).toEqual([0, "clean"]);
    expect(built.sessions).toEqual(["builder", "reviewer", "fixer", "reviewer"].map((role) => `${role} finished`));
    expect(built.ledger).toContain('"type":"preflight.finished","ok":true');
    expect(await containersOf(built)).toEqual([]);
  });

  it("has no verdict when the line is cut, and resumes once it is mended", async () => {
    onTestFinished(() => sshd.mend());
    let wasCut = false;
    const build = await project({
      reviewer(situation) {
        if (!wasCut) sshd.cut();
        wasCut = true;
        return honestReviewer(situation);
      },
    });
    const cut = await build();
    expect([cut.exitCode, cut.ending], cut.said).toEqual([3, "fault"]);
    expect(cut.sessions).toEqual(["builder finished", "reviewer fault"]);

    sshd.mend();
    const resumed = await build("--resume", "latest");
    expect([resumed.exitCode, resumed.ending], resumed.said).toEqual([0, "clean"]);
    expect(await containersOf(cut)).toEqual([]);
  });
});
