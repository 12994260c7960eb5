/** One run's evidence: what was expected and seen, a chart for each zone, and what happened. */
import { renderTimeline } from "../../rig/render.ts";
import type { Entry, Timeline } from "../../rig/timeline.ts";
import { html, type Markup } from "../markup.ts";
import { groupBy } from "../tally.ts";
import { clipped } from "./allowance.ts";
import { folded } from "./parts.ts";
import { type Point, type RoomTrace, roomChart, roomLegend, spansOf } from "./room-chart.ts";

const MAX_ZONES = 6;
const MAX_POINTS = 200;
const MAX_STORY_ROWS = 40;
const MAX_LOG_CHARACTERS = 30_000;

export function runHtml(timeline: Timeline): Markup {
  // First, since it refuses a timeline of another format version.
  const log = renderTimeline(timeline);
  const { failure } = timeline;
  const traces = tracesOf(timeline);
  return html`${
    failure?.expected !== undefined &&
    html`<dl class="why"><dt>Expected<dd>${clipped(failure.expected, 2000)}<dt>Seen<dd>${clipped(failure.seen ?? "", 2000)}</dl>`
  }<div class="columns"><div>${traces.map(roomChart)}${traces.length > 0 && roomLegend(traces)}</div>${story(timeline)}</div>${
    failure && folded("The config, and every message", html`<pre class="log">${clipped(log, MAX_LOG_CHARACTERS)}</pre>`)
  }`;
}

export function tracesOf({ zones, entries, durationMs, failure }: Timeline): RoomTrace[] {
  const end = Math.max(durationMs, failure?.atMs ?? 0, entries.at(-1)?.atMs ?? 0, 1) / 1000;
  const traceOf = (zone: string | null): RoomTrace => {
    const own = entries.filter((entry) => "zone" in entry && entry.zone === zone);
    const readings = own.filter((entry) => entry.kind === "reading").slice(-MAX_POINTS);
    const pointsOf = (some: readonly { atMs: number; celsius: number | null }[]): Point[] =>
      some.flatMap(({ atMs, celsius }): Point[] => (celsius === null ? [] : [[atMs / 1000, celsius]]));
    const switches = own.filter((entry) => entry.kind === "relay").slice(-MAX_POINTS);
    return {
      name: zone ?? "boiler",
      unit: "s",
      end,
      temperatures: groupBy(readings, ({ sensor }) => sensor).map(([, some]) => pointsOf(some)),
      isSampled: false,
      targets: pointsOf(own.filter((entry) => entry.kind === "target").slice(-MAX_POINTS)),
      heating: spansOf(
        switches.map(({ atMs, on }) => [atMs / 1000, on]),
        end,
      ),
      unreadable: readings.filter(({ celsius }) => celsius === null).map(({ atMs }) => atMs / 1000),
      failedAt: failure && failure.atMs / 1000,
    };
  };
  const isActive = ({ temperatures, heating }: RoomTrace): boolean => temperatures.length + heating.length > 0;
  return [...zones.map(traceOf).filter(isActive).slice(0, MAX_ZONES), ...[traceOf(null)].filter(isActive)];
}

interface Row {
  readonly atMs: number;
  readonly tone: string;
  readonly text: string;
}

/** What the check did and what came of it, without the traffic. A long one shows what led up to its end. */
function story({ entries, failure }: Timeline): Markup {
  const rows = entries.flatMap((entry) => rowOf(entry) ?? []).filter(({ atMs }) => atMs <= (failure?.atMs ?? Infinity));
  if (failure && rows.at(-1)?.tone !== "bad") rows.push({ atMs: failure.atMs, tone: "bad", text: failure.reason });
  const earlier = rows.length - MAX_STORY_ROWS;
  const items = rows
    .slice(-MAX_STORY_ROWS)
    .map(
      ({ atMs, tone, text }) =>
        html`<li class="${tone}"><time>${(atMs / 1000).toFixed(2)} s</time>${clipped(text, 400)}`,
    );
  return html`<ol class="story">${earlier > 0 && html`<li class="quiet"><time></time>${earlier} earlier steps`}${items}</ol>`;
}

function rowOf(entry: Entry): Row | undefined {
  const { atMs } = entry;
  switch (entry.kind) {
    case "step":
      return { atMs, tone: "", text: entry.text };
    case "expectation":
      return entry.met
        ? { atMs, tone: "good", text: `✓ ${entry.expected}` }
        : { atMs, tone: "bad", text: `✗ ${entry.expected}` };
    case "breach":
      return { atMs, tone: "bad", text: `Unsafe: ${entry.text}` };
    case "relay":
      return {
        atMs,
        tone: "quiet",
        text: `${entry.zone ?? "boiler"} relay ${entry.on ? "on" : "off"} (${entry.cause})`,
      };
    case "controller":
      return { atMs, tone: "quiet", text: `controller ${entry.text}` };
    default:
      return undefined;
  }
}
