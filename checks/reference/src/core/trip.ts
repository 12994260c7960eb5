import type { TripSettings } from "../config/config.ts";
import { LONG_AGO } from "./now.ts";

const NAMED_ERRORS = ["overpower", "overtemp", "overvoltage", "undervoltage", "overcurrent"];
export const TRIP_FAULTS: readonly string[] = [...NAMED_ERRORS, "other"].map((cause) => `trip_${cause}`);
export const LONGEST_PAUSE_FACTOR = 64;

/** What survives a restart (TR6). */
export interface TripMemory {
  /** Empty unless the relay is tripped. */
  readonly faults: readonly string[];
  /** Which pause in a row the last one was. */
  readonly count: number;
  readonly untilMs: number;
}

export const NEVER_TRIPPED: TripMemory = { faults: [], count: 0, untilMs: LONG_AGO };

/** Keeps one relay from being closed onto an overload. Here "close" and "open" are said of its contact. */
export class Trip {
  readonly #settings: TripSettings;
  readonly #faults: Set<string>;
  #count: number;
  #untilMs: number;
  #hasErrors: boolean;
  /** The one request that may close a tripped relay after its pause (TR3). */
  #attempt: { readonly id: number; readonly accepted: boolean } | undefined;

  constructor(settings: TripSettings, memory: TripMemory) {
    this.#settings = settings;
    this.#faults = new Set(memory.faults);
    this.#count = memory.count;
    this.#untilMs = memory.untilMs;
    this.#hasErrors = memory.faults.length > 0;
  }

  get faults(): string[] {
    return [...this.#faults];
  }

  get isTripped(): boolean {
    return this.#faults.size > 0;
  }

  /** The id of the attempt that waits for its reply. */
  get awaitedId(): number | undefined {
    return this.#attempt?.accepted === false ? this.#attempt.id : undefined;
  }

  /** Undefined when there is nothing to remember. */
  memory(nowMs: number): TripMemory | undefined {
    if (!this.isTripped && this.#pausesInARow(nowMs) === 0) return undefined;
    return { faults: this.faults, count: this.#count, untilMs: this.#untilMs };
  }

  isPaused(nowMs: number): boolean {
    return nowMs < this.#untilMs;
  }

  /** Ends the trip once its pause is over and its errors have gone (TR1). */
  settle(nowMs: number): void {
    if (this.isPaused(nowMs) || this.#hasErrors) return;
    this.#faults.clear();
    this.#attempt = undefined;
  }

  /** Takes a report, in which an empty list says that there are no errors. */
  reported(errors: readonly string[], nowMs: number): void {
    this.settle(nowMs);
    this.#hasErrors = errors.length > 0;
    if (this.#hasErrors && (!this.isTripped || this.#attempt?.accepted)) this.#pause(nowMs);
    for (const error of errors) this.#faults.add(`trip_${NAMED_ERRORS.includes(error) ? error : "other"}`);
    this.settle(nowMs);
  }

  /** A request that closes the relay has been sent. */
  closing(id: number): void {
    if (this.isTripped) this.#attempt ??= { id, accepted: false };
  }

  attemptAccepted(id: number): void {
    this.#attempt = { id, accepted: true };
  }

  attemptFailed(nowMs: number): void {
    this.#pause(nowMs);
  }

  /** The relay is open although it is to be closed. */
  foundOpen(nowMs: number): void {
    if (this.#attempt?.accepted) this.#pause(nowMs);
  }

  brokerLost(): void {
    if (!this.#attempt?.accepted) this.#attempt = undefined;
  }

  /** A person says that the cause has gone (TR4). */
  reset(nowMs: number): void {
    this.#count = 0;
    this.#untilMs = Math.min(this.#untilMs, nowMs);
  }

  #pause(nowMs: number): void {
    this.#count = this.#pausesInARow(nowMs) + 1;
    this.#untilMs = nowMs + this.#settings.pauseMs * Math.min(2 ** (this.#count - 1), LONGEST_PAUSE_FACTOR);
    this.#attempt = undefined;
  }

  #pausesInARow(nowMs: number): number {
    return nowMs - this.#untilMs < this.#settings.memoryMs ? this.#count : 0;
  }
}
