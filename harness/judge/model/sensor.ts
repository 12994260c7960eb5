/** Section B: what one zone may believe of one of its sensors. */
import type { SensorConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { bareNumber, calls, objectOf, parseObject } from "../wire.ts";
import type { HeardMessage, Replied } from "./deliveries.ts";
import {
  CancelledDeadlines,
  cover,
  exactly,
  hasPassed,
  LONG_AGO,
  Recent,
  States,
  type TimeRange,
  type Tolerance,
  withinRange,
} from "./possible.ts";

/** A reading in hundredths, and when it was received. */
export interface AcceptedReading {
  readonly value: number;
  readonly at: TimeRange;
}

interface SensorState {
  readonly accepted: AcceptedReading | undefined;
  readonly firstJump: TimeRange | undefined;
  readonly implausible: boolean;
}

/** The values that a reading may be taken as, or `null` for an implausible one (B2). */
export function plausibleValues(celsius: number): (number | null)[] {
  return withinRange(celsius, -30, 50);
}

/** Stands for a reading from before the model began. Any other reading may be a jump from it (B3). */
const UNSEEN = Number.NaN;

export class SensorModel {
  readonly config: SensorConfig;
  /** Its reading while it is fresh, and otherwise `null`. */
  readonly value: Recent<number | null>;
  readonly stale: Recent<boolean>;
  readonly implausible: Recent<boolean>;
  /** What the state file may hold for it (G8). */
  readonly stored: Recent<AcceptedReading | undefined>;
  readonly #zone: ZoneConfig;
  readonly #tolerance: Tolerance;
  readonly #states: States<SensorState>;
  readonly #nearlyStale: CancelledDeadlines;
  #started: TimeRange = exactly(LONG_AGO);

  constructor(
    config: SensorConfig,
    zone: ZoneConfig,
    restored: readonly (AcceptedReading | undefined)[],
    tolerance: Tolerance,
  ) {
    this.config = config;
    this.#zone = zone;
    this.#tolerance = tolerance;
    this.#nearlyStale = new CancelledDeadlines(tolerance);
    this.value = new Recent(tolerance.lateMs);
    this.stale = new Recent(tolerance.lateMs);
    this.implausible = new Recent(tolerance.lateMs);
    this.stored = new Recent(tolerance.lateMs);
    this.#states = new States<SensorState>(
      restored.map((accepted) => ({ accepted, firstJump: undefined, implausible: false })),
      ({ accepted, firstJump, implausible }) => `${accepted?.value} ${firstJump === undefined} ${implausible}`,
      (a, b) => ({
        accepted: a.accepted && b.accepted && { ...a.accepted, at: cover(a.accepted.at, b.accepted.at) },
        firstJump: a.firstJump && b.firstJump && cover(a.firstJump, b.firstJump),
        implausible: a.implausible,
      }),
    );
  }

  /** Whether a reading that the model has not seen may be in force. */
  get isUnseen(): boolean {
    return this.value.has(UNSEEN);
  }

  /** The controller may hold any reading, of any age. */
  join(now: number): void {
    const accepted = { value: UNSEEN, at: { earliest: LONG_AGO, latest: now } };
    this.#states.step(() => [true, false].map((implausible) => ({ accepted, firstJump: undefined, implausible })));
  }

  /** A6, A7 and B8: takes the reading in a message, if it holds one. */
  hear({ topic, text, retained, certain }: HeardMessage, now: number): void {
    const { config } = this;
    if (retained) return;
    if (config.kind === "plain") {
      if (topic !== config.topic) return;
      this.#read(config.field === undefined ? bareNumber(text) : parseObject(text)?.[config.field], now, certain);
      return;
    }
    const component = `temperature:${config.channel}`;
    if (topic === `${config.shelly}/status/${component}`) this.#read(parseObject(text)?.tC, now, certain);
    if (topic === `${config.shelly}/events/rpc`)
      this.#read(objectOf(componentsIn(text)?.[component])?.tC, now, certain);
  }

  /** Takes the reading in a reply. One that was asked for on behalf of something else need not be used. */
  takeReply({ exchange, result, certain }: Replied, isAskedForIt: boolean, now: number): void {
    const { config } = this;
    if (config.kind !== "shelly" || exchange.prefix !== config.shelly) return;
    const isOwn = calls(exchange, "Temperature.GetStatus") && exchange.params.id === config.channel;
    const status = isOwn ? result : objectOf(result?.[`temperature:${config.channel}`]);
    this.#read(status?.tC, now, certain && config.poll && isAskedForIt);
  }

  /** B5: works out what is possible now. `started` is when the controller began to run. */
  advance(now: number, started: TimeRange): void {
    const onTime = { earlyMs: this.#tolerance.earlyMs, lateMs: 0 };
    const mayLapse = this.#nearlyStale.mayStrike(now);
    const values: (number | null)[] = mayLapse ? [null] : [];
    const stored: (AcceptedReading | undefined)[] = mayLapse ? [undefined] : [];
    const staleness = mayLapse ? [true] : [];
    this.#started = started;
    for (const { accepted } of this.#states.all) {
      for (const isStale of hasPassed(this.config.staleAfterMs, accepted?.at ?? started, now, onTime)) {
        values.push(accepted && !isStale ? accepted.value : null);
        stored.push(accepted, isStale ? undefined : accepted);
        staleness.push(isStale);
      }
    }
    const implausible = this.#states.all.map((state) => state.implausible);
    this.value.note(values, now);
    this.stored.note(stored, now);
    this.stale.note(staleness, now);
    this.implausible.note(implausible, now);
  }

  /** B1 and B2. */
  #read(celsius: unknown, now: number, certain: boolean): void {
    if (typeof celsius !== "number" || !Number.isFinite(celsius)) return;
    for (const { accepted } of this.#states.all) {
      const { earliest, latest } = accepted?.at ?? this.#started;
      for (const atMs of [earliest, latest]) this.#nearlyStale.add(atMs + this.config.staleAfterMs, now);
    }
    const successors = (state: SensorState): SensorState[] =>
      plausibleValues(celsius).flatMap((value) =>
        value === null ? [{ ...state, implausible: true }] : this.#afterPlausible(state, value, now),
      );
    this.#states.step(successors, certain);
  }

  /** B3. Either of two readings may be stamped late, so the time between them is uncertain in both directions. */
  #afterPlausible(state: SensorState, value: number, now: number): SensorState[] {
    const { accepted, firstJump } = state;
    const taken = { accepted: { value, at: exactly(now) }, firstJump: undefined, implausible: false };
    if (!accepted || Math.abs(value - accepted.value) <= Math.round(this.#zone.maxJump * 100)) return [taken];
    const slack = { earlyMs: this.#tolerance.lateMs, lateMs: this.#tolerance.lateMs };
    const confirmed = firstJump ? hasPassed(this.#zone.jumpConfirmMs, firstJump, now, slack) : [false];
    const stale = hasPassed(this.config.staleAfterMs, accepted.at, now, slack);
    return [
      ...(stale.includes(true) || confirmed.includes(true) ? [taken] : []),
      ...(stale.includes(false) && confirmed.includes(false)
        ? [{ ...state, firstJump: firstJump ?? exactly(now) }]
        : []),
    ];
  }
}

/** The components of a `NotifyStatus` or `NotifyFullStatus`. */
export function componentsIn(text: string): Readonly<Record<string, unknown>> | undefined {
  const frame = parseObject(text);
  return frame?.method === "NotifyStatus" || frame?.method === "NotifyFullStatus" ? objectOf(frame.params) : undefined;
}
