import { expect, it } from "vitest";
import { mechanicalJson, mechanicalText } from "./mechanical.ts";

const faulty = (...clauses) => ({ kind: "faulty", check: { id: "further-3" }, clauses, reason: "It is wrong." });
const reportOf = (...rows): never =>
  ({
    population: 100,
    unsiftable: 7,
    scenarios: 62,
    unfair: [],
    seed: 1,
    checksDigest: "0".repeat(64),
    sandbox: "docker",
    seconds: 1,
    drawn: rows.map(([result, outcome], line) => ({
      mutant: { place: `src/a.ts:${line}`, before: "a < b", after: "a <= b" },
      result,
      grade: outcome && { outcome },
    })),
  }) as never;

it("scores only the faulty mutants, and lists those that were left out or not caught", () => {
  const report = reportOf(
    [faulty("C1"), "caught"],
    [faulty(), "caught"],
    [faulty("C1"), "survived"],
    [{ kind: "equivalent" }],
    [{ kind: "equivalent", differsIn: "fresh-1" }],
    [{ kind: "invalid", reason: "It does not compile." }],
  );
  expect(mechanicalJson(report)).toMatchObject({
    ok: true,
    mechanical: { total: 3, caught: 2, equivalent: 2, invalid: 1, crashing: 1 },
  });
  const text = mechanicalText(report);
  expect(text).toContain("in 62 scenarios:\n  src/a.ts:3: a < b → a <= b\n\n");
  expect(text).toContain("allows it:\n  src/a.ts:4: a < b → a <= b\n\n");
  expect(text).toContain("not caught:\n  src/a.ts:2: a < b → a <= b\n    It is wrong.");
});

it("counts an undecided mutant against the score, and gives no answer", () => {
  expect(mechanicalJson(reportOf([faulty("C1"), "undecided"]))).toMatchObject({
    ok: false,
    mechanical: { total: 1, caught: 0, undecided: 1 },
  });
});
