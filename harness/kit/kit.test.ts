import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { playVirtually } from "../calibrate/virtual/play.ts";
import { CHECKS_MARK } from "../cli/loop-options.ts";
import { bundledFeatures, readFeature } from "../features/folders.ts";
import { loadSuite } from "../grade/suite.ts";
import { readFolder } from "../ledger/folder.ts";
import { bundleKit, packKit } from "../loop/kit.ts";
import { bundled } from "../paths.ts";
import { liveProcesses } from "../sandbox/tunnel/inner/processes.ts";
import { ALL_FAULTS, eventSchema } from "../scenario/events.ts";
import { parseScenario } from "../scenario/format.ts";

const OWN = readFeature("nobody-home", bundled("harness/change/example"), true).declaration;
const FLOOR = bundledFeatures().find(({ declaration }) => declaration.name === "floor-limit").declaration;
const textsOf = (tree) => Object.fromEntries([...tree].map(([path, { content }]) => [path, content.toString()]));
const { "README.md": README, ...EXAMPLES } = textsOf(readFolder(bundled("harness/kit/files")));

describe("what the kit holds", () => {
  /** Before adding a file here, make sure that it says nothing of what a controller must do. */
  const PUBLIC = [
    /^sim-devices\//,
    /^harness\/(kit|house-config|simulator)\//,
    /^harness\/(errors|lazy|lists|paths|text|yaml-file)\.ts$/,
    /^harness\/scenario\/(events|expectations|faults|format|player|problems|story)\.ts$/,
    /^harness\/testbed\/(bounds|broker-link|impersonation|limits|match|waiter)\.ts$/,
    /^harness\/checking\/(config|devices)\.ts$/,
    /^harness\/judge\/(format|wire)\.ts$/,
    /^harness\/cli\/(command|flags|commands\/sim|views\/layout|views\/sim)\.ts$/,
    /^harness\/features\/(declaration|folders)\.ts$/,
    /^harness\/ledger\/(digest|secrets|tree)\.ts$/,
    /^harness\/recipe\/(plain-reader|recipe)\.ts$/,
    /^harness\/sandbox\/tunnel\/inner\/processes\.ts$/,
  ];

  it("is bundled from no check, spec model, invariant, generator, mutant or reference", async () => {
    const ours = (await bundleKit()).inputs.filter((path) => !/(^|\/)node_modules\//.test(path));
    expect(ours).toContain("harness/scenario/player.ts");
    expect(ours.filter((path) => !PUBLIC.some((pattern) => pattern.test(path)))).toEqual([]);
  });

  it("names no check", async () => {
    const suite = await loadSuite({ spec: bundled("spec"), checks: bundled("checks") }, bundledFeatures());
    const ids = [...suite.checks, ...suite.features.flatMap(({ checks }) => checks)].map(({ id }) => id);
    const text = JSON.stringify(textsOf(await packKit(suite.features.map(({ declaration }) => declaration))));
    expect(ids.length).toBeGreaterThan(100);
    expect([CHECKS_MARK, ...ids].filter((id) => id.length >= 16 && text.includes(id))).toEqual([]);
  });

  it("has only the keys of the build's features, and the examples that those allow", async () => {
    expect([...(await packKit([FLOOR, OWN])).keys()].sort()).toEqual([
      "README.md",
      "examples/boiler.yaml",
      "examples/thermostat.yaml",
      "examples/trouble.yaml",
      "lib/features/floor-limit/feature.yaml",
      "lib/kit.cjs",
      "lib/own/features/nobody-home/feature.yaml",
      "lib/package.json",
    ]);
    const all = await packKit(bundledFeatures().map(({ declaration }) => declaration));
    expect([...all.keys()]).toContain("examples/trips/overheated-relay.yaml");
  });

  it("has a README that tells of every event, key and fault", () => {
    const words = eventSchema.options.flatMap(({ shape }) => [shape.do.value, ...Object.keys(shape)]);
    expect([...words, ...ALL_FAULTS].filter((word) => !new RegExp(`\`${word}[\`:]`).test(README))).toEqual([]);
  });

  it.each([["README.md", /```yaml\n([^`]+)```/.exec(README)[1]], ...Object.entries(EXAMPLES)])(
    "has an example in %s that the reference meets",
    async (_, text) => {
      expect((await playVirtually(parseScenario(text))).violation).toBeUndefined();
    },
  );
});

describe("the kit's command", () => {
  const zone = { name: "hall", target: 20, sensors: [{ topic: "air" }], relay: { shelly: "valves", channel: 0 } };
  const house = { nobody_home: { topic: "anyone", at_most: 17 }, zones: [{ ...zone, floor: { topic: "t", max: 27 } }] };
  const scenario = (changes) =>
    JSON.stringify({ version: 1, house, clock: "2027-02-01T09:00:00Z", seconds: 3, events: [], ...changes });
  let files;
  beforeAll(async () => {
    files = {
      ...textsOf(await packKit([FLOOR, OWN])),
      "own.yaml": scenario({ events: [{ at: 0, do: "expect", zone: "hall", relay: "off" }] }),
      "trip.yaml": scenario({ events: [{ at: 0, do: "trip", zone: "hall", error: "overtemp" }] }),
      "direct.yaml": scenario({ house: { zones: [{ ...zone, boiler: false }] } }),
      "house.yaml": JSON.stringify({ ...house, broker: { url: "mqtt://127.0.0.1:1" }, state_dir: "state" }),
    };
  });
  const kit = (words, input) =>
    spawnSync(process.execPath, ["lib/kit.cjs", ...words], { cwd: folderWith(files), input, encoding: "utf8" });

  it.each([
    ["play trip.yaml -- x config.yaml", "trip.yaml needs the feature trips"],
    ["play own.yaml direct.yaml -- x config.yaml", /direct\.yaml.*boiler/s],
    ["play own.yaml -- ./controller", "The Start command must name config.yaml"],
    ["play own.yaml", /README\.md cannot be followed.*after --/],
  ])("refuses `kit %s`, and plays nothing", (line, reason) => {
    const { status, stdout, stderr } = kit(line.split(" "));
    expect(stderr).toMatch(reason);
    expect([status, stdout]).toEqual([2, ""]);
  });

  it("gives a controller the features' keys, and fails one that ends by itself", () => {
    const { status, stdout } = kit(["play", "own.yaml", "--", "grep -E 'at_most|max' config.yaml; exit 7"]);
    expect(stdout).toMatch(/prints +at_most: 17/);
    expect(stdout).toMatch(/prints +max: 27/);
    expect(stdout).toMatch(/unjudged from 0 s.*\n +The controller ended by itself, with exit code 7\.\nFAIL own\.yaml/);
    expect(status).toBe(1);
  });

  it("leaves no controller behind when it is killed", async () => {
    const cwd = folderWith(files);
    const start = "test -f config.yaml; echo $$ > new; mv new pid; exec sleep 100";
    const env = { ...process.env, TMPDIR: cwd };
    const player = spawn(process.execPath, ["lib/kit.cjs", "play", "own.yaml", "--", start], { cwd, env });
    onTestFinished(() => player.kill("SIGKILL"));
    await vi.waitUntil(() => existsSync(join(cwd, "pid")), 20_000);
    const isRunning = () => liveProcesses().some(({ pid }) => pid === Number(readFileSync(join(cwd, "pid"), "utf8")));
    expect(isRunning()).toBe(true);
    player.kill("SIGKILL");
    await once(player, "exit");
    await vi.waitUntil(() => !isRunning(), 20_000);
  });

  it("serves a house with the features' devices", () => {
    const { status, stdout } = kit(["serve", "house.yaml", "--port", "0"], "floor hall 31\nsend anyone gone\nquit\n");
    expect(stdout).toMatch(/floor 31\.0 °C.*anyone +gone/s);
    expect(status).toBe(0);
  });
});
