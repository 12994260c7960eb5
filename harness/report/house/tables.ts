/** The history in words and tables, so that the terminal and the page say the same. */
import { type Interval, lengthOf } from "../../judge/entries.ts";
import { localTime, roundedDuration } from "../../judge/format.ts";
import { plural } from "../../text.ts";
import type { HeatingTime, HouseHistory, PastDeploy } from "../../watch/history/history.ts";
import type { PublicHistory } from "../../watch/history/public.ts";
import type { PastIncident } from "../../watch/history/recorded.ts";
import type { ReportTable } from "../tables.ts";

export const HOUR_MS = 3_600_000;
/** Unknown time below both of these, as in a deploy, hardly changes a figure that is given to a tenth of an hour. */
const NEGLIGIBLE = { ms: 0.05 * HOUR_MS, share: 0.01 };

/** A deploy, a rollback or an incident. A chart marks it with its number. */
export interface HistoryEvent extends Interval {
  readonly number: number;
  readonly type: PastDeploy["action"] | "incident";
  readonly text: string;
  /** An incident that has not ended. It lasts to the end of the period. */
  readonly isOpen: boolean;
  /** The rooms whose charts mark it. A deploy that was abandoned changed nothing in the house, and has none. */
  readonly rooms: readonly string[];
}

/** The key of a condition that is about one room, with the room's name. */
const ROOM_KEY = /^(?:too-hot|no-heat|cold-room|room-fault):([^:]+)/;

const OUTCOMES: Readonly<Record<PastDeploy["outcome"], string>> = {
  deployed: "took over the house",
  abandoned: "was abandoned before the house was touched",
  "rolled-back": "was not healthy, and was undone",
  unknown: "was cut short, with an unknown outcome",
};

/** Oldest first. */
export function numberedEvents({ deploys, incidents, rooms, period }: HouseHistory): HistoryEvent[] {
  const names = rooms.map(({ name }) => name);
  const events = [
    ...deploys.map(({ atMs, action, build, outcome, reason }) => ({
      ...{ type: action, fromMs: atMs, toMs: atMs, isOpen: false, rooms: outcome === "abandoned" ? [] : names },
      text: `${build} ${OUTCOMES[outcome]}.${reason ? ` ${reason}` : ""}`,
    })),
    ...incidents.map(({ atMs, endedMs, text, ...about }) => ({
      ...{ type: "incident" as const, fromMs: atMs, toMs: endedMs ?? period.toMs, isOpen: endedMs === null, text },
      rooms: roomsIn(about, names),
    })),
  ];
  return events.sort((a, b) => a.fromMs - b.fromMs).map((event, index) => ({ ...event, number: index + 1 }));
}

/** Trouble with a device, a sensor, the boiler or the controller may show in any room. */
function roomsIn(
  { kind, subject, covers = [] }: Pick<PastIncident, "kind" | "subject" | "covers">,
  names: readonly string[],
): readonly string[] {
  const keys = [`${kind}:${subject}`, ...covers.filter((key) => key.startsWith(`${kind}:`))];
  const rooms = keys.map((key) => ROOM_KEY.exec(key)?.[1] ?? "");
  return rooms.every((room) => names.includes(room)) ? rooms : names;
}

export function eventRow(event: HistoryEvent, { timezone }: HouseHistory): [when: string, what: string, text: string] {
  const lasted = event.isOpen ? "still open" : roundedDuration(lengthOf([event]));
  return [
    localTime(event.fromMs, timezone),
    event.type === "incident" ? `incident, ${lasted}` : event.type,
    event.text,
  ];
}

export function periodText({ fromMs, toMs }: Interval, timezone: string): string {
  return `${localTime(fromMs, timezone)} to ${localTime(toMs, timezone)} (${timezone})`;
}

export function periodSentence({ period, days, timezone, watchedMs }: HouseHistory): string {
  if (days.length === 0) return "Nothing is recorded of the house in this period.";
  const unwatchedMs = lengthOf([period]) - watchedMs;
  const unwatched =
    watchedMs === 0 ? "None of it was watched" : `${roundedDuration(unwatchedMs)} of it was not watched`;
  return `From ${periodText(period, timezone)}. ${unwatchedMs < 1000 ? "All of it was watched" : unwatched}.`;
}

export function publicSentence({ days, rooms, deploys, rollbacks, incidents }: PublicHistory): string {
  const events = `${plural(deploys, "deploy")}, ${plural(rollbacks, "rollback")} and ${plural(incidents, "incident")}`;
  return `${plural(rooms, "room")} over ${plural(days, "day")}, with ${events} recorded. The rest would show when people are at home, and is left out.`;
}

export function hoursText({ heatingMs, knownMs, unknownMs }: HeatingTime): string {
  if (heatingMs === null) return unknownMs > 0 ? "?" : "–";
  const hours = heatingMs / HOUR_MS;
  const isWhole = unknownMs < Math.min(NEGLIGIBLE.ms, NEGLIGIBLE.share * knownMs);
  // A little heating must not read as none.
  return `${isWhole ? "" : "≥"}${hours > 0 && hours < 0.05 ? hours.toFixed(3) : hours.toFixed(1)}`;
}

export function heatingTable({ days, rooms, timezone }: HouseHistory): ReportTable {
  const rows = [
    ...days.map(({ fromMs }, index) => [
      localTime(fromMs, timezone, "ccc yyyy-MM-dd"),
      ...rooms.map((room) => hoursText(room.days[index] as HeatingTime)),
    ]),
    ["Total", ...rooms.map(({ total }) => hoursText(total))],
  ];
  const signs = {
    "≥": "part of the time is unknown, so it may be more",
    "?": "unknown: nothing was watched, or the controller or the relay was away",
    "–": "the room was not part of the house",
  };
  const notes = Object.entries(signs)
    .filter(([sign]) => rows.some((row) => row.some((cell) => cell.startsWith(sign))))
    .map(([sign, meaning]) => `${sign} ${meaning}`);
  return {
    title: "Hours of heating",
    columns: ["Day", ...rooms.map(({ label }) => label)],
    wordColumns: 1,
    rows,
    notes,
  };
}
