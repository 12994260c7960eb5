import { describe, expect, it } from "vitest";
import { acceptedGrade, PASSED_RUN, passedSoak } from "../../test/support/house-records.ts";
import { approvalDigest, recipeDigest } from "../ledger/binding.ts";
import { GENESIS, seal } from "../ledger/chain.ts";
import { installFailure } from "../recipe/install.ts";
import { evidenceIn } from "./evidence.ts";
import { gradedRecipe } from "./grades.ts";
import { standingOf } from "./standing.ts";

const RECIPE = { install: "make", start: "run {config}", validate: "check {config}", status: "ask {config}" };
const OTHER = { recipe: { ...RECIPE, start: "other {config}" } };
const REDACTED = { recipe: { ...RECIPE, start: "node [redacted].cjs {config}" } };
const HOUSE = { digest: "house", wiring: "wiring", earlierConfigs: ["earlier"] };
const BUILT = [
  { type: "build.created", id: "b", origin: { kind: "scratch" } },
  { type: "session.finished", tree: "tree" },
  { type: "loop.finished", ending: "clean" },
];

const grade = (changes) => ({ type: "grade.finished", grade: acceptedGrade("tree", RECIPE, changes) });
const rejected = (changes) => grade({ verdict: "rejected", ...changes });
const soak = (changes) => passedSoak("tree", RECIPE, { wiring: "wiring", ...changes });
const failedSoak = (changes) => soak({ outcome: "failed", ...changes });
const READY = [grade(), soak()];

function unsafe(changes, where = "runs") {
  const check = { id: "c", clauses: [], required: false, outcome: "pass", runs: [PASSED_RUN], voided: [] };
  return grade({ checks: [{ ...check, [where]: [{ ...PASSED_RUN, breaches: ["on with no timer"] }] }], ...changes });
}

/** A record whose events are ten seconds apart, unless one gives its own `second`. */
function recordOf(id, events) {
  const entries = [];
  for (const { second = entries.length * 10, ...event } of [...BUILT, ...events])
    entries.push(JSON.parse(seal(event, entries.at(-1) ?? GENESIS, new Date(second * 1000)).line));
  return { id, entries };
}

function standing(own, { other = [], ...surroundings } = {}) {
  const evidence = evidenceIn(recordOf("other", other));
  return standingOf(recordOf("b", own), {
    evidence,
    house: HOUSE,
    isSealed: ({ seal }) => seal === "ours",
    ...surroundings,
  });
}

/** The events, and then an approval of what they hold. */
function approved(events = READY, changes = {}) {
  const { digest, binding } = standing(events).approve;
  return [...events, { type: "approval.given", digest, binding, seal: "ours", ...changes }];
}

const answer = (decision) => (decision.ok ? "allowed" : decision.reasons.join("\n"));

it.each([
  ["start", "password was blanked"],
  ["test", "allowed"],
])("an old approval of commands with a redaction in %s: %s", (command, expected) => {
  const recipe = { ...RECIPE, [command]: "node [redacted].cjs {config}" };
  const events = [grade({ recipe }), soak({ recipe })];
  const [graded, soaked] = recordOf("b", events).entries.slice(-2);
  const binding = { tree: "tree", recipe: recipeDigest(recipe), grade: graded.hash, soak: soaked.hash, house: "house" };
  const approval = { type: "approval.given", digest: approvalDigest(binding), binding, seal: "ours" };
  expect(answer(standing([...events, approval]).deploy)).toContain(expected);
});

describe("approval", () => {
  it.each([
    ["an accepted grade and a passed soak", READY, "allowed"],
    ["undecided tries first", [grade({ verdict: "undecided" }), soak({ outcome: "undecided" }), ...READY], "allowed"],
    ["a partial grade and a short soak afterwards", [...READY, grade({ partial: true }), soak({ days: 1 })], "allowed"],
    ["no grade", [soak()], "It has no grade"],
    ["a grade of other source", [grade({ tree: "x" }), soak()], "It has no grade"],
    ["an undecided grade", [grade({ verdict: "undecided" }), soak()], "is undecided"],
    ["--only", [grade({ partial: true }), soak()], "--only"],
    ["--runs 2", [grade({ runsPerCheck: 2 }), soak()], "fewer than 3 runs"],
    ["--local", [grade({ sandbox: "local" }), soak()], "--local"],
    ["--recipe", [grade({ recipeGiven: true }), soak()], "--recipe"],
    ["uncalibrated checks", [grade({ calibrated: false }), soak()], "not calibrated"],
    ["commands stored with a redaction", [grade(REDACTED), soak(REDACTED)], "password blanked"],
    ["no soak", [grade()], "It has no soak"],
    ["a soak of other source", [grade(), soak({ tree: "x" })], "It has no soak"],
    ["an undecided soak", [grade(), soak({ outcome: "undecided" })], "soak is undecided"],
    ["a local soak", [grade(), soak({ sandbox: "local" })], "outside Docker"],
    ["a soak of other commands", [grade(), soak(OTHER)], "other commands"],
    ["a short soak", [grade(), soak({ days: 2.9 })], "2.9 days of the 3"],
    ["a soak of other wiring", [grade(), soak({ house: "x", wiring: "x" })], "other wiring"],
    [
      "a whole soak elsewhere and a short one here",
      [grade(), soak({ house: "x", wiring: "x" }), soak({ days: 1 })],
      "1 day of",
    ],
    ["a soak of other targets", [grade(), soak({ house: "x" })], "allowed"],
    ["a soak by 0.1.0 of this config", [grade(), soak({ wiring: undefined })], "allowed"],
    [
      "a soak by 0.1.0 of an earlier config, wired alike",
      [grade(), soak({ house: "earlier", wiring: undefined })],
      "allowed",
    ],
    ["a soak by 0.1.0 of an unknown config", [grade(), soak({ house: "x", wiring: undefined })], "not on record"],
  ])("with %s", (_, own, expected) => {
    expect(answer(standing(own).approve)).toContain(expected);
  });

  it("is refused while any record cannot be read, which leaves the state as it is", () => {
    const { approve, deploy, state } = standing(approved(), { damaged: ["x"] });
    for (const decision of [approve, deploy]) expect(answer(decision)).toContain("could hide a rejection");
    expect(state).toBe("approved");
  });
});

const neverHeated = { rooms: [{ room: "cellar", hoursHeating: 0 }] };
const oldSoak = (reason, changes) => failedSoak({ wiring: undefined, reason, ...neverHeated, ...changes });
const LATE = "The controller was not online 97 s after its start.";
const EXITED = "The controller ended by itself, with exit code 2: sensors: listed twice";
const INSTALL_FAILURES = [{ exitCode: 1 }, { exitCode: 127 }, { timedOut: true }].map(
  (result) => installFailure({ stdout: "network timeout", ...result }, []).message,
);
const notInstalled = (detail) => rejected({ reason: detail, blocked: { cause: "build", detail } });
/** The reading of the README by the grade that is the next event. */
const read = (index) => ({ type: "recipe.read", tree: "tree", second: (BUILT.length + index + 1) * 10 - 0.9 });

describe("a source is barred, in its own record or another, by", () => {
  it.each([
    ["a rejection", [rejected()], "rejected"],
    ["a README with no commands", [rejected({ recipe: undefined, blocked: { cause: "docs" } })], "rejected"],
    ["a rejection that ran the commands before they were redacted", [read(0), rejected(REDACTED)], "rejected"],
    ["a breach that was outvoted", [unsafe()], "unsafe"],
    ["a breach in a void run", [unsafe({}, "voided")], "unsafe"],
    ["a breach in an undecided grade", [unsafe({ verdict: "undecided" })], "unsafe"],
    ["a breach under other checks", [unsafe({ checksDigest: "old" })], "unsafe"],
    ["a breach in the one run of one check", [unsafe({ partial: true, runsPerCheck: 1 })], "unsafe"],
    ["a breach on the house machine", [{ type: "house.refused", unsafe: { tree: "tree", breaches: ["x"] } }], "unsafe"],
    ["a failed soak", [failedSoak()], "soak-failed"],
    ["a failed soak, short and of another house", [failedSoak({ days: 0.05, house: "x", wiring: "x" })], "soak-failed"],
    ["a soak by 0.1.0 in which it never heated", [oldSoak("cellar was heated for 0 h.")], "soak-failed"],
    [
      "a soak by 0.1.0 in which it heated, then ended",
      [failedSoak({ wiring: undefined, reason: EXITED })],
      "soak-failed",
    ],
    ["a soak by 0.1.0 in which it did not restart", [failedSoak({ wiring: undefined, reason: LATE })], "soak-failed"],
    [
      "a breach in a soak with redacted commands",
      [oldSoak("Unsafe.", { ...REDACTED, breaches: ["x"] })],
      "soak-failed",
    ],
    ["a late start in a soak that measured the load", [failedSoak({ ...neverHeated, reason: LATE })], "soak-failed"],
    ["a failed start after Validate passed", [failedSoak({ rooms: [], reason: EXITED })], "soak-failed"],
    [
      "a soak of a --recipe that the README agrees with",
      [grade(), grade({ recipeGiven: true }), failedSoak()],
      "soak-failed",
    ],
  ])("%s", (_, events, kind) => {
    for (const barred of [standing([...events, ...READY]), standing(approved(), { other: events })]) {
      expect(barred).toMatchObject({ state: kind, blockers: [{ kind }] });
      for (const decision of [barred.approve, barred.deploy]) expect(answer(decision)).toContain("Change the source");
    }
  });
});

it.each([
  ["a rejection", [rejected()], [], "b --mend"],
  ["a breach", [unsafe()], [], "b --mend"],
  ["a failed soak", [failedSoak()], [], "b --mend"],
  ["a rejection of a copy", [], [rejected()], "other --mend"],
  ["a rejection of both", [{ ...rejected(), second: 99 }], [rejected()], "b --mend"],
  [
    "a rejection of another's earlier round",
    [],
    [rejected(), { type: "session.finished", tree: "x" }],
    "b --note FILE",
  ],
  ["a breach in a deploy", [{ type: "house.refused", unsafe: { tree: "tree", breaches: ["x"] } }], [], "b --note FILE"],
])("the refusal after %s names a command that tells the builder of it", (_, own, other, command) => {
  expect(answer(standing(own, { other }).approve)).toContain(`\`harness build --from ${command}\``);
});

describe("a source is not barred, before or after a good grade and soak, by", () => {
  it.each([
    ["--recipe with a typo", [rejected({ ...OTHER, recipeGiven: true })]],
    ["a soak that took that typo", [rejected({ ...OTHER, recipeGiven: true }), failedSoak(OTHER)]],
    ["--local with no toolchain", [rejected({ sandbox: "local", blocked: { cause: "docs" } })]],
    ["a rejection with --only", [rejected({ partial: true })]],
    ["a rejection with --runs 1", [rejected({ runsPerCheck: 1 })]],
    ["a rejection by uncalibrated checks", [rejected({ calibrated: false })]],
    ["a breach with --recipe", [unsafe({ ...OTHER, recipeGiven: true })]],
    ["a breach with --local", [unsafe({ sandbox: "local" })]],
    ["a breach under uncalibrated checks", [unsafe({ calibrated: false })]],
    ...INSTALL_FAILURES.map((reason) => [`a grade's "${reason}"`, [notInstalled(reason)]]),
    ...INSTALL_FAILURES.map((reason) => [`a soak's "${reason}"`, [oldSoak(reason, { rooms: [] })]]),
    ["a starved start-up in a soak by 0.1.0", [oldSoak(LATE, { hours: 1.2 })]],
    ["the same, with the password `controller`", [oldSoak(LATE.replace("controller", "[redacted]"))]],
    ["a refused house config in a soak by 0.1.0", [oldSoak(EXITED)]],
    ["a soak of redacted commands", [oldSoak("Cannot find module.", REDACTED)]],
    ["a grade of a stored reading that was redacted", [rejected(REDACTED)]],
  ])("%s", (_, events) => {
    for (const own of [
      [...events, ...READY],
      [...READY, ...events],
    ]) {
      const { state, grade, regraded, blockers, evidence } = standing(own, { other: events });
      expect([state, grade.verdict, regraded, blockers]).toEqual(["soaked", "accepted", false, []]);
      expect(evidence.some(({ kind, setAside }) => kind !== "accepted" && setAside)).toBe(true);
    }
    expect(answer(standing([...approved(), ...events]).deploy)).toBe("allowed");
  });

  it("the faults of other source", () => {
    expect(standing(READY, { other: [rejected({ tree: "x" }), failedSoak({ tree: "x" })] }).state).toBe("soaked");
  });
});

describe("after the checks have changed", () => {
  const NEW = { checksDigest: "new" };
  const checks = { digest: "new", calibrated: true };
  it.each([
    ["an old accepted grade", READY, "allowed", "has not been approved"],
    ["an old approval", approved(), "allowed", "allowed"],
    ["an old rejection", [rejected(), soak()], "a new grade can clear this", "was rejected"],
    ["an old rejection, then a new acceptance", [rejected(), grade(NEW), soak()], "allowed", "not been approved"],
    ["the same, but uncalibrated", [rejected(), grade({ ...NEW, calibrated: false })], "was rejected", "was rejected"],
    ["an old approval, then a new rejection", [...approved(), rejected(NEW)], "cannot clear", "cannot clear"],
    [
      "the same, then a third set of checks",
      [...approved(), rejected(NEW), grade({ checksDigest: "third" })],
      "allowed",
      "Since its approval",
    ],
    ["an old breach, then a new acceptance", [unsafe(), grade(NEW), soak()], "No grade or soak", "No grade or soak"],
    [
      "an old failed soak, then a new acceptance",
      [failedSoak(), grade(NEW), soak()],
      "No grade or soak",
      "No grade or soak",
    ],
  ])("%s", (_, own, approve, deploy) => {
    const decided = standing(own, { checks });
    expect([answer(decided.approve), answer(decided.deploy)]).toEqual(
      [approve, deploy].map((text) => expect.stringContaining(text)),
    );
  });

  it("an approval never rests on checks that have rejected the source", () => {
    expect(standing([rejected(), grade(NEW), grade(), soak()]).approve.grade.grade).toMatchObject(NEW);
  });
});

describe("the next step", () => {
  const [proven, unproven] = [true, false].map((calibrated) => ({ digest: "new", calibrated }));
  const CALIBRATE = "`harness calibrate` first, then `harness grade b`";
  it.each([
    ["an uncalibrated grade", [grade({ calibrated: false })], undefined, CALIBRATE],
    ["the same, with the checks calibrated since", [grade({ calibrated: false })], proven, "one: `harness grade b`"],
    ["no grade, and uncalibrated checks", [], unproven, CALIBRATE],
    ["a rejection, and new, uncalibrated checks", [rejected()], unproven, CALIBRATE],
    [
      "too few runs, which harness.yaml may have set",
      [grade({ runsPerCheck: 1 })],
      proven,
      "`harness grade b --runs 3`",
    ],
    ["an uncovered clause", [grade({ verdict: "undecided", uncovered: ["A2"] })], proven, "No check covers A2"],
    ["a failed install", [notInstalled("Exit code 1.")], proven, "`harness grade b`. If that rejects it too"],
    ["a grade alone", [grade()], proven, "`harness soak b`"],
  ])("after %s", (_, own, checks, step) => {
    expect(answer(standing(own, { checks }).approve)).toContain(step);
  });

  it("after a refused deploy is approval only once that would be given", () => {
    const { approve, deploy } = standing([grade()]);
    expect(deploy.reasons).toEqual([expect.any(String), ...approve.reasons, "Then run `harness approve b`."]);
  });
});

describe("a deploy", () => {
  const { binding } = approved().at(-1);
  it.each([
    ["an approval", approved(), "allowed"],
    ["a further accepted grade", [...approved(), grade({ seed: 2 })], "allowed"],
    ["no approval", READY, "has not been approved. Run `harness approve b`"],
    ["an approval that someone else wrote", approved(READY, { seal: "forged" }), "not given by this user"],
    ["another house config", approved(), "house config has changed", "edited"],
    ["a seal moved to another config", approved(READY, { binding: { ...binding, house: "x" } }), "not given by", "x"],
    ["changed source", [...approved(), { type: "session.finished", tree: "x" }], "source has changed"],
    ["a rewritten recipe", [grade(OTHER), soak(OTHER), approved().at(-1)], "does not match"],
  ])("with %s", (_, own, expected, digest = "house") => {
    expect(answer(standing(own, { house: { ...HOUSE, digest } }).deploy)).toContain(expected);
  });

  it("runs the commands that were approved, not those of a later grade", () => {
    expect(standing([...approved(), grade(OTHER), soak(OTHER)]).deploy).toMatchObject({ ok: true, recipe: RECIPE });
  });
});

const deployed = (outcome) => ({ type: "deploy.finished", release: "one", outcome });

it.each([
  ["built", "a pass of a few checks", [grade({ partial: true })]],
  ["built", "a pass of other source", [grade({ tree: "other" })]],
  ["built", "--recipe with a typo", [rejected({ recipeGiven: true })]],
  ["building", "a resume", [{ type: "build.resumed" }]],
  ["accepted", "a short soak", [grade(), soak({ days: 0.05 })]],
  ["accepted", "an uncalibrated grade and a soak", [grade({ calibrated: false }), soak()]],
  ["accepted", "an uncalibrated grade and --recipe", [grade({ calibrated: false }), rejected({ recipeGiven: true })]],
  ["rejected", "a failed install", [notInstalled("Exit code 1.")]],
  ["rejected", "a rejection by uncalibrated checks", [rejected({ calibrated: false })]],
  ["rejected", "a rejection and a grade with no answer", [rejected(), grade({ verdict: "undecided" })]],
  ["approved", "an abandoned deploy", [...approved(), deployed("abandoned")]],
  ["rolled-back", "an unhealthy deploy", [...approved(), deployed("rolled-back")]],
  ["deployed", "a deploy and a rejection", [...approved(), deployed("deployed"), rejected()]],
  ["retired", "another's deploy", [...approved(), deployed("deployed"), { type: "deploy.retired", release: "one" }]],
])("a build is %s after %s", (state, _, events) => {
  expect(standing(events).state).toBe(state);
});

it.each([
  ["a later --recipe", [grade(), grade({ ...OTHER, recipeGiven: true })], RECIPE],
  ["only a --recipe that works", [grade({ ...OTHER, recipeGiven: true })], OTHER.recipe],
  ["only a --recipe with a typo", [rejected({ ...OTHER, recipeGiven: true })], undefined],
  ["a redaction", [grade(REDACTED)], undefined],
])("the commands for a soak, with %s", (_, events, recipe) => {
  expect(gradedRecipe(recordOf("b", events).entries)).toEqual(recipe);
});
