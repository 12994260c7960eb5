import pLimit from "p-limit";
import { z } from "zod";
import { agentNamed } from "../../agents/index.ts";
import { costSchema } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { loadSuite } from "../../grade/suite.ts";
import { FOLDER_EPISODE } from "../../ledger/builds.ts";
import type { Ending } from "../../ledger/events.ts";
import { creationOf, requireTree } from "../../ledger/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { spendUsd } from "../../ledger/sessions.ts";
import { resumeBuild, type Start, startBuild } from "../../loop/builds.ts";
import type { LoopOptions } from "../../loop/loop.ts";
import { decodeText, dollars, plural } from "../../text.ts";
import { readUserFile } from "../../yaml-file.ts";
import { EXIT, type ExitCode, type Result } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag } from "../flags.ts";
import { loopOptions } from "../loop-options.ts";
import { buildJson, endingText } from "../views/build.ts";

interface Input {
  readonly episode?: string;
  readonly count?: string;
  readonly agent?: string;
  readonly maxCost?: string;
  readonly resume?: string;
  readonly from?: string;
  readonly note?: string;
}

interface Outcome {
  readonly ledger: Ledger;
  readonly ending: Ending;
}

const EXIT_CODES: Record<Ending, ExitCode> = {
  clean: EXIT.yes,
  "fix-changed-nothing": EXIT.no,
  "out-of-rounds": EXIT.no,
  broken: EXIT.no,
  refused: EXIT.no,
  limit: EXIT.noAnswer,
  "gave-up": EXIT.noAnswer,
  fault: EXIT.noAnswer,
  interrupted: EXIT.interrupted,
};

export async function run(context: Context, input: Input): Promise<Result> {
  checkCombination(input);
  const config = await context.config();
  const count =
    numberFlag("--count", input.count, z.int().min(1, "must be 1 or more").max(1000, "must be at most 1000")) ?? 1;
  const maxCostUsd = numberFlag("--max-cost", input.maxCost, costSchema);
  const resumed = input.resume === undefined ? undefined : await context.builds.find(input.resume);
  const agent = agentNamed(
    input.agent ?? (resumed && creationOf(await resumed.entries()).setup?.agent) ?? config.agent,
  );
  const access = {
    builder: await context.access("builder"),
    reviewer: await context.access("reviewer"),
    fixer: await context.access("fixer"),
  };
  const reader = await context.reader();
  const start = { episode: input.episode, from: await startingPoint(context, input) };
  const suite = await loadSuite(config);
  if (suite.uncovered.length > 0) {
    context.say(
      `! No check covers these MUST clauses, so a grade will be undecided at best: ${suite.uncovered.join(", ")}.`,
    );
  }

  const options = await loopOptions(context, {
    cage: context.docker,
    config,
    suite,
    agent,
    access,
    reader,
    maxCostUsd,
  });
  context.say(announcement(options, count));
  if (resumed) return resultOf([{ ledger: resumed, ending: await resumeBuild(resumed, options) }]);

  const sideBySide = pLimit(config.loop.parallel);
  const one = async (): Promise<Outcome[]> =>
    context.signal.aborted ? [] : [await startBuild(context.builds, start, options)];
  const settled = await Promise.allSettled(Array.from({ length: count }, () => sideBySide(one)));
  const failure = settled.find((each) => each.status === "rejected");
  if (failure) throw failure.reason;
  const outcomes = settled.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
  if (outcomes.length === 0) context.signal.throwIfAborted();
  return resultOf(outcomes);
}

function checkCombination(input: Input): void {
  const clash = (["episode", "count", "from", "note"] as const).find((flag) => input[flag] !== undefined);
  if (input.resume !== undefined && clash)
    throw new UsageError(`--resume continues a build as it began, so it takes no --${clash}.`);
  if (input.note !== undefined && input.from === undefined)
    throw new UsageError("--note needs --from: a build from the spec alone gets no help.");
  if (input.episode === FOLDER_EPISODE)
    throw new UsageError(`The episode "${FOLDER_EPISODE}" is kept for source folders. Choose another name.`);
  if (input.episode !== undefined && !/^(?!\s)\P{Cc}{1,80}(?<!\s)$/u.test(input.episode)) {
    throw new UsageError("--episode takes a name of 1 to 80 characters on one line, with no space at either end.");
  }
}

async function startingPoint({ builds }: Context, { from, note }: Input): Promise<Start["from"]> {
  if (from === undefined) return undefined;
  const words = note === undefined ? undefined : decodeText(readUserFile(note), note).trim();
  if (words === "") throw new UsageError(`${note} is empty. Write what the builder should know, or leave out --note.`);
  const source = await builds.find(from, { adopt: true });
  return { build: source.id, tree: await source.blobs.tree(requireTree(await source.entries())), note: words };
}

function announcement({ workshop: { agent, access }, limits }: LoopOptions, count: number): string {
  const models = [...new Set(Object.values(access).map(({ model }) => model))].join(" and ");
  const cap = `The cap is ${dollars(limits.usd)} a build${count > 1 ? `, ${dollars(limits.usd * count)} in all` : ""}`;
  const scripted = access.builder.scripted ? " The model is scripted, so nothing is spent." : "";
  return `${plural(count, "build")} by the ${agent.name} agent with ${models}. ${cap}; --max-cost changes it.${scripted}`;
}

async function resultOf(outcomes: readonly Outcome[]): Promise<Result> {
  const records = await Promise.all(outcomes.map(({ ledger }) => ledger.entries()));
  const spend = records.reduce((sum, entries) => sum + spendUsd(entries), 0);
  const scripted = records.every((entries) => creationOf(entries).scripted);
  const lines = [
    ...records.map(endingText),
    scripted && spend === 0 ? "Scripted: nothing was spent." : `Spent: ${dollars(spend)}.`,
    ...outcomes.filter(({ ending }) => ending === "clean").map(({ ledger }) => `Next: harness grade ${ledger.id}`),
  ];
  return {
    exitCode: Math.max(...outcomes.map(({ ending }) => EXIT_CODES[ending])) as ExitCode,
    json: { builds: records.map((entries) => buildJson(entries)), costUsd: spend },
    text: lines.join("\n"),
  };
}
