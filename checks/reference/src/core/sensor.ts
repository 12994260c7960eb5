import type { Path, PlainSource, SensorConfig, Settings } from "../config/config.ts";
import { bareNumber, fieldsOf, finiteNumber, type Hundredths, jsonFields, jsonValue, toHundredths } from "../values.ts";

const LOWEST_PLAUSIBLE: Hundredths = -3000;
const HIGHEST_PLAUSIBLE: Hundredths = 5000;

export interface Reading {
  /** As it was sent, without the sensor's offset (MS1). */
  readonly value: Hundredths;
  readonly atMs: number;
}

export interface Sensor {
  readonly config: SensorConfig;
  readonly accepted?: Reading;
  /** When the first jump since the accepted reading arrived. */
  readonly jumpedAtMs?: number;
  readonly implausible?: boolean;
}

export function isPlausible(value: Hundredths): boolean {
  return value >= LOWEST_PLAUSIBLE && value <= HIGHEST_PLAUSIBLE;
}

export function freshValue({ accepted, config }: Sensor, nowMs: number): Hundredths | undefined {
  return accepted && nowMs - accepted.atMs < config.staleAfterMs ? accepted.value : undefined;
}

export function isStale({ accepted, config }: Sensor, startedAtMs: number, nowMs: number): boolean {
  return nowMs - (accepted?.atMs ?? startedAtMs) >= config.staleAfterMs;
}

/** Returns the sensor's state after it has sent a number that counts as received at `atMs` (B2, B3). */
export function afterReading(sensor: Sensor, celsius: number, settings: Settings, atMs: number, nowMs: number): Sensor {
  const value = toHundredths(celsius);
  if (!isPlausible(value)) return { ...sensor, implausible: true };
  const last = freshValue(sensor, nowMs);
  if (last !== undefined && stepOf(sensor, last, value) > settings.maxJump) {
    const jumpedAtMs = sensor.jumpedAtMs ?? atMs;
    if (atMs - jumpedAtMs < settings.jumpConfirmMs) return { ...sensor, jumpedAtMs };
  }
  return { config: sensor.config, accepted: { value, atMs } };
}

/** Whether a reading that a bridge last heard at `seenAtMs` is worth looking at (MS3). */
export function isNews({ accepted, config }: Sensor, seenAtMs: number, nowMs: number): boolean {
  return nowMs - seenAtMs < config.staleAfterMs && seenAtMs >= (accepted?.atMs ?? seenAtMs);
}

export function meanTemperature(sensors: readonly Sensor[], nowMs: number): Hundredths | undefined {
  const air = sensors.filter(({ config }) => config.measures === "air");
  const values = air.flatMap((sensor) => correctedValue(sensor, nowMs) ?? []);
  if (values.length === 0) return undefined;
  return Math.round(values.reduce((sum, value) => sum + value) / values.length);
}

/** A probe that sends nonsense may be in a floor that is too hot, so its last good reading does not stand in (FL3). */
export function floorTemperature(sensors: readonly Sensor[], nowMs: number): Hundredths | undefined {
  const probe = sensors.find(({ config }) => config.measures === "floor");
  return probe && !probe.implausible ? correctedValue(probe, nowMs) : undefined;
}

export function plainReading(text: string, { field, path }: PlainSource): number | undefined {
  if (path) return finiteNumber(valueAt(path, jsonValue(text)));
  return field === undefined ? bareNumber(text) : finiteNumber(jsonFields(text)?.[field]);
}

function correctedValue(sensor: Sensor, nowMs: number): Hundredths | undefined {
  const value = freshValue(sensor, nowMs);
  return value === undefined ? undefined : value + sensor.config.offset;
}

/** For a floor only a fall can be a jump: a rise is believed at once, since that is the safe side (FL4). */
function stepOf({ config }: Sensor, last: Hundredths, value: Hundredths): Hundredths {
  return config.measures === "floor" ? last - value : Math.abs(value - last);
}

function valueAt(path: Path, document: unknown): unknown {
  return path.reduce((value, step) => {
    if (typeof step === "string") return fieldsOf(value)?.[step];
    return Array.isArray(value) ? value[step] : undefined;
  }, document);
}
