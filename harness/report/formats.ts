import { extname } from "node:path";
import { UsageError } from "../errors.ts";
import type { Builds } from "../ledger/builds.ts";
import type { FoundHistory } from "./house/read.ts";
import type { Report } from "./report.ts";

export const FORMATS = ["text", "json", "csv", "markdown", "html"] as const;
export type Format = (typeof FORMATS)[number];

const OTHER_NAMES = new Map<string, Format>([
  ["txt", "text"],
  ["md", "markdown"],
  ["htm", "html"],
]);

/** Chooses the format from the flags. With `--out`, `--json` sets the file's format only if nothing else names one. */
export function chooseFormat(
  { format, out, json }: { format?: string; out?: string; json?: boolean },
  offered: readonly Format[] = FORMATS,
): Format {
  const choices = offered.join(", ");
  const formatNamed = (name: string) => offered.find((each) => each === (OTHER_NAMES.get(name) ?? name));
  if (format !== undefined) {
    const named = formatNamed(format);
    if (named === undefined) throw new UsageError(`--format must be one of ${choices}, not "${format}".`);
    if (json && out === undefined && named !== "json")
      throw new UsageError(`--json and --format ${format} both want stdout. Drop one, or add --out FILE.`);
    return named;
  }
  if (out === undefined) return json ? "json" : "text";
  const inferred = formatNamed(extname(out).slice(1).toLowerCase()) ?? (json ? "json" : undefined);
  if (inferred === undefined) throw new UsageError(`The name ${out} tells no format. Add --format: ${choices}.`);
  return inferred;
}

export interface RenderOptions {
  /** Where the page finds its evidence. */
  readonly builds: Builds;
  /** Leave out check evidence, transcripts and what shows when people are at home, which only the page has. */
  readonly isPublic: boolean;
  /** Without it, the page has no part on the house. */
  readonly house?: FoundHistory | undefined;
}

/** Renders the report as a whole file. Each format's libraries are loaded only when it is asked for. */
export async function render(report: Report, format: Format, options: RenderOptions): Promise<string> {
  switch (format) {
    case "text":
      return `${(await import("./text.ts")).reportText(report)}\n`;
    case "json":
      return `${JSON.stringify(report, null, 2)}\n`;
    case "csv":
      return (await import("./csv.ts")).reportCsv(report);
    case "markdown":
      return (await import("./markdown.ts")).reportMarkdown(report);
    case "html":
      return (await import("./html/page.ts")).reportHtml(report, options);
  }
}
