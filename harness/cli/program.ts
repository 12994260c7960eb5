import { Command } from "commander";
import type { Usage } from "./command.ts";
import { BUILDING } from "./usage/building.ts";
import { GRADING } from "./usage/grading.ts";
import { HOUSE } from "./usage/house.ts";
import { RECORDS } from "./usage/records.ts";
import { SETUP } from "./usage/setup.ts";

const GROUPS: Readonly<Record<string, readonly Usage[]>> = {
  "Start:": SETUP,
  "Build:": BUILDING,
  "Grade:": GRADING,
  "House:": HOUSE,
  "Records:": RECORDS,
};

interface CommonFlags {
  readonly json?: boolean;
  readonly dir?: string;
  readonly debug?: boolean;
}

export interface Invocation {
  readonly usage: Usage;
  readonly input: Readonly<Record<string, unknown>> & CommonFlags;
}

/** Throws a `CommanderError` after printing help, the version or what is wrong. */
export function parseArguments(argv: readonly string[], version: string): Invocation {
  let invocation: Invocation | undefined;
  const program = new Command("harness")
    .description("Have an AI agent write your heating controller, and find out whether you can trust it.")
    .version(version)
    .option("--json", "print one JSON document on stdout; progress goes to stderr")
    .option("--dir <dir>", "where harness.yaml and builds/ are (default: the current folder)")
    .option("--debug", "show the stack trace of an error")
    .configureHelp({ showGlobalOptions: true })
    .helpCommand(false)
    .addHelpText("after", "\nExit codes: 0 yes, 1 no, 2 bad usage or input, 3 no answer, 130 interrupted.")
    .exitOverride();

  function declare(parent: Command, usage: Usage): Command {
    const command = parent.command(usage.name).description(usage.summary);
    for (const [name, text] of Object.entries(usage.arguments ?? {})) command.argument(name, text);
    for (const [flag, text] of Object.entries(usage.flags ?? {})) command.option(flag, text);
    for (const subcommand of usage.subcommands ?? []) declare(command, subcommand);
    command.addHelpText("after", `\nExamples:\n${usage.examples.map((example) => `  ${example}`).join("\n")}`);
    return command.action(() => {
      const [stray] = parent === program ? [] : Object.keys(parent.opts());
      if (stray) command.error(`error: --${stray} goes only with \`${parent.name()}\` itself`);
      const named = command.registeredArguments.map((argument, index) => [
        argument.name(),
        command.processedArgs[index],
      ]);
      invocation = { usage, input: { ...command.optsWithGlobals(), ...Object.fromEntries(named) } };
    });
  }

  for (const [group, usages] of Object.entries(GROUPS)) {
    for (const usage of usages) declare(program, usage).helpGroup(group);
  }
  program.parse(argv, { from: "user" });
  return invocation ?? program.help({ error: true });
}
