import { expect, test } from "vitest";
import { acceptedGrade } from "../../test/support/house-records.ts";
import { decide } from "../ledger/verdict.ts";
import { gradeJunit } from "./junit.ts";

const check = (required, outcome) => ({ id: "a", clauses: ["A1"], required, outcome, runs: [], voided: [] });
const NO_README = { cause: "docs", detail: "There is no README." };

test.each([
  ["a pass", { checks: [check(true, "pass")] }, 0, 0],
  ["a failed SHOULD beside a pass", { checks: [check(true, "pass"), check(false, "fail")] }, 0, 0],
  ["a failed MUST", { checks: [check(true, "fail")] }, 1, 0],
  ["no majority", { checks: [check(true, "undecided")] }, 0, 1],
  ["an uncovered MUST", { checks: [check(true, "pass")], uncovered: ["B1"] }, 0, 1],
  ["no README, and only a SHOULD to check", { checks: [check(false, "fail")], blocked: NO_README }, 1, 0],
])("CI agrees with the verdict on %s", (_, findings, failures, errors) => {
  const grade = acceptedGrade("tree", {}, { ...findings, ...decide({ uncovered: [], ...findings }) });
  expect(gradeJunit("one", grade)).toContain(`failures="${failures}" errors="${errors}"`);
});
