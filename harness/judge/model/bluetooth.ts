/** MS4 and MS5: which messages of a gateway may count as readings of one Bluetooth sensor. */
import { deviceStampsIn, knownComponentsIn } from "../sensor-wire.ts";
import { calls, type Json, objectOf } from "../wire.ts";
import type { Exchange, Replied } from "./deliveries.ts";
import { exactly, LONG_AGO, NEVER, States, type TimeRange, type Tolerance } from "./possible.ts";
import type { Objection } from "./violation.ts";

/** A message that counts as one of `values`, received at some moment of `at`. */
export interface PossibleReading {
  readonly values: readonly unknown[];
  readonly at: TimeRange;
  readonly certain: boolean;
}

/** Stands for a last value from before the model began. */
export const UNSEEN_VALUE = Symbol("unseen");

/** A gateway has at most this many devices, whose ids are 200 to 299. */
const MOST_DEVICES = 100;

interface BluetoothDevice {
  /** The `last_updated_ts` of its last broadcast, or `undefined` before the first. */
  readonly stamp: States<number | undefined>;
  /** Whether its known objects list the sensor, or `undefined` until the gateway has answered for it. */
  readonly isOwn: States<boolean | undefined>;
  /** Its last broadcast, while that may still count when the answer comes. */
  unanswered: Pick<PossibleReading, "values" | "at"> | undefined;
}

export class BluetoothModel {
  readonly #sensor: { readonly shelly: string; readonly bthome: number };
  readonly #component: string;
  readonly #tolerance: Tolerance;
  readonly #devices = new Map<unknown, BluetoothDevice>();
  readonly #lastValue = new States<unknown>([undefined], (value) => (typeof value === "number" ? value : typeof value));
  readonly #wasNotified = new States([false], String);
  #hasJoined = false;
  /** Until then, a request for known objects may be waiting for its reply. */
  #waitsUntilMs = LONG_AGO;
  #askingDueAtMs = NEVER;

  constructor(sensor: { readonly shelly: string; readonly bthome: number }, tolerance: Tolerance) {
    this.#sensor = sensor;
    this.#component = `bthomesensor:${sensor.bthome}`;
    this.#tolerance = tolerance;
  }

  /** The controller may hold any last value, and any answer for any device. */
  join(): void {
    this.#hasJoined = true;
    this.#lastValue.add([UNSEEN_VALUE]);
    this.#wasNotified.add([true]);
  }

  /** No request is due from a connection that has ended. */
  disconnected(): void {
    this.#askingDueAtMs = NEVER;
  }

  /** Takes the components of a notification from the gateway. */
  hear(components: Json, isDelta: boolean, certain: boolean, now: number): PossibleReading[] {
    const status = components[this.#component];
    const value = objectOf(status)?.value;
    if (value !== undefined) this.#lastValue.step(() => [value], certain);
    if (!isDelta) return [];
    if (status !== undefined) this.#wasNotified.step(() => [true], certain && value !== undefined);
    const stamps = deviceStampsIn(components);
    const broadcasts = stamps.flatMap(([id, stamp]) => this.#broadcast(id, stamp, certain && stamps.length === 1, now));
    return [{ values: [value], at: exactly(now), certain }, ...broadcasts];
  }

  requested(exchange: Exchange): void {
    if (exchange.prefix !== this.#sensor.shelly || !calls(exchange, "BTHomeDevice.GetKnownObjects")) return;
    const { secondMs, lateMs } = this.#tolerance;
    const endsAtMs = Math.min(exchange.repliedAtMs, exchange.sentAtMs + 2 * secondMs + lateMs);
    this.#waitsUntilMs = Math.max(this.#waitsUntilMs, endsAtMs);
    this.#askingDueAtMs = NEVER;
  }

  /** A poll that was made for another zone need not be used (B7). */
  takeReply({ exchange, result, isTimely }: Replied, isAskedForIt: boolean, now: number): PossibleReading[] {
    const { id } = exchange.params;
    if (exchange.prefix !== this.#sensor.shelly || !result) return [];
    if (calls(exchange, "BTHomeSensor.GetStatus") && id === this.#sensor.bthome && result.value !== undefined) {
      this.#lastValue.step(() => [result.value], isTimely && isAskedForIt);
    }
    const device = calls(exchange, "BTHomeDevice.GetKnownObjects") ? this.#deviceOf(id) : undefined;
    if (!device) return [];
    const known = knownComponentsIn(result);
    const isOwn = known?.includes(this.#component) ?? false;
    const isSure = isTimely && known !== undefined;
    device.isOwn.step((before) => (before === undefined || this.#hasJoined ? [isOwn] : [before, isOwn]), isSure);
    const { unanswered } = device;
    if (isSure) device.unanswered = undefined;
    if (!isOwn || !unanswered) return [];
    const values = [...unanswered.values, ...this.#lastValue.all];
    return [{ values, at: { earliest: unanswered.at.earliest, latest: now }, certain: false }];
  }

  overdue(now: number): Objection | undefined {
    if (now <= this.#askingDueAtMs) return undefined;
    this.#askingDueAtMs = NEVER;
    const allowed = "a request for the known objects of a device that has broadcast";
    return { clauses: ["MS5"], subject: `the gateway ${this.#sensor.shelly}`, allowed, seen: "none came" };
  }

  #broadcast(id: number, stamp: number, certain: boolean, now: number): PossibleReading[] {
    const device = this.#deviceOf(id);
    if (!device || device.stamp.all.every((before) => before === stamp)) return [];
    const isNew = certain && !device.stamp.all.includes(stamp);
    device.stamp.step(() => [stamp], certain);
    const reading = { values: this.#lastValue.all, at: exactly(now) };
    if (device.isOwn.all.includes(undefined)) device.unanswered = reading;
    if (isNew && now > this.#waitsUntilMs && device.isOwn.all.every((isOwn) => isOwn === undefined)) {
      this.#askingDueAtMs = Math.min(this.#askingDueAtMs, now + this.#tolerance.lateMs);
    }
    const counts = device.isOwn.all.flatMap((isOwn) => isOwn ?? this.#isTakenForOwn(device));
    return counts.includes(true) ? [{ ...reading, certain: isNew && !counts.includes(false) }] : [];
  }

  /** The possible answers for a device that the gateway has not answered for. */
  #isTakenForOwn(device: BluetoothDevice): boolean[] {
    const others = [...this.#devices.values()].filter((other) => other !== device);
    if (others.some(({ stamp }) => !stamp.all.includes(undefined))) return [false];
    const mayHaveRival = others.some(({ stamp, isOwn }) => stamp.all.length > 1 || isOwn.all.includes(true));
    return [...this.#wasNotified.all, ...(mayHaveRival ? [false] : [])];
  }

  #deviceOf(id: unknown): BluetoothDevice | undefined {
    if (!this.#devices.has(id) && this.#devices.size < MOST_DEVICES) {
      this.#devices.set(id, {
        stamp: new States<number | undefined>([undefined], String),
        isOwn: new States<boolean | undefined>(this.#hasJoined ? [undefined, true, false] : [undefined], String),
        unanswered: undefined,
      });
    }
    return this.#devices.get(id);
  }
}
