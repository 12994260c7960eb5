import { describe, expect, it } from "vitest";
import { PRICE_DRAFT, priceFile, projectWith, replacing } from "../../test/support/change.ts";
import { acceptedGrade, forFeatures } from "../../test/support/house-records.ts";
import { readFeatureMutants } from "../calibrate/mutants.ts";
import { edited } from "../features/edits.ts";
import { featureId, specFileOf } from "../features/files.ts";
import { referenceWith } from "../features/reference.ts";
import { loadFeature } from "../grade/feature-checks.ts";
import { treeDigest, treeOf } from "../ledger/tree.ts";
import { featuresOf } from "../scenario/format.ts";
import { readClauses } from "../spec/clauses.ts";
import { seededRandom } from "../testbed/random.ts";
import { asKnownTo, checkProblems, requireCaught, versionKnownTo } from "./checks.ts";
import { editsBetween } from "./reference-edits.ts";
import { withStaged } from "./staging.ts";

const FOLDER = {
  "feature.yaml": PRICE_DRAFT["feature.yaml"],
  "spec.md": PRICE_DRAFT["spec.md"],
  "reference.yaml": priceFile("edits.yaml"),
  ...Object.fromEntries(
    ["configs.yaml", "mutants.yaml", "scenarios/lowers.yaml", "scenarios/ends.yaml"].map((file) => [
      file,
      priceFile(`checker/${file}`),
    ]),
  ),
};

const examined = (files) =>
  withStaged("peak-price", files, async (staged) => {
    const clauses = await readClauses(projectWith().spec, [specFileOf(staged)]);
    const feature = await loadFeature(staged, [staged], clauses);
    const problems = checkProblems(feature, readFeatureMutants(feature), referenceWith([staged]), { clauses });
    return { checks: feature.checks, problems: problems.filter(Boolean) };
  });

describe("a checker's files", () => {
  it("hold in the demo, whose edits fit the reference", async () => {
    expect((await examined(treeOf(FOLDER))).problems).toEqual([]);
  });

  it.each([
    ["scenarios/ends.yaml", "seconds: 11.5", "seconds: 300", /peak-price-ends lasts more than 30/],
    [
      "scenarios/ends.yaml",
      FOLDER["scenarios/ends.yaml"].replace(/^.*events:/s, ""),
      " []\nseconds: 3\n",
      /expects nothing/,
    ],
    ["mutants.yaml", "targets: [ends]", "targets: [lowers]", /No mutant in mutants.yaml targets peak-price-ends/],
    ["mutants.yaml", "Math.min(target, neverBelow)", "no such text", /raises-a-low-target is invalid/],
    [
      "mutants.yaml",
      'src/core/price.ts, find: "Math.min(target, neverBelow)"',
      'README.md, find: "## Install"',
      /outside src/,
    ],
    ["configs.yaml", "lower_by: 11", "lower_by: 10", /refuses a config with .*which the feature's keys allow/],
    ["spec.md", "### PP3", "### PP4 (MUST) More\n\n### PP3", /No check names PP4/],
  ])("do not hold with a fault in %s (%#)", async (file, find, replace, problem) => {
    expect((await examined(replacing(FOLDER, file, find, replace))).problems).toEqual([expect.stringMatching(problem)]);
  });

  it("can be played to a build without the feature, with the same expectations", async () => {
    const [check] = (await examined(treeOf(FOLDER))).checks;
    const { scenario } = asKnownTo(check, "peak-price", undefined);
    expect(featuresOf(scenario)).toEqual([]);
    expect(scenario.exactClock).toBe(true);
    expect(scenario.events).toEqual(
      check.scenario.events.map((event) => (event.do === "input" ? { ...event, do: "publish" } : event)),
    );
  });
});

describe("the build from before an amended feature", () => {
  /** The demo's scenario, with one more key at the top, for a build whose version `amend` makes of the demo's. */
  async function playedTo(amend) {
    const files = replacing(FOLDER, "feature.yaml", "  house:\n", "  house:\n    eager: { type: boolean }\n");
    const [check] = (await examined(files)).checks;
    const earlier = structuredClone(check.scenario.ownFeatures[0]);
    delete earlier.keys.house.eager;
    amend(earlier.keys.house.peak_price.keys);
    const scenario = { ...check.scenario, house: { ...check.scenario.house, eager: true } };
    return [asKnownTo({ ...check, scenario }, "peak-price", earlier).scenario, check.scenario];
  }

  it("is given the keys that its version had, and no other", async () => {
    const [played, whole] = await playedTo((keys) => delete keys.never_below);
    const { never_below, ...known } = whole.house.peak_price;
    expect(played.house).toEqual({ ...whole.house, peak_price: known });
    expect([featuresOf(played), played.events]).toEqual([["peak-price"], whole.events]);
  });

  it.each([
    ["a value out of its range", (keys) => Object.assign(keys.lower_by, { max: 1 })],
    ["no key that it requires", (keys) => Object.assign(keys, { gone: { type: "time", required: true } })],
  ])("is given none if the rest has %s", async (_, amend) => {
    expect(featuresOf((await playedTo(amend))[0])).toEqual([]);
  });

  it("counts as failing only what a scenario caught", () => {
    const refused = { check: "a", result: "other-failure", reason: "Unknown key." };
    expect(requireCaught([refused, { check: "b", result: "catch" }])).toEqual(["b"]);
    expect(() => requireCaught([refused, { check: "b", result: "pass" }])).toThrow(/cannot play a.*Unknown key/s);
    expect(() => requireCaught([refused, { check: "b", result: "undecided" }])).toThrow("b gives no answer");
    expect(() => requireCaught([{ check: "b", result: "pass" }])).toThrow("passes every scenario");
  });

  it("has the project's version only if it was accepted for that", async () => {
    await withStaged("peak-price", treeOf(FOLDER), async (feature) => {
      const known = (...digests) => {
        const grades = digests.map((digest) =>
          acceptedGrade("tree", {}, forFeatures({ "peak-price": "pass" }, { digest })),
        );
        const created = { type: "build.created", origin: { kind: "folder", tree: "tree" } };
        return versionKnownTo([created, ...grades.map((grade) => ({ type: "grade.finished", grade }))], feature);
      };
      expect([known(), known("old")]).toEqual([undefined, undefined]);
      expect(known("old", featureId(feature).digest)).toBe(feature.declaration);
    });
  });
});

describe("the edits of the reference", () => {
  it("reproduce any copy, however its lines repeat or end", () => {
    const { below, pick } = seededRandom(16, "edits");
    const line = () => pick(["}\n", "a;\n", "\n", "b;\r\n", "c;", `${below(50)}\n`]);
    for (let round = 0; round < 300; round++) {
      const lines = Array.from({ length: below(30) }, line);
      const changed = lines.flatMap((each) => (below(7) > 0 ? each : pick([[], [each, line()]])));
      const reference = treeOf({ "src/a.ts": lines.join("") });
      const copy = treeOf({ "src/a.ts": changed.join(""), "src/new.ts": "new" });
      expect(treeDigest(edited(reference, editsBetween(reference, copy)).tree)).toBe(treeDigest(copy));
    }
  });

  it("quote little, and take nothing from outside src/", () => {
    const reference = treeOf({ "src/a.ts": "1\n2\n3\n4\n5\n", "README.md": "install" });
    const copy = treeOf({ "src/a.ts": "1\n2\n3\n4\nx\n5\n", "README.md": "other", "package.json": "{}" });
    expect(editsBetween(reference, copy)).toEqual([{ file: "src/a.ts", find: "4\n5\n", replace: "4\nx\n5\n" }]);
    expect(() => editsBetween(reference, reference)).toThrow("Nothing in src/ has changed");
    expect(() => editsBetween(reference, treeOf({ "src/b.ts": "" }))).toThrow("src/a.ts is gone");
  });
});
