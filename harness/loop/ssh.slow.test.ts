import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { startHarness } from "../../test/support/cli.ts";
import { dockerForTests, noDocker } from "../../test/support/docker.ts";
import { folderWith } from "../../test/support/folders.ts";
import {
  honestReviewer,
  running,
  SMALL_README,
  smallProject,
  smallStory,
  write,
} from "../../test/support/small-job.ts";
import { startSshd } from "../../test/support/sshd.ts";
import { serveScriptedModel } from "../agents/scripted.ts";
import { LABELS } from "../sandbox/labels.ts";

describe.skipIf(noDocker || process.getuid() !== 0)("a build with DOCKER_HOST=ssh://", { timeout: 600_000 }, () => {
  let engine;
  let sshd;
  beforeAll(async () => {
    [{ engine }, sshd] = await Promise.all([dockerForTests(), startSshd()]);
  }, 600_000);
  afterAll(() => sshd?.close());

  /** `atFirstReview` is given the containers that the build has on the engine then. */
  async function project(atFirstReview) {
    // No earlier run has this install, so its image has to be made over the line. The tests pass only in that image.
    const installed = `installed-${randomUUID()}`;
    const readme = SMALL_README.replace("true", `touch ${installed}`).replace("test -f greet", `test -f ${installed}`);
    let filters;
    const containers = () => engine.docker.listContainers({ all: true, filters });
    let reviewerCalls = 0;
    const model = await serveScriptedModel(
      smallStory({
        builder: running(`${write("README.md", readme)}\necho 'echo goodbye' > greet`),
        async reviewer(situation) {
          if (reviewerCalls++ === 0) atFirstReview(await containers());
          return honestReviewer(situation);
        },
      }),
    );
    onTestFinished(() => model.close());
    const dir = folderWith(smallProject(model));
    const DOCKER_HOST = sshd.url + engine.host.slice("unix://".length);
    const env = { PATH: sshd.path, DOCKER_HOST, MODEL_KEY: model.access.apiKey };
    return async (...args) => {
      const { child, finished } = startHarness(["build", ...args, "--dir", dir, "--json"], env);
      filters = { label: [`${LABELS.owner}=${hostname()}:${child.pid}`] };
      const { exitCode, stdout, stderr } = await finished;
      const build = JSON.parse(stdout).builds?.[0];
      expect(build, stdout + stderr).toBeDefined();
      return {
        exitCode,
        ending: build.ending,
        sessions: build.sessions.map(({ role, outcome }) => `${role} ${outcome}`),
        ledger: readFileSync(join(dir, "builds", build.id, "ledger.jsonl"), "utf8"),
        containers,
        said: stdout + stderr,
      };
    };
  }
  const finished = (...roles) => roles.map((role) => `${role} finished`);

  it("goes through preflight, review and fix, and leaves no container", async () => {
    let meanwhile;
    const build = await project((containers) => {
      meanwhile = containers;
    });
    const built = await build();
    expect([built.exitCode, built.ending], built.said).toEqual([0, "clean"]);
    expect(built.sessions).toEqual(finished("builder", "reviewer", "fixer", "reviewer"));
    expect(built.ledger).toContain('"type":"preflight.finished","ok":true');
    expect(meanwhile).toHaveLength(1);
    expect(await built.containers()).toEqual([]);
  });

  it("has no verdict when the line is cut, and resumes once it is mended", async () => {
    onTestFinished(() => sshd.mend());
    const build = await project(() => sshd.cut());
    const cut = await build();
    expect([cut.exitCode, cut.ending], cut.said).toEqual([3, "fault"]);
    expect(cut.sessions).toEqual(["builder finished", "reviewer fault"]);
    expect(cut.ledger).toMatch(/"type":"loop.finished".*the Docker engine was lost/);
    // With the line still cut, only the engine itself can have removed the reviewer's sandbox.
    await expect.poll(cut.containers, { timeout: 60_000 }).toEqual([]);

    sshd.mend();
    const resumed = await build("--resume", "latest");
    expect([resumed.exitCode, resumed.ending], resumed.said).toEqual([0, "clean"]);
    expect(resumed.sessions).toEqual([...cut.sessions, ...finished("reviewer", "fixer", "reviewer")]);
    expect(await resumed.containers()).toEqual([]);
  });
});
