/** The part of `harness build` that goes round build, grade and mend. */
import { randomUUID } from "node:crypto";
import { messageOf } from "../../errors.ts";
import type { Builds } from "../../ledger/builds.ts";
import { creationOf } from "../../ledger/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { spendText, spendUsd } from "../../ledger/sessions.ts";
import { sum } from "../../lists.ts";
import type { BuildStart } from "../../loop/builds.ts";
import { buildsOfSeries, capOfSeries, type Series } from "../../mend/series.ts";
import { type CliResult, EXIT, type ExitCode } from "../command.ts";
import type { Context } from "../context.ts";
import { type MendChoices, runSeries, seriesExitCode } from "../mending.ts";
import { buildJson } from "../views/build.ts";
import { lines, paragraphs } from "../views/layout.ts";
import { seriesEndingText, seriesJson, seriesTable } from "../views/series.ts";

interface Plan {
  readonly start: BuildStart;
  readonly count: number;
  /** The series to go on with, if one is resumed. */
  readonly name: string | undefined;
}

/** The series that `--resume` goes on with: the build's own, or with `--until-accepted` one that begins with it. */
export async function seriesToResume(
  builds: Builds,
  resumed: Ledger,
  untilAccepted = false,
): Promise<{ readonly name: string; readonly capUsd: number | undefined } | undefined> {
  const { series, setup, origin } = creationOf(await resumed.entries());
  // Resuming such a record is refused, with the reason.
  if (setup === undefined || origin.kind === "calibration") return undefined;
  const name = series ?? resumed.id;
  const members = await buildsOfSeries(builds, name);
  const isSeries = untilAccepted || series !== undefined || members.length > 1;
  return isSeries ? { name, capUsd: capOfSeries(members) } : undefined;
}

/** The series take turns, because a grade needs the machine to itself. */
export async function runUntilAccepted(context: Context, choices: MendChoices, plan: Plan): Promise<CliResult> {
  const { start, count, name } = plan;
  const all: Series[] = [];
  const exitCodes: ExitCode[] = [];
  try {
    do {
      const own = { name: name ?? randomUUID(), start: () => start, capUsd: choices.loop.limits.usd };
      const series = await runSeries(context, { ...choices, ...own });
      all.push(series);
      exitCodes.push(seriesExitCode(context, series));
    } while (all.length < count && !context.signal.aborted);
  } catch (error) {
    if (all.length === 0) throw error;
    // The series that finished have been paid for, so they are reported all the same.
    context.say(messageOf(error));
    exitCodes.push(context.signal.aborted ? EXIT.interrupted : EXIT.noAnswer);
  }

  const records = all.flatMap(({ builds }) => builds.map(({ entries }) => entries));
  const costUsd = sum(records, spendUsd);
  const isScripted = records.every((entries) => creationOf(entries).scripted) && costUsd === 0;
  const accepted = all.flatMap(({ ending, builds }) => (ending === "accepted" ? builds.slice(-1) : []));
  return {
    exitCode: Math.max(...exitCodes) as ExitCode,
    json: { builds: records.map((entries) => buildJson(entries)), costUsd, series: all.map(seriesJson) },
    text: paragraphs(
      ...all.map((series) => lines(seriesTable(series), seriesEndingText(series))),
      lines(
        isScripted ? "Scripted: nothing was spent." : `Spent: ${spendText(...records)}.`,
        ...accepted.map(({ id }) => `Next: harness soak ${id}`),
      ),
    ),
  };
}
