import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import { lengthOf, type RecordingEntry } from "../judge/entries.ts";
import { degrees, localTime, roundedDuration } from "../judge/format.ts";
import { CAUSES, type Cause, type CauseInterval, causeIntervalsOf, causeText, type Feel } from "./why-causes.ts";

const HOUR_MS = 3_600_000;
/** A room answers slowly, so the cause lies in the hours before. */
const LOOK_BACK_MS = 6 * HOUR_MS;
const SEARCH_MS = 24 * HOUR_MS;
const MOST_LINES = 30;
/** A room stays hot long after what heated it has ended, and a time of which nothing is known explains little. */
const LOW_WEIGHTS: Partial<Record<Cause, number>> = { idle: 0.1, unknown: 0.01, gap: 0.01 };
const NOTICEABLE_RISE_C = 1;

interface Explanation {
  /** What the summary explains first, if the room was either. */
  readonly was: Feel | null;
  readonly summary: string;
  /** The hours before, one line for each change. */
  readonly lines: string[];
}

/**
 * Explains why the room was cold or hot in the last day. If it was both, the later comes first. `deployedAtMs` is when
 * this house config came into force.
 */
export function explainRoom(
  entries: Iterable<RecordingEntry>,
  house: HouseConfig,
  zone: ZoneConfig,
  nowMs: number,
  deployedAtMs = 0,
): Explanation {
  const period = { fromMs: nowMs - SEARCH_MS - LOOK_BACK_MS, toMs: nowMs };
  const intervals = causeIntervalsOf(entries, house, zone, period, deployedAtMs);
  const when = (atMs: number): string => localTime(atMs, house.timezone);
  if (intervals.every(({ cause }) => cause === "gap")) {
    const summary = `Nothing was recorded in the ${roundedDuration(SEARCH_MS + LOOK_BACK_MS)} before ${when(nowMs)}.`;
    return { was: null, summary, lines: [] };
  }
  const linesBefore = (focus: CauseInterval): string[] =>
    mergeAdjacent(hoursBefore(intervals, focus))
      .slice(-MOST_LINES)
      .map((interval) => lineOf(interval, house.timezone));

  const day = intervals.filter(({ toMs }) => toMs >= nowMs - SEARCH_MS);
  const feels = new Set(day.flatMap(({ room }) => room?.feel ?? []).reverse());
  const worsts = [...feels].map((feel) => worstOf(day, feel));
  const [first] = worsts;
  if (first === undefined) {
    const last = intervals.at(-1) as CauseInterval;
    const seen = last.room ? `${zone.label} was at ${stateOf(last.room)}` : `${zone.label} was not watched`;
    const lastDay = `No reading of the last ${roundedDuration(SEARCH_MS)} was clearly too cold or too hot.`;
    const summary = `On ${when(last.toMs)} ${seen}: ${causeText(last)}. ${lastDay}`;
    return { was: null, summary, lines: linesBefore(last) };
  }
  const sentences = worsts.map((worst) => {
    const cause = mainCause(hoursBefore(intervals, worst), worst.room?.feel, house.timezone);
    return `${when(worst.toMs)} ${zone.label} was at ${stateOf(worst.room)}: ${cause}.`;
  });
  const summary = `On ${sentences.join("\nEarlier, on ")}`;
  return { was: first.room?.feel ?? null, summary, lines: linesBefore(first) };
}

/** Returns the moment furthest from the target. If the room feels so still, only the present stretch is searched. */
function worstOf(day: readonly CauseInterval[], feel: Feel): CauseInterval {
  const severity = ({ room }: CauseInterval): number =>
    feel === "hot" ? (room?.temperature ?? 0) : (room?.target ?? 0) - (room?.temperature ?? 0);
  const felt = (intervals: readonly CauseInterval[]) => intervals.filter(({ room }) => room?.feel === feel);
  const present = felt(lastStretch(day, feel));
  return (present.length > 0 ? present : felt(day)).sort((a, b) => severity(a) - severity(b)).at(-1) as CauseInterval;
}

/** Returns the intervals since the room was last seen to feel otherwise. */
function lastStretch(intervals: readonly CauseInterval[], feel: Feel | undefined): CauseInterval[] {
  return intervals.slice(
    intervals.findLastIndex(({ room }) => room?.temperature !== undefined && room.feel !== feel) + 1,
  );
}

function hoursBefore(intervals: readonly CauseInterval[], focus: CauseInterval): CauseInterval[] {
  const fromMs = focus.toMs - LOOK_BACK_MS;
  return intervals
    .filter(({ toMs }) => toMs > fromMs && toMs <= focus.toMs)
    .map((interval) => ({ ...interval, fromMs: Math.max(fromMs, interval.fromMs) }));
}

/** Names the cause that held longest while the room felt so, or a target that had just risen. */
function mainCause(before: readonly CauseInterval[], feel: Feel | undefined, timezone: string): string {
  const stretch = lastStretch(before, feel);
  const previous = before[before.length - stretch.length - 1];
  const weightOf = ({ cause, ms }: { cause: Cause; ms: number }): number => ms * (LOW_WEIGHTS[cause] ?? 1);
  const [longest] = (Object.keys(CAUSES) as Cause[])
    .map((cause) => ({ cause, ms: lengthOf(stretch.filter((interval) => interval.cause === cause)) }))
    .sort((a, b) => weightOf(b) - weightOf(a));
  const { cause, ms } = longest as { cause: Cause; ms: number };
  const [was, is] = [previous?.room?.target, stretch.find(({ room }) => room)?.room?.target];
  if (cause === "heating" && was !== undefined && is !== undefined && is > was) {
    return `its target had just risen from ${degrees(was)}, and it was warming up`;
  }

  const { detail, room: last } = stretch.findLast((interval) => interval.cause === cause) ?? {};
  const text = `for ${roundedDuration(ms)} ${causeText({ cause, detail })}`;
  if (cause === "override" && last?.overrideUntilMs !== undefined) {
    return `${text} to ${degrees(last.target)}, until ${localTime(last.overrideUntilMs, timezone)}`;
  }
  const start = [previous, ...stretch].find((each) => each?.room?.temperature !== undefined)?.room?.temperature;
  const rise = (last?.temperature ?? 0) - (start ?? 0);
  if (cause !== "idle" || rise < NOTICEABLE_RISE_C) return text;
  return `${text}, yet the room gained ${degrees(rise)}. Look for a welded contact, a valve that is stuck open, or other heat such as the sun`;
}

/** Merges neighbours with the same cause and target, and drops the moments between a reading and the reaction. */
function mergeAdjacent(intervals: readonly CauseInterval[]): CauseInterval[] {
  const result: CauseInterval[] = [];
  for (const interval of intervals.filter(({ cause, fromMs, toMs }) => cause === "gap" || toMs - fromMs >= 5000)) {
    const last = result.at(-1);
    const isSame = last && causeText(last) === causeText(interval) && last.room?.target === interval.room?.target;
    if (!isSame) result.push(interval);
    else result[result.length - 1] = { ...last, toMs: interval.toMs };
  }
  return result;
}

function stateOf(room: CauseInterval["room"]): string {
  const temperature = room?.temperature === undefined ? "an unknown temperature" : degrees(room.temperature);
  const by = room?.overrideUntilMs === undefined ? "" : " by an override";
  return room ? `${temperature}, target ${degrees(room.target)}${by}` : temperature;
}

function lineOf({ fromMs, toMs, room, ...finding }: CauseInterval, timezone: string): string {
  return `${localTime(fromMs, timezone)}  for ${roundedDuration(toMs - fromMs)} ${causeText(finding)}${room ? ` (${stateOf(room)})` : ""}`;
}
