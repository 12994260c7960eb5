import type { Interval } from "../../judge/entries.ts";

/** Sorts intervals, and gives time that several cover to the first. They overlap after a clock was set back. */
export function inOrder<T extends Interval>(intervals: readonly T[]): T[] {
  const ordered: T[] = [];
  for (const interval of intervals.toSorted((a, b) => a.fromMs - b.fromMs)) {
    const fromMs = Math.max(interval.fromMs, ordered.at(-1)?.toMs ?? interval.fromMs);
    if (interval.toMs > fromMs) ordered.push(fromMs === interval.fromMs ? interval : { ...interval, fromMs });
  }
  return ordered;
}

/** The parts of ordered intervals that lie in a period. */
export function within<T extends Interval>(intervals: readonly T[], { fromMs, toMs }: Interval): T[] {
  const parts: T[] = [];
  for (let index = firstEndingAfter(intervals, fromMs); fromMs < toMs; index++) {
    const each = intervals[index];
    if (each === undefined || each.fromMs >= toMs) break;
    const isInside = each.fromMs >= fromMs && each.toMs <= toMs;
    parts.push(isInside ? each : { ...each, fromMs: Math.max(fromMs, each.fromMs), toMs: Math.min(toMs, each.toMs) });
  }
  return parts;
}

/** The parts of a period that none of the intervals covers. */
export function uncovered(period: Interval, intervals: readonly Interval[]): Interval[] {
  const parts: Interval[] = [];
  let fromMs = period.fromMs;
  for (const next of [...within(inOrder(intervals), period), { fromMs: period.toMs, toMs: period.toMs }]) {
    if (next.fromMs > fromMs) parts.push({ fromMs, toMs: next.fromMs });
    fromMs = next.toMs;
  }
  return parts;
}

function firstEndingAfter(intervals: readonly Interval[], atMs: number): number {
  let [low, high] = [0, intervals.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((intervals[middle] as Interval).toMs > atMs) high = middle;
    else low = middle + 1;
  }
  return low;
}
