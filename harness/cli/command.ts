import type { Context } from "./context.ts";

export const EXIT = { yes: 0, no: 1, usage: 2, noAnswer: 3, interrupted: 130 } as const;
export type ExitCode = (typeof EXIT)[keyof typeof EXIT];

/** What a command prints on stdout: `json` with `--json`, else `text`. */
export interface CliResult {
  readonly exitCode: ExitCode;
  readonly json: unknown;
  readonly text: string;
  /** `text` is a file in a format that does its own escaping, and is printed as it is. */
  readonly verbatim?: boolean;
}

/**
 * A command's arguments and flags are declared apart from its code, so that `--help` loads nothing else.
 * `run` gets them all in one object, by their names in camel case, as typed.
 */
export interface Usage {
  readonly name: string;
  readonly summary: string;
  readonly arguments?: Readonly<Record<string, string>>;
  readonly flags?: Readonly<Record<string, string>>;
  readonly examples: readonly string[];
  readonly subcommands?: readonly Usage[];
  readonly load: () => Promise<{ run(context: Context, input: never): Promise<CliResult> }>;
}

export const BUILD_ARGUMENT = {
  "<build>": "an id, a unique prefix, `latest`, a source folder, or `reference` for the bundled controller",
};
