import { join } from "node:path";
import { expect, it } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { isSwitching } from "./switching.ts";

const PENDING = JSON.stringify({ version: 1, pending: { sinceMs: 0, healthSeconds: 90 } });

it.each([
  ["a switch under way", { "journal.json": PENDING }, 239_000, true],
  ["a switch that was cut short", { "journal.json": PENDING }, 240_000, false],
  ["no switch", { "journal.json": '{"version":1}' }, 0, false],
  ["no journal", {}, 0, false],
])("tells %s", (_name, files, atMs, expected) => {
  expect(isSwitching(join(folderWith(files), "journal.json"), 120_000, atMs)).toBe(expected);
});
