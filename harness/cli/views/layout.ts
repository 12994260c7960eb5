import { oneLine } from "../../text.ts";

/** Lays rows out as aligned columns. */
export function table(rows: readonly (readonly string[])[], indent = ""): string {
  const widths: number[] = [];
  for (const row of rows)
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  const line = (row: readonly string[]): string =>
    row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  ");
  return rows.map((row) => `${indent}${line(row)}`.trimEnd()).join("\n");
}

export function indented(text: string, indent: string): string {
  return text.replace(/^(?=.)/gm, indent);
}

/** Puts each part that is there on a line of its own. */
export function lines(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

/** Joins the parts that are there, with an empty line between them. */
export function paragraphs(...parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Wraps what a person or a model wrote, behind a bar, so that no line of it can pass for the harness's own output. */
export function quoted(text: string, lead = ""): string {
  const rows = oneLine(text, Infinity).match(/\S.{0,95}(?= |$)|\S+/g) ?? [];
  return rows.map((row, index) => `  │ ${index === 0 ? lead : " ".repeat(lead.length)}${row}`).join("\n");
}
