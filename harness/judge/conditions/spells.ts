import type { Interval } from "../entries.ts";

/** Spells count together within this many times `alertAfter`. */
const WINDOW_TIMES = 12;
/**
 * This many spells, however short, are lasting trouble if they begin within `withinTimes` times `alertAfter`, or within
 * `withinMs`. Each may start a valve's travel again, so that the boiler never runs.
 */
const FREQUENT = { spells: 3, withinTimes: 2, withinMs: 10 * 60_000 };
/** Trouble that did not come and go is over after this long without it, or after `alertAfter` if that is shorter. */
const CALM_MS = 60_000;
/** Trouble that came and went is over after this many times its longest pause. */
const PAUSE_TIMES = 1.5;
const MOST_SPELLS = 1000;

/** When one condition held. It decides whether that is enough for an incident, and how long its end must last. */
export class Spells {
  readonly #alertAfterMs: number;
  #spells: Interval[] = [];
  #holds = false;
  /** What lies before this belongs to an incident that is over. */
  #toldUntilMs = Number.NEGATIVE_INFINITY;
  #longestPauseMs = 0;

  constructor(alertAfterMs: number) {
    this.#alertAfterMs = alertAfterMs;
  }

  get isEmpty(): boolean {
    return this.#spells.length === 0;
  }

  /** The recent spells that no incident has told of. */
  get untold(): Interval[] {
    return this.#related
      .filter(({ toMs }) => toMs >= this.#toldUntilMs)
      .map(({ fromMs, toMs }) => ({ fromMs: Math.max(fromMs, this.#toldUntilMs), toMs }));
  }

  /** How long the condition must be absent for its incident to end. */
  get calmMs(): number {
    const steadyMs = Math.min(CALM_MS, this.#alertAfterMs);
    return Math.min(this.#memoryMs, Math.max(steadyMs, PAUSE_TIMES * this.#longestPauseMs));
  }

  /** Notes that the condition holds at `atMs` and has since `sinceMs`, or without `sinceMs` that it does not. */
  note(atMs: number, sinceMs: number | undefined): void {
    const last = this.#spells.at(-1);
    const goesOn = last && (this.#holds || (sinceMs !== undefined && sinceMs < last.toMs));
    if (goesOn) this.#spells[this.#spells.length - 1] = { fromMs: last.fromMs, toMs: atMs };
    else if (sinceMs !== undefined) this.#spells.push({ fromMs: sinceMs, toMs: atMs });
    this.#holds = sinceMs !== undefined;
    this.#spells = this.#spells.filter(({ toMs }) => toMs > atMs - this.#memoryMs).slice(-MOST_SPELLS);
    if (!this.#holds) return;
    const pauses = this.#related.map(({ fromMs }, index, all) => fromMs - (all[index - 1]?.toMs ?? fromMs));
    this.#longestPauseMs = Math.max(...pauses);
  }

  /** Whether the spells add up to `alertAfter`, or have kept coming for that long. */
  isDue(atMs: number): boolean {
    const { untold } = this;
    const totalMs = untold.reduce(
      (sum, { fromMs, toMs }) => sum + Math.max(0, toMs - Math.max(fromMs, atMs - this.#windowMs)),
      0,
    );
    const recent = untold.filter(({ fromMs }) => fromMs >= atMs - this.#frequentMs);
    const keepsComing = recent.length >= FREQUENT.spells && atMs - (recent[0]?.fromMs ?? atMs) >= this.#alertAfterMs;
    return totalMs >= this.#alertAfterMs || keepsComing;
  }

  noteOver(atMs: number): void {
    this.#toldUntilMs = atMs;
  }

  /** A spell that is long enough by itself has nothing to do with short ones from before the window. */
  get #related(): Interval[] {
    const last = this.#spells.at(-1);
    if (!last || last.toMs - last.fromMs < this.#alertAfterMs) return this.#spells;
    return this.#spells.filter(({ toMs }) => toMs > last.toMs - this.#windowMs);
  }

  get #frequentMs(): number {
    return Math.max(FREQUENT.withinMs, FREQUENT.withinTimes * this.#alertAfterMs);
  }

  get #memoryMs(): number {
    return Math.max(this.#windowMs, this.#frequentMs);
  }

  get #windowMs(): number {
    return WINDOW_TIMES * this.#alertAfterMs;
  }
}
