import { expect, it } from "vitest";
import { Spells } from "./spells.ts";

/** Plays spells, given in seconds, and returns when they first became due and how long their end has to last. */
function played(alertAfterS, ...intervals) {
  const spells = new Spells(alertAfterS * 1000);
  let dueAtS = null;
  for (const [fromS, toS] of intervals) {
    for (let atS = fromS; atS <= toS; atS += 0.5) {
      spells.note(atS * 1000, atS < toS ? atS * 1000 : undefined);
      if (atS < toS && spells.isDue(atS * 1000)) dueAtS ??= atS;
    }
  }
  return [dueAtS, dueAtS && spells.calmMs / 1000];
}

it.each([
  ["one short spell", [300, [0, 299]], [null, null]],
  ["one long spell", [300, [0, 400]], [300, 60]],
  ["spells that add up", [300, [0, 200], [1000, 1200]], [1100, 1200]],
  ["spells more than an hour apart", [300, [0, 200], [4000, 4200]], [null, null]],
  ["a moment every three minutes", [300, [0, 1], [180, 181], [360, 361]], [360, 268.5]],
  ["the same with a short alertAfter", [2, [0, 1], [180, 181], [360, 361]], [360, 268.5]],
  ["a burst of moments", [300, [0, 1], [5, 6], [10, 11], [15, 16]], [null, null]],
  ["a long spell, minutes after a moment", [2, [0, 1], [180, 190]], [182, 2]],
])("judges %s", (_name, input, expected) => {
  expect(played(...input)).toEqual(expected);
});
