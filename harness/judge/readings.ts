import { sensorKey, thermometersOf } from "../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig } from "../house-config/resolve.ts";
import { BluetoothView } from "./bluetooth-view.ts";
import type { RecordedMessage } from "./entries.ts";
import { seenTimeIn, valueAt } from "./sensor-wire.ts";
import { bareNumber, calls, type Json, objectOf, parseObject, type Request, requestIn } from "./wire.ts";

const PENDING_LIMIT = 256;
const ASKING_METHODS = [
  "Temperature.GetStatus",
  "Shelly.GetStatus",
  "BTHomeSensor.GetStatus",
  "BTHomeDevice.GetKnownObjects",
];

/** What a sensor sent, which need not be a temperature. It has no `offset` yet, since that is each room's own. */
export interface SensorReading {
  readonly key: string;
  readonly value: unknown;
  /** For a sensor with a `seen_field`: when the reading counts as received, in place of the message's time (MS3). */
  readonly seenAtMs?: number;
}

/** MS1: the temperature that a room takes a plausible reading for. */
export function corrected({ offset = 0 }: SensorConfig, celsius: number): number {
  return offset === 0 ? celsius : (Math.round(celsius * 100) + Math.round(offset * 100)) / 100;
}

/** Whether the spec lets a controller believe it (B1, B2). */
export function isPlausible(value: unknown): value is number {
  return typeof value === "number" && value >= -30 && value <= 50;
}

/** Returns each sensor and floor probe once, by its key. One that rooms share gets the longest of their `stale_after`. */
export function sensorsOf({ zones }: HouseConfig): Map<string, SensorConfig> {
  const sensors = zones
    .flatMap((zone) => thermometersOf<SensorConfig>(zone))
    .sort((a, b) => a.staleAfterMs - b.staleAfterMs);
  return new Map(sensors.map((sensor) => [sensorKey(sensor), sensor]));
}

/** Finds the sensors' readings in traffic, in every form of A6, A7 and MS2 to MS5. */
export class ReadingFinder {
  readonly #sensors: Map<string, SensorConfig>;
  /** A reply does not name its device's prefix, so it is matched to its request. */
  readonly #pending = new Map<string, Request>();
  readonly #bluetooth = new Map<string, BluetoothView>();
  /** The time of the last plausible reading of each sensor with a `seen_field`. */
  readonly #seenAtMs = new Map<string, number>();

  constructor(house: HouseConfig) {
    this.#sensors = sensorsOf(house);
    for (const [key, sensor] of this.#sensors) {
      if (sensor.kind === "bthome") this.#bluetooth.set(key, new BluetoothView(sensor));
    }
  }

  take({ topic, payload, retained, atMs }: RecordedMessage): SensorReading[] {
    if (retained) return [];
    const request = requestIn(topic, payload);
    if (request) {
      this.#expectReply(request);
      return [];
    }
    const frame = parseObject(payload);
    const replyKey = `${topic} ${JSON.stringify(frame?.id)}`;
    const asked = this.#pending.get(replyKey);
    this.#pending.delete(replyKey);
    return [...this.#sensors].flatMap(([key, sensor]) => {
      if (sensor.kind === "plain") return sensor.topic === topic ? this.#plain(key, sensor, payload, atMs) : [];
      const value =
        sensor.kind === "shelly"
          ? statusIn(sensor, topic, frame, asked)?.tC
          : this.#bluetooth.get(key)?.take(topic, frame, asked);
      return value === undefined ? [] : [{ key, value }];
    });
  }

  /** What a bridge sends again of a sensor that it has not heard lately is no reading (MS3). */
  #plain(key: string, sensor: SensorOf<"plain">, payload: string, atMs: number): SensorReading[] {
    const value = plainReading(sensor, payload);
    if (value === undefined) return [];
    if (sensor.seenField === undefined) return [{ key, value }];
    const seen = seenTimeIn(payload, sensor.seenField);
    if (!seen || atMs - seen.atMs >= sensor.staleAfterMs || seen.atMs < Math.min(atMs, this.#seenAtMs.get(key) ?? 0))
      return [];
    const seenAtMs = Math.min(seen.atMs, atMs);
    if (isPlausible(value)) this.#seenAtMs.set(key, seenAtMs);
    return [{ key, value, seenAtMs }];
  }

  #expectReply(request: Request): void {
    if (typeof request.src !== "string") return;
    if (!ASKING_METHODS.some((method) => calls(request, method))) return;
    this.#pending.set(`${request.src}/rpc ${JSON.stringify(request.id)}`, request);
    const [oldest] = this.#pending.keys();
    if (oldest !== undefined && this.#pending.size > PENDING_LIMIT) this.#pending.delete(oldest);
  }
}

type SensorOf<Kind> = Extract<SensorConfig, { kind: Kind }>;

/** Returns what a message on a plain sensor's topic holds, which need not be a number. */
export function plainReading({ field, path }: SensorOf<"plain">, payload: string): unknown {
  if (path) return valueAt(payload, path);
  if (field !== undefined) return parseObject(payload)?.[field];
  return bareNumber(payload.trim()) ?? payload;
}

function statusIn(
  { shelly, channel }: SensorOf<"shelly">,
  topic: string,
  frame: Json | undefined,
  asked: Request | undefined,
): Json | undefined {
  const component = `temperature:${channel}`;
  if (topic === `${shelly}/status/${component}`) return frame;
  if (topic === `${shelly}/events/rpc`) return objectOf(objectOf(frame?.params)?.[component]);
  if (asked?.prefix !== shelly) return undefined;
  const result = objectOf(frame?.result);
  if (calls(asked, "Shelly.GetStatus")) return objectOf(result?.[component]);
  return calls(asked, "Temperature.GetStatus") && asked.params.id === channel ? result : undefined;
}
