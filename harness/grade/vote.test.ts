import { expect, it } from "vitest";
import { decide } from "../ledger/verdict.ts";
import { vote } from "./vote.ts";

const OUTCOMES = ["pass", "fail", "error"];
const triples = OUTCOMES.flatMap((a) => OUTCOMES.flatMap((b) => OUTCOMES.map((c) => [a, b, c])));
const BY_SORTED_INITIALS = {
  ppp: "pass",
  fpp: "pass",
  epp: "pass",
  fff: "fail",
  ffp: "fail",
  eff: "fail",
  eee: "undecided",
  eep: "undecided",
  eef: "undecided",
  efp: "undecided",
};

it.each(triples)("votes on %s, %s, %s whatever their order", (...runs) => {
  expect(vote(runs)).toBe(
    BY_SORTED_INITIALS[
      runs
        .map(([initial]) => initial)
        .sort()
        .join("")
    ],
  );
});

it("leaves a tie undecided", () => expect(vote(["pass", "pass", "fail", "fail"])).toBe("undecided"));

const must = (outcome) => ({ required: true, outcome, clauses: ["B1"] });
const should = (outcome) => ({ required: false, outcome, clauses: ["G5"] });

it.each([
  [{ checks: [must("pass"), should("fail"), should("undecided")] }, "accepted", "1 of 1"],
  [{ checks: [must("pass"), must("undecided")] }, "undecided", "No majority"],
  [{ checks: [must("fail"), must("undecided")] }, "rejected", "B1"],
  [{ checks: [must("pass")], uncovered: ["Z9"] }, "undecided", "Z9"],
  [{ checks: [must("fail")], uncovered: ["Z9"] }, "rejected", "B1"],
  [{ checks: [should("fail")] }, "undecided", "not all pass"],
  [{ checks: [must("fail")], blocked: { cause: "docs", detail: "No README." } }, "rejected", "docs. No README."],
  [{ checks: [must("undecided")], blocked: { cause: "environment", detail: "No engine." } }, "undecided", "No engine."],
])("decides %j", (findings, verdict, reason) => {
  expect(decide({ uncovered: [], ...findings })).toEqual({ verdict, reason: expect.stringContaining(reason) });
});
