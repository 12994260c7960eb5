import { eventsOf } from "../../ledger/history.ts";
import type { RoomFigures } from "../../ledger/house-events.ts";
import type { SoakSeries } from "../../soak/simulate.ts";
import { soakAccident } from "../../standing/accidents.ts";
import { type Content, html, type Markup } from "../markup.ts";
import type { OpenedBuild } from "./opened-build.ts";
import { badge, tableHtml, titled } from "./parts.ts";
import { type ChartBand, type Point, type RoomTrace, roomChart, roomLegend } from "./room-chart.ts";
import { clipped } from "./size-budget.ts";

const HOUR_MS = 3_600_000;
const MAX_ROOMS = 16;
const FIGURES = ["degreeHoursCold", "degreeHoursWarm", "switchesPerHour", "hoursHeating"] as const;

/** Shows the soak that bars the source if there is one, and otherwise the last. */
export async function soakHtml(opened: OpenedBuild, isPublic: boolean): Promise<Content> {
  const soaks = eventsOf(opened.entries, "soak.finished");
  const soak = soaks.find((each) => each.outcome === "failed" && !soakAccident(each, opened.entries)) ?? soaks.at(-1);
  if (soak === undefined) return false;
  const { outcome, reason, days, seed, rooms, reference = [], series } = soak;
  const rowOf = (room: RoomFigures): string[] => {
    const same = reference.find((other) => other.room === room.room);
    return [
      room.label ?? room.room,
      ...FIGURES.map((name) => `${room[name].toFixed(1)}${same ? ` (${same[name].toFixed(1)})` : ""}`),
    ];
  };
  return titled("Soak", [
    html`<p>${badge(outcome)} ${!isPublic && clipped(reason, 1000)} <span class="note">Simulated days: ${days}. Seed ${seed}.</span></p>`,
    tableHtml({
      columns: ["Room", "Too cold (°C h)", "Too warm (°C h)", "Switches an hour", "Hours heating"],
      wordColumns: 1,
      rows: rooms.map(rowOf),
      notes: reference.length > 0 ? ["In brackets: the reference controller, in the same weather."] : [],
    }),
    // The plots trace the house's schedules, which show when people are at home.
    !isPublic && series !== undefined && (await opened.part(async () => plots(await opened.ledger.blobs.json(series)))),
  ]);
}

function plots(series: SoakSeries): Markup {
  const traces = soakTraces(series, series.build);
  return html`<div class="columns">${traces.map(roomChart)}</div>${roomLegend(traces)}`;
}

/** `rooms` are one controller's lines in the series. */
export function soakTraces({ version, stepMs }: SoakSeries, rooms: SoakSeries["build"]): RoomTrace[] {
  if (version !== 1) throw new Error(`The soak's series has format version ${version}, which needs a newer harness.`);
  const hour = (step: number): number => (step * stepMs) / HOUR_MS;
  const pointsOf = (values: readonly number[]): Point[] => values.map((value, index) => [hour(index + 1), value]);
  return rooms.slice(0, MAX_ROOMS).map(
    ({ room, label, celsius, target, heating }): RoomTrace => ({
      name: label ?? room,
      unit: "h",
      start: 0,
      end: hour(Math.max(1, celsius.length)),
      temperatures: [pointsOf(celsius)],
      isSampled: true,
      targets: pointsOf(target).filter((_, index) => target[index] !== target[index - 1]),
      heating: bandsOf(heating).map(([from, to, share]): ChartBand => [hour(from), hour(to), share]),
    }),
  );
}

/** Joins consecutive steps that have the same share of heating into one band. */
function bandsOf(shares: readonly number[]): ChartBand[] {
  const starts = shares.flatMap((share, step) => (share === shares[step - 1] ? [] : step));
  return starts.flatMap((from, index): ChartBand[] =>
    shares[from] ? [[from, starts[index + 1] ?? shares.length, shares[from]]] : [],
  );
}
