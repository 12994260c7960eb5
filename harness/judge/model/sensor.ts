/** Sections B and MS, FL3 and FL4: what one zone may believe of one of its sensors, or of its floor probe. */
import type { SensorConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { plainReading } from "../readings.ts";
import { seenTimeIn } from "../sensor-wire.ts";
import { calls, objectOf, parseObject } from "../wire.ts";
import { BluetoothModel, type PossibleReading, UNSEEN_VALUE } from "./bluetooth.ts";
import type { HeardMessage, Replied } from "./deliveries.ts";
import {
  answers,
  CancelledDeadlines,
  cover,
  exactly,
  hasPassed,
  hundredths,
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
  readonly bluetooth: BluetoothModel | undefined;
  /** The features' clauses that say how it is read. */
  readonly clauses: readonly string[];
  /** Its corrected reading while it is fresh, and otherwise `null`. An implausible reading ends a floor probe's too. */
  readonly value: Recent<number | null>;
  readonly stale: Recent<boolean>;
  readonly implausible: Recent<boolean>;
  /** What the state file may hold for it (G8). */
  readonly stored: Recent<AcceptedReading | undefined>;
  readonly #zone: ZoneConfig;
  readonly #isFloor: boolean;
  readonly #offsets: readonly number[];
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
    this.bluetooth = config.kind === "bthome" ? new BluetoothModel(config, tolerance) : undefined;
    this.clauses = clausesOf(config);
    this.#zone = zone;
    this.#isFloor = config === zone.floor;
    this.#offsets = hundredths(config.offset ?? 0);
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

  /** Whether a jump may be waiting to be confirmed (B3). */
  get mayBeAfterJump(): boolean {
    return this.#states.all.some(({ firstJump }) => firstJump !== undefined);
  }

  /** The controller may hold any reading, of any age. */
  join(now: number): void {
    const accepted = { value: UNSEEN, at: { earliest: LONG_AGO, latest: now } };
    this.#states.step(() => [true, false].map((implausible) => ({ accepted, firstJump: undefined, implausible })));
    this.bluetooth?.join();
  }

  /** FL3: an implausible reading that an earlier process had may be remembered, or not. */
  inherit(earlier: SensorModel): void {
    if (earlier.implausible.has(true)) this.#states.step((state) => [{ ...state, implausible: true }], false);
  }

  /** A6, A7, B8, MS2 and MS4: takes the reading in a message, if it holds one. */
  hear({ topic, text, retained, certain }: HeardMessage, now: number): void {
    const { config } = this;
    if (retained) return;
    if (config.kind === "plain") {
      if (topic !== config.topic) return;
      const celsius = plainReading(config, text);
      if (config.seenField === undefined) this.#read(celsius, now, certain);
      else this.#readSeen(celsius, seenTimeIn(text, config.seenField), now, certain);
      return;
    }
    const components = topic === `${config.shelly}/events/rpc` ? componentsIn(text) : undefined;
    if (config.kind === "bthome") {
      const isDelta = components !== undefined && parseObject(text)?.method === "NotifyStatus";
      for (const reading of this.bluetooth?.hear(components ?? {}, isDelta, certain, now) ?? [])
        this.#take(reading, now);
      return;
    }
    const component = `temperature:${config.channel}`;
    const status = topic === `${config.shelly}/status/${component}` ? parseObject(text) : components?.[component];
    this.#read(objectOf(status)?.tC, now, certain);
  }

  /** Takes the reading in a reply. One that was asked for on behalf of something else need not be used. */
  takeReply(reply: Replied, isAskedForIt: boolean, now: number): void {
    const { config } = this;
    const { exchange, result, certain } = reply;
    for (const reading of this.bluetooth?.takeReply(reply, isAskedForIt, now) ?? []) this.#take(reading, now);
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
    for (const { accepted, implausible } of this.#states.all) {
      const isVoid = implausible && this.#isFloor;
      for (const isStale of hasPassed(this.config.staleAfterMs, accepted?.at ?? started, now, onTime)) {
        for (const offset of this.#offsets)
          values.push(accepted && !isStale && !isVoid ? accepted.value + offset : null);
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

  #read(celsius: unknown, now: number, certain: boolean): void {
    if (typeof celsius === "number") this.#take({ values: [celsius], at: exactly(now), certain }, now);
  }

  /** MS3: a reading counts from when its bridge heard it, unless it is stale by now or older than the last one. */
  #readSeen(celsius: unknown, seen: ReturnType<typeof seenTimeIn>, now: number, certain: boolean): void {
    if (!seen) return;
    const { earlyMs, lateMs } = this.#tolerance;
    const at = { earliest: Math.min(seen.atMs, now), latest: Math.min(seen.atMs, now + lateMs) };
    const stale = hasPassed(this.config.staleAfterMs, exactly(seen.atMs), now, { earlyMs: lateMs, lateMs: earlyMs });
    if (!stale.includes(false)) return;
    // A controller may keep whole milliseconds.
    const isOlder = ({ accepted }: SensorState): boolean[] =>
      accepted
        ? answers(seen.atMs < accepted.at.latest || now < accepted.at.earliest, seen.atMs > accepted.at.earliest - 1)
        : [false];
    this.#take({ values: [celsius], at, certain: certain && seen.isFixedForm && !stale.includes(true) }, now, isOlder);
  }

  /** B1 and B2. */
  #take({ values, at, certain }: PossibleReading, now: number, isIgnored = (_: SensorState) => [false]): void {
    if (!values.some((value) => Number.isFinite(value) || value === UNSEEN_VALUE)) return;
    for (const { accepted } of this.#states.all) {
      this.#nearlyStale.addRange(accepted?.at ?? this.#started, this.config.staleAfterMs, now);
    }
    const after = (state: SensorState, celsius: unknown): SensorState[] => {
      if (celsius === UNSEEN_VALUE)
        return [{ accepted: { value: UNSEEN, at }, firstJump: undefined, implausible: false }];
      if (typeof celsius !== "number" || !Number.isFinite(celsius)) return [state];
      return plausibleValues(celsius).flatMap((value) =>
        value === null ? [{ ...state, implausible: true }] : this.#afterPlausible(state, { value, at }, now),
      );
    };
    const successors = (state: SensorState): SensorState[] =>
      isIgnored(state).flatMap((ignored) => (ignored ? [state] : values.flatMap((celsius) => after(state, celsius))));
    this.#states.step(successors, certain);
  }

  /** B3 and FL4. Either of two readings may be stamped late, so the time between them is uncertain in both directions. */
  #afterPlausible(state: SensorState, reading: AcceptedReading, now: number): SensorState[] {
    const { accepted, firstJump } = state;
    const { value, at } = reading;
    const taken = { accepted: reading, firstJump: undefined, implausible: false };
    if (!accepted || Math.abs(value - accepted.value) <= Math.round(this.#zone.maxJump * 100)) return [taken];
    if (this.#isFloor && value > accepted.value) return [taken];
    const slack = { earlyMs: this.#tolerance.lateMs, lateMs: this.#tolerance.lateMs };
    const confirmed = firstJump
      ? [at.earliest, at.latest].flatMap((atMs) => hasPassed(this.#zone.jumpConfirmMs, firstJump, atMs, slack))
      : [false];
    const stale = [at.earliest, now].flatMap((atMs) => hasPassed(this.config.staleAfterMs, accepted.at, atMs, slack));
    return [
      ...(stale.includes(true) || confirmed.includes(true) ? [taken] : []),
      ...(stale.includes(false) && confirmed.includes(false) ? [{ ...state, firstJump: firstJump ?? at }] : []),
    ];
  }
}

function clausesOf(config: SensorConfig): string[] {
  const isPlain = config.kind === "plain";
  const applies = {
    MS1: config.offset,
    MS2: isPlain && config.path,
    MS3: isPlain && config.seenField,
    MS4: config.kind === "bthome",
    MS5: config.kind === "bthome",
  };
  return Object.entries(applies).flatMap(([clause, does]) => (does ? [clause] : []));
}

/** The components of a `NotifyStatus` or `NotifyFullStatus`. */
export function componentsIn(text: string): Readonly<Record<string, unknown>> | undefined {
  const frame = parseObject(text);
  return frame?.method === "NotifyStatus" || frame?.method === "NotifyFullStatus" ? objectOf(frame.params) : undefined;
}
