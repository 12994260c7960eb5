/** The `kit` command of the agents' sandboxes. `loop/kit.ts` bundles it, and no code imports it. */
import { Command, CommanderError } from "commander";
import { z } from "zod";
import { EXIT, type ExitCode } from "../cli/command.ts";
import { simulate } from "../cli/commands/sim.ts";
import { numberFlag } from "../cli/flags.ts";
import { UsageError } from "../errors.ts";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { ownFeatures } from "../features/folders.ts";
import { bundled } from "../paths.ts";
import { printable } from "../text.ts";
import { playFiles } from "./play.ts";

const DEFAULT_JOBS = 3;

const say = (text: string): void => console.log(printable(text));
const own = (): FeatureDeclaration[] => ownFeatures(bundled("own")).map(({ declaration }) => declaration);

async function main(words: readonly string[]): Promise<ExitCode> {
  const dashes = words.includes("--") ? words.indexOf("--") : words.length;
  let exitCode: ExitCode = EXIT.yes;
  const program = new Command("kit")
    .description(`Simulated devices and a scenario player. The manual is ${bundled("..", "README.md")}.`)
    .exitOverride();
  program
    .command("play")
    .description("play scenarios against the controller, and say whether each expect held")
    .usage("[options] SCENARIO... [-- START-COMMAND]")
    .argument("<scenario...>", "scenario files")
    .option("--status <command>", "the Status command (default, without --: that of README.md)")
    .option("--traffic", "show every message, each renewal of a timer and each change of the state file")
    .option("--brief", "leave out the timeline of a scenario that passes")
    .option("--jobs <count>", `how many scenarios are played at once (default: ${DEFAULT_JOBS})`)
    .action(async (files: string[], { status, traffic = false, brief = false, ...flags }) => {
      const jobs = numberFlag("--jobs", flags.jobs, z.int().min(1, "must be at least 1")) ?? DEFAULT_JOBS;
      const request = { files, start: words.slice(dashes + 1), status, traffic, brief, jobs, own: own() };
      if (!(await playFiles(request, say))) exitCode = EXIT.no;
    });
  program
    .command("serve")
    .description("serve a broker and the devices of a config, and take commands on standard input")
    .argument("<config>", "a controller's config file")
    .option("--port <number>", "the broker's port, or 0 for any free one (default: the config's, or 1883)")
    .option("--save <file>", "write a copy of the config that points to this broker")
    .option("--rate <factor>", "run the clock this many times as fast, up to 300")
    .option("--traffic", "show every message")
    .action(async (config: string, flags: object) => {
      // The process's end frees all that the simulation holds.
      const context = { say, signal: new AbortController().signal, onClose() {} };
      say((await simulate(context, { ...flags, config }, own())).text);
    });
  try {
    await program.parseAsync(words.slice(0, dashes), { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.yes : EXIT.usage;
    console.error(error instanceof UsageError ? printable(error.message) : error);
    return error instanceof UsageError ? EXIT.usage : EXIT.noAnswer;
  }
}

// A pipe is written in the background, so the exit waits until the last of the output has gone.
void main(process.argv.slice(2)).then((exitCode) => process.stdout.write("", () => process.exit(exitCode)));
