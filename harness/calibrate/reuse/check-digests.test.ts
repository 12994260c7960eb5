import { expect, it } from "vitest";
import { folderWith } from "../../../test/support/folders.ts";
import { loadChecks } from "../../checking/load.ts";
import { scenarioCheck } from "../../checking/scenario-check.ts";
import { bundled } from "../../paths.ts";
import { generateScenario } from "../../scenario/generate.ts";
import { digestEachCheck } from "./check-digests.ts";

const IMPORT = `import { check } from "heating-harness/checks";\n`;
const FILES = {
  "support.ts": `export const ROOMS = { hall: {} };
    export const limit = () => LIMIT;
    const LIMIT = 5;
    let count = 0;
    export function next() { return ++count; }`,
  "b.ts": `${IMPORT}import { limit, next, ROOMS } from "./support.ts";
    check("plain", ["A1"], async () => { await 1; });
    check("rooms", ["A1"], { config: { zones: ROOMS } }, async () => {});
    check("reading", ["A1"], async () => { await ROOMS; });
    check("limited", ["A1"], async () => { limit(); });
    check("counting", ["A1"], async () => { next(); });
    for (const size of [1]) check("looped", ["A1"], async () => { await size; });`,
};
const ALL = ["plain", "rooms", "reading", "limited", "counting", "looped"];

async function digestsIn(checksFolder: string): Promise<Record<string, string>> {
  const { checks } = await loadChecks(checksFolder);
  const digests = await digestEachCheck({ checksFolder, checks, corpus: [] });
  return Object.fromEntries([...digests].map(([{ id }, digest]) => [id, digest]));
}

const edited = (file, find, replace) => ({ [file]: FILES[file].replace(find, replace) });
const added = (code, file = "a.ts") => ({ [file]: `${IMPORT}import { next, ROOMS } from "./support.ts";\n${code}` });
const NEW = `const own = () => ROOMS; check("new", ["A1"], async () => { own(); });`;

it.each([
  ["a comment and a type", edited("support.ts", "LIMIT = 5", "LIMIT: number = /* five */ 5"), []],
  ["a new check in a new file", added(NEW), []],
  ["a new check in the same file", { "b.ts": FILES["b.ts"] + NEW }, []],
  ["a body", edited("b.ts", "await 1", "await 2"), ["plain"]],
  ["an option", edited("b.ts", "{ config", "{ startsItself: true, config"), ["rooms"]],
  ["a shared value", edited("support.ts", "hall", "attic"), ["rooms", "reading"]],
  ["a value behind a helper", edited("support.ts", "= 5", "= 6"), ["limited"]],
  ["the list of a loop", edited("b.ts", "[1]", "[2]"), ["looped"]],
  ["a new user of a counter", added(`check("new", ["A1"], async () => { next(); });`), ["counting"]],
  [
    "a check that changes a shared value",
    added(`check("new", ["A1"], async () => { ROOMS.x = {}; });`),
    ["rooms", "reading"],
  ],
  [
    "a change through an alias at load",
    added(`const r = ROOMS; const x = Reflect.set(r, "x", {});`, "z.ts"),
    ["rooms", "reading"],
  ],
  ["a statement that is there for its effect", added("Math.abs(1);"), ALL],
])("after %s, just the right digests change", async (_what, files, expected) => {
  const [before, after] = await Promise.all([FILES, { ...FILES, ...files }].map((all) => digestsIn(folderWith(all))));
  expect(ALL.filter((id) => before[id] !== after[id])).toEqual(expected);
});

it.each([
  ["the environment", "const read = () => process.env.LIMIT;"],
  ["a file", `import { readFileSync } from "node:fs"; const read = () => readFileSync("limit");`],
])("gives no digest to a check that can read %s", async (_what, code) => {
  const files = { ...FILES, ...added(`${code} check("new", ["A1"], async () => { read(); });`) };
  expect(Object.keys(await digestsIn(folderWith(files)))).toEqual(ALL);
});

it("tells scenarios apart by their content", async () => {
  const corpus = [1, 1, 2].map((seed) => scenarioCheck("same-id", generateScenario(seed, "test")));
  const [first, same, other] = (
    await digestEachCheck({ checksFolder: folderWith(FILES), checks: [], corpus })
  ).values();
  expect([first === same, first === other]).toEqual([true, false]);
});

it("gives every bundled check a digest that is the same each time", async () => {
  const digests = await digestsIn(bundled("checks"));
  expect(Object.keys(digests)).toEqual((await loadChecks(bundled("checks"))).checks.map(({ id }) => id));
  expect(await digestsIn(bundled("checks"))).toEqual(digests);
});
