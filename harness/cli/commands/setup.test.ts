import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { serveScriptedModel } from "../../agents/scripted.ts";
import { PROFILES } from "../../agents/scripted-profiles.ts";
import { loadConfig } from "../../config.ts";
import { adviceFor } from "../../sandbox/engine/find.ts";

describe("harness init", () => {
  it("writes a config that means the defaults", async () => {
    const dir = join(folderWith(), "new folder");
    expect((await harness(["init", "--dir", dir])).exitCode).toBe(0);
    expect(loadConfig(dir)).toEqual(loadConfig(folderWith()));
  });

  it("points to discovery", async () => {
    expect((await harness(["init", "--dir", folderWith()])).stdout).toMatch(/house discover.*house identify/s);
  });

  it("overwrites nothing", async () => {
    const dir = folderWith({ "checks/mine.ts": "mine" });
    expect(await harness(["init", "--custom", "--dir", dir])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("already exists"),
    });
    expect([readdirSync(dir), readFileSync(join(dir, "checks/mine.ts"), "utf8")]).toEqual([["checks"], "mine"]);
  });
});

describe("harness doctor", () => {
  const doctor = async (env, files) => {
    const { exitCode, stdout } = await harness(["doctor", "--json", "--dir", folderWith(files)], env);
    const { ok, setup, preflight } = JSON.parse(stdout);
    return { exitCode, ok, preflight, ...Object.fromEntries(setup.map((each) => [each.probe, each])) };
  };

  it.each([
    ["--fix", "only with --house"],
    ["--house --digest 1", "only with --house --fix"],
    ["--house --listen 5", "with a unit"],
  ])("refuses %s", async (flags, message) => {
    const { exitCode, stderr } = await harness(["doctor", ...flags.split(" "), "--dir", folderWith()]);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(message)]);
  });

  it("names the fix for a dead engine and for a missing key", async () => {
    expect(await doctor({ DOCKER_HOST: `unix://${folderWith()}/dead.sock` })).toMatchObject({
      exitCode: 3,
      ok: false,
      engine: { ok: false, detail: expect.stringContaining("unset DOCKER_HOST") },
      key: { ok: false, detail: expect.stringMatching(/Set ANTHROPIC_API_KEY.*subscription will not do/) },
    });
  });

  it.each([
    [{}, true, "answered a call with SCRIPTED_MODEL_KEY (scripted, nothing spent)"],
    [{ workspaceId: undefined }, false, "Set workspaceId"],
    [{ keyEnv: "OLD_KEY" }, false, "rejected the key. Check OLD_KEY"],
    [{ model: "claude-sonet-5-5" }, false, "does not serve claude-sonet-5-5"],
  ])("makes one tiny call for all the roles, with %j", async (change, ok, detail) => {
    const model = await serveScriptedModel(() => ({ thinking: "A greeting.", thinkingTokens: 90 }), PROFILES.anthropic);
    onTestFinished(() => model.close());
    const config = {
      models: { default: { ...model.settings.models.default, ...change } },
      prices: { "claude-sonet-5-5": 0 },
    };
    const env = {
      SCRIPTED_MODEL_KEY: model.access.apiKey,
      OLD_KEY: "revoked-key",
      DOCKER_HOST: `unix://${folderWith()}/dead.sock`,
    };
    const { key } = await doctor(env, { "harness.yaml": JSON.stringify(config) });
    expect(key).toMatchObject({ ok, detail: expect.stringContaining(detail) });
    expect(model.requests).toMatchObject([{ body: { max_tokens: 16 } }]);
  });

  it.skipIf(noDocker)("probes a sandbox's isolation", async () => {
    const { engine, image, preflight } = await doctor();
    expect(preflight.length).toBeGreaterThan(10);
    expect([engine, image, ...preflight].filter(({ ok }) => !ok)).toEqual([]);
  });

  it.each([
    [{ platform: "darwin" }, "open -a Docker"],
    [{ platform: "linux", denied: true }, "usermod -aG docker"],
    [{ platform: "linux", installed: true }, "Start it with `sudo systemctl start docker`"],
    [{ platform: "linux" }, "apt-get install docker.io"],
  ])("knows the fix for no engine on %j", (machine, fix) => expect(adviceFor(machine)).toContain(fix));
});
