/** The content of state.json. */
import type { SensorConfig, ZoneConfig } from "../config/config.ts";
import { type Fields, fieldsOf, finiteNumber, jsonFields, targetOf, toCelsius, toHundredths } from "../values.ts";
import { modeOf } from "./commands.ts";
import { type Now, toUnixMs } from "./now.ts";
import { isPlausible, type Reading } from "./sensor.ts";
import { type Memory, type Override, overrideJson, type Zone } from "./zone.ts";

const VERSION = 1;

export interface Saved {
  readonly zones: Fields;
  /** How far in the future a reading's time may lie. */
  readonly toleranceMs: number;
}

/** The file's zones, or undefined if it is damaged or of another version. */
export function savedZones(text: string): Fields | undefined {
  const file = jsonFields(text);
  return file?.version === VERSION ? fieldsOf(file.zones) : undefined;
}

export function restore(zone: ZoneConfig, saved: Saved, now: Now): Memory {
  const { mode, override, readings } = fieldsOf(saved.zones[zone.name]) ?? {};
  return {
    mode: modeOf(mode) ?? "auto",
    override: restoreOverride(fieldsOf(override), now),
    sensors: zone.sensors.map((config) => ({
      config,
      accepted: restoreReading(fieldsOf(fieldsOf(readings)?.[keyOf(config)]), saved.toleranceMs, now),
    })),
  };
}

export function serialize(zones: readonly Zone[], now: Now): string {
  const entries = zones.map(({ config, memory }) => {
    const readings = memory.sensors.flatMap(({ config, accepted }) =>
      accepted ? [[keyOf(config), { value: toCelsius(accepted.value), at_ms: toUnixMs(accepted.atMs, now) }]] : [],
    );
    const override = overrideJson(memory.override, now);
    return [config.name, { mode: memory.mode, override, readings: Object.fromEntries(readings) }];
  });
  return JSON.stringify({ version: VERSION, zones: Object.fromEntries(entries) });
}

function keyOf(sensor: SensorConfig): string {
  if (sensor.kind === "shelly") return `shelly:${sensor.prefix}:${sensor.channel}`;
  return sensor.field === undefined ? `topic:${sensor.topic}` : `topic:${sensor.topic}#${sensor.field}`;
}

function restoreOverride(stored: Fields | undefined, now: Now): Override | undefined {
  const target = targetOf(stored?.target);
  const untilMs = finiteNumber(stored?.until_ms);
  return target === undefined || untilMs === undefined ? undefined : { target, untilMs: untilMs - now.stepMs };
}

function restoreReading(stored: Fields | undefined, toleranceMs: number, now: Now): Reading | undefined {
  const celsius = finiteNumber(stored?.value);
  const atUnixMs = finiteNumber(stored?.at_ms);
  if (celsius === undefined || atUnixMs === undefined) return undefined;
  const reading = { value: toHundredths(celsius), atMs: atUnixMs - now.stepMs };
  return isPlausible(reading.value) && reading.atMs <= now.ms + toleranceMs ? reading : undefined;
}
