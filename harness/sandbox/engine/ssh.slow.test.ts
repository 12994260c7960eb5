import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { noSecondEngine, type SecondEngine, startSecondEngine } from "../../../test/support/second-engine.ts";
import { type Sshd, startSshd } from "../../../test/support/sshd.ts";
import { bundled } from "../../paths.ts";
import { INSTALLED_IMAGES } from "../docker.ts";

describe.skipIf(noSecondEngine)("DOCKER_HOST=ssh://", { timeout: 600_000 }, () => {
  let second: SecondEngine;
  let sshd: Sshd;
  beforeAll(async () => {
    [second, sshd] = await Promise.all([startSecondEngine(), startSshd()]);
  }, 600_000);
  afterAll(() => Promise.all([second?.close(), sshd?.close()]));

  const grade = () =>
    harness(["grade", bundled("checks/reference"), "--only", "B1", "--runs", "1", "--json", "--dir", folderWith()], {
      PATH: sshd.path,
      DOCKER_HOST: `${sshd.url}${second.socketPath}`,
    });
  const installed = () => second.engine.docker.listImages({ filters: { reference: [INSTALLED_IMAGES] } });

  it.each(["none", "wrong"] as const)("refuses a host whose known key is %s, whatever ssh is set to", async (key) => {
    sshd.trust(key);
    const { exitCode, stdout } = await grade();
    expect(exitCode).toBe(3);
    expect(JSON.parse(stdout).reason).toMatch(/Host key verification failed.*known_hosts/s);
    expect(await installed()).toEqual([]);
  });

  it("grades on the other engine, and leaves no container there", async () => {
    sshd.trust("right");
    const { exitCode, stdout, stderr } = await grade();
    expect(exitCode, stdout + stderr).toBe(0);
    expect(await installed()).toHaveLength(1);
    expect(await second.engine.docker.listContainers({ all: true })).toEqual([]);
  });
});
