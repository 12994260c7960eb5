import { expect, it } from "vitest";
import { check } from "../../checking/check.ts";
import { findFirstFailure, passes } from "./first-failure.ts";
import { SharedSlots } from "./shared-slots.ts";

const suite = {
  clauses: [
    { id: "A1", level: "MUST" },
    { id: "A2", level: "SHOULD" },
  ],
  uncovered: [],
};
const RUNS = {
  P: { outcome: "pass", breaches: [] },
  F: { outcome: "fail", breaches: [] },
  E: { outcome: "error", breaches: [] },
  // A broken safety invariant, and a violation of a MUST that the spec model found.
  B: { outcome: "fail", breaches: ["unsafe"] },
  V: { outcome: "fail", breaches: [], clauses: ["A1"] },
};
const checkNamed = (id) => check(id, [id === "should" ? "A2" : "A1"], async () => {});

/** `scripts` has the three runs that each check would have in a grade. Each check is a stage of its own. */
async function search(scripts: Record<string, string>, { expected = "", unfair = "" } = {}) {
  const checks = Object.keys(scripts).map(checkNamed);
  const played = [];
  const verdict = await findFirstFailure({
    suite: suite as never,
    expected: checks.find(({ id }) => id === expected),
    stages: checks.map((each) => [each]),
    play: async ({ id }) => RUNS[scripts[id][played.push(id) && played.filter((each) => each === id).length - 1]],
    passesOnOriginal: async ({ id }) => id !== unfair,
    hasRoom: () => true,
  });
  return { ...verdict, played: played.join(" ") };
}

it.each([
  [{ a: "FFF", b: "FFF" }, "caught", "a a"],
  [{ a: "BPP", b: "FFF" }, "caught", "a"],
  [{ a: "FPF", b: "FFF" }, "caught", "a a a"],
  [{ a: "PFF", b: "FFF" }, "caught", "a b b"],
  [{ a: "PFF", b: "PPP" }, "caught", "a b a a"],
  [{ a: "FPP", b: "PPF" }, "survived", "a a a b b"],
  [{ a: "FEP", b: "PPP" }, "undecided", "a a a b b"],
  [{ should: "FFF" }, "survived", "should should should"],
  [{ should: "VVP" }, "caught", "should should"],
])("finds that %j is %s, by the runs %s", async (scripts, outcome, played) => {
  expect(await search(scripts)).toMatchObject({ outcome, played });
});

it("begins with the expected check, and does not play it again once it has passed twice", async () => {
  expect(await search({ a: "FFF", b: "FFF" }, { expected: "b" })).toMatchObject({ check: "b", played: "b b" });
  expect(await search({ a: "PPP", b: "PPP" }, { expected: "b" })).toMatchObject({ played: "b b a a" });
});

it("gives no credit for a check that fails on the original too", async () => {
  expect(await search({ a: "FFF", b: "PPP" }, { unfair: "a" })).toMatchObject({ outcome: "undecided", check: "a" });
  expect(await search({ a: "BBB", b: "FFF" }, { unfair: "a" })).toMatchObject({ outcome: "caught", check: "b" });
  const passesWith = ([...runs]) => passes(checkNamed("a"), async () => RUNS[runs.shift()]);
  expect(await Promise.all(["P", "FPP", "FPF", "FF", "BPP"].map(passesWith))).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

it("catches no mutant that a grade's three runs would let through, and all that their vote would reject", async () => {
  const letters = Object.keys(RUNS);
  for (const script of letters.flatMap((a) => letters.flatMap((b) => letters.map((c) => a + b + c)))) {
    const count = (pattern) => script.match(pattern)?.length ?? 0;
    for (const [id, isRejected] of [
      ["a", count(/[FBV]/g) > 1],
      ["should", count(/V/g) > 1],
    ] as const) {
      const isCaught = (await search({ [id]: script })).outcome === "caught";
      if (isRejected || !script.includes("B")) expect(isCaught, `${id} ${script}`).toBe(isRejected);
    }
  }
});

it("lets scenarios and directed checks share the machine, and lets fewer run after a starved one", async () => {
  const slots = new SharedSlots({ scenarios: 6, directed: 2 });
  const [directed, scenario] = [checkNamed("a"), { ...checkNamed("b"), scenario: {} as never }];
  async function mostAtOnce(each) {
    let [running, most] = [0, 0];
    const play = async () => {
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
    };
    await Promise.all(Array.from({ length: 7 }, () => slots.run(each, play)));
    return most;
  }
  expect([await mostAtOnce(directed), await mostAtOnce(scenario)]).toEqual([2, 6]);
  expect([3, 4].map((count) => slots.isWithinShare(Array(count).fill(scenario), 2))).toEqual([true, false]);
  await slots.run(directed, async (onStarved) => onStarved());
  expect(await mostAtOnce(directed)).toBe(1);
});
