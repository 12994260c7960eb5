/** What a change made the simulated house do differently, by a soak that also ran the build from before it. */
import { DateTime } from "luxon";
import { eventsOf } from "../../ledger/history.ts";
import { differenceRows, differencesIn } from "../../soak/differences.ts";
import type { SoakSeries } from "../../soak/simulate.ts";
import { oneLine } from "../../text.ts";
import { type Content, html, type Markup } from "../markup.ts";
import type { OpenedBuild } from "./opened-build.ts";
import { collapsible, tableHtml, titled } from "./parts.ts";
import { roomChart, roomLegend } from "./room-chart.ts";
import { soakTraces } from "./soak.ts";

const MAX_INPUTS = 100;

/** The plots trace the house's schedules, which show when people are at home, so a public page has none of this. */
export async function differenceHtml(opened: OpenedBuild): Promise<Content> {
  const { series } = eventsOf(opened.entries, "soak.finished").findLast(({ compared }) => compared) ?? {};
  if (series === undefined) return false;
  const plots = await opened.part(async () => plotsOf(await opened.ledger.blobs.json(series)));
  return titled(`What the simulated house did differently with ${opened.build.id}`, plots);
}

function plotsOf(series: SoakSeries): Markup {
  const { build, before = [], inputs = [], fromMs, timezone } = series;
  const earlier = soakTraces(series, before);
  const traces = soakTraces(series, build).map((trace, index) => ({
    ...trace,
    earlier: earlier[before.findIndex(({ room }) => room === build[index]?.room)],
  }));
  const timeOf = (afterMs: number): string =>
    DateTime.fromMillis(fromMs + afterMs, { zone: timezone, locale: "en" }).toFormat("cccc HH:mm");
  const sent = inputs
    .slice(0, MAX_INPUTS)
    .map(({ afterMs, topic, payload }) => [timeOf(afterMs), oneLine(topic, 80), oneLine(payload, 80)]);
  return html`${[
    tableHtml({
      ...differenceRows(differencesIn(series)),
      wordColumns: 1,
      notes: [`The build from before the change heated the same house in the same weather. Hour 0 is ${timeOf(0)}.`],
    }),
    html`<div class="columns">${traces.map(roomChart)}</div>${roomLegend(traces)}`,
    sent.length > 0 &&
      collapsible(
        "What the inputs said",
        tableHtml({ columns: ["From", "Topic", "Payload"], wordColumns: 3, rows: sent }),
      ),
  ]}`;
}
