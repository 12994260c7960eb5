import { UsageError } from "../../errors.ts";
import { chooseFormat, render } from "../../report/formats.ts";
import type { FoundHistory } from "../../report/house/read.ts";
import { readReport, withoutWishes } from "../../report/report.ts";
import { reportText } from "../../report/text.ts";
import { writeOut } from "../../report/write.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { requireFileName } from "../flags.ts";
import type { HistoryFlags } from "../house-history.ts";

interface Input extends HistoryFlags {
  readonly episode?: string;
  readonly format?: string;
  readonly out?: string;
  readonly public?: boolean;
  readonly house?: boolean;
  readonly json?: boolean;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const { builds, secrets, say } = context;
  const { out } = input;
  const format = chooseFormat(input);
  if (out !== undefined) requireFileName("--out", out);
  const hasHouse = format === "html" && input.house !== false;
  const stray = (["recording", "days", "until"] as const).find((flag) => !hasHouse && input[flag] !== undefined);
  if (stray) throw new UsageError(`--${stray} is for the house, which only the html format shows, without --no-house.`);
  const isPublic = input.public === true;
  const whole = await readReport(builds, input.episode);
  const report = isPublic ? withoutWishes(whole) : whole;
  const answer = { exitCode: EXIT.yes, json: report };
  if (out === undefined && format === "text") return { ...answer, text: reportText(report) };

  const house = hasHouse ? await houseFor(context, input) : undefined;
  const content = await render(report, format, { builds, isPublic, house });
  for (const { id, problem } of report.damaged) say(`! Build ${id} is damaged and is in no figure: ${problem}.`);
  if (out === undefined) return { ...answer, text: content, verbatim: true };
  await writeOut(out, secrets.redact(content));
  const holds = `hidden-check evidence${house?.history ? ", and shows when people are at home" : ""}`;
  const advice = format === "html" && !isPublic ? ` It holds ${holds}: to share it, add --public.` : "";
  return { ...answer, text: `Wrote ${out}.${advice}` };
}

/** The house's code is loaded only for the page, so that the other formats stay quick. */
async function houseFor(context: Context, flags: HistoryFlags): Promise<FoundHistory> {
  const found = await (await import("../house-history.ts")).findHistoryForPage(context, flags);
  // Many projects have no house yet, which is nothing to warn of.
  if (found.history) for (const problem of found.problems) context.say(`! ${problem}`);
  return found;
}
