/** What the commands that play scenarios share. */
import { join } from "node:path";
import { jobsSchema } from "../config.ts";
import { UsageError } from "../errors.ts";
import type { GradeOptions } from "../grade/grade.ts";
import { foundCheck } from "../grade/scenarios.ts";
import { loadSuite, modelApplies } from "../grade/suite.ts";
import type { Builds } from "../ledger/builds.ts";
import type { CheckRecord } from "../ledger/grade-record.ts";
import { requireTree } from "../ledger/history.ts";
import type { Tree } from "../ledger/tree.ts";
import { writeOut } from "../report/write.ts";
import { parseScenario } from "../scenario/format.ts";
import type { Context } from "./context.ts";
import { featuresToJudge } from "./features-flag.ts";
import { numberFlag } from "./flags.ts";

export interface ScenarioInput {
  readonly build: string;
  readonly features?: readonly string[];
  readonly jobs?: string;
}

export interface SavedScenario {
  readonly check: CheckRecord;
  readonly file: string;
}

export async function scenarioOptions(
  context: Context,
  input: ScenarioInput,
): Promise<{ readonly tree: Tree; readonly options: Omit<GradeOptions, "runs"> }> {
  const config = await context.config();
  const jobs = numberFlag("--jobs", input.jobs, jobsSchema) ?? config.grade.jobs;
  if (!modelApplies(config)) {
    throw new UsageError(
      "Scenarios are judged by a model of the bundled spec, and this project has a spec or checks of its own that " +
        "do not go with it. See docs/scenarios.md.",
    );
  }
  const suite = await loadSuite(config, await featuresToJudge(context, input));
  const reader = await context.reader();
  const ledger = await context.builds.find(input.build, { adopt: true });
  const tree = await ledger.blobs.tree(requireTree(await ledger.entries()));
  const { progress, signal } = context;
  return { tree, options: { ...context.docker, ledger, suite, reader, jobs, progress, signal } };
}

/** Writes each failed scenario to a file beside the records, where no build's source can include it. */
export function saveFailedScenarios(builds: Builds, checks: readonly CheckRecord[]): Promise<SavedScenario[]> {
  const saving = checks.flatMap((check) => {
    if (check.scenario === undefined) return [];
    const file = join(builds.folder, "scenarios", `${foundCheck(parseScenario(check.scenario)).id}.yaml`);
    return [writeOut(file, check.scenario).then(() => ({ check, file }))];
  });
  return Promise.all(saving);
}
