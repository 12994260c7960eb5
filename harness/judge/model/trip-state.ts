/** TR1 to TR4: what one controller remembers of one relay's trips, and how each event changes that. */
import type { HouseConfig } from "../../house-config/resolve.ts";
import { cover, exactly, hasPassed, LONG_AGO, type TimeRange, type Tolerance } from "./possible.ts";

const NAMED_ERRORS = ["overpower", "overtemp", "overvoltage", "undervoltage", "overcurrent"];
export const TRIP_FAULTS = [...NAMED_ERRORS, "other"].map((error) => `trip_${error}`);

/** TR2: from this pause in a row on, each lasts 64 × `trip_pause`. */
export const LONGEST_COUNT = 7;

export type TripTimes = HouseConfig["trips"] & Tolerance;

export interface TripState {
  /** In alphabetical order. The relay is tripped while there are any. */
  readonly faults: readonly string[];
  /** Which pause in a row the last one was, up to `LONGEST_COUNT`. */
  readonly count: number;
  /** The end of the last pause. */
  readonly until: TimeRange;
  readonly isPaused: boolean;
  /** The latest that the message which began the pause was sent. A request may cross it. */
  readonly beganAtMs: number;
  /** Whether the last report was of errors. */
  readonly hasErrors: boolean;
  /** A number is when the attempt that waits for its reply was sent. */
  readonly attempt: "none" | number | "accepted";
}

export const UNTRIPPED: TripState = {
  faults: [],
  count: 0,
  until: exactly(LONG_AGO),
  isPaused: false,
  beganAtMs: LONG_AGO,
  hasErrors: false,
  attempt: "none",
};

export function tripKey({ faults, count, isPaused, hasErrors, attempt }: TripState): string {
  return `${faults} ${count} ${isPaused} ${hasErrors} ${attempt}`;
}

export function mergeTrips(a: TripState, b: TripState): TripState {
  const until = cover(a.until, b.until);
  const isCovered = until.earliest === a.until.earliest && until.latest === a.until.latest;
  return isCovered && a.beganAtMs >= b.beganAtMs ? a : { ...a, until, beganAtMs: Math.max(a.beganAtMs, b.beganAtMs) };
}

export function pauseOf(count: number, { pauseMs }: HouseConfig["trips"]): number {
  return pauseMs * 2 ** (count - 1);
}

/** TR1: the pause may end up to `aheadMs` from now, for a controller that is early or reads a message late. */
export function afterTime(state: TripState, now: number, aheadMs: number): TripState[] {
  if (!state.isPaused) return [state];
  return hasPassed(0, state.until, now, { earlyMs: aheadMs, lateMs: 0 }).map((isOver) =>
    isOver ? { ...state, isPaused: false, faults: state.hasErrors ? state.faults : [] } : state,
  );
}

/** TR2: a new pause, which the controller begins from now until `laterMs` and a reaction later. */
export function afterTrip(state: TripState, now: number, times: TripTimes, laterMs = 0): TripState[] {
  const slack = { earlyMs: times.lateMs + laterMs, lateMs: times.earlyMs };
  return hasPassed(times.memoryMs, state.until, now, slack).map((isForgotten) => {
    const count = isForgotten ? 1 : Math.min(state.count + 1, LONGEST_COUNT);
    const earliest = now + pauseOf(count, times);
    const until = { earliest, latest: earliest + laterMs + times.lateMs };
    return { ...state, count, until, isPaused: true, beganAtMs: now + laterMs, attempt: "none" };
  });
}

/** TR1 and TR3: a message reports these errors, or none. */
export function afterReport(state: TripState, errors: readonly string[], now: number, times: TripTimes): TripState[] {
  if (errors.length === 0) {
    return [{ ...state, hasErrors: false, ...(!state.isPaused && { faults: [], attempt: "none" }) }];
  }
  const reported = errors.map((error) => `trip_${NAMED_ERRORS.includes(error) ? error : "other"}`);
  const next = { ...state, hasErrors: true, faults: [...new Set([...state.faults, ...reported])].sort() };
  return state.faults.length === 0 || state.attempt === "accepted" ? afterTrip(next, now, times) : [next];
}

/** TR3: a request closes the relay. The spec does not say whether one after an accepted attempt is an attempt too. */
export function afterClosing(state: TripState, sentAtMs: number): TripState[] {
  if (state.isPaused || state.faults.length === 0) return [state];
  return [{ ...state, attempt: sentAtMs }, ...(state.attempt === "none" ? [] : [state])];
}

/** TR4. An attempt that is under way may go on, or be forgotten. */
export function afterReset(state: TripState, now: number): TripState[] {
  const faults = state.hasErrors ? state.faults : [];
  const cleared = { ...state, faults, count: 0, isPaused: false, until: { earliest: LONG_AGO, latest: now } };
  return [cleared, { ...cleared, attempt: "none" }];
}
