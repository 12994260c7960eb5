/** One run's evidence: what was expected and seen, a chart for each zone, and what happened. */
import { renderTimeline } from "../../checking/timeline/render.ts";
import { TIMELINE_VERSION, type Timeline, type TimelineEntry } from "../../checking/timeline/timeline.ts";
import type { RunRecord } from "../../ledger/grade-record.ts";
import { groupBy } from "../../lists.ts";
import { html, type Markup } from "../markup.ts";
import { collapsible } from "./parts.ts";
import { bandsWhileOn, type Point, type RoomTrace, roomChart, roomLegend } from "./room-chart.ts";
import { clipped } from "./size-budget.ts";

const MAX_ZONES = 6;
const MAX_POINTS = 200;
const MAX_STEP_ROWS = 40;
const MAX_LOG_CHARACTERS = 30_000;

/** Says why a run did not pass. The spec model gives what is allowed, where a check gives what it expected. */
export function reasonHtml({ reason, clauses }: RunRecord, timeline?: Timeline): Markup {
  const { expected, seen = "" } = timeline?.failure ?? {};
  if (expected === undefined)
    return html`${reason !== undefined && html`<p class="reason">${clipped(reason, 2000)}</p>`}`;
  return html`<dl class="why"><dt>${clauses ? "Allowed" : "Expected"}<dd>${clipped(expected, 2000)}<dt>Seen<dd>${clipped(seen, 2000)}</dl>`;
}

export function runHtml(timeline: Timeline): Markup {
  const { version, failure } = timeline;
  if (version !== TIMELINE_VERSION)
    throw new Error(`The timeline has format version ${version}, which needs a newer harness.`);
  const traces = tracesOf(timeline);
  return html`<div class="columns"><div>${traces.map(roomChart)}${traces.length > 0 && roomLegend(traces)}</div>${stepList(timeline)}</div>${
    failure &&
    collapsible(
      "The config, and every message",
      html`<pre class="log">${clipped(renderTimeline(timeline), MAX_LOG_CHARACTERS)}</pre>`,
    )
  }`;
}

function tracesOf(timeline: Timeline): RoomTrace[] {
  const { zones, entries, failure } = timeline;
  const { start, end } = windowOf(timeline);
  const traceOf = (zone: string | null): RoomTrace => {
    const own = entries.filter((entry) => "zone" in entry && entry.zone === zone);
    const readings = own.filter((entry) => entry.kind === "reading").slice(-MAX_POINTS);
    const pointsOf = (some: readonly { atMs: number; celsius: number | null }[]): Point[] =>
      some.flatMap(({ atMs, celsius }): Point[] => (celsius === null ? [] : [[atMs / 1000, celsius]]));
    const switches = own.filter((entry) => entry.kind === "relay").slice(-MAX_POINTS);
    return {
      name: zone ?? "boiler",
      unit: "s",
      start,
      end,
      temperatures: groupBy(readings, ({ sensor }) => sensor).map(([, some]) => pointsOf(some)),
      isSampled: false,
      believed: pointsOf(entries.flatMap((entry) => publishedFor(zone, entry) ?? []).slice(-MAX_POINTS)),
      targets: pointsOf(own.filter((entry) => entry.kind === "target").slice(-MAX_POINTS)),
      heating: bandsWhileOn(
        switches.map(({ atMs, on }) => [atMs / 1000, on]),
        end,
      ),
      unreadable: readings.filter(({ celsius }) => celsius === null).map(({ atMs }) => atMs / 1000),
      failedAt: failure && failure.atMs / 1000,
    };
  };
  // A scenario's timeline has no `reading` entries, so there only the published temperature shows that a zone took part.
  const isActive = ({ temperatures, believed = [], heating }: RoomTrace): boolean =>
    temperatures.length + believed.length + heating.length > 0;
  return [...zones.map(traceOf).filter(isActive).slice(0, MAX_ZONES), ...[traceOf(null)].filter(isActive)];
}

/** The seconds that a chart covers. It begins just before the first temperature, since start-up is most of a short run. */
function windowOf({ zones, entries, durationMs, failure }: Timeline): { start: number; end: number } {
  const lastMs = Math.max(durationMs, failure?.atMs ?? 0, entries.at(-1)?.atMs ?? 0);
  const firstEvent = entries.find(
    (entry) =>
      entry.kind === "reading" ||
      (entry.kind === "relay" && entry.on) ||
      zones.some((zone) => publishedFor(zone, entry)),
  );
  const firstMs = Math.min(firstEvent?.atMs ?? 0, failure?.atMs ?? lastMs);
  const marginMs = Math.max(10, (lastMs - firstMs) / 12);
  return { start: Math.max(0, firstMs - marginMs) / 1000, end: (lastMs + marginMs) / 1000 };
}

/** The temperature in a zone's state, as the controller published it. */
function publishedFor(zone: string | null, entry: TimelineEntry): { atMs: number; celsius: number } | undefined {
  if (entry.kind !== "mqtt" || entry.from !== "controller" || !entry.topic.endsWith(`/${zone}/state`)) return undefined;
  // The payload may have been cut short, so it is not parsed as a whole.
  const celsius = /"temperature"\s*:\s*(-?\d+(\.\d+)?)/.exec(entry.payload)?.[1];
  return celsius === undefined ? undefined : { atMs: entry.atMs, celsius: Number(celsius) };
}

interface Row {
  readonly atMs: number;
  readonly tone: string;
  readonly text: string;
}

/** Lists what the check did and saw, without the MQTT traffic. A long list keeps its last steps. */
function stepList({ entries, failure }: Timeline): Markup {
  const rows = entries.flatMap((entry) => rowOf(entry) ?? []).filter(({ atMs }) => atMs <= (failure?.atMs ?? Infinity));
  if (failure && rows.at(-1)?.tone !== "bad") rows.push({ atMs: failure.atMs, tone: "bad", text: failure.reason });
  const distinct = withoutRepeats(rows);
  const earlier = distinct.length - MAX_STEP_ROWS;
  const items = distinct
    .slice(-MAX_STEP_ROWS)
    .map(
      ({ atMs, tone, text }) =>
        html`<li class="${tone}"><time>${(atMs / 1000).toFixed(2)} s</time>${clipped(text, 400)}`,
    );
  return html`<ol class="story">${earlier > 0 && html`<li class="quiet"><time></time>${earlier} earlier steps`}${items}</ol>`;
}

function withoutRepeats(rows: readonly Row[]): Row[] {
  const firsts = rows.flatMap((row, index) => (row.text === rows[index - 1]?.text ? [] : { row, index }));
  return firsts.map(({ row, index }, place) => {
    const times = (firsts[place + 1]?.index ?? rows.length) - index;
    return times === 1 ? row : { ...row, text: `${row.text} (${times} times)` };
  });
}

function rowOf(entry: TimelineEntry): Row | undefined {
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
      return entry.text.startsWith("subscribed")
        ? undefined
        : { atMs, tone: "quiet", text: `controller ${entry.text}` };
    default:
      return undefined;
  }
}
