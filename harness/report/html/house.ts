/** The page's part on the real house. */
import { type Interval, lengthOf } from "../../judge/entries.ts";
import { localTime, roundedDuration } from "../../judge/format.ts";
import { plural } from "../../text.ts";
import { type HouseHistory, heatingTimeOf } from "../../watch/history/history.ts";
import { within } from "../../watch/history/intervals.ts";
import { publicHistoryOf } from "../../watch/history/public.ts";
import type { FoundHistory } from "../house/read.ts";
import {
  eventRow,
  type HistoryEvent,
  HOUR_MS,
  heatingTable,
  numberedEvents,
  periodSentence,
  publicSentence,
} from "../house/tables.ts";
import { type Content, html, type Markup } from "../markup.ts";
import { CHART_WIDTH, legend } from "./chart.ts";
import { PLOT_HEIGHT, type RoomPlot, roomPlot } from "./house-chart.ts";
import { collapsible, tableHtml } from "./parts.ts";
import { CHART_KEYS, savedChart, WIDE_CHART } from "./saved-chart.ts";
import { leftOut } from "./size-budget.ts";

const MOST_EVENTS = 200;
const ZOOMS = [
  { name: "Last 7 days", ms: 7 * 24 * HOUR_MS },
  { name: "Last 24 hours", ms: 24 * HOUR_MS },
];

export function houseHtml(found: FoundHistory, isPublic: boolean): Markup {
  return html`<section id="house"><h2>The house</h2>${isPublic ? publicPart(found) : privatePart(found)}</section>`;
}

function publicPart({ history, problems }: FoundHistory): Content {
  if (history === undefined) return html`<p class="note">No house is configured, or it could not be read.</p>`;
  return [
    problems.length > 0 &&
      html`<p class="warning">Not all of the house could be read, so these counts may be too low.</p>`,
    html`<p>${publicSentence(publicHistoryOf(history))}</p>`,
  ];
}

function privatePart({ history, problems }: FoundHistory): Content {
  if (history === undefined) return problems.map((problem) => html`<p class="note">${problem}</p>`);
  const warnings = problems.map((problem) => html`<p class="warning">${problem}</p>`);
  if (history.days.length === 0) return [warnings, html`<p class="note">${periodSentence(history)}</p>`];
  const all = numberedEvents(history);
  const events = all.slice(-MOST_EVENTS);
  const older = all.length - events.length;
  const heating = heatingTable(history);
  return [
    warnings,
    html`<p class="note">${periodSentence(history)} Keep this part private: it shows when people are at home.</p>`,
    history.rooms.some(({ spans }) => spans.length > 0) && charts(history, events),
    html`<h3>Deploys and incidents</h3>`,
    older > 0 && leftOut(`${plural(older, "older event")} and their marks are`, "harness house history lists all."),
    events.length === 0 ? html`<p class="note">None is recorded.</p>` : eventList(history, events),
    history.rooms.length > 0 && collapsible(`${heating.title}, by room and day`, tableHtml(heating), true),
  ];
}

/** Each zoom has its radio button, and the stylesheet shows the charts that follow the chosen one. */
function charts(history: HouseHistory, events: readonly HistoryEvent[]): Markup {
  const { period, timezone, rooms, days } = history;
  const zooms = [
    { name: `All ${plural(days.length, "day")}`, period },
    ...ZOOMS.filter(({ ms }) => ms < lengthOf([period])).map(({ name, ms }) => ({
      name,
      period: { fromMs: period.toMs - ms, toMs: period.toMs },
    })),
  ];
  const panels = zooms.map(({ name, period }, index) => {
    const figures = rooms.map((room) => figure({ room, period, timezone, events: marked(events, room.name, period) }));
    const button = html`<input type="radio" name="zoom" id="zoom${index}"${index === 0 && " checked"}><label for="zoom${index}">${name}</label>`;
    return html`${zooms.length > 1 && button}<div class="panel">${legend(CHART_KEYS)}${figures}</div>`;
  });
  return html`<div class="zooms">${panels}</div>`;
}

function marked(events: readonly HistoryEvent[], room: string, { fromMs, toMs }: Interval): HistoryEvent[] {
  return events.filter((event) => event.rooms.includes(room) && event.toMs >= fromMs && event.fromMs <= toMs);
}

/** The chart is drawn at two widths, so that its text has a readable size on a phone and on a desk. */
function figure(plot: RoomPlot): Markup {
  const { room, period, timezone } = plot;
  const description = `${room.label}: temperature, target and heating over time`;
  const [wide, narrow] = [roomPlot(plot, WIDE_CHART), roomPlot(plot, CHART_WIDTH)];
  const svg = (className: string, width: number, content: Content): Markup =>
    html`<svg class="history ${className}" role="img" aria-label="${description}" viewBox="0 0 ${width} ${PLOT_HEIGHT}">${content}</svg>`;
  const [first, last] = [period.fromMs, period.toMs - 1].map((atMs) => localTime(atMs, timezone, "yyyy-MM-dd"));
  const file = Buffer.from(savedChart(plot, wide)).toString("base64");
  const save = html`<a download="${room.name}-${first}-to-${last}.svg" href="data:image/svg+xml;base64,${file}" aria-label="Save the chart of ${room.label}">Save</a>`;
  const caption = html`<figcaption><span>${room.label} <span class="note">${heatedText(plot)}</span></span>${save}</figcaption>`;
  return html`<figure class="card">${caption}${svg("wide", WIDE_CHART, wide)}${svg("narrow", CHART_WIDTH, narrow)}</figure>`;
}

function heatedText({ room, period }: RoomPlot): string {
  const { heatingMs, unknownMs } = heatingTimeOf(period, within(room.spans, period), within(room.absent, period));
  if (heatingMs === null) return unknownMs > 0 ? "heating unknown" : "not part of the house";
  const heated = heatingMs === 0 ? "not seen heating" : `heated for ${roundedDuration(heatingMs)}`;
  return unknownMs < 1000 ? heated : `${heated}; ${roundedDuration(unknownMs)} unknown`;
}

function eventList(history: HouseHistory, events: readonly HistoryEvent[]): Markup {
  const items = events.map((event) => {
    const [when, what, text] = eventRow(event, history);
    const className = event.type === "incident" ? "incident" : "deploy";
    return html`<li class="${className}"><b>${event.number}</b><time>${when}</time><b>${what}</b><span>${text}</span></li>`;
  });
  return html`<ol class="events card">${items}</ol>`;
}
