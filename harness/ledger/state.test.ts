import { expect, test } from "vitest";
import { stateOf } from "./state.ts";

const tree = "source";
const BUILT = [
  { type: "build.created", origin: { kind: "scratch" } },
  { type: "session.finished", tree },
  { type: "loop.finished", ending: "clean" },
];
const graded = (verdict, changes) => ({ type: "grade.finished", grade: { tree, verdict, partial: false, ...changes } });
const soaked = (outcome) => ({ type: "soak.finished", tree, outcome });
const deployed = (outcome) => ({ type: "deploy.finished", release: "one", outcome });
const APPROVED = [graded("accepted"), soaked("passed"), { type: "approval.given", binding: { tree } }];

test.each([
  ["built", "a pass of a few checks", [graded("accepted", { partial: true })]],
  ["built", "a pass of other source", [graded("accepted", { tree: "other" })]],
  ["building", "a resume", [{ type: "build.resumed" }]],
  ["rejected", "a rejection and a pass of a few checks", [graded("rejected"), graded("accepted", { partial: true })]],
  ["rejected", "a rejection and a grade with no answer", [graded("rejected"), graded("undecided")]],
  ["rejected", "an approval and a rejection", [...APPROVED, graded("rejected")]],
  ["soak-failed", "a failed soak and a passed one", [graded("accepted"), soaked("failed"), soaked("passed")]],
  ["approved", "an abandoned deploy", [...APPROVED, deployed("abandoned")]],
  ["rolled-back", "an unhealthy deploy", [...APPROVED, deployed("rolled-back")]],
  ["deployed", "a deploy and a rejection", [...APPROVED, deployed("deployed"), graded("rejected")]],
  ["retired", "another's deploy", [...APPROVED, deployed("deployed"), { type: "deploy.retired", release: "one" }]],
])("a build is %s after %s", (state, _, events) => {
  expect(stateOf([...BUILT, ...events])).toBe(state);
});
