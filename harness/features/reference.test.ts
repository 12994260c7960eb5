import { expect, it } from "vitest";
import { stringify } from "yaml";
import { folderWith } from "../../test/support/folders.ts";
import { TARGET_CAP } from "../../test/support/own-feature.ts";
import { fileIn, treeOf } from "../ledger/tree.ts";
import { featureId } from "./files.ts";
import { bundledFeatures, ownFeatures } from "./folders.ts";
import { referenceWith } from "./reference.ts";

const BASE = treeOf({ "src/main.ts": "one two two" });
const edit = (find, replace, file = "src/main.ts") => ({ file, find, replace });

/** Own features, each with this `reference.yaml`, or with none. */
function featuresWith(references) {
  const files = Object.entries(references).flatMap(([name, reference]) => [
    [`features/${name}/feature.yaml`, "{ version: 1, title: A feature, keys: {} }"],
    ...(reference ? [[`features/${name}/reference.yaml`, stringify({ version: 1, ...reference })]] : []),
  ]);
  return ownFeatures(folderWith(Object.fromEntries(files)));
}

it("leaves the reference as it is for bundled features, and for one with no edits", () => {
  expect(referenceWith([...bundledFeatures(), ...featuresWith({ plain: undefined })], BASE)).toBe(BASE);
});

it("edits files and adds them, after the edits that these build on, each once", () => {
  const [first, second] = featuresWith({
    first: { after: ["second"], edits: [edit("three", "four")] },
    second: { edits: [edit("one", "three"), edit(undefined, "new", "src/more.ts")] },
  });
  for (const features of [[first], [first, second], [second, first]]) {
    const tree = referenceWith(features, BASE);
    expect([`${fileIn(tree, "src/main.ts")}`, `${fileIn(tree, "src/more.ts")}`]).toEqual(["four two two", "new"]);
  }
});

it.each([
  [{ edits: [edit("two", "x")] }, "occurs more than once"],
  [{ edits: [edit("one", "x", "gone.ts")] }, "has no file gone.ts"],
  [{ edits: [edit(undefined, "x", "../outside")] }, "a path that is not allowed"],
  [{ edits: [edit(undefined, "x", "src/main.ts/below")] }, "which is not a folder"],
  [{ after: ["gone"], edits: [edit("one", "x")] }, "no feature gone has a reference.yaml"],
  [{ after: ["mine"], edits: [edit("one", "x")] }, "come after itself"],
])("refuses %j, and names the file", (reference, reason) => {
  const features = featuresWith({ mine: reference });
  expect(() => referenceWith(features, BASE)).toThrow(new RegExp(`mine/reference.yaml: .*${reason}`));
});

it("takes an own feature for another once anything that judges a build is edited", () => {
  const digestWith = (changes) => featureId(ownFeatures(folderWith({ ...TARGET_CAP, ...changes }))[0]).digest;
  const digest = digestWith({});
  const changing = Object.entries(TARGET_CAP).filter(
    ([path, text]) => digestWith({ [path]: `${text}\n# x` }) !== digest,
  );
  expect(changing.map(([path]) => path.replace("features/target-cap/", "")).sort()).toEqual([
    "configs.yaml",
    "feature.yaml",
    "scenarios/capped.yaml",
    "spec.md",
  ]);
  const spec = "features/target-cap/spec.md";
  expect(digestWith({ [spec]: TARGET_CAP[spec].replaceAll("\n", "\r\n") })).toBe(digest);
});
