import { expect, it } from "vitest";
import { freshChecks } from "../../grade/scenarios.ts";
import { fileIn, treeOf } from "../../ledger/tree.ts";
import { applyEdits } from "../mutate.ts";
import { bundledReference } from "../virtual/core.ts";
import { listMechanicalMutants } from "./mutants.ts";
import { siftMutants } from "./sift.ts";
import { VirtualThread } from "./virtual-thread.ts";

const { signal } = new AbortController();
const checks = freshChecks(1, 1, 1);
const file = "src/core/house.ts";
const STEP = "this.#report(this.status(now));";

function mutant(before, after) {
  const mutation = applyEdits([{ file, find: before, replace: after }], bundledReference());
  if (mutation.kind === "invalid") throw new Error(mutation.reason);
  return { place: file, file, before, after, tree: mutation.tree };
}

it("makes each change in its place, with the meaning that Stryker gives it", async () => {
  const source = treeOf({ "src/a.ts": "// °C\r\nexport const x = a && b && c;", "src/b.ts": "export const y = true;" });
  const mutants = await listMechanicalMutants("src/a", source);
  expect(mutants.map(({ tree }) => String(fileIn(tree, "src/a.ts")))).toContain(
    "// °C\r\nexport const x = (a || b) && c;",
  );
  expect(mutants.map(({ place }) => place)).toContain("src/a.ts:2:18 LogicalOperator");
  expect(mutants.filter((each) => each.file !== "src/a.ts")).toEqual([]);
});

it("tells faults from harmless changes, and sifts no further than the sample needs", async () => {
  const mutants = [
    mutant('"not heating"', '"idle"'),
    mutant("this.#nextRequestId++", "++this.#nextRequestId"),
    mutant(STEP, "this.#report("),
    mutant(STEP, 'throw new Error("broken");'),
    mutant("this.#connected ? [] :", "false ? [] :"),
    mutant(STEP, ""),
  ];
  const sifted = await siftMutants(mutants, { checks, wanted: 2, threads: 2, signal });
  expect(sifted.map(({ result }) => result)).toMatchObject([
    { kind: "equivalent", differsIn: undefined },
    { kind: "equivalent", differsIn: "fresh-1" },
    { kind: "invalid" },
    { kind: "faulty", clauses: [], reason: "It throws: broken" },
    { kind: "faulty", check: { id: "fresh-1" }, reason: expect.stringContaining("broker_disconnected") },
  ]);
});

it("ends a mutant that loops for ever, and goes on with the next", async () => {
  const [{ scenario }] = checks;
  const thread = new VirtualThread();
  const original = { kind: "recorded", calls: "[]", answers: "" } as const;
  const play = (code, endlessMs?) => {
    const files = { [file]: String(fileIn(mutant(STEP, code).tree, file)) };
    return thread.play({ scenario, mutant: { files, original } }, signal, endlessMs);
  };
  expect(await play("for (;;);", 2000)).toMatchObject({
    kind: "faulty",
    reason: expect.stringContaining("never comes"),
  });
  expect(await play("this.#report(")).toMatchObject({ kind: "invalid" });
  await thread.close();
});
