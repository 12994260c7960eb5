/** `kit play`: reads its scenarios and the controller's commands, plays each scenario, and says how it went. */
import { existsSync } from "node:fs";
import pLimit from "p-limit";
import { messageOf, UsageError } from "../errors.ts";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { knownFeatures } from "../house-config/house-file.ts";
import { readRecipePlainly, withConfigMarked } from "../recipe/plain-reader.ts";
import { expectedBy } from "../scenario/expectations.ts";
import { featuresOf, readScenarioFile, type Scenario } from "../scenario/format.ts";
import { plural, shellQuote } from "../text.ts";
import { readUserFile } from "../yaml-file.ts";
import { type BenchOptions, type BenchResult, playOnBench } from "./bench.ts";

export interface PlayRequest {
  readonly files: readonly string[];
  /** The words after `--`. Without any, the README gives the commands. */
  readonly start: readonly string[];
  readonly status: string | undefined;
  readonly jobs: number;
  readonly traffic: boolean;
  /** Leaves out the timeline of a scenario that passes. */
  readonly brief: boolean;
  readonly own: readonly FeatureDeclaration[];
}

/** Returns whether every scenario passed. Bad input is refused with a `UsageError` before anything is played. */
export async function playFiles(request: PlayRequest, say: (text: string) => void): Promise<boolean> {
  const { files, jobs, traffic, brief, own } = request;
  const scenarios = files.map((file) => ({ file, scenario: readScenario(file, own) }));
  const options = { ...commandsOf(request), traffic };
  const failures = await pLimit(jobs).map(scenarios, async ({ file, scenario }) => {
    const result = await playOnBench(scenario, options);
    const hasPassed = result.fault === undefined && result.misses.length === 0;
    const timeline = hasPassed && brief ? [] : [result.timeline];
    say(
      [`== ${file}`, ...timeline, ...findingsOf(scenario, result), `${hasPassed ? "PASS" : "FAIL"} ${file}\n`].join(
        "\n",
      ),
    );
    return hasPassed ? [] : [file];
  });
  const failed = failures.flat();
  const names = failed.length > 0 ? ` Failed: ${failed.join(", ")}` : "";
  say(`${files.length - failed.length} of ${plural(files.length, "scenario")} passed.${names}`);
  return failed.length === 0;
}

function readScenario(file: string, own: readonly FeatureDeclaration[]): Scenario {
  const scenario = readScenarioFile(file, own);
  const known = knownFeatures(own).map(({ name }) => name);
  const unknown = featuresOf(scenario).find((name) => !known.includes(name));
  if (unknown) throw new UsageError(`${file} needs the feature ${unknown}, which this specification does not have.`);
  return scenario;
}

function commandsOf({ start: words, status }: PlayRequest): Pick<BenchOptions, "start" | "status"> {
  const given = status === undefined ? undefined : marked(status, "Status");
  // One word is a line for the shell, as in a README. Several are a program and its arguments.
  const line = words.length === 1 ? words.join() : words.map(shellQuote).join(" ");
  if (words.length > 0) return { start: marked(line, "Start"), status: given };
  const advice = "Give the Start command after --, as in: kit play FILE -- ./controller config.yaml";
  if (!existsSync("README.md")) throw new UsageError(`There is no README.md in this folder. ${advice}`);
  try {
    const recipe = readRecipePlainly(readUserFile("README.md").toString());
    return { start: recipe.start, status: given ?? recipe.status };
  } catch (error) {
    throw new UsageError(`${messageOf(error)} ${advice}`);
  }
}

function marked(command: string, name: string): string {
  const script = withConfigMarked(command);
  if (script.includes("{config}")) return script;
  throw new UsageError(`The ${name} command must name config.yaml, which stands for the config that the kit writes.`);
}

function findingsOf({ events }: Scenario, { misses, remarks, fault }: BenchResult): string[] {
  const expects = events.filter((event) => event.do === "expect").sort((a, b) => a.at - b.at);
  const lines = expects.map((event) => {
    const expected = expectedBy(event);
    const text = event.clause ? `${event.clause}: ${expected}` : expected;
    const miss = misses.find((each) => each.expected === expected);
    if (miss) return `  MISSED   ${text}\n           seen: ${miss.seen}`;
    return `  ${fault ? "unjudged" : "held    "} ${text}`;
  });
  const ending = fault ?? (expects.length === 0 && "It has no expect, so only the start and the stop were judged.");
  return [...lines, ...remarks.map((remark) => `  ! ${remark}`), ...(ending ? [`  ${ending}`] : [])];
}
