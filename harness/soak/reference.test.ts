import { join } from "node:path";
import { expect, test } from "vitest";
import { acceptedGrade, forFeatures } from "../../test/support/house-records.ts";
import { SMALL_HOUSE, scratchFolder } from "../../test/support/scripted-traffic.ts";
import { featureId } from "../features/files.ts";
import { bundledFeatures, ownFeatures } from "../features/folders.ts";
import { houseFileOf } from "../house-config/house-file.ts";
import { writeFolder } from "../ledger/folder.ts";
import { treeOf } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { featuresHeldTo, referenceFor, requireMadeFor } from "./reference.ts";

const ATTIC = "  - { name: attic, target: 9, sensors: [{ topic: attic }], relay: { shelly: relays, channel: 1 }";
const FEATURES = {
  "features/calm/feature.yaml": "{ version: 1, title: Calm, keys: { setting: { calm: { type: boolean } } } }",
  "features/keen/feature.yaml": "{ version: 1, title: Keen, keys: { zone: { keen: { type: boolean } } } }",
  "features/keen/spec.md": "# KE. Keen",
  "features/keen/reference.yaml": "{ version: 1, edits: [{ file: keen.txt, replace: keen }] }",
};

/** The reference of a project in which `keen` has edits of the reference, and `calm` has none. */
function referenceOf(text, files = {}) {
  const dir = scratchFolder();
  writeFolder(dir, treeOf({ ...FEATURES, ...files }));
  const own = ownFeatures(dir);
  const house = houseFileOf({ text, ownFeatures: own.map(({ declaration }) => declaration) }, "house.yaml");
  const checks = Object.keys(files).length > 0 ? join(dir, "checks") : bundled("checks");
  return { given: house, own, ...referenceFor(house, { checks, features: [...bundledFeatures(), ...own] }) };
}

test("the reference gets the edits of the own features that the house uses, and of no other", () => {
  expect(referenceOf(SMALL_HOUSE).tree.has("keen.txt")).toBe(false);
  const { tree, house, uncompared } = referenceOf(`${SMALL_HOUSE}${ATTIC}, keen: true }`);
  expect([tree.has("keen.txt"), house.specConfig.zones[1].keen, uncompared]).toEqual([true, true, []]);
});

test.each([
  [`${ATTIC}, calm: true }`, ["attic"]],
  [`${ATTIC} }\ndefaults: { calm: true }`, ["study", "attic"]],
])(
  "the keys of a feature without edits are kept from the reference, and their rooms are not compared",
  (more, rooms) => {
    const { given, house, uncompared } = referenceOf(SMALL_HOUSE + more);
    expect(JSON.stringify(house.specConfig)).not.toContain("calm");
    expect(JSON.stringify(given.specConfig)).toContain("calm");
    expect(uncompared).toEqual(rooms);
  },
);

test("a project's checks bring their own reference, if they have one", () => {
  const { tree } = referenceOf(`${SMALL_HOUSE}    keen: true`, { "checks/reference/mine.txt": "mine" });
  expect([...tree.keys()].sort()).toEqual(["keen.txt", "mine.txt"]);
  expect(referenceOf(SMALL_HOUSE, { "checks/mine.ts": "" }).tree.has("README.md")).toBe(true);
});

test("a build is refused for a feature that it was not made for, unless it came from a folder", () => {
  const house = {
    ...houseFileOf(`${SMALL_HOUSE}    floor: { topic: floor, max: 27 }`, "house.yaml"),
    name: "house.yaml",
  };
  const soaking = (setup) => () =>
    requireMadeFor(house, "b1", [{ type: "build.created", origin: {}, setup }], bundledFeatures());
  expect(soaking({})).toThrow(/b1 was not built for floor-limit, which house.yaml uses.*harness build --from b1/s);
  expect(soaking({ features: [{ name: "floor-limit" }] })).not.toThrow();
  expect(soaking(undefined)).not.toThrow();
});

test("a build is refused for a version of an own feature that it was neither made nor accepted for", () => {
  const { given, own } = referenceOf(`${SMALL_HOUSE}    keen: true`);
  const now = featureId(own[1]).digest;
  const graded = (digest, keen = "pass") => ({
    type: "grade.finished",
    grade: acceptedGrade("tree", {}, forFeatures({ keen }, { digest })),
  });
  const soaking = (digest, ...grades) => {
    const setup = digest && { features: [{ name: "keen", digest }] };
    const created = { type: "build.created", origin: { kind: setup ? "from" : "folder", tree: "tree" }, setup };
    return () => requireMadeFor({ ...given, name: "house.yaml" }, "b1", [created, ...grades], own);
  };
  const refusal = /another version of keen.*`harness grade b1 --features keen`.*`harness build --from b1`/s;
  expect(soaking("old", graded("old"))).toThrow(refusal);
  expect(soaking("old", graded(now, "fail"))).toThrow(refusal);
  expect(soaking(undefined, graded("old"))).toThrow(refusal);
  expect(soaking("old", graded(now))).not.toThrow();
  expect(soaking(now)).not.toThrow();
  expect(soaking(undefined)).not.toThrow();
});

test("the version of what a build is compared with follows an own feature's edits and keys", () => {
  const versionWith = (files) => referenceOf(`${SMALL_HOUSE}    keen: true`, files).ownReference;
  const edited = (file, find, replace) => versionWith({ [file]: FEATURES[file].replace(find, replace) });
  expect(referenceOf(SMALL_HOUSE).ownReference).toBeUndefined();
  expect(edited("features/keen/spec.md", "Keen", "Eager")).toBe(versionWith());
  expect(edited("features/keen/reference.yaml", "replace: keen", "replace: eager")).not.toBe(versionWith());
  expect(edited("features/keen/feature.yaml", "boolean", "boolean, default: false")).not.toBe(versionWith());
});

test("a build with no grade yet is held to trips if it was made for them, or the house has their keys", () => {
  const heldTo = (more, setup?) =>
    featuresHeldTo(houseFileOf(SMALL_HOUSE + more, "house.yaml"), [{ type: "build.created", origin: {}, setup }]);
  expect(heldTo("", { features: [{ name: "floor-limit" }, { name: "trips" }] })).toEqual(["trips"]);
  expect(heldTo("trip_pause: 20m")).toEqual(["trips"]);
  expect(heldTo("    floor: { topic: floor, max: 27 }")).toEqual([]);
});
