import { beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { HOUSE, newChange, PRICE_DRAFT, projectWith } from "../../test/support/change.ts";
import { buildsIn, plainBuild } from "../../test/support/records.ts";
import { write } from "../../test/support/small-job.ts";
import { agentNamed } from "../agents/index.ts";
import { serveScriptedModel } from "../agents/scripted.ts";
import { EnvironmentFault } from "../errors.ts";
import { networkSchema } from "../gateway/config.ts";
import { createGateway } from "../gateway/gateway.ts";
import { changeStateOf } from "../ledger/changes.ts";
import { currentTree } from "../ledger/history.ts";
import { sessionsOf } from "../ledger/sessions.ts";
import { fileIn, treeOf } from "../ledger/tree.ts";
import { verify } from "../ledger/verify.ts";
import { prepareLoop } from "../loop/options.ts";
import { SILENT } from "../progress.ts";
import { localProvider } from "../sandbox/local.ts";
import { author } from "./author.ts";
import { budgetOf } from "./budget.ts";
import { writeChecks } from "./checker.ts";
import { keepAuthorsDraft } from "./draft-folder.ts";
import { handIn } from "./hand-in.ts";
import { Unsound } from "./unsound.ts";

const ROOMY = { usd: 100, minutes: 10, turns: 100 };
let provider;
let gateway;
beforeAll(async () => {
  provider = await localProvider();
  gateway = await createGateway({
    network: networkSchema.parse({ presets: [] }),
    projectDir: "/",
    houseHosts: [],
    provider,
  });
  return () => provider.close();
});

/** `turns` holds the commands of each turn of a session. `seen` gathers the last situation of each session. */
async function changeWith(...turns: string[][]) {
  const seen = [];
  const model = await serveScriptedModel((situation) => {
    if (situation.results.length + situation.prompts.length === 1) seen.push(undefined);
    seen[seen.length - 1] = situation;
    const check = /`(bash \S+)`/.exec(situation.prompts[0])?.[1];
    const run = turns[situation.prompts.length - 1]?.[situation.sincePrompt.length];
    return run === undefined ? { text: "Done." } : { run: run === "CHECK" ? check : run };
  });
  onTestFinished(() => model.close());
  const project = projectWith();
  const [ledger, builds] = [await newChange(project), buildsIn(project.dir)];
  const loop = await prepareLoop({
    ...{ provider, gateway, agent: agentNamed("native"), spec: treeOf({}), clauses: [], progress: SILENT },
    ...{ limits: ROOMY, sessionLimits: ROOMY, rounds: 1, reviews: 1, concealed: { secrets: [], hidden: [] } },
    access: { builder: model.access, reviewer: model.access, fixer: model.access },
    signal: new AbortController().signal,
  });
  const change = { ...loop, project, ledger, budget: await budgetOf(builds, ledger, 100) };
  return { change, ledger, builds, project, model, seen };
}

const written = (files) =>
  Object.entries(files)
    .map(([path, text]) => write(path, text))
    .join("\n");
const sessions = async (ledger) =>
  sessionsOf(await ledger.entries()).map(({ session, outcome }) => `${session} ${outcome}`);
const wantsDone = {
  role: "checker",
  afterSeq: 0,
  tree: treeOf({}),
  prompt: (check) => `Run \`${check}\`.`,
  async examine(tree) {
    if (!fileIn(tree, "done")) throw new Unsound(["There is no file done."]);
    return [...tree.keys()].sort();
  },
};

describe("handing in", () => {
  it("lets the model check its files, and sends back those that do not hold", async () => {
    const { change, ledger, seen } = await changeWith(["CHECK"], ["touch done", "CHECK"]);
    expect(await handIn(change, wantsDone)).toEqual(["done"]);
    const [{ prompts, results }] = seen;
    expect(prompts[1]).toContain("- There is no file done.");
    expect(results[0].output).toContain("- There is no file done.");
    expect(results[2].output).toContain("The files hold.");
    expect(currentTree(await ledger.entries())).toBeUndefined();
    expect((await verify(ledger)).problems).toEqual([]);
  });

  it("gives up after three times, and a later session gets the work and the problems", async () => {
    const { change, ledger, seen } = await changeWith(["if [ -e half ]; then touch done; else touch half; fi"]);
    await expect(handIn(change, wantsDone)).rejects.toThrow(/sent back 3 times.*There is no file done/s);
    expect(await handIn(change, wantsDone)).toEqual(["done", "half"]);
    expect(seen[1].prompts).toEqual([expect.stringMatching(/An earlier session.*There is no file done/s)]);
    expect(await sessions(ledger)).toEqual(["1-checker gave-up", "2-checker finished"]);
  });

  it("calls no model again for files whose judging was cut short", async () => {
    const { change, model } = await changeWith(["touch done"]);
    const examine = () => Promise.reject(new EnvironmentFault("The engine went away."));
    await expect(handIn(change, { ...wantsDone, examine })).rejects.toThrow("The engine went away.");
    const { calls } = model.bill();
    expect(await handIn(change, wantsDone)).toEqual(["done"]);
    expect(model.bill().calls).toBe(calls);
  });

  it("sends back files that break the examination twice, so that a change can always go on", async () => {
    const { change, seen } = await changeWith(["if [ -e odd ]; then rm odd; touch done; else touch odd; fi"]);
    const examine = (tree) => (tree.has("odd") ? Promise.reject(new RangeError("Too deep.")) : wantsDone.examine(tree));
    await expect(handIn(change, { ...wantsDone, examine })).rejects.toThrow("Too deep.");
    const noEngine = () => Promise.reject(new EnvironmentFault("No engine."));
    await expect(handIn(change, { ...wantsDone, examine: noEngine })).rejects.toThrow("No engine.");
    expect(await handIn(change, { ...wantsDone, examine })).toEqual(["done"]);
    expect(seen[1].prompts[0]).toContain("could not examine your files: Too deep.");
  });

  it("stops at a cap that the change's builds have used up", async () => {
    const { change, ledger, builds, model } = await changeWith(["touch done"]);
    await plainBuild(builds, { episode: ledger.id });
    const { spentUsd } = await budgetOf(builds, ledger, 100);
    expect(spentUsd).toBeGreaterThan(0);
    const budget = await budgetOf(builds, ledger, spentUsd);
    await expect(handIn({ ...change, budget }, wantsDone)).rejects.toThrow("the change has spent");
    expect(model.bill().calls).toBe(0);
  });
});

describe("the author", () => {
  it("has to keep the owner's comments, sees no check, and revises its draft for an answer", async () => {
    const careless = { ...PRICE_DRAFT, "house.yaml": PRICE_DRAFT["house.yaml"].replace(/ # We sleep.*/, "") };
    const look = 'ls . && find "$TMPDIR/spec" -type f';
    const { change, ledger, project, seen } = await changeWith([look, written(careless)], [written(PRICE_DRAFT)]);
    await keepAuthorsDraft(ledger, project, await author(change));
    expect(seen[0].prompts).toEqual([
      expect.stringContaining("<wish>\nUse less when it is dear\n</wish>"),
      expect.stringContaining('lost the owner\'s comment "# We sleep better in a cool room."'),
    ]);
    expect(seen[0].prompts[0]).toMatch(/These are taken: A, B, .*\bFL\b/);
    expect(seen[0].results[0].output).toContain("bundled-features/floor-limit/spec.md");
    expect(seen[0].results[0].output).not.toMatch(/scenarios|mutants|configs\.yaml/);

    await ledger.append({ type: "change.answered", answer: "Spare the bedroom" });
    expect((await author(change)).houseBefore).toBe(HOUSE);
    expect(seen[1].prompts[0]).toContain("<answer>Spare the bedroom</answer>");
    expect(seen[1].results[0].output).toContain("proposal.yaml");
  });

  it("is sent back for an amendment that leaves the clauses as they are", async () => {
    const settings = "{version: 1, outcome: settings, summary: s, examples: [{given: a, result: b}], openCases: []}";
    const { change, seen } = await changeWith([written(PRICE_DRAFT)], [write("proposal.yaml", settings)]);
    const project = projectWith({
      "features/peak-price/feature.yaml": PRICE_DRAFT["feature.yaml"],
      "features/peak-price/spec.md": PRICE_DRAFT["spec.md"],
    });
    expect((await author({ ...change, project })).outline.outcome).toBe("settings");
    expect(seen[0].prompts[1]).toContain("choose the outcome settings");
  });
});

describe("the checker", () => {
  it("can object to the clauses, which withdraws the agreement", async () => {
    const objects = [
      'cat "$TMPDIR/spec/features/peak-price.md" src/start.ts > /dev/null && echo "PP2 needs E1 gone." > feature/objection.txt',
    ];
    const { change, ledger, project } = await changeWith([
      `if [ -d src ]; then\n${objects}\nelse\n${written(PRICE_DRAFT)}\nfi`,
    ]);
    const draft = await author(change);
    await keepAuthorsDraft(ledger, project, draft);
    const { tree } = changeStateOf(await ledger.entries()).draft;
    await ledger.append({ type: "change.agreed", tree, by: "digest" });
    await writeChecks(change, { feature: draft.feature, features: ["peak-price"], base: ledger });
    const state = changeStateOf(await ledger.entries());
    expect(state).toMatchObject({ isAgreed: false, objection: "PP2 needs E1 gone.", proof: undefined });
  });
});
