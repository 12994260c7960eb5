import { type Content, html, type Markup } from "../markup.ts";
import { CHART_WIDTH, chart, label, legend, linearScale, type Range, ticks, toTenth } from "./chart.ts";

export type Point = readonly [time: number, celsius: number];
/** A period in which the relay was on for `share` of the time, which defaults to all of it. */
export type ChartBand = readonly [from: number, to: number, share?: number];

/** One room over time, in a run or in a soak. */
export interface RoomTrace {
  readonly name: string;
  readonly unit: "s" | "h";
  readonly start: number;
  readonly end: number;
  /** One list for each sensor, whose value holds until its next; or the room's true temperature. */
  readonly temperatures: readonly (readonly Point[])[];
  readonly isSampled: boolean;
  /** The temperature that the controller published. */
  readonly believed?: readonly Point[];
  readonly targets: readonly Point[];
  readonly heating: readonly ChartBand[];
  /** When a sensor sent something that is no number. */
  readonly unreadable?: readonly number[];
  readonly failedAt?: number | undefined;
  /** The same room before a change. */
  readonly earlier?: Pick<RoomTrace, "temperatures" | "targets"> | undefined;
}

/** A reading further out than this is drawn at the edge, so that it does not flatten the rest. */
export const DRAWN_CELSIUS = { least: -40, most: 100 };

const MARGIN = { top: 20, right: 22, bottom: 26, left: 46 };

export function roomChart(trace: RoomTrace): Markup {
  const { name, unit, start, end, isSampled, heating, unreadable = [], failedAt } = trace;
  const clamped = (points: readonly Point[] = []): Point[] =>
    points.map(([time, c]) => [Math.max(start, time), Math.min(DRAWN_CELSIUS.most, Math.max(DRAWN_CELSIUS.least, c))]);
  const [targets, believed] = [clamped(trace.targets), clamped(trace.believed)];
  const temperatures = trace.temperatures.map(clamped);
  const [earlierTargets, earlier] = [clamped(trace.earlier?.targets), clamped(trace.earlier?.temperatures.flat())];
  const degrees = [...temperatures.flat(), ...believed, ...targets, ...earlier, ...earlierTargets].map(
    ([, celsius]) => celsius,
  );
  const hasDegrees = degrees.length > 0;
  const range: Range = hasDegrees ? [Math.min(...degrees) - 1, Math.max(...degrees) + 1] : [0, 1];

  const height = hasDegrees ? (isSampled ? 170 : 210) : 80;
  const [top, right, bottom, left] = [MARGIN.top, CHART_WIDTH - MARGIN.right, height - MARGIN.bottom, MARGIN.left];
  const [x, y] = [linearScale([start, end], [left, right]), linearScale(range, [bottom, top])];
  const [times, levels] = [ticks([start, end], 5), hasDegrees ? ticks(range, 4) : []];

  const path = (className: string, steps: readonly string[]): Content =>
    steps.length > 0 && html`<path class="${className}" d="${steps.join("")}"/>`;
  const line = (points: readonly Point[]): string[] =>
    points.map(([time, c], index) => `${index === 0 ? "M" : "L"}${x(time)} ${y(c)}`);
  /** Each value holds until the next, and the last until the end. */
  const stepLine = (points: readonly Point[]): string[] =>
    points.map(([time, c], index) => {
      const until = x(points[index + 1]?.[0] ?? end);
      return index === 0 ? `M${x(time)} ${y(c)}H${until}` : `V${y(c)}H${until}`;
    });
  const band = ([from, to, share = 1]: ChartBand): Markup => {
    const [size, begin] = [toTenth((bottom - top) * share), x(Math.max(start, from))];
    return html`<rect class="heating" x="${begin}" y="${toTenth(bottom - size)}" width="${toTenth(x(to) - begin)}" height="${size}"/>`;
  };

  const content = [
    heating.map(band),
    path("rule", [
      ...levels.map((c) => `M${left} ${y(c)}H${right}`),
      ...times.map((time) => `M${x(time)} ${bottom}v6`),
    ]),
    levels.map((celsius) => label(left - 8, y(celsius), `${celsius}°`, "end")),
    times.map((time) => label(x(time), bottom + 15, `${time} ${unit}`)),
    path("earlier-target", stepLine(earlierTargets)),
    path("earlier", line(earlier)),
    path("target", stepLine(targets)),
    path("believed", stepLine(believed)),
    path("temperature", temperatures.flatMap(isSampled ? line : stepLine)),
    // A line of no length with round ends is a dot.
    !isSampled &&
      path(
        "readings",
        temperatures.flat().map(([time, c]) => `M${x(time)} ${y(c)}h0`),
      ),
    path(
      "unreadable",
      unreadable.map((time) => `M${toTenth(x(time) - 4)} ${bottom - 12}l8 8m0-8l-8 8`),
    ),
    failedAt !== undefined && [
      path("failure", [`M${x(failedAt)} ${top}V${bottom}`]),
      label(x(failedAt), top - 10, "failed", "bad"),
    ],
  ];
  return html`<figure><figcaption>${name}</figcaption>${chart("Temperature, target and relay over time", height, content)}</figure>`;
}

export function roomLegend(traces: readonly RoomTrace[]): Markup {
  return legend({
    temperature: traces.some(({ isSampled }) => isSampled) ? "temperature" : "sensor reading",
    believed: traces.some(({ believed = [] }) => believed.length > 0) && "as the controller has it",
    earlier: traces.some(({ earlier }) => earlier) && "temperature before the change",
    target: "target",
    "earlier-target": traces.some(({ earlier }) => earlier) && "target before the change",
    heating: "relay on",
    unreadable: traces.some(({ unreadable = [] }) => unreadable.length > 0) && "not a number",
  });
}

/** Turns a relay's changes into the periods in which it was on. */
export function bandsWhileOn(changes: readonly (readonly [time: number, on: boolean])[], end: number): ChartBand[] {
  const turns = changes.filter(([, on], index) => on !== (changes[index - 1]?.[1] ?? false));
  return turns.flatMap(([time, on], index): ChartBand[] => (on ? [[time, turns[index + 1]?.[0] ?? end]] : []));
}
