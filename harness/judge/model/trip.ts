/** Section TR: whether one relay may be tripped or in a pause. Everything here is said of the wire, not of a valve. */
import type { RelayRef } from "../../../sim-devices/index.ts";
import { errorsIn, type Json } from "../wire.ts";
import type { Exchange, Replied } from "./deliveries.ts";
import { LONG_AGO, NEVER, Recent, States } from "./possible.ts";
import { expectTripEntry, type FoundFile, restoreTrip } from "./trip-file.ts";
import {
  afterClosing,
  afterReport,
  afterReset,
  afterTime,
  afterTrip,
  mergeTrips,
  TRIP_FAULTS,
  type TripState,
  type TripTimes,
  tripKey,
  UNTRIPPED,
} from "./trip-state.ts";
import type { Expectation, Faults } from "./violation.ts";

/** What a controller starts with, for all of its relays. */
export interface TripSetup {
  /** Whether it is held to the feature. One that is not may have it or not. */
  readonly isDemanded: boolean;
  readonly times: TripTimes;
  readonly file: FoundFile;
  readonly startedAtMs: number;
}

export class TripModel {
  readonly isDemanded: boolean;
  readonly paused: Recent<boolean>;
  /** The last moment at which a pause may have been running. */
  mayBePausedAtMs = LONG_AGO;
  /** The same for a pause, or an attempt whose outcome is open. */
  mayBeUnprovenAtMs = LONG_AGO;
  /** Whether it is in a pause at this moment, for certain. */
  isPaused = false;
  /** TR3: when the request for its state that follows an accepted attempt is overdue. */
  askingDueAtMs = NEVER;
  /** The clause by which its last pause ended. */
  endedBy = "TR3";
  readonly #relay: RelayRef;
  readonly #times: TripTimes;
  readonly #states: States<TripState>;
  readonly #recent: Recent<TripState>;
  /** Whether its pauses are known. If not, anything is allowed from a report of errors until it is closed without. */
  #isFollowed: boolean;
  readonly #inDoubt: Recent<boolean>;
  #isInDoubt: boolean;
  #soundSinceMs = NEVER;
  /** Nothing needs working out until there is a first sign of a trip. */
  #isQuiet: boolean;
  #toBeClosed: readonly boolean[] = [];
  /** The states that an `output: false` tripped, unless the wish to close ended before a slow controller read it. */
  #spared: { readonly states: readonly TripState[]; readonly untilMs: number } | undefined;

  constructor(relay: RelayRef, { isDemanded, times, file, startedAtMs }: TripSetup) {
    const restored = restoreTrip(file, relay, startedAtMs, times);
    this.isDemanded = isDemanded;
    this.#relay = relay;
    this.#times = times;
    this.#isQuiet = restored?.[0] === UNTRIPPED;
    this.#isFollowed = isDemanded && restored !== undefined;
    this.#isInDoubt = !this.#isFollowed && !this.#isQuiet;
    this.#states = new States(this.#isFollowed && restored ? restored : [UNTRIPPED], tripKey, mergeTrips);
    this.paused = new Recent(times.lateMs);
    this.#recent = new Recent(times.lateMs);
    this.#inDoubt = new Recent(times.lateMs);
    this.#note(startedAtMs);
  }

  get mayBeTripped(): boolean {
    return !this.#isQuiet && (this.#inDoubt.has(true) || this.#recent.values.some(({ faults }) => faults.length > 0));
  }

  /** Whether the controller may be leaving the relay as it is, for a pause or for an attempt's reply. */
  get mayHoldBack(): boolean {
    return !this.#isQuiet && (this.paused.has(true) || this.#recent.values.some(isAttempting));
  }

  get mayBeAttempting(): boolean {
    return this.#states.all.some(isAttempting);
  }

  /** TR3: whether an attempt waits for its reply, for certain. */
  get isAttempting(): boolean {
    return this.#states.all.every(isAttempting);
  }

  /** Whether it has had a trip that the controller may still remember. */
  get hasHistory(): boolean {
    return !this.#isQuiet;
  }

  /** TR1. */
  get faults(): Faults {
    if (this.#isQuiet) return {};
    const holds = (code: string): boolean[] =>
      this.#inDoubt.has(true) ? [true, false] : this.#recent.values.map(({ faults }) => faults.includes(code));
    return Object.fromEntries(TRIP_FAULTS.map((code) => [code, ["TR1", holds(code)]]));
  }

  /** Its earlier trips are not known, and so neither is the length of any pause. */
  join(mayBeTripped: boolean): void {
    this.#isFollowed = false;
    if (mayBeTripped) this.#doubt();
  }

  /** TR1 and TR3: takes the relay's part of a message that could confirm its state. */
  takeStatus(status: Json | undefined, isWhole: boolean, certain: boolean, now: number): void {
    if (!status || (this.#isQuiet && !status.errors)) return;
    const errors = errorsIn(status, isWhole);
    if (!this.#isFollowed) {
      if (errors?.length) this.#doubt();
      else if (errors && certain) this.#soundSinceMs = Math.min(this.#soundSinceMs, now);
      return;
    }
    if (errors?.length) this.#isQuiet = false;
    if (errors) this.#step(now, (state) => afterReport(state, errors, now, this.#times), certain);
    const accepted = this.#states.all.filter(({ attempt }) => attempt === "accepted");
    if (status.output !== false || accepted.length === 0) return;
    const next = (state: TripState): TripState[] =>
      this.#toBeClosed.flatMap((isToBe) => (isToBe ? afterTrip(state, now, this.#times) : [state]));
    this.#states.step((state) => (accepted.includes(state) ? next(state) : [state]), certain);
    this.#spared = { states: accepted, untilMs: now + this.#times.lateMs };
  }

  /** TR4. */
  reset(certain: boolean, now: number): void {
    if (this.#isQuiet) return;
    this.endedBy = "TR4";
    this.#step(now, (state) => afterReset(state, now), certain);
  }

  /** TR2 and TR3: a request closes the relay, which rules out a pause that the controller must have known of. */
  closed({ sentAtMs }: Exchange): void {
    if (this.#isQuiet) return;
    const { lateMs } = this.#times;
    if (sentAtMs > this.#soundSinceMs + lateMs) this.#isInDoubt = false;
    const isPossible = ({ isPaused, beganAtMs }: TripState): boolean => !isPaused || sentAtMs < beganAtMs + lateMs;
    if (this.#states.all.some(isPossible)) {
      this.#states.step((state) => (isPossible(state) ? afterClosing(state, sentAtMs) : []));
    }
    this.endedBy = "TR3";
  }

  /** TR3: takes the reply to a `Switch.Set`. One that is late or a repeat may find the attempt given up already. */
  takeReply({ exchange, result, isTimely }: Replied, now: number): void {
    if (!this.#states.all.some(({ attempt }) => attempt === exchange.sentAtMs)) return;
    if (!isTimely) this.#endAttempt(exchange, (state) => [state, ...this.#failedSoon(state, now)]);
    this.#endAttempt(exchange, (state) =>
      result ? [{ ...state, attempt: "accepted" }] : afterTrip(state, now, this.#times),
    );
    if (result) this.askingDueAtMs = now + this.#times.lateMs;
  }

  timedOut(exchange: Exchange, now: number): void {
    this.#endAttempt(exchange, (state) => afterTrip(state, now, this.#times));
  }

  /** TR3 and A3: an attempt is cut off by a lost connection, or overtaken. It may count as failed, or be made again. */
  cutOff(now: number): void {
    if (this.#isQuiet) return;
    this.askingDueAtMs = NEVER;
    this.#states.step(
      (state) =>
        state.attempt === "none" ? [state] : [{ ...state, attempt: "none" }, ...this.#failedSoon(state, now)],
      false,
    );
  }

  /** No reply or time-out comes for an attempt of an earlier connection. */
  disconnected(now: number): void {
    this.cutOff(now);
    this.#states.step((state) => (isAttempting(state) ? [] : [state]));
  }

  /** The possible answers to whether the relay is to be closed, but for its trip. */
  want(toBeClosed: readonly boolean[], now: number): void {
    this.#toBeClosed = toBeClosed;
    if (!this.#spared || !toBeClosed.includes(false)) return;
    if (now < this.#spared.untilMs) this.#states.add(this.#spared.states);
    this.#spared = undefined;
  }

  /** Works out what is possible now. */
  advance(now: number): void {
    if (this.#isQuiet) return;
    const { earlyMs, secondMs, graceMs } = this.#times;
    this.#states.step((state) => {
      const mayTimeOut = typeof state.attempt === "number" && now >= state.attempt + secondMs - graceMs;
      return mayTimeOut ? [state, ...afterTrip(state, now, this.#times)] : afterTime(state, now, earlyMs);
    });
    if (this.#states.all.some(({ attempt }) => attempt !== "accepted")) this.askingDueAtMs = NEVER;
    this.#note(now);
  }

  /** TR6. */
  expectStored(text: string | undefined, now: number): Expectation[] {
    return this.#isFollowed ? [expectTripEntry(text, this.#relay, this.#recent.values, now, this.#times)] : [];
  }

  #doubt(): void {
    [this.#isQuiet, this.#isInDoubt, this.#soundSinceMs] = [false, true, NEVER];
  }

  #note(now: number): void {
    const paused = this.#isInDoubt
      ? [true, false]
      : this.#states.all.map(({ isPaused, until }) => isPaused || now < until.earliest - this.#times.earlyMs);
    this.isPaused = !paused.includes(false);
    if (paused.includes(true)) this.mayBePausedAtMs = now;
    if (paused.includes(true) || this.#states.all.some(({ attempt }) => attempt !== "none"))
      this.mayBeUnprovenAtMs = now;
    this.paused.note(paused, now);
    this.#recent.note(this.#states.all, now);
    this.#inDoubt.note([this.#isInDoubt], now);
  }

  /** A slow controller may reach the end of its pause before it reads a message. */
  #step(now: number, next: (state: TripState) => TripState[], certain: boolean): void {
    this.#states.step((state) => afterTime(state, now, this.#times.lateMs).flatMap(next), certain);
  }

  #endAttempt({ sentAtMs }: Exchange, next: (state: TripState) => TripState[]): void {
    if (!this.#isQuiet) this.#states.step((state) => (state.attempt === sentAtMs ? next(state) : [state]));
  }

  /** The attempt fails at some moment within the longest RPC time-out. */
  #failedSoon(state: TripState, now: number): TripState[] {
    return afterTrip(state, now, this.#times, 2 * this.#times.secondMs);
  }
}

function isAttempting({ attempt }: TripState): boolean {
  return typeof attempt === "number";
}
