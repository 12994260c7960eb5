import { DateTime } from "luxon";
import type { Interval } from "../../judge/entries.ts";

export interface TimeTick {
  readonly atMs: number;
  readonly text: string;
}

const MINUTE = 60;
const HOUR = 3600;
const DAY = 86_400;
const STEP_SECONDS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 4, 7, 14, 28, 91, 182, 364, 1456].map((count) => count * DAY),
].sort((a, b) => a - b);

/** About `count` moments, or fewer, that are round on the house's clocks. */
export function timeTicks({ fromMs, toMs }: Interval, zone: string, count: number): TimeTick[] {
  const wanted = (toMs - fromMs) / 1000 / count;
  const step = STEP_SECONDS.find((seconds) => seconds >= wanted) ?? wanted;
  // Steps are taken on the clock's face, as if it were UTC, so that they stay round when the clocks change.
  const faceOf = (atMs: number) => DateTime.fromMillis(atMs, { zone }).setZone("utc", { keepLocalTime: true });
  const [first, last] = [faceOf(fromMs), faceOf(toMs)];
  const origin = first.startOf(step >= 7 * DAY ? "week" : "day");
  const ticks: TimeTick[] = [];
  const firstStep = Math.ceil(first.diff(origin).as("seconds") / step);
  for (let face = origin.plus({ seconds: firstStep * step }); face <= last; face = face.plus({ seconds: step })) {
    const moment = face.setZone(zone, { keepLocalTime: true }).setLocale("en");
    const atMs = moment.toMillis();
    const format = face.equals(face.startOf("day")) ? dayFormat(step) : step < MINUTE ? "HH:mm:ss" : "HH:mm";
    // A time that the clocks skip falls on the next tick.
    if (atMs >= fromMs && atMs <= toMs && atMs !== ticks.at(-1)?.atMs)
      ticks.push({ atMs, text: moment.toFormat(format) });
  }
  return ticks;
}

function dayFormat(stepSeconds: number): string {
  if (stepSeconds > 28 * DAY) return "LLL yyyy";
  return stepSeconds > DAY ? "d LLL" : "ccc d";
}
