/** A room's chart as an SVG file that stands alone, with its title, its key and the texts of its marks. */
import { localTime } from "../../judge/format.ts";
import { lazy } from "../../lazy.ts";
import { oneLine } from "../../text.ts";
import { periodText } from "../house/tables.ts";
import { type Content, Markup, xml } from "../markup.ts";
import { label } from "./chart.ts";
import { PLOT_HEIGHT, PLOT_LEFT, type RoomPlot } from "./house-chart.ts";
import { stylesheet } from "./stylesheet.ts";

export const WIDE_CHART = 1020;
const PLOT_TOP = 52;
const LINE_HEIGHT = 18;
const MOST_LINES = 40;
const LINE_CHARACTERS = 140;

/** Each class of the chart, and its meaning. */
export const CHART_KEYS = {
  temperature: "temperature",
  target: "target",
  heat: "heating",
  unknown: "unknown",
  deploy: "deploy or rollback",
  incident: "incident",
};

/** The light colours are written out, since drawing programs know no CSS variables. */
const style = lazy(() => {
  const colours = stylesheet("colours.css");
  const colourOf = (_: string, name: string): string => new RegExp(`${name}: (#\\w+)`).exec(colours)?.[1] ?? "none";
  return new Markup(stylesheet("house-chart.css").replace(/var\((--[\w-]+)\)/g, colourOf));
});

/** `drawing` is the plot at the width `WIDE_CHART`. */
export function savedChart({ room, period, timezone, events }: RoomPlot, drawing: Content): string {
  const lines = events
    .slice(-MOST_LINES)
    .map(({ number, fromMs, type, text }) => `${number}. ${localTime(fromMs, timezone)}, ${type}: ${text}`);
  if (events.length > MOST_LINES) lines.unshift("The earlier marks are listed by `harness house history`.");
  const keyY = PLOT_TOP + PLOT_HEIGHT + 14;
  const height = keyY + (lines.length + 2) * LINE_HEIGHT;
  return xml`<svg xmlns="http://www.w3.org/2000/svg" class="history" width="${WIDE_CHART}" height="${height}" viewBox="0 0 ${WIDE_CHART} ${height}">
<title>${room.label}</title><style>${style()}</style><rect class="paper" width="${WIDE_CHART}" height="${height}"/>
${label(PLOT_LEFT, 18, room.label, "start name")}${label(PLOT_LEFT, 38, `°C, from ${periodText(period, timezone)}`, "start")}
<g transform="translate(0 ${PLOT_TOP})">${drawing}</g>
${Object.entries(CHART_KEYS).map(([name, text], index) => key(name, text, PLOT_LEFT + 150 * index, keyY))}
${lines.map((line, index) => label(PLOT_LEFT, keyY + (index + 1.5) * LINE_HEIGHT, oneLine(line, LINE_CHARACTERS), "start"))}
</svg>
`.source;
}

function key(name: string, text: string, x: number, y: number): Markup {
  const shape = name === "temperature" || name === "target" ? `M${x} ${y}h16` : `M${x} ${y - 5}h16v10h-16z`;
  const className = name === "deploy" ? "flag" : name;
  return xml`<g class="${name}"><path class="${className}" d="${shape}"/></g>${label(x + 22, y, text, "start")}`;
}
