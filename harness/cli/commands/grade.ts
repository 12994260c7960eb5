import { existsSync } from "node:fs";
import { z } from "zod";
import { jobsSchema, runsSchema } from "../../config.ts";
import { UsageError } from "../../errors.ts";
import { grade } from "../../grade/grade.ts";
import { defaultJobs } from "../../grade/play.ts";
import { loadSuite, selectChecks } from "../../grade/suite.ts";
import type { Verdict } from "../../ledger/grade-record.ts";
import { creationOf, requireTree } from "../../ledger/history.ts";
import { recipeSchema } from "../../recipe/recipe.ts";
import { readYamlFile } from "../../yaml-file.ts";
import { EXIT, type ExitCode, type Result } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag } from "../flags.ts";
import { gradeJson, gradeText } from "../views/grade.ts";

interface Input {
  readonly build: string;
  readonly runs?: string;
  readonly jobs?: string;
  readonly only?: readonly string[];
  readonly seed?: string;
  readonly recipe?: string;
  readonly local?: boolean;
}

const EXIT_CODES: Record<Verdict, ExitCode> = { accepted: EXIT.yes, rejected: EXIT.no, undecided: EXIT.noAnswer };

export async function run(context: Context, input: Input): Promise<Result> {
  const config = await context.config();
  const runs = numberFlag("--runs", input.runs, runsSchema) ?? config.grade.runs;
  const jobs = numberFlag("--jobs", input.jobs, jobsSchema) ?? config.grade.jobs ?? defaultJobs();
  const seed = numberFlag(
    "--seed",
    input.seed,
    z
      .int()
      .min(0, "must be 0 or more")
      .max(2 ** 31, `must be at most ${2 ** 31}`),
  );
  const recipe = input.recipe === undefined ? undefined : readYamlFile(recipeSchema, input.recipe);
  const reader = recipe ? undefined : await context.reader();
  const suite = await loadSuite(config);
  const checks = input.only && selectChecks(suite, input.only);

  const ledger = await context.builds.find(input.build, { adopt: true });
  const entries = await ledger.entries();
  if (input.local && !(creationOf(entries).origin.kind === "folder" && existsSync(input.build))) {
    throw new UsageError(
      "--local runs code with no isolation, so it takes only the path of a source folder that you trust.",
    );
  }
  const tree = await ledger.blobs.tree(requireTree(entries));
  const { progress, signal } = context;
  const cage = input.local ? context.local : context.docker;
  const record = await grade(tree, {
    ...cage,
    ledger,
    suite,
    checks,
    reader,
    recipe,
    runs,
    jobs,
    seed,
    progress,
    signal,
  });
  return {
    exitCode: EXIT_CODES[record.verdict],
    json: gradeJson(ledger.id, record),
    text: gradeText(ledger.id, record),
  };
}
