/** TR6: what a controller may take from the state file's `trips`, and what they must hold. */
import { z } from "zod";
import type { RelayRef } from "../../../sim-devices/index.ts";
import { objectOf, parseObject } from "../wire.ts";
import { exactly } from "./possible.ts";
import { LONGEST_COUNT, pauseOf, TRIP_FAULTS, type TripState, type TripTimes, UNTRIPPED } from "./trip-state.ts";
import type { Expectation } from "./violation.ts";

const entrySchema = z.object({ faults: z.array(z.enum(TRIP_FAULTS)), count: z.int().min(0), until_ms: z.int() });

/** The state file that a controller finds. Of one that is not whole, any part may be dropped (G10). */
export interface FoundFile {
  readonly text: string | undefined;
  readonly isWhole: boolean;
}

/** The states that a relay may start in, or `undefined` for an entry that a controller may make anything of. */
export function restoreTrip(file: FoundFile, relay: RelayRef, now: number, times: TripTimes): TripState[] | undefined {
  const stored = entryFor(file.text, relay);
  if (stored === undefined) return [UNTRIPPED];
  const entry = entrySchema.safeParse(stored).data;
  if (!entry) return undefined;
  const hasErrors = entry.faults.length > 0;
  const leftMs = entry.until_ms - now;
  const isPossible = hasErrors && entry.count > 0 ? leftMs <= pauseOf(LONGEST_COUNT, times) : leftMs <= 0;
  if (!isPossible) return undefined;
  const restored = {
    ...UNTRIPPED,
    faults: [...new Set(entry.faults)].sort(),
    count: Math.min(entry.count, LONGEST_COUNT),
    until: exactly(entry.until_ms),
    isPaused: leftMs > 0,
    hasErrors,
  };
  return file.isWhole ? [restored] : [restored, UNTRIPPED];
}

/** Expects the relay's entry to be that of one of `states`. */
export function expectTripEntry(
  text: string | undefined,
  relay: RelayRef,
  states: readonly TripState[],
  now: number,
  times: TripTimes,
): Expectation {
  const seen = entryFor(text, relay);
  const entry = entrySchema.safeParse(seen).data;
  const isSpent = (faults: readonly string[], count: number, untilMs: number): boolean =>
    faults.length === 0 && (count === 0 || now >= untilMs + times.memoryMs - times.earlyMs);
  const mayBeLeftOut = ({ faults, count, until }: TripState): boolean => isSpent(faults, count, until.earliest);
  const matches = (state: TripState): boolean => {
    if (!entry) return seen === undefined && mayBeLeftOut(state);
    if (mayBeLeftOut(state) && isSpent(entry.faults, entry.count, entry.until_ms)) return true;
    return (
      String(entry.faults.toSorted()) === String(state.faults) &&
      Math.min(entry.count, LONGEST_COUNT) === state.count &&
      entry.until_ms >= state.until.earliest - times.earlyMs &&
      entry.until_ms <= state.until.latest + times.lateMs
    );
  };
  const described = (state: TripState): string => {
    const { faults, count, until } = state;
    const until_ms = Math.round(Number.isFinite(until.earliest) ? until.earliest : until.latest);
    return mayBeLeftOut(state) ? "nothing" : JSON.stringify({ faults, count, until_ms });
  };
  return {
    clauses: entry ? ["TR6", "TR2"] : ["TR6"],
    subject: `the stored trip of ${keyOf(relay)}`,
    seen,
    isMet: states.some(matches),
    allowed: () => [...new Set(states.map(described))].join(" or "),
  };
}

function entryFor(text: string | undefined, relay: RelayRef): unknown {
  const file = parseObject(text ?? "");
  return file?.version === 1 ? objectOf(file.trips)?.[keyOf(relay)] : undefined;
}

function keyOf({ shelly, channel }: RelayRef): string {
  return `${shelly}:${channel}`;
}
