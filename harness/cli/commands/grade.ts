import { existsSync } from "node:fs";
import { jobsSchema, runsSchema } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { foundAgainst } from "../../grade/found.ts";
import { grade } from "../../grade/grade.ts";
import { isFound } from "../../grade/scenarios.ts";
import { loadSuite, selectChecks } from "../../grade/suite.ts";
import type { GradeRecord, Verdict } from "../../ledger/grade-record.ts";
import { creationOf, requireTree } from "../../ledger/history.ts";
import { REFERENCE } from "../../ledger/reference.ts";
import { recipeSchema } from "../../recipe/recipe.ts";
import { gradeJunit } from "../../report/junit.ts";
import { earlierRounds, roundsText } from "../../report/rounds.ts";
import { writeOut } from "../../report/write.ts";
import { readYamlFile } from "../../yaml-file.ts";
import { type CliResult, EXIT, type ExitCode } from "../command.ts";
import type { Context } from "../context.ts";
import { featuresToJudge } from "../features-flag.ts";
import { numberFlag, requireFileName, seedFlag } from "../flags.ts";
import { saveFailedScenarios } from "../scenarios.ts";
import { gradeJson, gradeText } from "../views/grade.ts";
import { lines, paragraphs } from "../views/layout.ts";
import { repeatText } from "../views/scenario.ts";
import { mendHint } from "../views/series.ts";

interface Input {
  readonly build: string;
  readonly runs?: string;
  readonly jobs?: string;
  readonly only?: readonly string[];
  readonly features?: readonly string[];
  readonly seed?: string;
  readonly recipe?: string;
  readonly rounds?: boolean;
  readonly junit?: string;
  readonly local?: boolean;
}

const EXIT_CODES: Record<Verdict, ExitCode> = { accepted: EXIT.yes, rejected: EXIT.no, undecided: EXIT.noAnswer };

export async function run(context: Context, input: Input): Promise<CliResult> {
  const config = await context.config();
  const runs = numberFlag("--runs", input.runs, runsSchema) ?? config.grade.runs;
  const jobs = numberFlag("--jobs", input.jobs, jobsSchema) ?? config.grade.jobs;
  const seed = seedFlag(input.seed);
  if (input.junit !== undefined) requireFileName("--junit", input.junit);
  const recipe = input.recipe === undefined ? undefined : readYamlFile(recipeSchema, input.recipe);
  const reader = recipe ? undefined : await context.reader();
  const namesSource = existsSync(input.build) || input.build === REFERENCE;
  const suite = await loadSuite(config, await featuresToJudge(context, input));
  const checks = input.only && selectChecks(suite, input.only);

  const ledger = await context.builds.find(input.build, { adopt: true });
  const entries = await ledger.entries();
  if (input.local && !(creationOf(entries).origin.kind === "folder" && namesSource)) {
    throw new UsageError(
      "--local runs code with no isolation, so it takes only `reference` or the path of a source folder that you trust.",
    );
  }
  const tree = await ledger.blobs.tree(requireTree(entries));
  const { progress, signal, say } = context;
  const sandboxes = input.local ? context.local : context.docker;
  const found = suite.isModelled && !checks ? await foundAgainst(context.builds, ledger.id, requireTree(entries)) : [];
  const options = { ...sandboxes, ledger, suite, checks, found, reader, recipe, runs, jobs, progress, signal };

  // Every round meets the same random choices, so that only the source differs.
  const earlier: GradeRecord[] = [];
  for (const { round, tree: digest } of input.rounds ? earlierRounds(entries) : []) {
    say(`The source after round ${round}`);
    const source = await ledger.blobs.tree(digest);
    earlier.push(await grade(source, { ...options, round, seed: seed ?? earlier[0]?.seed }));
  }
  if (earlier.length > 0) say("The build's own source");
  const record = await grade(tree, { ...options, seed: seed ?? earlier[0]?.seed });
  if (input.junit !== undefined) await writeOut(input.junit, context.secrets.redact(gradeJunit(ledger.id, record)));

  const saved = await saveFailedScenarios(context.builds, record.checks);
  const shrunk = saved.find(({ check }) => isFound(check));
  const rounds = input.rounds && { rounds: earlier.map((each) => gradeJson(ledger.id, each)) };
  return {
    exitCode: EXIT_CODES[record.verdict],
    json: { ...gradeJson(ledger.id, record), ...rounds },
    text: paragraphs(
      input.rounds && roundsText(earlier, record),
      lines(gradeText(ledger.id, record), shrunk && repeatText(ledger.id, shrunk)),
      record.verdict === "rejected" && mendHint(ledger.id, await ledger.entries()),
    ),
  };
}
