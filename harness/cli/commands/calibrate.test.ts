import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { BODIES, COLD, checksFile, DAMP, mutant, mutantsFile, SMALL_SUITE } from "../../../test/support/small-suite.ts";
import { Secrets } from "../../ledger/secrets.ts";
import { cacheDir } from "../../paths.ts";
import { SILENT } from "../../progress.ts";
import { Context } from "../context.ts";
import { run } from "./calibrate.ts";

const SEALED = "checks/mutants/sealed/s.yaml";

function project(files = {}) {
  const dir = folderWith({ ...SMALL_SUITE, ...files });
  vi.stubEnv("XDG_CACHE_HOME", folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
  return {
    dir,
    calibrate(input = {}, adapt = (provider) => provider): Promise<{ exitCode; json; text }> {
      const signal = new AbortController().signal;
      const context = new Context({ dir, secrets: new Secrets(), progress: SILENT, signal });
      const provider = context.local.provider().then(adapt);
      vi.spyOn(context.local, "provider").mockReturnValue(provider);
      return run(context, { local: true, ...input }).finally(() => context.close());
    },
    isRecorded: () => existsSync(join(dir, "checks/calibration.json")),
    read: (path) => readFileSync(join(dir, path), "utf8"),
    write: (path, text) => writeFileSync(join(dir, path), text),
  };
}

it("proves good checks, leaves no mutant installed, and withdraws the proof when mutants turn invalid", async () => {
  const { calibrate, isRecorded, write } = project({ [SEALED]: "not even read: [" });
  expect(await calibrate()).toMatchObject({
    exitCode: 0,
    json: { ok: true, visible: { total: 2, caught: 2, invalid: 0 }, sealed: null, matrix: null },
  });
  expect(isRecorded()).toBe(true);
  expect(readdirSync(cacheDir("local")).filter((name) => name.startsWith("work-"))).toHaveLength(1);

  const broken = [
    mutant("stale", "no such text", "", COLD.targets),
    mutant("same", "echo cold", "echo cold", COLD.targets),
    mutant("uninstallable", "cp src/validate", "false", COLD.targets, "README.md"),
    // The same id as before, with an edit that does no harm: an image kept by name would still be caught.
    mutant(DAMP.id, "echo damp", "echo  damp", DAMP.targets),
  ];
  write("checks/mutants/a.yaml", mutantsFile(COLD, ...broken));
  const { exitCode, json, text } = await calibrate();
  expect([exitCode, json.ok, json.visible]).toMatchObject([1, false, { total: 5, caught: 1, invalid: 3 }]);
  expect(text).toContain("The mutant takes-damp survives.");
  expect(isRecorded()).toBe(false);
});

it("fails once a check is emptied, even if another target catches its mutant, and keeps the sealed ones sealed", async () => {
  const both = { ...COLD, targets: Object.keys(BODIES), edits: [...COLD.edits, ...DAMP.edits] };
  const { calibrate, isRecorded } = project({
    "checks/a.ts": checksFile({ ...BODIES, "damp-is-refused": "" }),
    "checks/mutants/a.yaml": mutantsFile(both),
    [SEALED]: mutantsFile(mutant("mute", "echo cold", "true")),
  });
  const { exitCode, json, text } = await calibrate({ sealed: true });
  expect([exitCode, json.visible.caught, json.sealed, isRecorded()]).toEqual([1, 1, null, false]);
  expect(text).toContain("damp-is-refused catches no mutant");
  expect(text).toContain("damp-is-refused passes on an empty build");
});

it("counts no time-out as a catch", async () => {
  const timesOut = `const started = await commands.shell("grep -c never validate || true");
    if (Number(started) > 0) throw new Error("timed out");`;
  const { calibrate, isRecorded } = project({
    "checks/a.ts": checksFile(Object.fromEntries(Object.entries(BODIES).map(([id, body]) => [id, timesOut + body]))),
  });
  expect(await calibrate()).toMatchObject({ exitCode: 3, json: { ok: false, visible: { caught: 0, undecided: 2 } } });
  expect(isRecorded()).toBe(false);
});

it("fails at the reference if the rebuild breaks it", async () => {
  const rebuild = JSON.stringify({ version: 1, folders: ["src"], command: "echo true > validate" });
  const { exitCode, json, text } = await project({ "checks/mutants/rebuild.json": rebuild }).calibrate();
  expect([exitCode, json.visible.caught]).toEqual([1, 0]);
  expect(text).toContain("cold-is-refused fails on the reference");
});

it("takes a mutant that does not start for invalid, though its target fails on an assertion", async () => {
  const inStart = (id, replace, targets) => mutant(id, 'console.log("hello");', replace, targets, "start.mjs");
  const crashing = inStart("crashes", "process.exit(1);", COLD.targets);
  const { calibrate } = project({
    "checks/b.ts": checksFile({ greets: 'await output.hasLineWith("hello");' }, "{}"),
    "checks/mutants/a.yaml": mutantsFile(inStart("mute", "", ["greets"]), {
      ...crashing,
      edits: [...crashing.edits, ...COLD.edits],
    }),
  });
  const { json, text } = await calibrate({ only: ["mute", "crashes"] });
  expect(json.visible).toMatchObject({ total: 2, caught: 1, invalid: 1 });
  expect(text).toContain("The mutant crashes is invalid. It does not start.");
});

it("scores unspent sealed mutants, each run afresh, and keeps the first score", async () => {
  const renamed = { ...COLD, id: "renamed", targets: undefined };
  const mute = mutant("mute", "echo cold", "true");
  const { calibrate, read, write } = project({
    [SEALED]: mutantsFile(mute, renamed, mutant("harmless", "echo damp", "echo damp here")),
  });
  expect(await calibrate({ sealed: true })).toMatchObject({
    exitCode: 0,
    json: { sealed: { total: 2, caught: 1, invalid: 0, spent: ["renamed"], survivors: ["harmless"] } },
    text: expect.stringContaining("Fewer than 15"),
  });
  write(SEALED, mutantsFile(mute, mutant("stale", "no such text", "")));
  expect(await calibrate({ sealed: true })).toMatchObject({
    exitCode: 1,
    json: { ok: false, sealed: { total: 2, caught: 1, invalid: 1, spent: [] } },
  });
  expect(JSON.parse(read("checks/mutants/first-sealed-score.json"))).toMatchObject({
    version: 1,
    total: 2,
    invalid: 0,
  });
});

it("keeps no first score that lacks an answer", async () => {
  const timesOut = `if (Number(await commands.shell("grep -c stalls validate || true")) > 0) throw new Error("timed out");`;
  const { calibrate, read } = project({
    "checks/a.ts": checksFile(Object.fromEntries(Object.entries(BODIES).map(([id, body]) => [id, timesOut + body]))),
    [SEALED]: mutantsFile(mutant("stalls", "echo cold", "echo stalls")),
  });
  expect(await calibrate({ sealed: true })).toMatchObject({ exitCode: 3, json: { sealed: { undecided: 1 } } });
  expect(() => read("checks/mutants/first-sealed-score.json")).toThrow("ENOENT");
});

it.each([
  ["memory", { cores: 64, memoryBytes: 1 }, {}, 1],
  ["cores", { cores: 1, memoryBytes: 1e12 }, { jobs: "8" }, 2],
])("opens no more sandboxes at once than the engine's %s can take", async (_what, capacity, input, most) => {
  const opening = { now: 0, most: 0 };
  const small = (provider) => ({
    ...provider,
    capacity,
    async open(options) {
      opening.most = Math.max(opening.most, ++opening.now);
      return provider.open(options).finally(() => opening.now--);
    },
  });
  expect(await project().calibrate({ ...input, only: ["A1"] }, small)).toMatchObject({ exitCode: 0 });
  expect(opening.most).toBe(most);
});

it("plays only what a new clause with its check and mutant adds, unless --fresh is given", async () => {
  const { calibrate, isRecorded, read, write } = project();
  const provider = { opened: 0 };
  const counted = (real) => ({ ...real, open: (options) => real.open(options).finally(() => provider.opened++) });
  expect(await calibrate()).toMatchObject({ exitCode: 0, json: { reused: 0 } });
  const again = await calibrate({}, counted);
  expect([again.exitCode, provider.opened]).toEqual([0, 0]);

  write("spec/spec.md", `${read("spec/spec.md")}\n### A2 (MUST) It ends with 1\n\nValidate does.\n`);
  write("checks/a.ts", checksFile({ ...BODIES, both: `await commands.validateReports("cold damp", ["cold"]);` }));
  write("checks/mutants/b.yaml", mutantsFile(mutant("mute", "echo cold", "true", ["both"])));
  expect(await calibrate()).toMatchObject({ exitCode: 0, json: { reused: again.json.reused, visible: { caught: 3 } } });
  expect(isRecorded()).toBe(true);
  expect(await calibrate({ fresh: true })).toMatchObject({ exitCode: 0, json: { reused: 0 } });
});

it.each([
  ["a check", "checks/a.ts", `["damp"]`, `["wet"]`, "damp-is-refused fails on the reference"],
  ["the reference", "checks/reference/src/validate", "echo damp", "echo wet", "damp-is-refused fails on the reference"],
  ["the rebuild", "checks/mutants/rebuild.json", "cp src/validate validate", "true", "takes-damp survives"],
])("reuses nothing that a change to %s bears on", async (_what, file, find, replace, problem) => {
  const { calibrate, read, write } = project();
  expect((await calibrate()).exitCode).toBe(0);
  write(file, read(file).replace(find, replace));
  expect(await calibrate()).toMatchObject({ exitCode: 1, text: expect.stringContaining(problem) });
});

it("reuses no result of another toolchain, and no damaged one", async () => {
  const { calibrate, dir, write } = project();
  await calibrate({ only: [COLD.id] });
  const upgraded = (provider) => ({ ...provider, toolchain: { ...provider.toolchain, id: "another" } });
  expect(await calibrate({ only: [COLD.id] }, upgraded)).toMatchObject({ exitCode: 0, json: { reused: 0 } });
  for (const name of readdirSync(join(dir, "builds/.calibration"))) write(`builds/.calibration/${name}`, "{");
  expect(await calibrate({ only: [COLD.id] })).toMatchObject({ exitCode: 0, json: { reused: 0 } });
});

it("prints the matrix, and records nothing of a part", async () => {
  const wide = { ...DAMP, edits: [...COLD.edits, ...DAMP.edits] };
  const { calibrate, isRecorded } = project({ "checks/mutants/a.yaml": mutantsFile(COLD, wide) });
  const { exitCode, json, text } = await calibrate({ full: true, only: ["A1"] });
  expect([exitCode, json.matrix.nothingOfTheirOwn, isRecorded()]).toEqual([0, ["damp-is-refused"], false]);
  expect(text).toMatch(/takes-damp +target +damp-is-refused\n +collateral +cold-is-refused/);
});

it.each([
  [{ reviewer: true }, "takes no --local"],
  [{ maxCost: "1" }, "needs --reviewer"],
  [{ sealed: true, only: ["A1"] }, "takes no --only"],
  [{ sealed: true }, "sealed holds no mutant"],
  [{ jobs: "0" }, "must be 1 or more"],
  [{ sample: "5" }, "--sample needs --mechanical"],
  [{ mechanical: true, sealed: true }, "takes no --sealed"],
  [{ mechanical: true, sample: "0" }, "must be 1 or more"],
  [{ mechanical: true }, "needs the spec model"],
])("refuses %j", async (input, message) => {
  await expect(project().calibrate(input)).rejects.toThrow(message);
});
