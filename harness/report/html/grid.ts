/** The grid of builds against checks. Each set of checks has its own, so that a column always means one check. */

import { clauseOf } from "../../checking/check.ts";
import { shortDigest } from "../../ledger/digest.ts";
import type { CheckRecord } from "../../ledger/grade-record.ts";
import { groupBy } from "../../lists.ts";
import { plural } from "../../text.ts";
import { html, type Markup } from "../markup.ts";
import { passedText } from "../rounds.ts";
import { isFresh, isScenario } from "../scenario-checks.ts";
import { checkHasProblem, hasOwnCell } from "./check-views.ts";
import { cellAnchor, type GradedVersion, type OpenedBuild } from "./opened-build.ts";
import { badge } from "./parts.ts";

const MARKS = { pass: "✓", fail: "✗", undecided: "?" } as const;

interface Row {
  readonly opened: OpenedBuild;
  readonly version: GradedVersion;
}

interface Column {
  /** The check's id, or `FRESH`. */
  readonly key: string;
  readonly heading: string;
  readonly isScenario: boolean;
  readonly hasProblem: boolean;
}

/** Each grade has other fresh scenarios, so they share one column. No check's id has a space. */
const FRESH = "fresh scenarios, which differ in every grade";

export function grids(openedBuilds: readonly OpenedBuild[], isPublic: boolean): Markup[] {
  const rows = openedBuilds.flatMap((opened) => opened.versions.map((version) => ({ opened, version })));
  return groupBy(rows, ({ version }) => version.grade.checksDigest).map(([digest, alike]) => {
    const all = alike.flatMap(({ version }) => version.grade.checks);
    const columns = columnsOf(all);
    const notes = [
      `${plural(columns.filter(({ key }) => key !== FRESH).length, "check")} (${shortDigest(digest)}), failures first; the grid scrolls sideways.`,
      "! marks a split vote or a safety breach.",
      all.some(isScenario) && "Columns that name no clause are scenarios.",
      all.some(isFresh) && "Fresh ones differ in every grade, and those that pass are only counted.",
      !isPublic && "Choose a cell for its clause and timeline.",
    ];
    const head = columns.map(({ key, heading }) => html`<th scope="col" title="${key}">${heading}</th>`);
    const body = alike.map((row) => rowHtml(row, columns, isPublic));
    return html`<p class="note">${notes.filter(Boolean).join(" ")}</p><div class="scroll" tabindex="0"><table class="grid"><thead><tr><th scope="col">Build</th>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
  });
}

function keyOf(check: CheckRecord): string {
  return isFresh(check) ? FRESH : check.id;
}

function columnsOf(checks: readonly CheckRecord[]): Column[] {
  return groupBy(checks, keyOf)
    .map(([key, results]) => ({
      key,
      heading: headingOf(results[0]),
      isScenario: isScenario(results[0]),
      hasProblem: results.some(checkHasProblem),
    }))
    .sort(
      (a, b) =>
        Number(b.hasProblem) - Number(a.hasProblem) ||
        Number(a.isScenario) - Number(b.isScenario) ||
        a.heading.localeCompare(b.heading, "en", { numeric: true }),
    );
}

/** A scenario can break other clauses in every build, so its heading is the short form of its id. */
function headingOf(check: CheckRecord): string {
  if (!isScenario(check)) return clauseOf(check.clauses[0] ?? "");
  return check.id.replace(/^scenario-/, "#").replace(/^(fresh|found)-.*/, "$1");
}

function rowHtml({ opened, version }: Row, columns: readonly Column[], isPublic: boolean): Markup {
  const { grade, label } = version;
  const { id, episode, scripted } = opened.build;
  const cells = grade.checks.flatMap((check, index) =>
    hasOwnCell(check)
      ? { key: keyOf(check), html: cell(check, isPublic ? undefined : cellAnchor(version, index)) }
      : [],
  );
  const counted = grade.checks.length - cells.length;
  const title = `${plural(counted, "fresh scenario")} passed, with seed ${grade.seed}`;
  if (counted > 0) cells.push({ key: FRESH, html: html`<span class="cell pass" title="${title}">${counted}</span>` });
  const byColumn = new Map(groupBy(cells, ({ key }) => key));

  const name = html`<a href="#${opened.anchor}">${id}</a> ${badge(opened.verdictOf(version))}`;
  const about = html`<small>${label} · ${episode}${scripted && " (scripted)"}</small><small>${passedText(grade)}</small>`;
  const data = columns.map(({ key }) => html`<td>${byColumn.get(key)?.map((each) => each.html)}`);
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
