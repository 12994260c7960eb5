/** What the commands that mend builds share. */
import type { Config } from "../config.ts";
import type { Suite } from "../grade/suite.ts";
import { endingOf } from "../ledger/history.ts";
import type { BuildStart } from "../loop/builds.ts";
import type { LoopOptions } from "../loop/options.ts";
import type { MendOptions } from "../mend/brief.ts";
import type { SeriesEnding } from "../mend/next-move.ts";
import { buildUntilAccepted, type Series } from "../mend/series.ts";
import { EXIT, type ExitCode } from "./command.ts";
import type { Context } from "./context.ts";
import { gradeText } from "./views/grade.ts";
import { indented } from "./views/layout.ts";

export interface MendChoices {
  readonly config: Pick<Config, "grade" | "loop">;
  /** What the builds are graded by. `loop` must have been made from the same suite. */
  readonly suite: Suite;
  readonly loop: LoopOptions;
}

export interface SeriesChoices extends MendChoices {
  /** A later call with the same name goes on from where the records stand. */
  readonly name: string;
  /** Says how the first build starts. It is not called if that build exists. */
  readonly start: () => Promise<BuildStart> | BuildStart;
  /** The cap on all of the series' builds, those of earlier calls included. */
  readonly capUsd: number;
}

const EXIT_CODES: Record<SeriesEnding, ExitCode> = {
  accepted: EXIT.yes,
  unchanged: EXIT.no,
  "out-of-mends": EXIT.no,
  "no-source": EXIT.no,
  cap: EXIT.noAnswer,
  stopped: EXIT.noAnswer,
  "no-verdict": EXIT.noAnswer,
};

export function mendOptions(context: Context, { config, suite, loop }: MendChoices): MendOptions {
  const { builds, docker, progress, signal } = context;
  const grading = { ...docker, ...config.grade, suite, reader: loop.reader, progress, signal };
  return { builds, grading, witnessSeconds: config.loop.witnessSeconds };
}

/** Goes round build, grade and mend, and prints each grade as it comes. */
export function runSeries(context: Context, choices: SeriesChoices): Promise<Series> {
  const { config, name, start, loop, capUsd } = choices;
  return buildUntilAccepted({
    ...mendOptions(context, choices),
    name,
    start,
    loop,
    capUsd,
    mends: config.loop.mends,
    onGrade: (build, grade) => context.say(indented(gradeText(build, grade), "  ")),
  });
}

export function seriesExitCode({ signal }: Context, { ending, builds }: Series): ExitCode {
  if (ending === "stopped" && signal.aborted) return EXIT.interrupted;
  const isRefused = ending === "stopped" && endingOf(builds.at(-1)?.entries ?? [])?.ending === "refused";
  return isRefused ? EXIT.no : EXIT_CODES[ending];
}
