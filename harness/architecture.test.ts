import { posix } from "node:path";
import { expect, it } from "vitest";
import { readFolder } from "./ledger/folder.ts";
import { bundled } from "./paths.ts";

/** A part may import from the rows below its own, and from the loose files in `harness/`, which import from no part. */
const LAYERS = [
  ["kit"],
  ["cli"],
  ["config.ts", "demo", "simulator"],
  ["report", "change"],
  ["deploy"],
  ["watch"],
  ["calibrate", "replay", "mend"],
  ["loop", "grade", "soak"],
  ["checking"],
  ["scenario"],
  ["testbed"],
  ["judge"],
  ["standing"],
  ["recipe"],
  ["agents"],
  ["gateway"],
  ["sandbox", "spec"],
  ["house-config"],
  ["features"],
  ["ledger"],
];

const imports = ["harness", "sim-devices", "checks"].flatMap((root) =>
  [...readFolder(bundled(root))]
    .filter(([path]) => /(?<!\.test)\.ts$/.test(path))
    .flatMap(([path, { content }]) =>
      [...content.toString().matchAll(/(?:from |import\(|^import )"(\.[^"]+)"/gm)].map(([, target]) => ({
        from: `${root}/${path}`,
        to: posix.join(root, posix.dirname(path), target),
      })),
    ),
);
const partOf = (path) => path.split("/")[1];
const rankOf = (path) => {
  const rank = LAYERS.findIndex((layer) => layer.includes(partOf(path)));
  return rank >= 0 || !partOf(path).endsWith(".ts") ? rank : LAYERS.length;
};
const inHarness = imports.filter(({ from, to }) => from.startsWith("harness/") && to.startsWith("harness/"));

it("has every folder of the harness in a layer", () => {
  expect(inHarness.length).toBeGreaterThan(100);
  expect(inHarness.filter(({ from }) => rankOf(from) < 0)).toEqual([]);
});

it("imports one way", () => {
  const upward = ({ from, to }) =>
    partOf(from) !== partOf(to) && rankOf(to) <= rankOf(from) && rankOf(to) < LAYERS.length;
  expect(inHarness.filter(upward)).toEqual([]);
});

it("keeps the loop, which talks to models, away from the checks and all that plays them", () => {
  expect(
    imports.filter(
      ({ from, to }) =>
        from.startsWith("harness/loop/") && /^(harness\/(checking|testbed|judge)|checks|sim-devices)\//.test(to),
    ),
  ).toEqual([]);
});

it.each(["sim-devices/", "checks/reference/", "checks/"])("lets %s import no file outside itself", (folder) => {
  expect(imports.filter(({ from, to }) => from.startsWith(folder) && !to.startsWith(folder))).toEqual([]);
});

it("imports neither the checks nor test code into the harness", () => {
  expect(imports.filter(({ from, to }) => from.startsWith("harness/") && !/^(harness|sim-devices)\//.test(to))).toEqual(
    [],
  );
});
