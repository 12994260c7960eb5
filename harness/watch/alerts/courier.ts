import type { Alert } from "../../judge/entries.ts";
import { callUntilTaken } from "../http.ts";
import type { Destination } from "./destinations.ts";
import { noticeOf } from "./notice.ts";
import { callFor } from "./services.ts";

/** The pause before each retry. The last is repeated, and is short because later alerts wait behind this one. */
const PAUSES_MS: readonly number[] = [5000, 10_000, 30_000, 60_000];
/** A service that refuses an alert this often will not take it later either. */
const MOST_REFUSALS = 3;

export interface CourierOptions {
  readonly destination: Destination;
  readonly timezone: string;
  /** Returns the oldest alert that waits for this destination. */
  readonly next: () => Alert | undefined;
  readonly done: (alert: Alert, delivered: boolean) => void;
  readonly pausesMs?: readonly number[];
  readonly log: (line: string) => void;
  readonly signal: AbortSignal;
}

/** Sends one destination its alerts one by one, so that no end arrives ahead of its beginning. */
export class Courier {
  readonly #options: CourierOptions;
  #isBusy = false;

  constructor(options: CourierOptions) {
    this.#options = options;
  }

  /** Sends all that waits, unless that is under way. What a stop cuts short stays in the recording. */
  async wake(): Promise<void> {
    const { next, done, signal } = this.#options;
    if (this.#isBusy) return;
    this.#isBusy = true;
    try {
      for (let alert = next(); alert; alert = next()) done(alert, await this.#deliver(alert));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.#isBusy = false;
    }
  }

  #deliver(alert: Alert): Promise<boolean> {
    const { destination, timezone, pausesMs = PAUSES_MS, log, signal } = this.#options;
    const request = callFor(destination, noticeOf(alert, timezone));
    let refusals = 0;
    return callUntilTaken(request, signal, ({ problem, isRefusal }, attempt) => {
      const givesUp = isRefusal && ++refusals >= MOST_REFUSALS;
      const sequel = givesUp ? "Giving up." : "It will be tried again.";
      if (givesUp || attempt === 0) log(`! An alert to ${destination.name} failed (${problem}). ${sequel}`);
      return givesUp ? undefined : (pausesMs[attempt] ?? pausesMs.at(-1));
    });
  }
}
