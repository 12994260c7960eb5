import { stringify } from "csv-stringify/sync";
import type { MeasuredBuild } from "./records.ts";
import type { Report } from "./report.ts";
import { flat } from "./text.ts";
import type { CostLine } from "./totals.ts";

const COLUMNS = [
  "episode",
  "build",
  "scripted",
  "origin",
  "state",
  "counts_as",
  "checks_digest",
  "role",
  "round",
  "model",
  "calls",
  "estimated_calls",
  "input_tokens",
  "output_tokens",
  "cache_read_tokens",
  "cache_write_5m_tokens",
  "cache_write_1h_tokens",
  "seconds",
  "cost_usd",
  "scripted_usd",
  "remarks",
  "failed_scenarios",
  "features",
  "mend_of",
  "first_build",
  "to_accepted_usd",
  "to_accepted_scripted_usd",
] as const;

type Row = Partial<Record<(typeof COLUMNS)[number], string | number | null>>;

/** One row for each build, role, round and model, and no row of totals: every column of figures can be summed. */
export function reportCsv({ episodes, damaged }: Report): string {
  const rows: Row[] = [
    ...episodes.flatMap(({ byBuild }) => byBuild.flatMap(rowsOf)),
    ...damaged.map(({ id, episode, problem }) => ({
      episode,
      build: id,
      state: "damaged",
      counts_as: "damaged",
      cost_usd: 0,
      scripted_usd: 0,
      remarks: problem,
    })),
  ];
  return csvOf(COLUMNS, rows);
}

/** Writes a table in which a spreadsheet finds no formula. */
export function csvOf(columns: readonly string[], rows: object[]): string {
  // Cells are trimmed, since a spreadsheet would skip the spaces before a formula and run it.
  const cast = { string: (text: string) => flat(text).trim() };
  return stringify(rows, { header: true, columns: [...columns], escape_formulas: true, cast });
}

function rowsOf(measured: MeasuredBuild): Row[] {
  const { episode, id, scripted, origin, state, standing, madeWith, caveats, failedScenarios, costs } = measured;
  const build: Row = {
    episode,
    build: id,
    scripted: String(scripted),
    origin,
    state,
    counts_as: standing,
    checks_digest: madeWith.checks.join(),
    remarks: caveats.join("; "),
    failed_scenarios: failedScenarios.join(" "),
    features: measured.features.join(" "),
    mend_of: measured.mendOf,
    first_build: measured.firstBuild,
  };
  if (costs.length === 0) return [{ ...build, calls: 0, cost_usd: 0, scripted_usd: 0 }];
  // The whole cost is on one row of its build, so that its column can be summed too.
  const { costUsd, scriptedUsd } = measured.whole;
  const whole = standing === "accepted" && { to_accepted_usd: costUsd, to_accepted_scripted_usd: scriptedUsd };
  return costs.map((line, index) => ({ ...build, ...cellsOf(line), ...(index === 0 && whole) }));
}

function cellsOf({ role, round, model, calls, estimatedCalls, tokens, seconds, costUsd, scriptedUsd }: CostLine): Row {
  return {
    role,
    round,
    model,
    calls,
    estimated_calls: estimatedCalls,
    input_tokens: tokens.input,
    output_tokens: tokens.output,
    cache_read_tokens: tokens.cacheRead,
    cache_write_5m_tokens: tokens.cacheWrite5m,
    cache_write_1h_tokens: tokens.cacheWrite1h,
    seconds,
    cost_usd: costUsd,
    scripted_usd: scriptedUsd,
  };
}
