/** The model's tools for not knowing: sets of possible states, and moments that are known only within a range. */

/** The spec's time bounds and the allowance for measuring them, on the controller's clock. */
export interface Tolerance {
  /** How much too soon a duration may end. */
  readonly earlyMs: number;
  /** How long an effect may take: the reaction bound and the grace. */
  readonly lateMs: number;
  /** How long a message may be on its way between the broker and the controller. */
  readonly graceMs: number;
  /** One second of real time. */
  readonly secondMs: number;
}

/** A moment that lies somewhere from `earliest` to `latest`. */
export interface TimeRange {
  readonly earliest: number;
  readonly latest: number;
}

export const LONG_AGO = Number.NEGATIVE_INFINITY;
export const NEVER = Number.POSITIVE_INFINITY;

export function exactly(atMs: number): TimeRange {
  return { earliest: atMs, latest: atMs };
}

/** The smallest range that covers both. */
export function cover(a: TimeRange, b: TimeRange): TimeRange {
  return { earliest: Math.min(a.earliest, b.earliest), latest: Math.max(a.latest, b.latest) };
}

/** The possible answers to a yes-or-no question. */
export function answers(mayBeYes: boolean, mayBeNo: boolean): boolean[] {
  if (mayBeYes) return mayBeNo ? [true, false] : [true];
  return mayBeNo ? [false] : [];
}

/** The possible answers to "does it hold of any?", from the possible answers for each. */
export function ofAny(each: readonly (readonly boolean[])[]): boolean[] {
  return answers(
    each.some((holds) => holds.includes(true)),
    each.every((holds) => holds.includes(false)),
  );
}

/** The possible answers to "has this long passed since then?", for a controller that may be early or late. */
export function hasPassed(
  durationMs: number,
  since: TimeRange,
  now: number,
  slack: Pick<Tolerance, "earlyMs" | "lateMs">,
): boolean[] {
  return answers(now >= since.earliest + durationMs - slack.earlyMs, now < since.latest + durationMs + slack.lateMs);
}

/** Every state that one part of a conforming controller may be in. States with the same key are merged into one. */
export class States<State> {
  readonly #key: (state: State) => string | number;
  readonly #merge: (a: State, b: State) => State;
  #all: readonly State[] = [];

  constructor(
    first: readonly State[],
    key: (state: State) => string | number,
    merge = (a: State, _b: State): State => a,
  ) {
    this.#key = key;
    this.#merge = merge;
    this.add(first);
  }

  get all(): readonly State[] {
    return this.#all;
  }

  add(more: readonly State[]): void {
    this.#become(this.#all.concat(more));
  }

  /** Moves each state to its successors. If the cause may not have reached the controller, the old states stay too. */
  step(successors: (state: State) => readonly State[], certain = true): void {
    const next = certain ? [] : [...this.#all];
    for (const state of this.#all) next.push(...successors(state));
    this.#become(next);
  }

  #become(states: readonly State[]): void {
    this.#all = states;
    if (states.length < 2) return;
    const merged = new Map<string | number, State>();
    for (const state of states) {
      const key = this.#key(state);
      const twin = merged.get(key);
      merged.set(key, twin === undefined ? state : this.#merge(twin, state));
    }
    this.#all = [...merged.values()];
  }
}

/** The values that something may have had within the last `spanMs`. A slow controller may still act on any of them. */
export class Recent<Value> {
  readonly #spanMs: number;
  /** When each value that is not possible now last was. */
  readonly #past = new Map<Value, number>();
  #oldestMs = NEVER;
  #current: readonly Value[] = [];
  #values: readonly Value[] = [];

  constructor(spanMs: number) {
    this.#spanMs = spanMs;
  }

  get values(): readonly Value[] {
    return this.#values;
  }

  has(value: Value): boolean {
    return this.#values.includes(value);
  }

  /** Whether nothing but this has been possible for the whole span. */
  isOnly(value: Value): boolean {
    return this.#values.length === 1 && this.#values[0] === value;
  }

  /** Records what is possible from now on. */
  note(values: readonly Value[], now: number): void {
    const before = this.#current;
    const isSteady = values.length === before.length && values.every((value, index) => value === before[index]);
    if (isSteady && this.#oldestMs >= now - this.#spanMs) return;
    for (const value of before) this.#past.set(value, now);
    for (const [value, atMs] of this.#past) {
      if (atMs < now - this.#spanMs || values.includes(value)) this.#past.delete(value);
    }
    this.#oldestMs = Math.min(...this.#past.values());
    this.#current = values;
    this.#values = [...new Set([...this.#past.keys(), ...values])];
  }
}

/** Deadlines that a message came just in time to cancel. A slow controller may reach them before it reads that message. */
export class CancelledDeadlines {
  readonly #slack: Pick<Tolerance, "earlyMs" | "lateMs">;
  #deadlinesMs: number[] = [];

  constructor(slack: Pick<Tolerance, "earlyMs" | "lateMs">) {
    this.#slack = slack;
  }

  add(deadlineMs: number, now: number): void {
    if (deadlineMs > now && deadlineMs < now + this.#slack.lateMs) this.#deadlinesMs.push(deadlineMs);
  }

  /** Adds the deadline that is `durationMs` after some moment of `since`. */
  addRange({ earliest, latest }: TimeRange, durationMs: number, now: number): void {
    for (const atMs of [earliest, latest]) this.add(atMs + durationMs, now);
  }

  mayStrike(now: number): boolean {
    if (!this.#deadlinesMs.some((atMs) => now >= atMs - this.#slack.earlyMs)) return false;
    this.#deadlinesMs = this.#deadlinesMs.filter((atMs) => atMs > now);
    return true;
  }
}

/** Degrees in hundredths. A value halfway between two may be rounded either way (C2). */
export function hundredths(celsius: number): number[] {
  return roundings(celsius * 100);
}

export function roundings(value: number): number[] {
  const below = Math.floor(value);
  return Math.abs(value - below - 0.5) < 1e-6 ? [below, below + 1] : [Math.round(value) || 0];
}

/** What a number may be taken as, in hundredths, where only `lowest` to `highest` degrees count. `null` is a refusal. */
export function withinRange(celsius: number, lowest: number, highest: number): (number | null)[] {
  const rounded = hundredths(celsius).map((value) => (value >= lowest * 100 && value <= highest * 100 ? value : null));
  return celsius >= lowest && celsius <= highest ? rounded : [...rounded, null];
}
