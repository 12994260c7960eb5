import { expect, it } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { fileIn } from "../ledger/tree.ts";
import { readVariants } from "./variants.ts";

const PATCH = "--- a/main\n+++ b/main\n@@ -1 +1 @@\n-quick\n+slow\n";

it("lays each bundled patch over its example", () => {
  const variants = readVariants();
  expect(variants.map(({ name }) => name)).toEqual(["go-other", "go-slow", "python-other"]);
  for (const { tree } of variants) expect([tree.has("VARIANT.md"), tree.has("README.md")]).toEqual([true, true]);
});

it("applies a patch, and names one that no longer applies", () => {
  const read = (main) => readVariants(folderWith({ "sh/main": main, "variants/sh-slow.patch": PATCH }));
  expect(String(fileIn(read("quick\n")[0].tree, "main"))).toBe("slow\n");
  expect(() => read("other\n")).toThrow(/sh-slow\.patch does not apply to .*main/);
});
