/** The minute that a scenario passes, and schedules that change around it. */
import { DateTime } from "luxon";
import { DAYS } from "../house-config/normalise.ts";
import type { Dice } from "./dice.ts";
import type { Scenario } from "./format.ts";

/** Ordinary minutes, midnights between weeks, changes of the clocks, and the ends of the days that those make uneven. */
const MINUTES: readonly (readonly [timezone: string | undefined, minute: string])[] = [
  [undefined, "2027-01-13T06:30Z"],
  [undefined, "2027-01-18T00:00Z"],
  ["UTC", "2027-03-28T01:00Z"],
  ["Asia/Kathmandu", "2027-07-04T00:00"],
  ["Australia/Sydney", "2027-01-01T00:00"],
  ["America/New_York", "2027-01-17T19:00"],
  ["America/New_York", "2027-11-07T06:00Z"],
  ["America/New_York", "2027-11-07T23:15"],
  ["Europe/Berlin", "2027-03-28T01:00Z"],
  ["Europe/Berlin", "2027-03-28T07:00"],
  ["Europe/Berlin", "2027-03-29T00:00"],
  ["Europe/Berlin", "2027-10-31T01:00Z"],
];

/** Minutes from the scenario's minute to a slot's beginning and end. */
const SPANS = [
  [0, 90],
  [-90, 0],
  [-30, 30],
  [-120, 120],
  [-1380, 0],
  [0, 0],
  [0, 1200],
] as const;

export function generateMinute(dice: Dice): { readonly timezone: string | undefined; readonly minute: DateTime } {
  const [timezone, minute] = dice.pick(MINUTES);
  return { timezone, minute: DateTime.fromISO(minute, { zone: timezone ?? "UTC" }) };
}

/** Slots that begin, end or are active at the minute, or would be on another day. Each has a target of its own. */
export function generateSchedule(dice: Dice, minute: DateTime): Scenario["house"][] {
  return [19, 22.5, 17.5].slice(0, dice.pick([1, 2, 3])).map((target) => {
    const [from, to] = dice.pick(SPANS);
    const begins = minute.plus({ minutes: from });
    const day = (offset: number): string => DAYS[(begins.weekday - 1 + offset) % 7] ?? "mon";
    const days = dice.pick([undefined, [day(0)], [day(0)], [day(0)], [day(1)], [day(6), day(1)]]);
    const times = { from: begins.toFormat("HH:mm"), to: minute.plus({ minutes: to }).toFormat("HH:mm") };
    return { ...(days && { days }), ...times, target };
  });
}
