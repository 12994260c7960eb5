import { DAYS, type Slot } from "../config/config.ts";

const DAY_MINUTES = 24 * 60;

export interface WallTime {
  /** An index into DAYS. */
  readonly day: number;
  readonly minute: number;
}

export type WallClock = (unixMs: number) => WallTime;

/** Reads the wall clock of a time zone. Intl is slow to load and to ask, so it is asked only on need, once a minute. */
export function wallClockIn(timeZone: string): WallClock {
  const fields = { weekday: "short", hour: "numeric", minute: "numeric", hourCycle: "h23" } as const;
  let format: Intl.DateTimeFormat | undefined;
  let last: { readonly unixMinute: number; readonly time: WallTime } | undefined;
  return (unixMs) => {
    const unixMinute = Math.floor(unixMs / 60_000);
    if (last?.unixMinute === unixMinute) return last.time;
    format ??= new Intl.DateTimeFormat("en-US", { timeZone, ...fields });
    const parts = Object.fromEntries(format.formatToParts(unixMs).map(({ type, value }) => [type, value]));
    const day = DAYS.indexOf(String(parts.weekday).toLowerCase());
    last = { unixMinute, time: { day, minute: Number(parts.hour) * 60 + Number(parts.minute) } };
    return last.time;
  };
}

/** Only what the wall clock reads counts, so clock changes need no case of their own (D2, D3). */
export function isActive({ days, fromMinute, toMinute }: Slot, { day, minute }: WallTime): boolean {
  const endMinute = toMinute > fromMinute ? toMinute : toMinute + DAY_MINUTES;
  const startedToday = days.includes(day) && minute >= fromMinute && minute < endMinute;
  const startedYesterday = days.includes((day + 6) % 7) && minute + DAY_MINUTES < endMinute;
  return startedToday || startedYesterday;
}
