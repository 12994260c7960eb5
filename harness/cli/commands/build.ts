import pLimit from "p-limit";
import { z } from "zod";
import { agentNamed } from "../../agents/index.ts";
import { costSchema } from "../../config.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { loadSuite } from "../../grade/suite.ts";
import { FOLDER_EPISODE } from "../../ledger/builds.ts";
import type { LoopEnding } from "../../ledger/events.ts";
import { featuresText, madeFeatures, namesOf } from "../../ledger/features.ts";
import { capOf, creationOf } from "../../ledger/history.ts";
import { spendText, spendUsd } from "../../ledger/sessions.ts";
import { sum } from "../../lists.ts";
import { type BuildStart, type FinishedBuild, resumeBuild, startBuild } from "../../loop/builds.ts";
import type { LoopOptions } from "../../loop/options.ts";
import { mendStart, requireMendable } from "../../mend/brief.ts";
import { featuresToMend, soakNote } from "../../mend/failures.ts";
import { decodeText, dollars, plural } from "../../text.ts";
import { readUserFile } from "../../yaml-file.ts";
import { type CliResult, EXIT, type ExitCode } from "../command.ts";
import type { Context } from "../context.ts";
import { sayEstimate } from "../estimate.ts";
import { featuresNamed, featuresToBuild } from "../features-flag.ts";
import { numberFlag } from "../flags.ts";
import { loopOptions } from "../loop-options.ts";
import { mendOptions } from "../mending.ts";
import { sourceToBuildOn } from "../starting-point.ts";
import { buildJson, endingText } from "../views/build.ts";
import { runUntilAccepted, seriesToResume } from "./build-until-accepted.ts";

interface Input {
  readonly episode?: string;
  readonly features?: readonly string[];
  readonly count?: string;
  readonly agent?: string;
  readonly maxCost?: string;
  readonly resume?: string;
  readonly from?: string;
  readonly note?: string;
  readonly mend?: boolean;
  readonly untilAccepted?: boolean;
}

const EXIT_CODES: Record<LoopEnding, ExitCode> = {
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

export async function run(context: Context, input: Input): Promise<CliResult> {
  checkCombination(input);
  const config = await context.config();
  const count =
    numberFlag("--count", input.count, z.int().min(1, "must be 1 or more").max(1000, "must be at most 1000")) ?? 1;
  const resumed = input.resume === undefined ? undefined : await context.builds.find(input.resume);
  const before = await resumed?.entries();
  const series = resumed && (await seriesToResume(context.builds, resumed, input.untilAccepted));
  const maxCostUsd = numberFlag("--max-cost", input.maxCost, costSchema) ?? series?.capUsd ?? (before && capOf(before));
  const failed = input.mend ? await context.builds.find(input.from ?? "") : undefined;
  const rejected = failed && soakNote(await failed.entries()) === undefined ? failed : undefined;
  if (rejected) await requireMendable(rejected);
  const agent = agentNamed(input.agent ?? (before && creationOf(before).setup?.agent) ?? config.agent);
  const access = {
    builder: await context.access("builder"),
    reviewer: await context.access("reviewer"),
    fixer: await context.access("fixer"),
  };
  const reader = await context.reader();
  const from = await startingPoint(context, input);
  const source = from && (await context.builds.open(from.build).entries());
  const kept = before ? (madeFeatures(before) ?? []) : rejected && source && featuresToMend(source);
  const features = kept ? featuresNamed(config, kept) : featuresToBuild(config, input.features, source);
  const suite = await loadSuite(config, features);
  if (suite.uncovered.length > 0) {
    context.say(
      `! No check covers these MUST clauses, so a grade will be undecided at best: ${suite.uncovered.join(", ")}.`,
    );
  }

  const options = await loopOptions(context, {
    sandboxes: context.docker,
    config,
    suite,
    agent,
    access,
    reader,
    maxCostUsd,
  });
  const untilAccepted = resumed ? series !== undefined : input.untilAccepted === true;
  context.say(announcement(options, count, untilAccepted));
  const kind = rejected ? "mend" : from ? "from" : "scratch";
  if (!resumed) await sayEstimate(context, access, { kind, count, untilAccepted, capUsd: options.limits.usd });

  const choices = { config, suite, loop: options };
  const mending = rejected && (await mendStart(rejected, mendOptions(context, choices)));
  const start = { episode: input.episode ?? mending?.episode, from: from && { ...from, mend: mending?.from.mend } };
  if (untilAccepted) return runUntilAccepted(context, choices, { start, count, name: series?.name });
  if (resumed) return resultOf([{ ledger: resumed, ending: await resumeBuild(resumed, options) }]);

  const outcomes: FinishedBuild[] = [];
  const failures: unknown[] = [];
  await pLimit(config.loop.parallel).map(Array.from({ length: count }), async () => {
    if (failures.length > 0 || context.signal.aborted) return;
    await startBuild(context.builds, start, options).then(
      (outcome) => outcomes.push(outcome),
      (error: unknown) => failures.push(error),
    );
  });
  if (outcomes.length === 0) throw failures[0] ?? context.signal.reason;
  const result = await resultOf(outcomes);
  if (failures.length === 0) return result;
  // The builds that finished have been paid for, so they are reported all the same.
  context.say(messageOf(failures[0]));
  return { ...result, exitCode: failures[0] instanceof UsageError ? EXIT.usage : EXIT.noAnswer };
}

function checkCombination(input: Input): void {
  const conflicting = (["episode", "features", "count", "from", "note", "mend"] as const).find(
    (flag) => input[flag] !== undefined,
  );
  if (input.resume !== undefined && conflicting)
    throw new UsageError(`--resume continues a build as it began, so it takes no --${conflicting}.`);
  if (input.note !== undefined && input.from === undefined)
    throw new UsageError("--note needs --from: a build from the spec alone gets no help.");
  if (input.mend && input.from === undefined) throw new UsageError("--mend needs --from, to name the rejected build.");
  if (input.mend && input.features !== undefined)
    throw new UsageError(
      "--mend keeps the features that the build was made and graded for, so it takes no --features.",
    );
  if (input.episode === FOLDER_EPISODE)
    throw new UsageError(`The episode "${FOLDER_EPISODE}" is kept for source folders. Choose another name.`);
  if (input.episode !== undefined && !/^(?!\s)\P{Cc}{1,80}(?<!\s)$/u.test(input.episode)) {
    throw new UsageError("--episode takes a name of 1 to 80 characters on one line, with no space at either end.");
  }
}

export async function startingPoint({ builds }: Context, { from, note, mend }: Input): Promise<BuildStart["from"]> {
  if (from === undefined) return undefined;
  const noteText = note === undefined ? undefined : decodeText(readUserFile(note), note).trim();
  if (noteText === "")
    throw new UsageError(`${note} is empty. Write what the builder should know, or leave out --note.`);
  const source = await builds.find(from, { adopt: true });
  const notes = [mend && soakNote(await source.entries()), noteText].filter(Boolean);
  return { build: source.id, tree: await sourceToBuildOn(source, from), note: notes.join("\n\n") || undefined };
}

function announcement({ agent, access, limits, features }: LoopOptions, count: number, untilAccepted: boolean): string {
  const models = [...new Set(Object.values(access).map(({ model }) => model))].join(" and ");
  const cap = `The cap is ${dollars(limits.usd)} a build${untilAccepted ? " with its mends" : ""}${count > 1 ? `, ${dollars(limits.usd * count)} in all` : ""}`;
  const scripted = access.builder.scripted ? " The model is scripted, so nothing is spent." : "";
  return `${plural(count, "build")} by the ${agent.name} agent with ${models}, for ${featuresText(namesOf(features))}. ${cap}; --max-cost changes it.${scripted}`;
}

async function resultOf(outcomes: readonly FinishedBuild[]): Promise<CliResult> {
  const records = await Promise.all(outcomes.map(({ ledger }) => ledger.entries()));
  const spend = sum(records, spendUsd);
  const scripted = records.every((entries) => creationOf(entries).scripted);
  const lines = [
    ...records.map(endingText),
    scripted && spend === 0 ? "Scripted: nothing was spent." : `Spent: ${spendText(...records)}.`,
    ...outcomes.filter(({ ending }) => ending === "clean").map(({ ledger }) => `Next: harness grade ${ledger.id}`),
  ];
  return {
    exitCode: Math.max(...outcomes.map(({ ending }) => EXIT_CODES[ending])) as ExitCode,
    json: { builds: records.map((entries) => buildJson(entries)), costUsd: spend },
    text: lines.join("\n"),
  };
}
