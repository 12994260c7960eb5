import { once } from "node:events";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { agentNamed } from "../../agents/index.ts";
import { type ScriptedModel, serveScriptedModel } from "../../agents/scripted.ts";
import { PROFILES } from "../../agents/scripted-profiles.ts";
import { clauseOf } from "../../checking/check.ts";
import { CONFIG_FILE, configSchema } from "../../config.ts";
import { billText, compareBill } from "../../demo/bill.ts";
import { changeScript, PRICE_WISH } from "../../demo/change-script.ts";
import { withRejection } from "../../demo/rejection.ts";
import { demoScript } from "../../demo/script.ts";
import { UsageError } from "../../errors.ts";
import { bundledFeatures } from "../../features/folders.ts";
import { grade } from "../../grade/grade.ts";
import { loadSuite } from "../../grade/suite.ts";
import type { GradeRecord } from "../../ledger/grade-record.ts";
import { currentTree, treesByRound } from "../../ledger/history.ts";
import { startBuild } from "../../loop/builds.ts";
import { bundled } from "../../paths.ts";
import { writeHtmlReport } from "../../report/write.ts";
import { NoEngine } from "../../sandbox/engine/find.ts";
import { shellQuote } from "../../text.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context, Sandboxes } from "../context.ts";
import { loopOptions } from "../loop-options.ts";
import { buildJson, endingText } from "../views/build.ts";
import { gradeJson, gradeText } from "../views/grade.ts";
import { indented } from "../views/layout.ts";

interface Input {
  readonly agent?: string;
  readonly profile?: string;
  readonly serve?: boolean;
  readonly change?: boolean;
  readonly rejection?: boolean;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const { progress, signal, say } = context;
  const agent = agentNamed(input.agent ?? "native");
  const [, profile] = Object.entries(PROFILES).find(([name]) => name === (input.profile ?? "anthropic")) ?? [];
  if (!profile) {
    throw new UsageError(`There is no profile named ${input.profile}. Choose ${Object.keys(PROFILES).join(", ")}.`);
  }
  if (input.rejection && !input.serve) throw new UsageError("--rejection needs --serve.");
  if (input.change && !input.serve) return (await import("./demo-change.ts")).demoChange(context, agent, profile);
  const script = input.change ? changeScript() : demoScript();
  const model = await serveScriptedModel(input.rejection || input.change ? withRejection(script) : script, profile);
  context.onClose(() => model.close());
  const command = input.change ? `change "${PRICE_WISH}"` : "build";
  if (input.serve) return serve(context, model, { agent: agent.name, service: profile.service, command });

  const sandboxes = await dockerOrLocal(context);
  const features = bundledFeatures().filter(({ declaration }) => declaration.everyBuild);
  const suite = await loadSuite({ spec: bundled("spec"), checks: bundled("checks") }, features);
  const access = { builder: model.access, reviewer: model.access, fixer: model.access };
  const options = await loopOptions(context, { sandboxes, config: configSchema.parse({}), suite, agent, access });

  say(
    `The model in this demo is scripted, and imitates ${profile.service}, so nothing is spent. ` +
      "Its commands, the sandboxes and the checks are real.\n",
  );
  say("Build, review, fix");
  const { ledger, ending } = await startBuild(context.builds, { episode: "demo" }, options);
  signal.throwIfAborted();
  const built = await ledger.entries();
  say(endingText(built));
  const bill = compareBill(built, model.bill());

  const grades: GradeRecord[] = [];
  for (const { round, tree } of ending === "clean" ? treesByRound(built) : []) {
    say(
      `\nThe hidden checks, on ${round === 0 ? "the builder's version (one run each, to save time)" : "the fixed version"}`,
    );
    const graded = { ...sandboxes, ledger, suite, runs: round === 0 ? 1 : 3, progress, signal };
    const record = await grade(await ledger.blobs.tree(tree), {
      ...graded,
      round: tree === currentTree(built) ? undefined : round,
    });
    say(indented(gradeText(ledger.id, record), "  "));
    grades.push(record);
  }

  const report = join(context.builds.folder, "demo-report.html");
  await writeHtmlReport(context.builds, "demo", report);
  const json = {
    ...buildJson(await ledger.entries()),
    grades: grades.map((record) => gradeJson(ledger.id, record)),
    bill,
    report,
  };
  if (!wentAsScripted(grades) || !bill.equal) {
    const unanswered = grades.length === 0 || grades.some(({ verdict }) => verdict === "undecided");
    return {
      exitCode: unanswered ? EXIT.noAnswer : EXIT.no,
      json,
      text: `\n${billText(bill, profile.service)}\n✗ The demo did not go as scripted. See ${report}, or: harness show ${ledger.id}`,
    };
  }
  const text = [
    `\n${billText(bill, profile.service)}`,
    "✓ The scripted builder's own tests passed, yet its controller took a failed sensor for 0 °C.",
    "  The review found that, and so did the hidden checks: the first version is rejected on B1, the fixed one accepted.",
    `  The record: harness show ${ledger.id}`,
    `  The report, for a browser: ${report}`,
  ];
  return { exitCode: EXIT.yes, json, text: text.join("\n") };
}

/** Serves the scripted model to other commands until Ctrl-C, and then compares its bill with the builds made meanwhile. */
async function serve(
  context: Context,
  model: ScriptedModel,
  { agent, service, command }: Readonly<Record<"agent" | "service" | "command", string>>,
): Promise<CliResult> {
  const { dir, builds, signal, say } = context;
  const file = join(dir, CONFIG_FILE);
  if (existsSync(file))
    throw new UsageError(`${file} already exists, and is left as it is. Name a new folder with --dir.`);
  const earlier = builds.ids();
  mkdirSync(dir, { recursive: true });
  writeFileSync(file, stringify({ agent, ...model.settings }), { flag: "wx" });
  // The file names a port that closes with this command.
  context.onClose(() => rmSync(file));

  const { keyEnv, apiKey } = model.access;
  say(`A scripted ${service} is at ${model.url}, and ${file} points to it. In another terminal, run:`);
  say(`  ${keyEnv ? `${keyEnv}=${apiKey} ` : ""}harness ${command} --dir ${shellQuote(dir)}`);
  say("Then press Ctrl-C here to see its bill.");
  if (!signal.aborted) await once(signal, "abort");

  const made = builds.ids().filter((id) => !earlier.includes(id));
  const bill = compareBill((await Promise.all(made.map((id) => builds.open(id).entries()))).flat(), model.bill());
  return { exitCode: EXIT.interrupted, json: { bill }, text: billText(bill, service) };
}

async function dockerOrLocal(context: Context): Promise<Sandboxes> {
  try {
    await context.engine();
    return context.docker;
  } catch (error) {
    if (!(error instanceof NoEngine)) throw error;
    context.say(`! ${error.message}\n! The demo falls back to the local sandbox: plain processes, with no isolation.`);
    return context.local;
  }
}

function wentAsScripted([first, second, ...more]: readonly GradeRecord[]): boolean {
  const failsB1 = first?.checks.some(
    ({ outcome, clauses }) => outcome === "fail" && clauses.map(clauseOf).includes("B1"),
  );
  return first?.verdict === "rejected" && failsB1 === true && second?.verdict === "accepted" && more.length === 0;
}
