import { z } from "zod";
import { explore } from "../../grade/explore.ts";
import { MIN_RUNS } from "../../standing/grades.ts";
import { plural } from "../../text.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { numberFlag, seedFlag } from "../flags.ts";
import { type ScenarioInput, saveFailedScenarios, scenarioOptions } from "../scenarios.ts";
import { paragraphs } from "../views/layout.ts";
import { failedScenarioText } from "../views/scenario.ts";
import { mendHint } from "../views/series.ts";

const DEFAULT_MINUTES = 5;

interface Input extends ScenarioInput {
  readonly minutes?: string;
  readonly seed?: string;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const limit = z.number().positive("must be above 0").max(1440, "must be at most 1440");
  const minutes = numberFlag("--minutes", input.minutes, limit) ?? DEFAULT_MINUTES;
  const given = seedFlag(input.seed);
  const { tree, options } = await scenarioOptions(context, input);
  const { failures: failed, ...found } = await explore(tree, { ...options, runs: MIN_RUNS, seed: given, minutes });
  const build = options.ledger.id;
  const failures = await saveFailedScenarios(context.builds, failed);

  const summary = [
    `${plural(found.scenarios, "scenario")} played, with seed ${found.seed}`,
    found.unanswered > 0 && `${found.unanswered} more had no answer`,
    found.unconfirmed > 0 && `${found.unconfirmed} failed once, but not by majority`,
  ];
  const verdict =
    failed.length > 0
      ? `✗ ${build} fails ${plural(failures.length, "scenario")}. Every later grade of this source and its descendants plays them.`
      : `${found.scenarios > 0 ? "✓" : "?"} No failure was found in ${build}.`;
  return {
    exitCode: failed.length > 0 ? EXIT.no : found.scenarios > 0 ? EXIT.yes : EXIT.noAnswer,
    json: { build, ...found, failures: failures.map(({ check: { id, clauses }, file }) => ({ id, clauses, file })) },
    text: paragraphs(
      ...failures.map((failure) => failedScenarioText(build, failure)),
      `${summary.filter(Boolean).join("; ")}.\n${verdict}`,
      failed.length > 0 && mendHint(build, await options.ledger.entries()),
    ),
  };
}
