import { expect, it } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { buildsIn } from "../../test/support/records.ts";
import { treeOf } from "../ledger/tree.ts";
import { sourceToBuildOn } from "./starting-point.ts";

const sourceWith = async (path) =>
  sourceToBuildOn(await buildsIn(folderWith()).adopt("mine", treeOf({ [path]: "" })), "mine");

it.each([
  "features/cap/scenarios/a.yaml",
  "home/features/cap/mutants.yaml",
  "features/cap/reference.yaml",
  "features/cap/configs.yaml",
])("gives no builder a source that holds %s", (path) =>
  expect(sourceWith(path)).rejects.toThrow(`mine holds checks or their results (${path})`),
);

it("gives a builder a source that holds a feature's clauses", async () => {
  expect([...(await sourceWith("features/cap/spec.md")).keys()]).toEqual(["features/cap/spec.md"]);
});
