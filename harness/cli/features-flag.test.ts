import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { acceptedGrade, forFeatures } from "../../test/support/house-records.ts";
import { CAPPED_HOUSE, TARGET_CAP } from "../../test/support/own-feature.ts";
import { Draft, SETUP } from "../../test/support/records.ts";
import { loadConfig } from "../config.ts";
import { ownFeatures } from "../features/folders.ts";
import { checksOfGrade, isFresh } from "../grade/scenarios.ts";
import { loadSuite } from "../grade/suite.ts";
import { readFolder, writeFolder } from "../ledger/folder.ts";
import { Secrets } from "../ledger/secrets.ts";
import { bundled } from "../paths.ts";
import { SILENT } from "../progress.ts";
import { calibrationScope } from "./calibration-scope.ts";
import { run as listFeatures } from "./commands/features.ts";
import { Context } from "./context.ts";
import { chosenFeatures, featuresToBuild, featuresToJudge } from "./features-flag.ts";
import { gradeText } from "./views/grade.ts";

const { "features/target-cap/reference.yaml": _, ...UNPROVEN } = TARGET_CAP;
const namesIn = (features) => features.map(({ declaration }) => declaration.name);

function project(files = TARGET_CAP) {
  const dir = folderWith({ ...files, "house.yaml": CAPPED_HOUSE });
  const context = new Context({ dir, secrets: new Secrets(), progress: SILENT, signal: new AbortController().signal });
  const madeFor = async (features) => (await Draft.start(context.builds, { setup: { ...SETUP, features } })).ledger;
  return { dir, context, config: loadConfig(dir), madeFor };
}

describe("--features", () => {
  it("defaults to the house's and trips, and refuses what it does not know", () => {
    const { config } = project();
    expect(namesIn(chosenFeatures(config))).toEqual(["trips", "target-cap"]);
    expect([chosenFeatures(config, ["all"]), chosenFeatures(config, ["none"])]).toEqual([config.features, []]);
    expect(() => chosenFeatures(config, ["floor-limt"])).toThrow(/no feature "floor-limt".*floor-limit/);
    expect(() => chosenFeatures(config, ["none", "trips"])).toThrow("takes no name beside it");
  });

  it("gives every new build trips, and by default the features of the build that it starts from", async () => {
    const { config, madeFor } = project();
    const from = await (await madeFor([{ name: "direct-heat" }])).entries();
    expect(namesIn(featuresToBuild(config, undefined, from))).toEqual(["direct-heat", "trips", "target-cap"]);
    expect(namesIn(featuresToBuild(config, ["floor-limit"], from))).toEqual(["floor-limit", "trips"]);
    expect(featuresToBuild(config, ["none"], from)).toEqual([]);
  });

  it("judges a build on what it was made for, and makes no record of a folder", async () => {
    const { context, madeFor } = project();
    const judged = async (build, features?) => namesIn(await featuresToJudge(context, { build, features }));
    expect(await judged("reference")).toEqual(["trips", "target-cap"]);
    expect(context.builds.ids()).toEqual([]);
    const [old, made] = [await madeFor(undefined), await madeFor([{ name: "floor-limit" }])];
    expect([await judged(old.id), await judged(made.id)]).toEqual([[], ["floor-limit"]]);
    expect(await judged(made.id, ["trips"])).toEqual(["trips"]);
  });

  it("asks for no feature of a project with a spec of its own, unless its house uses one", async () => {
    const dir = folderWith({ "harness.yaml": "spec: spec" });
    writeFolder(join(dir, "spec"), readFolder(bundled("spec")));
    expect(namesIn(chosenFeatures(loadConfig(dir)))).toEqual(["trips"]);
    appendFileSync(join(dir, "spec/c-control.md"), "\nThe band is twice as wide at night.\n");
    const config = loadConfig(dir);
    expect(chosenFeatures(config)).toEqual([]);
    await expect(loadSuite(config, chosenFeatures(config, ["trips"]))).rejects.toThrow(
      /No grade for trips.*--features none/,
    );
  });
});

describe("a suite with features", () => {
  it("gives a builder only their clauses, plays their checks, and keeps the core's digest", async () => {
    const { config } = project();
    const [core, suite] = [await loadSuite(config), await loadSuite(config, chosenFeatures(config))];
    expect([...suite.spec.keys()].filter((path) => !core.spec.has(path))).toEqual([
      "features/trips.md",
      "features/target-cap.md",
    ]);
    expect(suite.clauses.map(({ id }) => id)).toEqual(expect.arrayContaining(["B1", "TR1", "TC1"]));
    expect([suite.checksDigest, suite.uncovered]).toEqual([core.checksDigest, []]);
    const added = checksOfGrade(suite, 1).filter(({ features }) => features);
    expect(added.filter(isFresh).map(({ features }) => features)).toEqual([["trips"]]);
    expect(added.map(({ id }) => id)).toEqual(expect.arrayContaining(["trips-configs", "target-cap-capped"]));
    expect(new Set(added.flatMap(({ features }) => features))).toEqual(new Set(["trips", "target-cap"]));
  });

  it.each([
    ["### B1 (MUST) Taken", "the id B1 is already used"],
    ["Only prose.", "target-cap/spec.md has no clauses"],
    ["### TC1 Without its level", "with MUST or SHOULD"],
    ["### TC9 (MUST) Another", "target-cap-capped names TC1"],
  ])("refuses the clauses %j", async (spec, reason) => {
    const { config } = project({ ...TARGET_CAP, "features/target-cap/spec.md": spec });
    await expect(loadSuite(config, chosenFeatures(config, ["target-cap"]))).rejects.toThrow(reason);
  });
});

it("calibrates named features without the core, and by default leaves out one with no reference", async () => {
  const scope = async (files, input) => {
    const { core, plans, leftOut } = await calibrationScope(project(files).config, input);
    return [core !== undefined, plans.map(({ feature, only }) => only?.[0].targets[0] ?? feature.name), leftOut];
  };
  expect(await scope(UNPROVEN, {})).toEqual([true, ["trips"], [expect.stringContaining("no reference.yaml")]]);
  expect(await scope(TARGET_CAP, { features: ["target-cap"], only: ["TC1"] })).toEqual([
    false,
    ["target-cap-capped"],
    [],
  ]);
});

it.each(["fresh-air", "found"])("refuses the name %s, whose checks would pass for generated ones", (name) => {
  const files = { [`features/${name}/feature.yaml`]: "{ version: 1, title: Air, keys: {} }" };
  expect(() => loadConfig(folderWith(files)).features).toThrow("generated scenarios");
});

it("harness features lists what exists, and what the house uses", async () => {
  const { json, text } = await listFeatures(project(UNPROVEN).context);
  expect(json.filter(({ used }) => used)).toMatchObject([
    { name: "target-cap", own: true, calibrated: false, keys: ["cap"], clauses: [{ id: "TC1" }, { id: "TC2" }] },
  ]);
  expect(text).toMatch(/FL1 +MUST.*your own; used by the house; unproven.*The house uses target-cap\.$/s);
});

it.each([
  ["spec.md", "Only prose.", "target-cap/spec.md has no clauses"],
  ["spec.md", "### E1 (MUST) No timer", "the id E1 is already used"],
  ["spec.md", "### TR1 (MUST) No pause", "the id TR1 is already used"],
  ["spec.md", "### TC1 (SHOULD) A cap\n### TC2 (SHOULD) Its range", "target-cap/spec.md has no MUST clause"],
  ["scenarios/x.yml", "", /x\.yml would be ignored.*\.yaml/],
  ["scenarios/more/x.yaml", "", /x\.yaml would be ignored/],
  ["configs.yml", "", /configs\.yml would be ignored/],
])("harness features and a suite refuse an own feature's %s: %j", async (file, text, reason) => {
  const { config, context } = project({ ...TARGET_CAP, [`features/target-cap/${file}`]: text });
  await expect(listFeatures(context)).rejects.toThrow(reason);
  await expect(loadSuite(config, chosenFeatures(config))).rejects.toThrow(reason);
});

it("a grade says so if a source fails only in features", () => {
  const textOf = (outcomes) => gradeText("b", acceptedGrade("tree", {}, forFeatures(outcomes)));
  expect(textOf({ trips: "fail" })).toContain("It fails only in features: trips. It is accepted for the core alone.");
  expect(textOf({ trips: "unsafe" })).toContain("That bars approval wherever it needs trips");
  expect(textOf({ core: "fail", trips: "fail" })).not.toContain("accepted");
});

it("refuses two scenarios of a feature that would have one id", async () => {
  const twin = {
    "features/target-cap/scenarios/target-cap-capped.yaml": TARGET_CAP["features/target-cap/scenarios/capped.yaml"],
  };
  const features = ownFeatures(folderWith({ ...TARGET_CAP, ...twin }));
  await expect(loadSuite({ spec: bundled("spec"), checks: bundled("checks") }, features)).rejects.toThrow(
    "Two checks have the id target-cap-capped",
  );
});
