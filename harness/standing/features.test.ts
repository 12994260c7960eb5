import { describe, expect, it } from "vitest";
import { acceptedGrade, forFeatures, passedSoak } from "../../test/support/house-records.ts";
import { bundledFeatures } from "../features/folders.ts";
import { GENESIS, seal } from "../ledger/chain.ts";
import { acceptedFeatures, gradedFeatures, projected } from "../ledger/features.ts";
import { auditEvents } from "../ledger/verify-events.ts";
import { evidenceIn } from "./evidence.ts";
import { OF_EVERY_BUILD } from "./features.ts";
import { standingOf } from "./standing.ts";

const RECIPE = { install: "make", start: "run {config}", validate: "check {config}", status: "ask {config}" };
const FOLDER = { type: "build.created", id: "b", origin: { kind: "folder", tree: "tree" } };
const madeFor = (...names) => ({
  ...FOLDER,
  origin: { kind: "from", tree: "tree" },
  setup: { features: names.map((name) => ({ name })) },
});

const grade = (outcomes, feature?, changes?) => ({
  type: "grade.finished",
  grade: acceptedGrade("tree", RECIPE, { ...forFeatures(outcomes, feature), ...changes }),
});
const OLD_GRADE = { type: "grade.finished", grade: acceptedGrade("tree", RECIPE) };
const soak = (changes?) => passedSoak("tree", RECIPE, { wiring: "wiring", ...changes });
const explored = (outcomes) =>
  grade(outcomes, {}, { partial: true, explored: 9, checks: forFeatures(outcomes).checks.slice(1) });

/** A record with a passed soak, of a folder unless the first event says otherwise. */
function entriesOf(events) {
  const [first, ...rest] = events[0]?.type === "build.created" ? events : [FOLDER, ...events];
  const entries = [];
  for (const event of [first, soak(), ...rest])
    entries.push(JSON.parse(seal(event, entries.at(-1) ?? GENESIS, new Date(entries.length * 1e4)).line));
  return entries;
}

function standing(events, used = [], evidence = []) {
  const features = used.map((each) => (typeof each === "string" ? { name: each } : each));
  const house = { digest: "house", wiring: "wiring", earlierConfigs: [], features };
  return standingOf({ id: "b", entries: entriesOf(events) }, { house, evidence });
}

function approved(events, used?) {
  const { approve, features } = standing(events, used);
  return [...events, { type: "approval.given", digest: approve.digest, binding: approve.binding, features }];
}

const answer = (decision) => (decision.ok ? "allowed" : decision.reasons.join("\n"));

describe("approval for a house that uses the features", () => {
  const FAILS_A = grade({ a: "fail", b: "pass" });
  const FAILS_BOTH = grade({ a: "pass", b: "pass", "a+b": "fail" });
  const FAILED_SOAK = soak({ outcome: "failed", features: ["a"] });

  it.each([
    ["a grade from before features", [OLD_GRADE], [], "allowed"],
    [
      "a grade from before features",
      [OLD_GRADE],
      ["a", "b"],
      "was not for a, b. It needs a full, accepted one: `harness grade b --features a b`",
    ],
    [
      "a build that was not made for one",
      [madeFor("trips"), grade({ trips: "pass" })],
      ["a"],
      "`harness build --from b --features a trips`",
    ],
    ["an acceptance for more", [grade({ a: "pass", b: "pass" })], ["a"], "allowed"],
    ["an acceptance for each apart", [grade({ a: "pass" }), grade({ b: "pass" })], ["a", "b"], "was not for a"],
    ["a failure in a", [FAILS_A], [], "allowed"],
    ["a failure in a", [FAILS_A], ["b"], "allowed"],
    ["a failure in a", [FAILS_A], ["a"], "rejected for a as b"],
    ["a failure in a, and a pass by the same checks", [FAILS_A, grade({ a: "pass" })], ["a"], "cannot clear this"],
    [
      "a failure in a, and a pass by its new checks",
      [FAILS_A, grade({ a: "pass" }, { checksDigest: "new" })],
      ["a"],
      "allowed",
    ],
    [
      "a failure in a, and new checks that leave it out",
      [FAILS_A, grade({}, {}, { checksDigest: "new" }), grade({ a: "pass" })],
      ["a"],
      "rejected for a",
    ],
    ["a failure of the core", [grade({ core: "fail", a: "pass" })], ["a"], "was rejected as b"],
    [
      "a failure of the core, and new checks of a",
      [grade({ core: "fail", a: "pass" }), grade({ a: "pass" }, { checksDigest: "new" })],
      ["a"],
      "was rejected as b",
    ],
    ["a failure of two together", [FAILS_BOTH], ["a"], "allowed"],
    ["a failure of two together", [FAILS_BOTH], ["a", "b"], "rejected for a, b"],
    ["no majority in a", [grade({ a: "undecided" })], [], "allowed"],
    ["no majority in a", [grade({ a: "undecided" })], ["a"], "is undecided"],
    [
      "an unchecked MUST of a",
      [grade({ a: "pass" }, { uncovered: ["X1"] }, { uncovered: ["X1"], verdict: "undecided" })],
      [],
      "allowed",
    ],
    ["a breach in a", [grade({ a: "unsafe" })], [], "allowed"],
    ["a breach in a", [grade({ a: "unsafe" })], ["a"], "broke a safety invariant"],
    ["a breach in the core", [grade({ core: "unsafe", a: "unsafe" })], [], "broke a safety invariant"],
    ["a failed soak with a", [grade({ a: "pass" }), FAILED_SOAK], [], "allowed"],
    ["a failed soak with a", [grade({ a: "pass" }), FAILED_SOAK], ["a"], "failed a soak"],
    ["what explore found in a", [grade({ a: "pass" }), explored({ a: "fail" })], [], "allowed"],
    ["what explore found in a", [grade({ a: "pass" }), explored({ a: "fail" })], ["a"], "by `explore`"],
    ["uncalibrated checks of a", [grade({ a: "pass" }, { calibrated: false })], [], "allowed"],
    ["uncalibrated checks of a", [grade({ a: "pass" }, { calibrated: false })], ["a"], "not calibrated"],
    [
      "unproven checks of an own one",
      [grade({ a: "pass" }, { calibrated: false, digest: "v1" })],
      [{ name: "a", digest: "v1" }],
      "allowed",
    ],
    [
      "an own one that was edited",
      [grade({ a: "pass" }, { digest: "v1" })],
      [{ name: "a", digest: "v2" }],
      "before the last edit of a",
    ],
    [
      "a breach in an own one that was edited",
      [grade({ a: "unsafe" }, { digest: "v1" }), grade({ a: "pass" }, { digest: "v2" })],
      [{ name: "a", digest: "v2" }],
      "broke a safety",
    ],
    ["a soak from before its grade for trips", [grade({ trips: "pass" })], [], "last soak was without trips"],
    ["a soak with trips", [grade({ trips: "pass" }), soak({ features: ["trips"] })], [], "allowed"],
    ["a folder that fails trips", [grade({ trips: "fail" })], [], "allowed"],
    ["a folder that fails trips", [grade({ trips: "fail" })], ["trips"], "rejected for trips"],
    ["a build for trips that fails them", [madeFor("trips"), grade({ trips: "fail" })], [], "rejected for trips"],
    ["a build for trips, graded without", [madeFor("trips"), grade({})], [], "was not for trips"],
    [
      "a folder that passed trips, and then failed",
      [grade({ trips: "pass" }), explored({ trips: "fail" })],
      [],
      "rejected for trips",
    ],
  ])("%s (row %#)", (_, events, used, expected) => {
    expect(answer(standing(events, used).approve)).toContain(expected);
  });
});

it("does not take what explore leaves out for an acceptance", () => {
  const later = explored({ a: "fail" });
  const events = [grade({ core: "fail" }), { ...later, grade: { ...later.grade, checksDigest: "new" } }];
  expect(standing(events).blockers).toHaveLength(1);
});

it("does not excuse a soak's failure as that of trips in a copy of a source that is accepted for them", () => {
  const failed = soak({ outcome: "failed", features: ["trips"] });
  const ofCopy = (graded) => {
    const evidence = evidenceIn({ id: "original", entries: entriesOf([madeFor("trips"), graded, failed]) });
    return answer(standing([grade({})], [], evidence).approve);
  };
  expect(ofCopy(grade({ trips: "pass" }))).toContain("failed a soak as original");
  expect(ofCopy(grade({ trips: "fail" }))).toBe("allowed");
});

describe("a failure whose cause among the features is unknown", () => {
  const failedSoak = (...features) => soak({ outcome: "failed", features, breaches: ["on with no timer"] });
  const withShrunk = (outcomes, id) => {
    const checks = forFeatures(outcomes).checks.map((check) => (check.id === id ? { ...check, shrunk: true } : check));
    return grade(outcomes, {}, { checks });
  };
  const HOUSES = [[], ["trips"], ["a"], ["b", "trips"], ["c"], ["a", "b"]];

  it.each([
    ["a soak", failedSoak("a", "b", "trips"), ["a", "b,trips", "a,b"]],
    ["a soak with only trips", failedSoak("trips"), ["trips", "b,trips"]],
    ["a soak with no feature", failedSoak(), HOUSES.map(String)],
    ["a breach", grade({ "a+b+trips": "unsafe" }), ["a", "b,trips", "a,b"]],
    ["a breach beside a smaller one", grade({ a: "unsafe", "a+c": "unsafe" }), ["a", "c", "a,b"]],
    ["a breach that was shrunk", withShrunk({ "a+b": "unsafe", "a+b+c": "unsafe" }, "a+b"), ["a,b"]],
    ["a breach beside a shrunk failure", withShrunk({ a: "fail", "a+c": "unsafe" }, "a"), ["a", "c", "a,b"]],
  ])("%s bars these houses", (_, event, barred) => {
    expect(HOUSES.filter((used) => standing([event], used).blockers.length > 0).map(String)).toEqual(barred);
  });
});

describe("a soak that only differed from the reference of an own feature", () => {
  const OWN = { features: ["a"], ownReference: "v2" };
  const differed = (changes?) => soak({ ...OWN, outcome: "failed", onlyComfort: true, ...changes });
  const passed = (changes?) => soak({ ...OWN, ownReference: "v1", ...changes });

  it.each([
    ["a pass with another version", [differed(), passed()], "allowed"],
    ["nothing", [differed()], "correct that and soak again: `harness soak b`"],
    ["such a pass before it", [passed(), differed()], "failed a soak"],
    ["a pass with the same version", [differed(), passed(OWN)], "failed a soak"],
    ["a pass with no own feature", [differed(), passed({ ownReference: undefined })], "failed a soak"],
    ["a pass with other features", [differed(), passed({ features: ["b"] })], "failed a soak"],
    ["a pass in other rooms", [differed(), passed({ rooms: [{ room: "attic" }] })], "failed a soak"],
    ["a shorter pass", [differed(), passed({ days: 1 })], "failed a soak"],
    ["a pass of other source", [differed(), passed({ tree: "other" })], "failed a soak"],
    ["no answer", [differed(), passed({ outcome: "undecided" })], "failed a soak"],
    ["a pass, if more than comfort failed", [differed({ onlyComfort: undefined }), passed()], "No grade or soak"],
    ["a pass, if no feature was its own", [differed({ ownReference: undefined }), passed()], "No grade or soak"],
  ])("with %s", (_, events, expected) => {
    expect(answer(standing([...approved([grade({ a: "pass" })], ["a"]), ...events], ["a"]).deploy)).toContain(expected);
  });
});

describe("an approval", () => {
  it("from before features holds, whatever later grades find in features", () => {
    for (const found of ["pass", "fail"]) {
      const events = [madeFor(), OLD_GRADE];
      expect(answer(standing([...approved(events), grade({ trips: found, a: "unsafe" })]).deploy)).toBe("allowed");
    }
  });

  it("is of an own feature as it then was, unless the feature's digest is not asked for", () => {
    const events = approved([grade({ a: "pass" }, { digest: "v1" })], ["a"]);
    expect(answer(standing(events, [{ name: "a", digest: "v2" }]).deploy)).toContain("before the last edit of a");
    expect(answer(standing(events, ["a"]).deploy)).toBe("allowed");
  });

  it("passes the audit only if its grade accepts its features", () => {
    const [graded, approval] = approved([grade({ a: "fail" })]);
    const problems = (features) => auditEvents("b", entriesOf([graded, { ...approval, features }])).join();
    expect(problems([])).toBe("");
    expect(problems(["a"])).toContain("not a whole, accepted one");
    expect(problems(["c"])).toContain("not for all of its features");
  });
});

it("with no house, goes by what a build was made for, or by what a folder is accepted for", () => {
  const of = (...events) => standingOf({ id: "b", entries: entriesOf(events) });
  const graded = grade({ a: "fail", b: "pass" });
  expect(of(madeFor("a"), graded)).toMatchObject({ state: "rejected", features: ["a"] });
  expect(of(madeFor("b"), graded)).toMatchObject({ state: "soaked", grade: { verdict: "accepted" } });
  expect(of(madeFor("c"), graded).grade).toBeUndefined();
  expect(of(graded)).toMatchObject({ state: "soaked", features: ["b"] });
  expect(gradedFeatures(entriesOf([graded, grade({ c: "pass" }, {}, { partial: true })]))).toEqual(["b"]);
});

it("never names features for which the same grade would not accept the source", () => {
  const checks = ["core", "a", "b", "c", "a+b", "a+b+c"];
  for (let failing = 0; failing < 2 ** checks.length; failing++) {
    const outcomes = checks.map((id, index) => [id, failing & (1 << index) ? "fail" : "pass"]);
    const whole = grade(Object.fromEntries(outcomes)).grade;
    const accepted = acceptedFeatures(whole);
    expect(projected(whole, accepted ?? []).verdict).toBe(failing % 2 === 0 ? "accepted" : "rejected");
    expect(accepted?.length === 3).toBe(failing === 0);
  }
});

it("knows the features of every build", () => {
  const declared = bundledFeatures().filter(({ declaration }) => declaration.everyBuild);
  expect(declared.map(({ declaration }) => declaration.name)).toEqual(OF_EVERY_BUILD);
});
