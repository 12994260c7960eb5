import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { acceptedGrade, forFeatures, passedSoak } from "../../../test/support/house-records.ts";
import { CAPPED_HOUSE, TARGET_CAP } from "../../../test/support/own-feature.ts";
import { featureId } from "../../features/files.ts";
import { loadHouse } from "../../house-config/house-file.ts";
import { wiringDigest } from "../../house-config/wiring.ts";
import { readFolder, writeFolder } from "../../ledger/folder.ts";
import { Secrets } from "../../ledger/secrets.ts";
import { treeDigest, treeOf } from "../../ledger/tree.ts";
import { bundled } from "../../paths.ts";
import { SILENT } from "../../progress.ts";
import { Context } from "../context.ts";
import { admitBuild } from "../house-access.ts";
import { run } from "./approve.ts";
import { run as listFeatures } from "./features.ts";
import { run as checkHouse } from "./house-check.ts";

const RECIPE = { install: "make", start: "run {config}", validate: "check {config}", status: "ask {config}" };
const PLAIN = readFileSync(bundled("spec/examples/house.yaml"), "utf8");
const MIXED = `
broker: { url: "mqtt://127.0.0.1:1" }
state_dir: state
boiler: { relay: { shelly: cellar, channel: 0 } }
zones:
  - { name: hall, target: 20, sensors: [{ topic: a }], relay: [{ shelly: m, channel: 0 }, { shelly: m, channel: 1, inverted: true }] }
  - { name: towels, target: 20, boiler: false, sensors: [{ topic: b }], relay: { shelly: rail, channel: 0 } }
`;

function project(files) {
  vi.stubEnv("XDG_CONFIG_HOME", folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
  const dir = folderWith(files);
  const context = new Context({ dir, secrets: new Secrets(), progress: SILENT, signal: new AbortController().signal });
  /** The id of a source with this grade, and with a soak of the house as it now is. */
  async function build(source, outcomes, feature?) {
    const tree = treeOf({ run: source });
    const ledger = await context.builds.adopt("controller", tree);
    const grade = acceptedGrade(treeDigest(tree), RECIPE, forFeatures(outcomes, feature));
    await ledger.append({ type: "grade.finished", grade });
    const wiring = wiringDigest(loadHouse((await context.config()).house));
    await ledger.append(passedSoak(grade.tree, RECIPE, { wiring, features: ["trips"] }));
    return ledger.id;
  }
  const sheet = (id) => run(context, { build: id });
  const approve = async (id) => run(context, { build: id, digest: (await sheet(id)).json.digest });
  return { dir, context, build, sheet, approve };
}

it("approves a core-only source for a plain house, with a warning, and refuses it for one with features", async () => {
  const { dir, build, sheet, approve } = project({ "house.yaml": PLAIN });
  const id = await build("v1", { trips: "fail" });
  const { text, json } = await sheet(id);
  expect(text).toMatch(/Grade: accepted.*Features: none.*not accepted for trips.*do not bar it.*rejected for trips/s);
  expect(json.grade.verdict).toBe("accepted");
  expect((await approve(id)).exitCode).toBe(0);
  writeFileSync(join(dir, "house.yaml"), MIXED);
  await expect(sheet(id)).rejects.toThrow(`harness grade ${id} --features direct-heat inverted-relays several-relays`);
});

it("says what each relay is taken for, and asks about that until it is confirmed for any build", async () => {
  const { dir, build, sheet, approve } = project({ "house.yaml": MIXED });
  const passes = { "direct-heat": "pass", "inverted-relays": "pass", "several-relays": "pass" };
  const first = await build("v1", passes);
  const { text } = await sheet(first);
  expect(text).toMatch(/hall +m channel 0 +one of 2 loops: a valve of the boiler that opens with power\n/);
  expect(text).toMatch(/hall +m channel 1 +one of 2 loops: a valve of the boiler that is open without power\n/);
  expect(text).toMatch(/towels +rail channel 0 +a heater of its own.*\n +boiler +cellar channel 0.*\n! Is that so\?/);
  await approve(first);
  expect((await sheet(await build("v2", passes))).text).not.toContain("Is that so?");

  writeFileSync(join(dir, "house.yaml"), MIXED.replace("boiler: false, ", ""));
  expect((await sheet(await build("v1", passes))).text).toMatch(
    /Only the house config.*towels +rail.*a valve.*Is that so/s,
  );
});

it("labels an own feature's checks unproven, and needs a new grade once it is edited", async () => {
  const { dir, context, build, sheet, approve } = project({ ...TARGET_CAP, "house.yaml": CAPPED_HOUSE });
  const { digest } = featureId((await context.config()).features.at(-1));
  const id = await build("v1", { "target-cap": "pass" }, { digest, calibrated: false });
  expect((await sheet(id)).text).toContain("Features: target-cap (your own)\n! The checks of target-cap are unproven");
  await approve(id);
  await admitBuild(context, "deploy", id);
  appendFileSync(join(dir, "features/target-cap/spec.md"), "It holds in away mode too.\n");
  await expect(admitBuild(context, "deploy", id)).rejects.toThrow("before the last edit of target-cap");
});

it("tells a project with an edited spec that no grade can serve a house with features", async () => {
  const { dir, context, build, sheet } = project({ "house.yaml": MIXED, "harness.yaml": "spec: spec" });
  writeFolder(join(dir, "spec"), readFolder(bundled("spec")));
  appendFileSync(join(dir, "spec/c-control.md"), "\nThe band is twice as wide at night.\n");
  const refusal = await sheet(await build("v1", {})).catch(({ message }) => message);
  expect(refusal).not.toContain("harness grade");
  for (const text of [refusal, (await checkHouse(context, {})).text, (await listFeatures(context)).text]) {
    expect(text).toContain("No grade for direct-heat, inverted-relays, several-relays is possible here");
  }
});
