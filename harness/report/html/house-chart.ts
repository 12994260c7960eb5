/** One room of the real house over time. Its size depends on its width, however many readings it has. */
import { type Interval, lengthOf } from "../../judge/entries.ts";
import { localTime } from "../../judge/format.ts";
import { heatingTimeOf, type RoomHistory } from "../../watch/history/history.ts";
import { uncovered, within } from "../../watch/history/intervals.ts";
import type { RoomSpan } from "../../watch/history/recorded.ts";
import type { HistoryEvent } from "../house/tables.ts";
import { type Content, html } from "../markup.ts";
import { label, linearScale, type Range, ticks, toTenth } from "./chart.ts";
import { DRAWN_CELSIUS } from "./room-chart.ts";
import { timeTicks } from "./time-ticks.ts";

export interface RoomPlot {
  readonly room: RoomHistory;
  readonly period: Interval;
  readonly timezone: string;
  /** Those that are marked, oldest first. */
  readonly events: readonly HistoryEvent[];
}

/** From the top: the marks' numbers, the marks, the temperatures, the strip of heating, and the time. */
const Y = { numbers: 8, marks: 17, top: 30, bottom: 168, stripTop: 174, stripBottom: 196, times: 213 };
export const PLOT_HEIGHT = 224;
export const PLOT_LEFT = 44;
const RIGHT_MARGIN = 24;
const TICK_PIXELS = 68;
const DIGIT_PIXELS = 8;

type Scale = (value: number) => number;

export function roomPlot({ room, period, timezone, events }: RoomPlot, width: number): Content {
  const [left, right] = [PLOT_LEFT, width - RIGHT_MARGIN];
  const spans = within(room.spans, period);
  const range = celsiusRange(spans);
  const x = linearScale([period.fromMs, period.toMs], [left, right]);
  const scale = linearScale(range ?? [0, 1], [Y.bottom, Y.top]);
  const y: Scale = (celsius) => scale(drawn(celsius));
  const levels = range ? ticks(range, 4) : [];
  const times = timeTicks(period, timezone, (right - left) / TICK_PIXELS);
  const unknown = uncovered(period, [...spans, ...room.absent]).filter(({ fromMs, toMs }) => x(toMs) > x(fromMs));
  const columns = columnsOf(room, period, right - left);
  return [
    path(
      "unknown",
      unknown.map(({ fromMs, toMs }) => box(x(fromMs), x(toMs), Y.top, Y.bottom)),
    ),
    path("rule", [
      ...levels.map((celsius) => `M${left} ${y(celsius)}H${right}`),
      `M${left} ${Y.stripBottom}H${right}`,
      ...times.map(({ atMs }) => `M${x(atMs)} ${Y.stripBottom}v6`),
    ]),
    path("unknown", strip(columns.map((column) => column.heating + column.unknown))),
    path("heat", strip(columns.map((column) => column.heating))),
    levels.map((celsius) => label(left - 7, y(celsius), `${celsius}°`, "end")),
    label(left - 7, (Y.stripTop + Y.stripBottom) / 2, "heat", "end"),
    times.map(({ atMs, text }) => label(x(atMs), Y.times, text)),
    marks(events, timezone, (atMs) => x(Math.min(period.toMs, Math.max(period.fromMs, atMs)))),
    path("target", stepLine(spans, "target", x, y)),
    path("temperature", stepLine(spans, "celsius", x, y)),
  ];
}

function path(className: string, steps: readonly string[]): Content {
  return steps.length > 0 && html`<path class="${className}" d="${steps.join("")}"/>`;
}

function box(left: number, right: number, top: number, bottom: number): string {
  return `M${left} ${top}H${toTenth(right)}V${bottom}H${left}z`;
}

function drawn(celsius: number): number {
  return Math.min(DRAWN_CELSIUS.most, Math.max(DRAWN_CELSIUS.least, celsius));
}

function celsiusRange(spans: readonly RoomSpan[]): Range | undefined {
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { celsius, target } of spans) {
    least = Math.min(least, celsius ?? least, target ?? least);
    most = Math.max(most, celsius ?? most, target ?? most);
  }
  return least > most ? undefined : [drawn(least) - 1, drawn(most) + 1];
}

/** The values that begin within one pixel. The last of them holds until `endX`. */
interface PixelStep {
  readonly startX: number;
  readonly first: number;
  least: number;
  most: number;
  last: number;
  endX: number;
}

/** The values within one pixel are drawn as their range, so that no peak is lost. The line breaks where none is known. */
function stepLine(spans: readonly RoomSpan[], field: "celsius" | "target", x: Scale, y: Scale): string[] {
  const steps: PixelStep[] = [];
  for (const span of spans) {
    const value = span[field];
    if (value === null) continue;
    const startX = Math.round(x(span.fromMs));
    let step = steps.at(-1);
    const goesOn = step?.endX === startX && step.last === value;
    if (step === undefined || (step.startX !== startX && !goesOn)) {
      step = { startX, first: value, least: value, most: value, last: value, endX: startX };
      steps.push(step);
    }
    step.least = Math.min(step.least, value);
    step.most = Math.max(step.most, value);
    step.last = value;
    step.endX = Math.round(x(span.toMs));
  }
  return steps.map(({ startX, first, least, most, last, endX }, index) => {
    const move = steps[index - 1]?.endX === startX ? "" : `M${startX} ${y(first)}`;
    const range = least === most ? "" : `V${y(least)}V${y(most)}`;
    return `${move}${range}V${y(last)}H${endX}`;
  });
}

/** For each pixel, the shares of its time in which the room was heated, and in which that is not known. */
function columnsOf(room: RoomHistory, period: Interval, count: number): { heating: number; unknown: number }[] {
  const columnMs = lengthOf([period]) / count;
  return Array.from({ length: count }, (_, index) => {
    const part = { fromMs: period.fromMs + index * columnMs, toMs: period.fromMs + (index + 1) * columnMs };
    const { heatingMs, unknownMs } = heatingTimeOf(part, within(room.spans, part), within(room.absent, part));
    return { heating: (heatingMs ?? 0) / columnMs, unknown: unknownMs / columnMs };
  });
}

/** An area whose height in each pixel is its share. */
function strip(shares: readonly number[]): string[] {
  const tops = shares.map((share) => Math.round(Y.stripBottom - share * (Y.stripBottom - Y.stripTop)));
  if (tops.every((top) => top === Y.stripBottom)) return [];
  const steps = tops.map((top, index) => (top === tops[index - 1] ? "" : `H${PLOT_LEFT + index}V${top}`));
  return [`M${PLOT_LEFT} ${Y.stripBottom}`, ...steps, `H${PLOT_LEFT + tops.length}V${Y.stripBottom}z`];
}

/** A number is left out where it would cover the one before. Every mark tells its text when it is pointed at. */
function marks(events: readonly HistoryEvent[], timezone: string, x: Scale): Content {
  let freeFrom = 0;
  return events.map(({ number, type, text, fromMs, toMs }) => {
    const [start, end] = [x(fromMs), Math.max(x(toMs), x(fromMs) + 3)];
    const halfWidth = (String(number).length * DIGIT_PIXELS) / 2;
    const hasRoom = start - halfWidth >= freeFrom;
    if (hasRoom) freeFrom = start + halfWidth + 3;
    const shapes =
      type === "incident"
        ? [path("wash", [box(start, end, Y.marks, Y.bottom)]), path("flag", [box(start, end, Y.marks, Y.marks + 6)])]
        : [
            path("pole", [`M${start} ${Y.marks}V${Y.stripBottom}`]),
            path("flag", [`M${toTenth(start - 5)} ${Y.marks}h10l-5 8z`]),
          ];
    const title = html`<title>${number}. ${localTime(fromMs, timezone)}, ${type}: ${text}</title>`;
    const className = type === "incident" ? "incident" : "deploy";
    return html`<g class="${className}">${title}${shapes}${hasRoom && label(start, Y.numbers, String(number))}</g>`;
  });
}
