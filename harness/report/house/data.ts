/** The history for programs and spreadsheets. Times are ISO 8601, with the house's own offset. */
import { DateTime } from "luxon";
import type { HeatingTime, HouseHistory, NamedRoom, PastDeploy } from "../../watch/history/history.ts";
import { csvOf } from "../csv.ts";
import { HOUR_MS } from "./tables.ts";

interface HeatingHours {
  /** `null` if none of the time is known. */
  readonly heatingHours: number | null;
  readonly knownHours: number;
  readonly unknownHours: number;
}

export interface HistoryJson {
  readonly version: 1;
  readonly timezone: string;
  /** Both are `null` if nothing is recorded. */
  readonly from: string | null;
  readonly to: string | null;
  readonly watchedHours: number;
  readonly deploys: readonly ({ readonly at: string } & Omit<PastDeploy, "atMs" | "house">)[];
  readonly incidents: readonly (Record<"id" | "kind" | "subject" | "text" | "from", string> & { to: string | null })[];
  /** A room has no entry for a day on which it was not part of the house. */
  readonly rooms: readonly (NamedRoom &
    HeatingHours & { readonly days: readonly ({ day: string } & HeatingHours)[] })[];
}

export function historyJson(history: HouseHistory): HistoryJson {
  const { timezone, period, days } = history;
  const iso = (atMs: number): string => DateTime.fromMillis(atMs, { zone: timezone }).toISO() as string;
  return {
    version: 1,
    timezone,
    from: days.length > 0 ? iso(period.fromMs) : null,
    to: days.length > 0 ? iso(period.toMs) : null,
    watchedHours: hours(history.watchedMs),
    deploys: history.deploys.map(({ atMs, house, ...deploy }) => ({ at: iso(atMs), ...deploy })),
    incidents: history.incidents.map(({ atMs, endedMs, covers, ...incident }) => ({
      ...incident,
      from: iso(atMs),
      to: endedMs === null ? null : iso(endedMs),
    })),
    rooms: history.rooms.map((room) => ({
      name: room.name,
      label: room.label,
      ...hoursOf(room.total),
      days: days.flatMap(({ day }, index) => {
        const time = room.days[index] as HeatingTime;
        return time.knownMs + time.unknownMs > 0 ? { day, ...hoursOf(time) } : [];
      }),
    })),
  };
}

function hoursOf({ heatingMs, knownMs, unknownMs }: HeatingTime): HeatingHours {
  const heatingHours = heatingMs === null ? null : hours(heatingMs);
  return { heatingHours, knownHours: hours(knownMs), unknownHours: hours(unknownMs) };
}

function hours(ms: number): number {
  return Number((ms / HOUR_MS).toFixed(4));
}

const COLUMNS = [
  ...["type", "day", "room", "label", "heating_hours", "known_hours", "unknown_hours"],
  ...["from", "to", "build", "outcome", "kind", "subject", "text"],
];

/** A row for each room and day, deploy, rollback and incident, by day. It has no totals, so the hours can be summed. */
export function historyCsv({ rooms, deploys, incidents }: HistoryJson): string {
  const dayOf = (time: string): string => time.slice(0, time.indexOf("T"));
  const heating = rooms.flatMap(({ name, label, days }) =>
    days.map(({ day, heatingHours, knownHours, unknownHours }) => ({
      ...{ type: "heating", day, room: name, label },
      ...{ heating_hours: heatingHours, known_hours: knownHours, unknown_hours: unknownHours },
    })),
  );
  const events = [
    ...deploys.map(({ at, action, build, outcome, reason }) => ({
      type: action,
      from: at,
      build,
      outcome,
      text: reason,
    })),
    ...incidents.map((incident) => ({ type: "incident", ...incident })),
  ]
    .sort((a, b) => Date.parse(a.from) - Date.parse(b.from))
    .map((event) => ({ ...event, day: dayOf(event.from) }));
  return csvOf(
    COLUMNS,
    [...heating, ...events].sort((a, b) => a.day.localeCompare(b.day)),
  );
}
