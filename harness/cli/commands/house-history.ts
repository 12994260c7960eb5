import { csvOf } from "../../report/csv.ts";
import { chooseFormat } from "../../report/formats.ts";
import { historyCsv, historyJson } from "../../report/house/data.ts";
import { publicSentence } from "../../report/house/tables.ts";
import { writeOut } from "../../report/write.ts";
import type { HouseHistory } from "../../watch/history/history.ts";
import { publicHistoryOf } from "../../watch/history/public.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { requireFileName } from "../flags.ts";
import { findHistory, type HistoryFlags } from "../house-history.ts";
import { historyText } from "../views/house-history.ts";

interface Input extends HistoryFlags {
  readonly format?: string;
  readonly out?: string;
  readonly public?: boolean;
  readonly json?: boolean;
}

interface HistoryForms {
  readonly json: object;
  readonly text: string;
  readonly csv: string;
}

export async function run(context: Context, input: Input): Promise<CliResult> {
  const { out } = input;
  const format = chooseFormat(input, ["text", "json", "csv"]);
  if (out !== undefined) requireFileName("--out", out);
  const { history, problems, isUnreachable } = await findHistory(context, input);
  for (const problem of problems) context.say(`! ${problem}`);

  const { json, text, csv } = input.public ? publicForms(history) : privateForms(history, problems);
  const answer = { exitCode: isUnreachable ? EXIT.noAnswer : EXIT.yes, json };
  if (out === undefined && format === "text") return { ...answer, text };
  const content = format === "csv" ? csv : `${format === "json" ? JSON.stringify(json, null, 2) : text}\n`;
  if (out === undefined) return { ...answer, text: content, verbatim: true };
  await writeOut(out, context.secrets.redact(content));
  return { ...answer, text: `Wrote ${out}.${input.public ? "" : " It shows when people are at home."}` };
}

function privateForms(history: HouseHistory, problems: readonly string[]): HistoryForms {
  const json = historyJson(history);
  return { json: { ...json, problems }, text: historyText(history), csv: historyCsv(json) };
}

function publicForms(history: HouseHistory): HistoryForms {
  const counts = publicHistoryOf(history);
  return { json: { version: 1, counts }, text: publicSentence(counts), csv: csvOf(Object.keys(counts), [counts]) };
}
