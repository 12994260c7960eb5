/** The screen behind each cell of the grid, with the check's clauses and its runs. */

import { clauseOf } from "../../checking/check.ts";
import type { Timeline } from "../../checking/timeline/timeline.ts";
import type { CheckRecord, RunRecord } from "../../ledger/grade-record.ts";
import { duration } from "../../text.ts";
import { type Content, html, type Markup } from "../markup.ts";
import { checkHasProblem, runHasProblem, scenarioKindOf } from "../scenario-checks.ts";
import { cellAnchor, type GradedVersion, type OpenedBuild } from "./opened-build.ts";
import { badge, collapsible, mapInSequence, titled, view } from "./parts.ts";
import { reasonHtml, runHtml } from "./run.ts";
import { scenarioFileHtml, storyHtml } from "./scenario.ts";
import { clipped, leftOut, type SizeBudget } from "./size-budget.ts";

interface Cell {
  readonly opened: OpenedBuild;
  readonly version: GradedVersion;
  readonly check: CheckRecord;
  readonly anchor: string;
}

/** Fresh and found scenarios differ from grade to grade, so each kind has one column, and is only counted where it passes. */
export function sharedColumnOf(check: CheckRecord): "fresh" | "found" | undefined {
  const kind = scenarioKindOf(check);
  return kind === "corpus" ? undefined : kind;
}

export function hasOwnCell(check: CheckRecord): boolean {
  return sharedColumnOf(check) === undefined || checkHasProblem(check);
}

/** Makes a screen for every cell. Checks with a problem come first, so that their timelines fit in the budget. */
export async function checkViews(openedBuilds: readonly OpenedBuild[], timelines: SizeBudget): Promise<Markup[]> {
  const cells = openedBuilds.flatMap((opened) =>
    opened.versions.flatMap((version) =>
      version.grade.checks.flatMap((check, index) =>
        hasOwnCell(check) ? { opened, version, check, anchor: cellAnchor(version, index) } : [],
      ),
    ),
  );
  // A grade that fails on a hundred checks must not crowd out one that fails on a single check.
  const problemCounts = new Map(
    openedBuilds.flatMap(({ versions }) =>
      versions.map((each) => [each, each.grade.checks.filter(checkHasProblem).length]),
    ),
  );
  const rank = ({ check, version }: Cell): number => (checkHasProblem(check) ? (problemCounts.get(version) ?? 0) : 1e9);
  cells.sort((a, b) => rank(a) - rank(b));
  return mapInSequence(cells, (cell) => checkView(cell, timelines));
}

async function checkView(cell: Cell, timelines: SizeBudget): Promise<Markup> {
  const { opened, version, check, anchor } = cell;
  const clauses = await opened.part(async () => {
    const texts = await version.clauseTexts();
    return html`${[...new Set(check.clauses.map(clauseOf))].map((id) => clauseHtml(texts[id] ?? id))}`;
  });
  const about = [
    scenarioKindOf(check) && "a scenario",
    check.clauses.join(", "),
    scenarioKindOf(check) === "fresh" && `seed ${version.grade.seed}`,
    !check.required && "not required",
    check.verification,
  ];
  const body =
    check.scenario === undefined
      ? [clauses, await runsHtml(cell, timelines)]
      : await failedScenarioHtml(cell, check.scenario, clauses, timelines);
  return view(
    anchor,
    html`<a href="#${opened.anchor}">${opened.build.id}</a><span>${version.label}</span>`,
    html`<h1>${check.id} ${badge(check.outcome)}</h1><p class="note">${about.filter(Boolean).join(" · ")}</p>${body}`,
  );
}

/** Tells a failure in order: the events, what was wrong with the answer, the clauses, the runs, and how to repeat it. */
async function failedScenarioHtml(cell: Cell, text: string, clauses: Markup, budget: SizeBudget): Promise<Content> {
  const { opened, version, check } = cell;
  const told = check.runs.find(({ outcome }) => outcome === "fail");
  const story = await budget.spend(() => opened.part(async () => storyHtml(text)));
  const file =
    story && (await budget.spend(() => scenarioFileHtml(text, opened.build.id, check.id, version.grade.round)));
  return [
    story
      ? [story, told && (await opened.part(() => whyHtml(cell, told)))]
      : leftOut("its story and file are", showAdvice(cell)),
    clauses,
    titled("Runs", await runsHtml(cell, budget, story && told)),
    story && (file ?? leftOut("its file is", showAdvice(cell))),
  ];
}

/** `told` is a run whose failure stands above already. It is the one that starts open. */
async function runsHtml(cell: Cell, timelines: SizeBudget, told?: RunRecord): Promise<Markup[]> {
  const { check } = cell;
  const runs = [
    ...check.runs.map((run, index) => ({ run, name: `Run ${index + 1}` })),
    ...check.voided.filter(({ breaches }) => breaches.length > 0).map((run) => ({ run, name: "Void run" })),
  ];
  const firstPass = runs.find(({ run }) => !runHasProblem(run));
  const expanded = runs.find(({ run }) => (told ? run === told : runHasProblem(run))) ?? firstPass;
  return mapInSequence(runs, async (each) => {
    const { run, name } = each;
    const heading = html`${name} ${badge(run.outcome)} <span class="note">${duration(run.seconds)}</span>`;
    if (!runHasProblem(run) && each !== firstPass) return html`<p class="plain-row">${heading}</p>`;
    const isTold = told !== undefined && each === expanded;
    return collapsible(heading, await evidenceOf(cell, run, timelines, isTold), each === expanded);
  });
}

async function whyHtml({ opened }: Cell, run: RunRecord): Promise<Markup> {
  return reasonHtml(
    run,
    run.timeline === undefined ? undefined : await opened.ledger.blobs.json<Timeline>(run.timeline),
  );
}

async function evidenceOf(cell: Cell, run: RunRecord, timelines: SizeBudget, isTold: boolean): Promise<Content> {
  const { opened } = cell;
  const breaches = run.breaches
    .slice(0, 5)
    .map((breach) => html`<p class="warning">Unsafe: ${clipped(breach, 1000)}</p>`);
  const problems = (timeline?: Timeline): Content => [!isTold && reasonHtml(run, timeline), breaches];
  const { timeline: digest } = run;
  if (digest === undefined) return problems();
  const drawn = await timelines.spend(() =>
    opened.part(async () => {
      const timeline = await opened.ledger.blobs.json<Timeline>(digest);
      return html`${problems(timeline)}${runHtml(timeline)}`;
    }),
  );
  return drawn ?? [problems(), leftOut("the timeline is", showAdvice(cell))];
}

function showAdvice({ opened, version, check }: Cell): string {
  const round = version.grade.round === undefined ? "" : ` --round ${version.grade.round}`;
  return `See: harness show ${opened.build.id} ${check.id}${round}`;
}

/** Renders the Markdown that clauses use: a heading, paragraphs, a list, bold and code. */
function clauseHtml(markdown: string): Markup {
  const inline = (text: string): Content =>
    text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((piece, index) => {
      if (index % 2 === 0) return piece;
      return piece.startsWith("`") ? html`<code>${piece.slice(1, -1)}</code>` : html`<b>${piece.slice(2, -2)}</b>`;
    });
  // A link keeps only its text, since the files of the spec are not beside the page.
  const blocks = markdown
    .replace(/\[([^\]]+)\]\([^)]+\)/g, "$1")
    .split(/\n{2,}|\n(?=- )/)
    .map((block) => {
      if (block.startsWith("#")) return html`<h3>${inline(block.replace(/^#+ /, ""))}</h3>`;
      if (/^(\||```)/.test(block)) return html`<pre>${block}</pre>`;
      return html`<p>${inline(block.replace(/^- /, ""))}</p>`;
    });
  return html`<blockquote>${blocks}</blockquote>`;
}
