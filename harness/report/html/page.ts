/** The report as one HTML file, with no script and nothing to fetch. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { bundled } from "../../paths.ts";
import { dollars, plural } from "../../text.ts";
import type { Episode } from "../episode.ts";
import type { RenderOptions } from "../formats.ts";
import { type Content, html, Markup } from "../markup.ts";
import { buildsTable, comparisonTables, costTable, episodesTable, hasContent, type Table } from "../outline.ts";
import type { Report } from "../report.ts";
import { NO_BUILDS } from "../text.ts";
import { episodeName, intervalText, perAcceptedText, totalSentences, warningsOf } from "../words.ts";
import { Allowance, leftOut } from "./allowance.ts";
import { buildView } from "./build-view.ts";
import { checkViews } from "./check-views.ts";
import { costCharts } from "./cost-chart.ts";
import { Dossier } from "./dossier.ts";
import { grids } from "./grid.ts";
import { folded, inTurn, tableHtml, titled } from "./parts.ts";

const STYLESHEETS = ["colours.css", "page.css", "figures.css"];

/** The figures cover every build. The grid and the screens behind it cover the newest, within these limits. */
export const PAGE_LIMITS = { builds: 60, cells: 6000, timelines: 10e6, transcripts: 5e6, details: 4e6 };

export async function reportHtml(report: Report, options: RenderOptions, limits = PAGE_LIMITS): Promise<string> {
  const { isPublic } = options;
  const dossiers = await newestDossiers(report, options, limits);
  const room = { transcripts: new Allowance(limits.transcripts), details: new Allowance(limits.details) };
  const views = [
    await inTurn(dossiers.toReversed(), (dossier) => buildView(dossier, { isPublic, ...room })),
    !isPublic && (await checkViews(dossiers, new Allowance(limits.timelines))),
  ];
  const style = STYLESHEETS.map((name) => readFileSync(bundled("harness/report/html", name), "utf8"))
    .join("")
    .replaceAll("\r", "");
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
<main id="top">${overview(report, dossiers, isPublic)}</main>
${views}
</body>
</html>
`.source;
}

async function newestDossiers(
  report: Report,
  { builds }: RenderOptions,
  limits: typeof PAGE_LIMITS,
): Promise<Dossier[]> {
  const all = report.episodes.flatMap(({ byBuild }) => byBuild).map((build, number) => ({ build, number }));
  const newestFirst = all.toSorted((a, b) => Date.parse(b.build.created) - Date.parse(a.build.created));
  const opened: { readonly number: number; readonly dossier: Dossier }[] = [];
  let cells = 0;
  for (const { build, number } of newestFirst.slice(0, limits.builds)) {
    if (cells >= limits.cells) break;
    const ledger = builds.open(build.id);
    const dossier = new Dossier(number, build, ledger, await ledger.entries());
    for (const { grade } of dossier.versions) cells += grade.checks.length;
    opened.push({ number, dossier });
  }
  return opened.sort((a, b) => a.number - b.number).map(({ dossier }) => dossier);
}

function overview(report: Report, dossiers: readonly Dossier[], isPublic: boolean): Content {
  const { episodes, total } = report;
  const builds = episodes.flatMap(({ byBuild }) => byBuild).length;
  const warnings = [
    ...warningsOf(report),
    ...dossiers.flatMap(({ build, problems }) => [...problems].map((text) => `Build ${build.id} is damaged: ${text}.`)),
  ];
  const heading = [
    html`<h1>Heating harness report</h1>`,
    html`<p class="note">${builds === 0 ? NO_BUILDS : `${plural(builds, "build")} in ${plural(episodes.length, "episode")}. ${totalSentences(total).join(" ")}`}</p>`,
    warnings.map((warning) => html`<p class="warning">${warning}</p>`),
  ];
  if (builds === 0) return heading;
  const [only] = episodes.length === 1 ? episodes : [];
  const section = (table: Table): Markup => titled(table.title, tableHtml(table));
  const grid = grids(dossiers, isPublic);
  const older = builds - dossiers.length;
  const charts = costCharts(episodes);
  return [
    heading,
    only && only.changes.builds === 0 ? headline(only) : section(episodesTable(report)),
    grid.length > 0 && titled("Builds and checks", grid),
    older > 0 && leftOut(`the details of ${plural(older, "older build")} are`, "The figures cover every build."),
    charts.length > 0 && titled("Cost", html`<div class="columns">${charts}</div>`),
    comparisonTables(report).map(section),
    episodes.map((episode) => episodeDetails(episode, dossiers)),
    html`<footer>${
      isPublic
        ? "The public report: it holds no hidden-check evidence and no transcripts."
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
      "Accepted",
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

function episodeDetails(episode: Episode, dossiers: readonly Dossier[]): Markup {
  const [builds, costs] = [buildsTable(episode), costTable(episode)];
  const rows = builds.rows.map(([id, ...cells]) => {
    const anchor = dossiers.find(({ build }) => build.id === id)?.anchor;
    return [anchor === undefined ? id : html`<a href="#${anchor}">${id}</a>`, ...cells];
  });
  return titled(builds.title, [
    tableHtml({ ...builds, rows }),
    hasContent(costs) && folded("Cost, tokens and time by role, round, model and build", tableHtml(costs)),
  ]);
}
