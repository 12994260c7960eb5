import { renderTimeline } from "../../checking/timeline/render.ts";
import type { Timeline } from "../../checking/timeline/timeline.ts";
import { assess } from "../../grade/assess.ts";
import { installToPlay, newSetup } from "../../grade/grade.ts";
import { playChecks, scenarioJobs } from "../../grade/play.ts";
import { readScenarioCheck } from "../../grade/scenarios.ts";
import { digestOf } from "../../ledger/digest.ts";
import { MIN_RUNS } from "../../standing/grades.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { type ScenarioInput, scenarioOptions } from "../scenarios.ts";
import { checkHeading } from "../views/grade.ts";
import { paragraphs } from "../views/layout.ts";

/** Plays scenario files. No verdict is recorded, so a file that a user wrote can never bar a source. */
export async function run(
  context: Context,
  input: ScenarioInput & { readonly scenario: readonly string[] },
): Promise<CliResult> {
  const { ownFeatures } = (await context.config()).house;
  const scenarios = input.scenario.map((file) => readScenarioCheck(file, ownFeatures));
  const { tree, options } = await scenarioOptions(context, input);
  const play = await installToPlay(tree, { ...options, runs: MIN_RUNS }, newSetup({}));
  const jobs = options.jobs ?? scenarioJobs(play.provider.capacity);
  const timelines = new Map<string, Timeline>();
  const keep = async (timeline: Timeline): Promise<string> => {
    const digest = digestOf(JSON.stringify(timeline));
    if (timeline.failure) timelines.set(digest, timeline);
    return digest;
  };
  const { checks } = assess(options.suite, await playChecks(scenarios, { ...play, jobs, keep }));

  const results = checks.map((check, index) => {
    const telling = check.outcome === "pass" ? undefined : check.runs.find(({ outcome }) => outcome !== "pass");
    const timeline = timelines.get(telling?.timeline ?? "");
    const { outcome, clauses } = check;
    const runs = check.runs.map((each) => each.outcome);
    return {
      json: { file: input.scenario[index], outcome, clauses, runs, reason: telling?.reason, timeline },
      text: paragraphs(checkHeading(check), timeline ? renderTimeline(timeline) : telling?.reason),
    };
  });
  const has = (outcome: string): boolean => checks.some((check) => check.outcome === outcome);
  return {
    exitCode: has("fail") ? EXIT.no : has("undecided") ? EXIT.noAnswer : EXIT.yes,
    json: { build: options.ledger.id, scenarios: results.map(({ json }) => json) },
    text: paragraphs(...results.map(({ text }) => text)),
  };
}
