/** The report as one HTML file, with no script and nothing to fetch. */

import { createHash } from "node:crypto";
import type { Builds } from "../../ledger/builds.ts";
import { dollars, plural } from "../../text.ts";
import type { Episode } from "../episode.ts";
import type { RenderOptions } from "../formats.ts";
import { type Content, html, Markup } from "../markup.ts";
import type { Report } from "../report.ts";
import {
  buildsTable,
  comparisonTables,
  costTable,
  episodesTable,
  hasContent,
  type ReportTable,
  subjectsTable,
} from "../tables.ts";
import { NO_BUILDS } from "../text.ts";
import { episodeName, intervalText, perAcceptedText, totalSentences, warningsOf } from "../words.ts";
import { buildView } from "./build-view.ts";
import { checkViews } from "./check-views.ts";
import { costCharts } from "./cost-chart.ts";
import { differenceHtml } from "./difference.ts";
import { grids } from "./grid.ts";
import { houseHtml } from "./house.ts";
import { OpenedBuild } from "./opened-build.ts";
import { collapsible, mapInSequence, tableHtml, titled } from "./parts.ts";
import { leftOut, SizeBudget } from "./size-budget.ts";
import { stylesheet } from "./stylesheet.ts";

const STYLESHEETS = ["colours.css", "page.css", "figures.css", "house.css", "house-chart.css"];

/** How many builds and cells the grid shows, and how many characters lie behind it. The figures cover every build. */
export const PAGE_LIMITS = { builds: 60, cells: 6000, timelines: 10e6, transcripts: 5e6, details: 4e6 };

export async function reportHtml(report: Report, options: RenderOptions, limits = PAGE_LIMITS): Promise<string> {
  const { builds, isPublic } = options;
  const openedBuilds = await openNewest(report, builds, limits);
  const budgets = {
    transcripts: new SizeBudget(limits.transcripts),
    details: new SizeBudget(limits.details),
    differences: new SizeBudget(limits.details / 4),
  };
  const views = [
    await mapInSequence(openedBuilds.toReversed(), (opened) => buildView(opened, { isPublic, ...budgets })),
    !isPublic && (await checkViews(openedBuilds, new SizeBudget(limits.timelines))),
  ];
  const newest = isPublic
    ? []
    : openedBuilds.toSorted((a, b) => Date.parse(b.build.created) - Date.parse(a.build.created));
  const differences = await mapInSequence(newest, (opened) =>
    budgets.differences.spend(async () => html`${await differenceHtml(opened)}`),
  );
  const style = STYLESHEETS.map(stylesheet).join("");
  const styleHash = createHash("sha256").update(style).digest("base64");
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-${styleHash}'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Heating harness report</title>
<style>${new Markup(style)}</style>
</head>
<body>
<main id="top">${overview(report, openedBuilds, options, differences)}</main>
${views}
</body>
</html>
`.source;
}

async function openNewest(report: Report, builds: Builds, limits: typeof PAGE_LIMITS): Promise<OpenedBuild[]> {
  const all = report.episodes.flatMap(({ byBuild }) => byBuild);
  const newestFirst = all.toSorted((a, b) => Date.parse(b.created) - Date.parse(a.created));
  const newest: OpenedBuild[] = [];
  let cells = 0;
  for (const build of newestFirst.slice(0, limits.builds)) {
    if (cells >= limits.cells) break;
    const ledger = builds.open(build.id);
    const opened = new OpenedBuild(all.indexOf(build), build, ledger, await ledger.entries());
    for (const { grade } of opened.versions) cells += grade.checks.length;
    newest.push(opened);
  }
  return newest.sort((a, b) => all.indexOf(a.build) - all.indexOf(b.build));
}

function overview(
  report: Report,
  openedBuilds: readonly OpenedBuild[],
  options: RenderOptions,
  differences: Content,
): Content {
  const { isPublic } = options;
  const house = options.house && houseHtml(options.house, isPublic);
  const { episodes, total } = report;
  const builds = episodes.flatMap(({ byBuild }) => byBuild).length;
  const warnings = [
    ...warningsOf(report),
    ...openedBuilds.flatMap(({ build, problems }) =>
      [...problems].map((text) => `Build ${build.id} is damaged: ${text}.`),
    ),
  ];
  const heading = [
    html`<h1>Heating harness report</h1>`,
    html`<p class="note">${builds === 0 ? NO_BUILDS : `${plural(builds, "build")} in ${plural(episodes.length, "episode")}. ${totalSentences(total).join(" ")}`}</p>`,
    warnings.map((warning) => html`<p class="warning">${warning}</p>`),
  ];
  if (builds === 0) return [heading, house];
  const [only] = episodes.length === 1 ? episodes : [];
  const section = (table: ReportTable): Markup => titled(table.title, tableHtml(table));
  const grid = grids(openedBuilds, isPublic);
  const older = builds - openedBuilds.length;
  const charts = costCharts(episodes);
  return [
    heading,
    options.house?.history && html`<p><a href="#house">Go to the house</a></p>`,
    [subjectsTable(report)].filter(hasContent).map(section),
    differences,
    only && only.changes.builds === 0 ? headline(only) : section(episodesTable(report)),
    grid.length > 0 && titled("Builds and checks", grid),
    older > 0 && leftOut(`the details of ${plural(older, "older build")} are`, "The figures cover every build."),
    charts.length > 0 && titled("Cost", html`<div class="columns">${charts}</div>`),
    comparisonTables(report).map(section),
    episodes.map((episode) => episodeDetails(episode, openedBuilds)),
    house,
    html`<footer>${
      isPublic
        ? "The public report: it holds no hidden-check evidence, no transcripts, and nothing that shows when people are at home."
        : "This file holds hidden-check evidence. Keep it from models that write controllers; harness report --public makes one to share."
    }</footer>`,
  ];
}

function headline(episode: Episode): Markup {
  const { builds, accepted, interval, costUsd, scriptedUsd, estimatedCalls, scripted } = episode;
  const tile = (name: string, figure: string, note: string): Markup =>
    html`<div class="card"><span class="note">${name}</span><strong>${figure}</strong><span class="note">${note}</span></div>`;
  const tiles = [
    tile(
      episode.mends.builds > 0 ? "Accepted at the first attempt" : "Accepted",
      `${accepted} of ${builds}`,
      interval ? `95 % interval: ${intervalText(interval)}` : "none counted",
    ),
    tile("Per accepted build", perAcceptedText(episode), scripted ? "an illustration" : "rejected builds included"),
    tile(
      "Spent",
      `${estimatedCalls > 0 && costUsd > 0 ? "~" : ""}${dollars(costUsd)}`,
      scriptedUsd > 0 ? `and ${dollars(scriptedUsd)} scripted` : `on ${plural(episode.calls, "call")}`,
    ),
  ];
  return titled(`Episode ${episodeName(episode)}`, html`<div class="tiles">${tiles}</div>`);
}

function episodeDetails(episode: Episode, openedBuilds: readonly OpenedBuild[]): Markup {
  const [builds, costs] = [buildsTable(episode), costTable(episode)];
  const rows = builds.rows.map(([id, ...cells]) => {
    const anchor = openedBuilds.find(({ build }) => build.id === id)?.anchor;
    return [anchor === undefined ? id : html`<a href="#${anchor}">${id}</a>`, ...cells];
  });
  return titled(builds.title, [
    tableHtml({ ...builds, rows }),
    hasContent(costs) && collapsible("Cost, tokens and time by role, round, model and build", tableHtml(costs)),
  ]);
}
