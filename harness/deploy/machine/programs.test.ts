import { expect, it } from "vitest";
import { bundleProgram } from "./programs.ts";

it("bundles a watcher that needs none of the harness's folders", async () => {
  const sources = [...(await bundleProgram("watcher")).matchAll(/^\/\/ (harness\/\S+)$/gm)].map(([, path]) => path);
  expect(sources).toContain("harness/house-config/parse.ts");
  expect(sources.filter((path) => /^harness\/(paths|features\/folders)\.ts$/.test(path))).toEqual([]);
});
