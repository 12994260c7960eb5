/** The house's history over some of its own days. */
import { DateTime } from "luxon";
import { type Interval, lengthOf } from "../../judge/entries.ts";
import type { DeployFinished } from "../../ledger/house-events.ts";
import { uncovered, within } from "./intervals.ts";
import type { PastIncident, RecordedHouse, RoomSpan } from "./recorded.ts";

export const DEFAULT_DAYS = 31;

export interface NamedRoom {
  readonly name: string;
  readonly label: string;
}

/** What the history needs of a house config. */
export interface HouseOutline {
  readonly timezone: string;
  readonly rooms: readonly NamedRoom[];
}

/** One attempt to deploy or roll back. */
export interface PastDeploy extends Pick<DeployFinished, "release" | "action" | "outcome"> {
  readonly atMs: number;
  readonly build: string;
  /** Why it did not take over. */
  readonly reason: string | null;
  /** `null` if its house config cannot be read. */
  readonly house: HouseOutline | null;
}

/** A day on the house's clocks, or the part of it that lies in the history's period. */
export interface HouseDay extends Interval {
  /** As in `2026-01-17`. */
  readonly day: string;
}

/** `knownMs` and `unknownMs` add up to the time for which the room was part of the house. */
export interface HeatingTime {
  /** `null` if none of the time is known. */
  readonly heatingMs: number | null;
  readonly knownMs: number;
  readonly unknownMs: number;
}

export interface RoomHistory extends NamedRoom {
  readonly spans: readonly RoomSpan[];
  /** When the house ran a release without this room. */
  readonly absent: readonly Interval[];
  /** One for each of the history's days. */
  readonly days: readonly HeatingTime[];
  readonly total: HeatingTime;
}

export interface HouseHistory {
  readonly timezone: string;
  readonly period: Interval;
  readonly watchedMs: number;
  readonly days: readonly HouseDay[];
  readonly rooms: readonly RoomHistory[];
  readonly deploys: readonly PastDeploy[];
  readonly incidents: readonly PastIncident[];
}

export interface HistoryInput {
  readonly recorded: RecordedHouse;
  /** Oldest first. */
  readonly deploys: readonly PastDeploy[];
  readonly house: HouseOutline;
  /** The present, if the recording is still being written. Otherwise the history ends with the recording. */
  readonly nowMs?: number | undefined;
  readonly days?: number | undefined;
  /** The last day, as in `2026-01-17`. */
  readonly until?: string | undefined;
}

export function historyOf(input: HistoryInput): HouseHistory {
  const { recorded, deploys, house } = input;
  const period = periodOf(input);
  const days = daysOf(period, house.timezone);
  const overlaps = (fromMs: number, toMs: number): boolean =>
    days.length > 0 && fromMs < period.toMs && toMs >= period.fromMs;
  const rooms = roomsOf(input).map((room): RoomHistory => {
    const spans = within(recorded.rooms.get(room.name) ?? [], period);
    const absent = absencesOf(room, deploys, period).flatMap((absence) => uncovered(absence, within(spans, absence)));
    const heatingIn = (part: Interval): HeatingTime => heatingTimeOf(part, within(spans, part), within(absent, part));
    return { ...room, spans, absent, days: days.map(heatingIn), total: heatingIn(period) };
  });
  return {
    timezone: house.timezone,
    period,
    watchedMs: lengthOf(within(recorded.watched, period)),
    days,
    rooms: rooms.filter(({ name, spans }) => spans.length > 0 || hasRoom(house, name)),
    deploys: deploys.filter(({ atMs }) => overlaps(atMs, atMs)),
    incidents: recorded.incidents.filter(({ atMs, endedMs }) => overlaps(atMs, endedMs ?? period.toMs)),
  };
}

/** The days that were asked for, without the time before anything is known and after the end. */
function periodOf({ recorded, deploys, house, nowMs, days = DEFAULT_DAYS, until }: HistoryInput): Interval {
  const zone = house.timezone;
  // A period does not include its end, so it lasts a millisecond longer than a moment that it must include.
  const moments = [
    ...recorded.watched.flatMap(({ fromMs, toMs }) => [fromMs, toMs]),
    ...recorded.incidents.flatMap(({ atMs, endedMs }) => [atMs, endedMs ?? atMs + 1]),
  ];
  const deployed = deploys.map(({ atMs }) => atMs);
  const ends = nowMs === undefined ? moments : [...moments, ...deployed.map((atMs) => atMs + 1), nowMs];
  const firstMs = [...moments, ...deployed].reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const lastMs = ends.reduce((a, b) => Math.max(a, b), 1);
  const lastDay = until ? DateTime.fromISO(until, { zone }) : DateTime.fromMillis(lastMs - 1, { zone });
  const startOfDay = (daysLater: number): number => lastDay.plus({ days: daysLater }).startOf("day").toMillis();
  const toMs = Math.min(lastMs, startOfDay(1));
  return { fromMs: Math.min(toMs, Math.max(firstMs, startOfDay(1 - days))), toMs };
}

function daysOf({ fromMs, toMs }: Interval, zone: string): HouseDay[] {
  const days: HouseDay[] = [];
  for (let start = DateTime.fromMillis(fromMs, { zone }); start.toMillis() < toMs; ) {
    const next = start.plus({ days: 1 }).startOf("day");
    days.push({ day: start.toISODate() as string, fromMs: start.toMillis(), toMs: Math.min(toMs, next.toMillis()) });
    start = next;
  }
  return days;
}

/** The house's rooms in their order, and then those that it once had, by their last labels. */
function roomsOf({ house, deploys, recorded }: HistoryInput): NamedRoom[] {
  const labelled = deploys.flatMap((deploy) => deploy.house?.rooms ?? []);
  const former = [...recorded.rooms.keys()].filter((name) => !hasRoom(house, name));
  const named = (name: string): NamedRoom => labelled.findLast((room) => room.name === name) ?? { name, label: name };
  return [...house.rooms, ...former.map(named)];
}

function hasRoom({ rooms }: HouseOutline, name: string): boolean {
  return rooms.some((room) => room.name === name);
}

function absencesOf({ name }: NamedRoom, deploys: readonly PastDeploy[], period: Interval): Interval[] {
  const releases = deploys.filter(({ outcome }) => outcome === "deployed");
  const absences = releases.flatMap(({ atMs, house }, index) =>
    house && !hasRoom(house, name) ? { fromMs: atMs, toMs: releases[index + 1]?.atMs ?? period.toMs } : [],
  );
  return within(absences, period);
}

export function heatingTimeOf(part: Interval, spans: readonly RoomSpan[], absent: readonly Interval[]): HeatingTime {
  const knownMs = lengthOf(spans.filter(({ heating }) => heating !== null));
  const heatingMs = knownMs > 0 ? lengthOf(spans.filter(({ heating }) => heating)) : null;
  return { heatingMs, knownMs, unknownMs: lengthOf([part]) - knownMs - lengthOf(absent) };
}
