import { LONG_AGO, NEVER, type Tolerance } from "./possible.ts";

/**
 * C3 to C5 and H5: says when a minimum time is running for certain.
 *
 * That takes a clean switch: the relay was wanted and confirmed in one state, and is now wanted and confirmed in the
 * other. The spec leaves every less clear case to the controller.
 */
export class MinimumTimes {
  readonly #times: { readonly minOnMs: number; readonly minOffMs: number };
  readonly #slackMs: number;
  #settled = false;
  /** The earliest that the relay can have been confirmed in the other state. */
  #switchedAtMs = NEVER;
  #runsUntilMs = LONG_AGO;

  constructor(times: { readonly minOnMs: number; readonly minOffMs: number }, { earlyMs, graceMs }: Tolerance) {
    this.#times = times;
    this.#slackMs = earlyMs + graceMs;
  }

  durationOf(on: boolean): number {
    return on ? this.#times.minOnMs : this.#times.minOffMs;
  }

  /** No minimum time is demanded now, or for the next switch. */
  waive(): void {
    this.#runsUntilMs = LONG_AGO;
    this.#switchedAtMs = LONG_AGO;
  }

  mustKeep(on: boolean, now: number): boolean {
    return on === this.#settled && now < this.#runsUntilMs;
  }

  /** The last switch may have been at any time, so no minimum time runs for certain until the next. */
  forget(): void {
    this.#switchedAtMs = LONG_AGO;
    this.#runsUntilMs = LONG_AGO;
  }

  /** `wanted` and `confirmed` are undefined unless they are certain. */
  advance(
    now: number,
    wanted: boolean | undefined,
    confirmed: boolean | undefined,
    mayBe: (on: boolean) => boolean,
  ): void {
    if (mayBe(!this.#settled)) this.#switchedAtMs = Math.min(this.#switchedAtMs, now);
    if (wanted === this.#settled) {
      // A switch that may have happened is forgotten only once the relay is confirmed back.
      if (confirmed === wanted) this.#switchedAtMs = NEVER;
      // If it is in the other state already when that is wanted, no confirmation need mark a switch.
      if (confirmed === !wanted) this.#switchedAtMs = LONG_AGO;
      return;
    }
    this.#runsUntilMs = LONG_AGO;
    if (wanted === undefined || wanted !== confirmed) return;
    this.#settled = wanted;
    this.#runsUntilMs = Math.min(this.#switchedAtMs, now) + this.durationOf(wanted) - this.#slackMs;
    this.#switchedAtMs = NEVER;
  }
}
