import { existsSync, readdirSync } from "node:fs";
import { z } from "zod";
import { summariseChange } from "../../change/summary.ts";
import { clauseOf } from "../../checking/check.ts";
import type { Timeline } from "../../checking/timeline/timeline.ts";
import { UsageError } from "../../errors.ts";
import type { LedgerEntry } from "../../ledger/chain.ts";
import { isChange } from "../../ledger/changes.ts";
import type { Digest } from "../../ledger/events.ts";
import { writeFolder } from "../../ledger/folder.ts";
import type { CheckRecord } from "../../ledger/grade-record.ts";
import { currentTree, gradesOf, requireTree, treesByRound } from "../../ledger/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { groupBy } from "../../lists.ts";
import { readSummaries } from "../../report/records.ts";
import { checkHasProblem, scenarioKindOf } from "../../report/scenario-checks.ts";
import { standingOf } from "../../standing/standing.ts";
import { plural } from "../../text.ts";
import { didYouMean } from "../../yaml-file.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag, requireFolderName } from "../flags.ts";
import { buildJson, buildText } from "../views/build.ts";
import { changeText } from "../views/change.ts";
import { evidenceText, type RunEvidence } from "../views/evidence.ts";
import { paragraphs } from "../views/layout.ts";
import { mendHint } from "../views/series.ts";

interface Input {
  readonly build: string;
  readonly check?: string;
  readonly run?: string;
  readonly round?: string;
  readonly source?: string;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  if (input.run !== undefined && input.check === undefined) throw new UsageError("--run needs a check to show.");
  if (input.source !== undefined && input.check !== undefined)
    throw new UsageError("Name a check or give --source, not both.");
  const ledger = await context.builds.find(input.build);
  const entries = await ledger.entries();
  if (isChange(entries) && input.check === undefined && input.source === undefined) {
    const summary = await summariseChange(context.builds, ledger);
    return { exitCode: EXIT.yes, json: { ...buildJson(entries), change: summary }, text: changeText(summary, entries) };
  }
  const round = numberFlag("--round", input.round, z.int());
  const tree = round === undefined ? currentTree(entries) : treeOfRound(entries, round);

  if (input.source !== undefined) return writeSource(ledger, tree ?? requireTree(entries), input.source);
  if (input.check === undefined) {
    const { builds, evidence, damaged } = await readSummaries(context.builds);
    const standing = standingOf({ id: ledger.id, entries }, { evidence, damaged: damaged.map(({ id }) => id) });
    const whole = builds.find(({ id }) => id === ledger.id)?.whole;
    const json = { ...buildJson(entries, tree, standing), wholeCostUsd: whole?.costUsd ?? null };
    const next = tree === currentTree(entries) && mendHint(ledger.id, entries);
    return { exitCode: EXIT.yes, json, text: paragraphs(buildText(entries, tree, standing, whole), next) };
  }
  const evidence = await evidenceFor(ledger, entries, {
    tree,
    id: input.check,
    run: numberFlag("--run", input.run, z.int()),
  });
  return { exitCode: EXIT.yes, json: evidence, text: evidenceText(evidence) };
}

function treeOfRound(entries: readonly LedgerEntry[], round: number): Digest {
  const trees = treesByRound(entries);
  const found = trees.find((each) => each.round === round);
  if (found) return found.tree;
  throw new UsageError(
    `Round ${round} left no source. The rounds that did: ${trees.map((each) => each.round).join(", ") || "none"}.`,
  );
}

async function writeSource(ledger: Ledger, digest: Digest, folder: string): Promise<CliResult> {
  requireFolderName("--source", folder);
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new UsageError(`${folder} is not empty. Name a new folder.`);
  const tree = await ledger.blobs.tree(digest);
  writeFolder(folder, tree);
  return {
    exitCode: EXIT.yes,
    json: { build: ledger.id, tree: digest, folder },
    text: `Wrote ${plural(tree.size, "file")} to ${folder}.`,
  };
}

async function evidenceFor(
  ledger: Ledger,
  entries: readonly LedgerEntry[],
  wanted: { readonly tree: Digest | undefined; readonly id: string; readonly run: number | undefined },
): Promise<RunEvidence> {
  const grades = gradesOf(entries).filter(({ tree }) => tree === wanted.tree);
  if (grades.length === 0)
    throw new UsageError(`This source has no grade yet. \`harness grade ${ledger.id}\` makes one.`);
  const having = grades.filter(({ checks }) => checks.some(({ id }) => id === wanted.id));
  // A later grade has another scenario under a fresh id, so its pass must not hide an earlier failure.
  const isFreshProblem = (check: CheckRecord): boolean =>
    check.id === wanted.id && scenarioKindOf(check) === "fresh" && checkHasProblem(check);
  const grade =
    having.findLast(({ checks }) => checks.some(isFreshProblem)) ??
    having.findLast(({ blocked }) => blocked?.cause !== "environment") ??
    having.at(-1);
  const check = grade?.checks.find(({ id }) => id === wanted.id);
  if (!grade || !check) {
    const all = grades.flatMap(({ checks }) => checks);
    const ids = [...new Set(all.map(({ id }) => id))];
    const ofClause = all.filter(({ clauses }) => clauses.map(clauseOf).includes(clauseOf(wanted.id)));
    const named = [...new Set(ofClause.map(({ id }) => id))].join(", ");
    const hint = named ? ` The checks of that clause: ${named}.` : didYouMean(wanted.id, ids);
    throw new UsageError(`No grade of ${ledger.id} has a check "${wanted.id}".${hint}`);
  }
  if (wanted.run !== undefined && !check.runs[wanted.run - 1]) {
    throw new UsageError(`There is no run ${wanted.run}: the check had ${plural(check.runs.length, "run")}.`);
  }

  const texts = await ledger.blobs.json<Record<string, string>>(grade.clauseTexts);
  const numbered = check.runs.map((record, index) => ({ ...record, run: index + 1 }));
  const byKind = groupBy(numbered, ({ outcome, breaches }) => `${outcome} ${breaches.length > 0}`);
  const firstOfEachKind = byKind.map(([, [first]]) => first);
  const shown = wanted.run === undefined ? firstOfEachKind : numbered.filter(({ run }) => run === wanted.run);
  return {
    build: ledger.id,
    check,
    seed: grade.seed,
    round: grade.round,
    clauses: [...new Set(check.clauses.map(clauseOf))].map((id) => ({ id, text: texts[id] ?? "" })),
    timelines: await Promise.all(
      shown.flatMap(({ run, timeline }) =>
        timeline ? [ledger.blobs.json<Timeline>(timeline).then((timeline) => ({ run, timeline }))] : [],
      ),
    ),
  };
}
