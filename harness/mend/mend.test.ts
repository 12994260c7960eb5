import { beforeAll, beforeEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { buildsIn, plainBuild } from "../../test/support/records.ts";
import { handIn, running, SMALL_README, SMALL_SPEC, write } from "../../test/support/small-job.ts";
import { agentNamed } from "../agents/index.ts";
import { serveScriptedModel } from "../agents/scripted.ts";
import { scenarioCheck } from "../checking/scenario-check.ts";
import { EnvironmentFault, Interrupted } from "../errors.ts";
import { networkSchema } from "../gateway/config.ts";
import { createGateway } from "../gateway/gateway.ts";
import { grade } from "../grade/grade.ts";
import { playChecks } from "../grade/play.ts";
import { loadSuite } from "../grade/suite.ts";
import { creationOf, eventsOf, gradesOf } from "../ledger/history.ts";
import { briefOf } from "../ledger/mend-brief.ts";
import { sessionsOf } from "../ledger/sessions.ts";
import { treeOf } from "../ledger/tree.ts";
import { verify } from "../ledger/verify.ts";
import { startBuild } from "../loop/builds.ts";
import { prepareLoop } from "../loop/options.ts";
import { SILENT } from "../progress.ts";
import { localProvider } from "../sandbox/local.ts";
import { normalised, parseScenario } from "../scenario/format.ts";
import { generateScenario } from "../scenario/generate.ts";
import { mendStart } from "./brief.ts";
import { failuresOf, featuresToMend, whyNotMendable } from "./failures.ts";
import { usedUsd } from "./next-move.ts";
import { buildUntilAccepted, capOfSeries } from "./series.ts";

// Only the playing is made up. The loop, its sandboxes, the generator, the shrinker and the records are real.
vi.mock("../grade/play.ts", async (original) => ({ ...(await original()), playChecks: vi.fn() }));

const ROOMY = { usd: 100, minutes: 10, turns: 100 };
const SECRET_TOPIC = "topic-of-the-corpus";
const fixed = normalised({
  ...generateScenario(1, "any"),
  events: [
    { at: 1, do: "publish", topic: SECRET_TOPIC, payload: "1" },
    { at: 2, do: "status" },
  ],
});

let provider;
let gateway;
let suite;
beforeAll(async () => {
  provider = await localProvider();
  const network = networkSchema.parse({ presets: [] });
  gateway = await createGateway({ network, projectDir: "/", houseHosts: [], provider });
  return () => provider.close();
});

beforeEach(async () => {
  if (suite) return;
  const checks = folderWith({
    "a.ts": `import { check } from "heating-harness/checks";\ncheck("name-of-a-directed-check", ["A1"], async () => {});\n`,
  });
  const small = await loadSuite({ spec: folderWith(SMALL_SPEC), checks });
  suite = { ...small, isModelled: true, corpus: [scenarioCheck("name-in-the-corpus", fixed)] };
});

const isDirected = (check) => !check.scenario;
const isOfCorpus = (check) => check.scenario?.events.some(({ topic }) => topic === SECRET_TOPIC) === true;
const hasReading = (check) => check.scenario?.events.some((event) => event.do === "read") === true;

/** A source fails the checks that `fails` picks, until its `greet` says "mended". */
function playing(fails) {
  playChecks.mockImplementation(async (checks, { tree, runs, signal }) => {
    signal.throwIfAborted();
    const isMended = tree.get("greet").content.includes("mended");
    return checks.map((check) => {
      const outcome = !isMended && fails(check) ? "fail" : "pass";
      const reason = isDirected(check) || isOfCorpus(check) ? "message-of-a-hidden-check" : "seen-in-a-witness";
      const failure = outcome === "fail" && { reason, failure: "assertion", clauses: check.scenario && ["A1"] };
      const run = { outcome, breaches: [], latenessMs: 0, seconds: 0, ...failure };
      return { check, outcome, runs: Array(runs).fill(run), voided: [] };
    });
  });
}

/** Holds every clause that it is asked about. */
function reviewer(situation) {
  if (situation.results.length === 0) return { run: 'sh greet; diff -r "$TMPDIR/before" . | grep "^[<>]"' };
  if (situation.results.length > 1) return { text: "Reviewed." };
  const ids = /one entry for each of these: (.*)\./.exec(situation.prompts[0])[1].split(", ");
  const clauses = ids.map((clause) => ({ clause, verdict: "held", command: "sh greet", quote: "hello" }));
  return handIn(situation, { clauses, findings: [] });
}

async function project({ mender = running("echo '# mended' >> greet"), signal = new AbortController().signal } = {}) {
  const builder = running(`${write("README.md", SMALL_README)}\necho 'echo hello' > greet`);
  const seen = [];
  const model = await serveScriptedModel((situation) => {
    seen.push(situation);
    const [task] = situation.prompts;
    return (task.startsWith("Build") ? builder : task.startsWith("Mend") ? mender : reviewer)(situation);
  });
  onTestFinished(() => model.close());
  const common = { progress: SILENT, signal };
  const loop = await prepareLoop({
    ...{ provider, gateway, agent: agentNamed("native"), spec: suite.spec, clauses: suite.clauses, ...common },
    access: { builder: model.access, reviewer: model.access, fixer: model.access },
    ...{ limits: ROOMY, sessionLimits: ROOMY, rounds: 5, reviews: 1, concealed: { secrets: [], hidden: [] } },
  });
  const sandboxes = { sandbox: "docker", provider: async () => provider, gateway: async () => gateway };
  const builds = buildsIn(folderWith());
  const options = { builds, grading: { ...sandboxes, ...common, suite, runs: 3, jobs: 4 }, witnessSeconds: 60 };
  const series = (changes) =>
    buildUntilAccepted({ ...options, name: "one", start: () => ({}), loop, capUsd: 100, mends: 3, ...changes });
  return { seen, loop, options, series };
}

async function rejected({ builds, grading }, readme = SMALL_README) {
  const tree = treeOf({ "README.md": readme, greet: "echo hello\n" });
  const ledger = await builds.adopt("source", tree);
  await grade(tree, { ...grading, ledger });
  return ledger;
}

describe("what a mend is told", () => {
  it.each([
    ["a directed check", isDirected, 0],
    ["the corpus alone, which the grade then shrinks", isOfCorpus, 0],
    ["generated scenarios alone", hasReading, 1],
    ["all three", (check) => isDirected(check) || isOfCorpus(check) || hasReading(check), 1],
  ])("holds nothing hidden when it fails %s", async (_, fails, witnesses) => {
    playing(fails);
    const { seen, series } = await project();
    const { ending, builds } = await series();
    expect([ending, builds.length]).toEqual(["accepted", 2]);
    expect(JSON.stringify(seen)).not.toMatch(/name-of-a|name-in-the|message-of-a|topic-of-the/);

    const brief = briefOf(builds[1].entries);
    expect(brief).toMatchObject({ clauses: ["A1"], witnesses: { length: witnesses } });
    const [task] = seen.find(({ prompts }) => prompts[0].startsWith("Mend")).prompts;
    expect(task).toContain("these clauses broken: A1.");
    const [first, second] = builds.map(({ entries }) => gradesOf(entries)[0]);
    expect(second.seed).not.toBe(first.seed);
    for (const { scenario } of brief.witnesses) {
      expect(parseScenario(scenario).events).toHaveLength(1);
      expect(task).toContain(`seen-in-a-witness\n\n\`\`\`yaml\n${scenario}`);
      expect(playChecks.mock.lastCall[0].map((check) => check.scenario)).toContainEqual(parseScenario(scenario));
    }
  });

  it("keeps back a shrunk scenario of the corpus that a later grade repeats", async () => {
    playing(isOfCorpus);
    const { seen, series } = await project({ mender: running("echo '# tried' >> greet") });
    const { ending, builds } = await series({ mends: 2 });
    expect([ending, builds.length]).toEqual(["out-of-mends", 3]);
    expect(gradesOf(builds[0].entries)[0].checks.filter(({ shrunk }) => shrunk)).toHaveLength(1);
    expect(gradesOf(builds[1].entries)[0].checks).toContainEqual(
      expect.objectContaining({ id: expect.stringMatching(/^found-/), outcome: "fail" }),
    );
    expect(JSON.stringify(seen)).not.toContain(SECRET_TOPIC);
  });

  it("looks for a witness if only the corpus failed, and gives up shrinking when the time is up", async () => {
    const { options } = await project();
    playing(isOfCorpus);
    const ledger = await rejected(options);
    playing(hasReading);
    const play = playChecks.getMockImplementation();
    // Only a trial of cut-down scenarios hangs.
    playChecks.mockImplementation(async (checks, { signal, ...rest }) => {
      if (rest.runs === 1 && checks[0]?.id.startsWith("found-") && !signal.aborted) {
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
      }
      return play(checks, { signal, ...rest });
    });
    const { witnesses } = (await mendStart(ledger, { ...options, witnessSeconds: 0.5 })).from.mend;
    expect(witnesses).toMatchObject([{ clauses: ["A1"], reason: "seen-in-a-witness" }]);
    expect(parseScenario(witnesses[0].scenario).events.length).toBeGreaterThan(1);
  });

  it("shows the reviewer the change, and asks only for the clauses that failed", async () => {
    playing(isDirected);
    const { seen, series, options } = await project();
    const { builds } = await series();
    const { prompts, results } = seen.at(-1);
    expect(prompts).toEqual([expect.stringMatching(/differ from it: greet\..*each of these: A1\./s)]);
    expect(results[0].output).toContain("> # mended");
    expect(eventsOf(builds[1].entries, "round.reviewed")).toMatchObject([{ findings: [] }]);
    expect((await verify(options.builds.open(builds[1].id))).problems).toEqual([]);
  });

  it.each([
    ["a bad README", "# Nothing\n", "Install"],
    ["a failed install", SMALL_README.replace("true", "echo no such package; false"), "no such package"],
  ])("is %s, with no clause, and the review is whole", async (_, readme, problem) => {
    const { seen, loop, options } = await project({ mender: running(write("README.md", SMALL_README)) });
    const start = await mendStart(await rejected(options, readme), options);
    expect(start.from.mend).toEqual({ clauses: [], witnesses: [], blocked: expect.stringContaining(problem) });
    expect((await startBuild(options.builds, start, loop)).ending).toBe("clean");
    expect(seen[0].prompts[0]).toContain(problem);
    expect(seen.at(-1).prompts[0]).toContain("each of these: A1, A2.");
  });
});

describe("a build that cannot be mended", () => {
  it.each([
    [{}, "has not been graded, so nothing is known to have failed. First: harness grade"],
    [{ ending: "limit" }, "First: harness build --resume"],
    [{ outcomes: { B1: "pass" } }, "is accepted"],
    [{ outcomes: { B1: "undecided" } }, "gave no verdict"],
  ])("%j is told why", async (plan, words) => {
    const { ledger } = await plainBuild(buildsIn(folderWith()), plan);
    await expect(mendStart(ledger, { grading: { suite } })).rejects.toThrow(words);
  });

  it("is one that only a partial grade failed, but not one that explore failed or that was unsafe", async () => {
    const builds = buildsIn(folderWith());
    const whyNotAfter = async (first, outcomes, changes) => {
      const draft = await plainBuild(builds, { outcomes: first });
      await draft.grade(outcomes, changes);
      return whyNotMendable(await draft.ledger.entries());
    };
    expect(await whyNotAfter(undefined, { B1: "fail" }, { partial: true })).toContain("--only");
    expect(await whyNotAfter({ B1: "pass" }, { B1: "fail" }, { partial: true, explored: 9 })).toBeUndefined();
    expect(await whyNotAfter({ B1: "fail" }, { B1: "pass" })).toBeUndefined();
    expect(await whyNotAfter({ B1: "fail" }, { B1: "pass" }, { checksDigest: "other" })).toContain("is accepted");
    const runs = [{ outcome: "fail", breaches: ["A relay had no timer."] }];
    const unsafe = { id: "a", clauses: ["B1"], required: true, outcome: "pass", runs, voided: [] };
    expect(await whyNotAfter(undefined, { B1: "pass" }, { checks: [unsafe] })).toBeUndefined();
  });
});

it("mends for the features that failed, and takes no failure from a feature that it is not for", async () => {
  const draft = await plainBuild(buildsIn(folderWith()));
  const failed = { outcome: "fail", required: true, runs: [], voided: [], scenario: "of the feature" };
  const checks = [
    { ...failed, id: "a", clauses: ["B1"], outcome: "pass", scenario: undefined },
    { ...failed, id: "floor-limit-hot", clauses: ["FL1.AC2"], features: ["floor-limit"] },
    { ...failed, id: "price-high", clauses: ["PR1"], features: ["price"] },
  ];
  const features = [{ name: "floor-limit" }, { name: "price", digest: "own" }];
  await draft.grade({ B1: "fail" }, { checks, features: features.map((each) => ({ ...each, calibrated: true })) });
  const entries = await draft.ledger.entries();
  expect(featuresToMend(entries)).toEqual(["floor-limit", "price"]);
  expect(failuresOf(entries, [], undefined)).toEqual({
    clauses: ["FL1", "PR1"],
    generated: [],
    hiddenSets: [["floor-limit"]],
  });
  expect(failuresOf(entries, [], ["price"])).toEqual({ clauses: ["PR1"], generated: [], hiddenSets: [] });
  expect(whyNotMendable(entries, [])).toContain("is accepted");
});

describe("a series", () => {
  const shape = ({ ending, builds }) => [ending, ...builds.map(({ entries }) => gradesOf(entries).length)];

  it("does not grade a mend that changed nothing", async () => {
    playing(isDirected);
    const { series } = await project({ mender: running("true") });
    expect(shape(await series())).toEqual(["unchanged", 1, 0]);
  });

  it("stops at a grade with no verdict, and grades again when it is resumed", async () => {
    playChecks.mockRejectedValue(new EnvironmentFault("The engine has gone."));
    const { series } = await project();
    expect(shape(await series())).toEqual(["no-verdict", 1]);
    playing(() => false);
    expect(shape(await series())).toEqual(["accepted", 2]);
    expect(shape(await series())).toEqual(["accepted", 2]);
  });

  it("gives each build what is left of the one cap, and goes on under a higher one", async () => {
    playing(isDirected);
    const { series } = await project();
    const first = await series({ mends: 0 });
    const used = usedUsd([first.builds[0].entries]);
    expect(shape(await series({ capUsd: used }))).toEqual(["cap", 1]);

    const short = await series({ capUsd: used + 1e-6 });
    expect(shape(short)).toEqual(["stopped", 1, 0]);
    expect(creationOf(short.builds[1].entries).capUsd).toBeCloseTo(1e-6, 9);

    const done = await series({ capUsd: 50 });
    expect(shape(done)).toEqual(["accepted", 1, 1]);
    expect(capOfSeries(done.builds)).toBeCloseTo(50);
    expect(done.builds[0].entries).toEqual(first.builds[0].entries);
    expect(new Set(done.builds.map(({ entries }) => creationOf(entries).episode)).size).toBe(1);
  });

  it("repeats no session after Ctrl-C in a grade", async () => {
    const stop = new AbortController();
    const { series, loop, options } = await project();
    playChecks.mockImplementation(async () => {
      stop.abort(new Interrupted("Interrupted."));
      throw stop.signal.reason;
    });
    expect(shape(await series({ loop: { ...loop, signal: stop.signal } }))).toEqual(["stopped", 0]);
    playing(() => false);
    const { ending, builds } = await series({ start: () => expect.unreachable() });
    expect([ending, sessionsOf(builds[0].entries).length, options.builds.ids().length]).toEqual(["accepted", 2, 1]);
  });
});
