import { printable } from "../text.ts";
import type { Report } from "./report.ts";
import { allTables, type ReportTable } from "./tables.ts";
import { totalSentences, warningsOf } from "./words.ts";

export const NO_BUILDS = "There is no build to report on yet.";

export function reportText(report: Report): string {
  const opening = [
    report.episodes.length === 0 ? NO_BUILDS : totalSentences(report.total).join(" "),
    ...warningsOf(report).map((warning) => `! ${flat(warning)}`),
  ];
  return [opening.join("\n"), ...allTables(report).map(tableText)].join("\n\n");
}

/** Puts text on one line, so that a name cannot pass for a row of the report. */
export function flat(text: string): string {
  return /^[ -~]*$/.test(text) ? text : printable(text).replace(/[\n\t\u2028\u2029]+/g, " ");
}

export function tableText({ title, columns, wordColumns, rows, notes = [] }: ReportTable): string {
  const cells = rows.length === 0 ? [] : [columns, ...rows].map((row) => row.map(flat));
  const widths = columns.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const pad = (cell: string, column: number): string =>
    column < wordColumns ? cell.padEnd(widths[column] ?? 0) : cell.padStart(widths[column] ?? 0);
  const lines = [...cells.map((row) => row.map(pad).join("  ").trimEnd()), ...notes.map(flat)];
  return [flat(title), ...lines.map((line) => `  ${line}`)].join("\n");
}
