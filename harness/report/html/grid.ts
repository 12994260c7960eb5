/** The grid of builds against checks. Each set of checks has its own, so that a column always means one check. */

import { clauseOf } from "../../checking/check.ts";
import { shortDigest } from "../../ledger/digest.ts";
import type { CheckRecord } from "../../ledger/grade-record.ts";
import { groupBy } from "../../lists.ts";
import { html, type Markup } from "../markup.ts";
import { passedText } from "../rounds.ts";
import { checkHasProblem, scenarioKindOf } from "../scenario-checks.ts";
import { hasOwnCell, sharedColumnOf } from "./check-views.ts";
import { cellAnchor, type GradedVersion, type OpenedBuild } from "./opened-build.ts";
import { badge } from "./parts.ts";

const MARKS = { pass: "✓", fail: "✗", undecided: "?" } as const;

/** The order of the columns. A shrunk scenario explains a failure best, and one at its full length worst. */
const RANKS = { found: 0, check: 1, corpus: 2, fresh: 3 } as const;

interface Row {
  readonly opened: OpenedBuild;
  readonly version: GradedVersion;
}

interface Column {
  /** The check's id, or the name of a shared column. */
  readonly key: string;
  readonly heading: string;
  readonly rank: number;
  readonly hasProblem: boolean;
}

export function grids(openedBuilds: readonly OpenedBuild[], isPublic: boolean): Markup[] {
  const rows = openedBuilds.flatMap((opened) => opened.versions.map((version) => ({ opened, version })));
  return groupBy(rows, ({ version }) => version.grade.checksDigest).map(([digest, alike]) => {
    const all = alike.flatMap(({ version }) => version.grade.checks);
    const columns = columnsOf(all);
    const notes = [
      `Graded by the checks ${shortDigest(digest)}. Failures come first, and the grid scrolls sideways.`,
      "! marks a split vote or a safety breach.",
      all.some(scenarioKindOf) && "Columns that name no clause are scenarios.",
      all.some(sharedColumnOf) && "Fresh and found ones differ between grades, and a number counts those that pass.",
      !isPublic && "Choose a cell for its clause and timeline.",
    ];
    const head = columns.map(({ key, heading }) => html`<th scope="col" title="${key}">${heading}</th>`);
    const body = alike.map((row) => rowHtml(row, columns, isPublic));
    return html`<p class="note">${notes.filter(Boolean).join(" ")}</p><div class="scroll" tabindex="0"><table class="grid"><thead><tr><th scope="col">Build</th>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
  });
}

/** No check's id has a space, so none can be taken for a shared column. */
function keyOf(check: CheckRecord): string {
  const shared = sharedColumnOf(check);
  return shared ? `${shared} scenarios` : check.id;
}

function columnsOf(checks: readonly CheckRecord[]): Column[] {
  return groupBy(checks, keyOf)
    .map(([key, results]) => ({
      key,
      heading: headingOf(results[0]),
      rank: RANKS[scenarioKindOf(results[0]) ?? "check"],
      hasProblem: results.some(checkHasProblem),
    }))
    .sort(
      (a, b) =>
        Number(b.hasProblem) - Number(a.hasProblem) ||
        a.rank - b.rank ||
        a.heading.localeCompare(b.heading, "en", { numeric: true }),
    );
}

/** A scenario can break other clauses in every build, so its heading is the short form of its id. */
function headingOf(check: CheckRecord): string {
  if (!scenarioKindOf(check)) return clauseOf(check.clauses[0] ?? "");
  return sharedColumnOf(check) ?? check.id.replace(/^scenario-/, "#");
}

function rowHtml({ opened, version }: Row, columns: readonly Column[], isPublic: boolean): Markup {
  const { grade, label } = version;
  const { id, episode, scripted } = opened.build;
  const cells = grade.checks.flatMap((check, index) =>
    hasOwnCell(check)
      ? { key: keyOf(check), html: cell(check, isPublic ? undefined : cellAnchor(version, index)) }
      : [],
  );
  const counted = grade.checks.filter((check) => !hasOwnCell(check));
  for (const [key, { length }] of groupBy(counted, keyOf)) {
    cells.push({ key, html: html`<span class="cell pass" title="${key} that pass: ${length}">${length}</span>` });
  }
  const byColumn = new Map(groupBy(cells, ({ key }) => key));

  const name = html`<a href="#${opened.anchor}">${id}</a> ${badge(opened.verdictOf(version))}`;
  const about = html`<small>${label} · ${episode}${scripted && " (scripted)"}</small><small>${passedText(grade)}</small>`;
  const data = columns.map(({ key }) => {
    const own = byColumn.get(key)?.map((each) => each.html) ?? [];
    return html`<td>${own.length > 1 ? html`<div class="cells">${own}</div>` : own}`;
  });
  return html`<tr><th scope="row">${name}${about}</th>${data}</tr>`;
}

function cell(check: CheckRecord, anchor: string | undefined): Markup {
  const isDoubtful = check.outcome === "pass" && checkHasProblem(check);
  const [tone, mark] = isDoubtful ? ["doubtful", "!"] : [check.outcome, MARKS[check.outcome]];
  const title = `${check.id} (${check.clauses.join(", ") || "a scenario"}): ${check.runs.map(({ outcome }) => outcome).join(" ")}`;
  return anchor === undefined
    ? html`<span class="cell ${tone}" title="${title}">${mark}</span>`
    : html`<a class="cell ${tone}" title="${title}" href="#${anchor}">${mark}</a>`;
}
