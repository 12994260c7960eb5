import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { bundle } from "../../checks/reference/scripts/bundle.js";
import { dockerForTests, noDocker } from "../../test/support/docker.ts";
import { folderWith } from "../../test/support/folders.ts";
import { running, SMALL_README, SMALL_SPEC, smallStory } from "../../test/support/small-job.ts";
import { agentNamed } from "../agents/index.ts";
import { serveScriptedModel } from "../agents/scripted.ts";
import { loopOptions } from "../cli/loop-options.ts";
import { configSchema } from "../config.ts";
import { networkSchema } from "../gateway/config.ts";
import { createGateway } from "../gateway/gateway.ts";
import { Budget } from "../gateway/model/budget.ts";
import { Builds } from "../ledger/builds.ts";
import { creationOf, currentTree } from "../ledger/history.ts";
import { Secrets } from "../ledger/secrets.ts";
import { treeOf } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { SILENT } from "../progress.ts";
import { summarise } from "../report/summary.ts";
import { localProvider } from "../sandbox/local.ts";
import { readClauses } from "../spec/clauses.ts";
import { startBuild } from "./builds.ts";
import { withSession } from "./session.ts";

async function optionsFor(provider, script, settings = {}) {
  const model = await serveScriptedModel(script);
  onTestFinished(() => Promise.all([model.close(), provider.close()]));
  const network = networkSchema.parse({ presets: [] });
  const gateway = await createGateway({ network, projectDir: "/", houseHosts: [], provider });
  const clauses = await readClauses(folderWith(SMALL_SPEC));
  return loopOptions(
    { secrets: new Secrets(), progress: SILENT, signal: new AbortController().signal },
    {
      sandboxes: { provider: () => provider, gateway: () => gateway },
      config: configSchema.parse(settings),
      suite: { spec: treeOf(SMALL_SPEC), clauses, checks: [], features: [] },
      agent: agentNamed("native"),
      access: { builder: model.access, reviewer: model.access, fixer: model.access },
    },
  );
}

const newBuilds = () => new Builds(join(folderWith(), "builds"), new Secrets());

/** Each session first looks for the kit. `seen` has, for each, whether it was told of one and whether one ran. */
async function build(settings) {
  const seen = [];
  const story = smallStory();
  const script = (situation) => {
    const [look, ...results] = situation.results;
    if (!look) return { run: "$TMPDIR/kit/kit --help" };
    if (results.length === 0) seen.push([/\bkit\b/.test(situation.system), look.output.includes("Usage: kit")]);
    return story({ ...situation, results });
  };
  const { ledger } = await startBuild(newBuilds(), {}, await optionsFor(await localProvider(), script, settings));
  const entries = await ledger.entries();
  const source = [...(await ledger.blobs.tree(currentTree(entries))).keys()].sort();
  return { ...creationOf(entries), seen, source, madeWith: summarise({ id: ledger.id, entries }).madeWith };
}

it("gives every session the kit unless it is turned off, and records which", async () => {
  const [on, off] = await Promise.all([build({}), build({ loop: { kit: false } })]);
  expect(on.seen).toEqual(Array(4).fill([true, true]));
  expect(off.seen).toEqual(Array(4).fill([false, false]));
  expect(on.source).toEqual(["README.md", "greet"]);
  expect(on.setup).toEqual({ ...off.setup, kit: expect.stringMatching(/^[0-9a-f]{64}$/) });
  expect(on.episode).not.toBe(off.episode);
  expect([on.madeWith.kit, off.madeWith.kit]).toEqual([["yes"], ["no"]]);
});

it.skipIf(noDocker)(
  "lets an agent in a container tell a right controller from a faulty one",
  async () => {
    const folder = folderWith();
    await bundle([bundled("checks/reference/src/start.ts"), bundled("checks/reference/src/status.ts")], folder);
    const [start, status] = ["start.cjs", "status.cjs"].map((name) => readFileSync(join(folder, name), "utf8"));
    const tree = treeOf({
      "README.md": SMALL_README.replace("sh greet", "node start.cjs").replaceAll("sh greet", "node status.cjs"),
      "start.cjs": start,
      "status.cjs": status,
      "deaf.cjs": start.replaceAll("/set/", "/put/"),
    });
    const agent = running(
      "kit play /kit/examples/thermostat.yaml; echo exit $?",
      "kit play /kit/examples/thermostat.yaml --brief -- node deaf.cjs config.yaml; echo exit $?",
      "git status --porcelain --ignored; pgrep -fc '(start|deaf)[.]cjs'",
    );
    const options = await optionsFor((await dockerForTests()).provider, agent);
    const ledger = await newBuilds().create(() => ({ episode: "kit", scripted: true, origin: { kind: "scratch" } }));
    const budget = new Budget({ name: "the test", capUsd: 100 });
    const steps = await withSession(
      { ...options, ledger, budget },
      { role: "builder", round: 0, tree },
      async (session) => {
        await session.say("Try the kit.");
        return session.steps;
      },
    );
    const [right, faulty, left] = steps.filter(({ kind }) => kind === "command").map(({ output }) => output);
    expect(right).toMatch(/relay +study goes on.*status +exit code 0: \{.*held +D4.*1 of 1 scenario passed\.\nexit 0/s);
    expect(faulty).toMatch(/held +C1.*MISSED +D4: .*\n +seen: .*target: 21.*\nFAIL .*exit 1/s);
    expect(left).toMatch(/^0\n/);
  },
  120_000,
);
