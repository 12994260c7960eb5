/** The content of state.json. */
import { type Address, keyOf, type TripSettings, type ZoneConfig } from "../config/config.ts";
import { type Fields, fieldsOf, finiteNumber, jsonFields, targetOf, toCelsius, toHundredths } from "../values.ts";
import { modeOf } from "./commands.ts";
import { type Now, toUnixMs } from "./now.ts";
import type { Relay } from "./relay.ts";
import { isPlausible, type Reading } from "./sensor.ts";
import { LONGEST_PAUSE_FACTOR, NEVER_TRIPPED, TRIP_FAULTS, type TripMemory } from "./trip.ts";
import { type Memory, type Override, overrideJson, type Zone } from "./zone.ts";

const VERSION = 1;

export interface Saved {
  readonly state: Fields;
  /** How far in the future a reading's time may lie. */
  readonly toleranceMs: number;
}

/** The file's content, or undefined if it is damaged or of another version. */
export function savedState(text: string): Fields | undefined {
  const file = jsonFields(text);
  return file?.version === VERSION ? fieldsOf(file.zones) && file : undefined;
}

export function restore(zone: ZoneConfig, saved: Saved, now: Now): Memory {
  const { mode, override, readings } = fieldsOf(fieldsOf(saved.state.zones)?.[zone.name]) ?? {};
  return {
    mode: modeOf(mode) ?? "auto",
    override: restoreOverride(fieldsOf(override), now),
    sensors: zone.sensors.map((config) => ({
      config,
      accepted: restoreReading(fieldsOf(fieldsOf(readings)?.[keyOf(config)]), saved.toleranceMs, now),
    })),
  };
}

export function restoreTrip(relay: Address, { pauseMs }: TripSettings, saved: Saved, now: Now): TripMemory {
  const { faults, count, until_ms } = fieldsOf(fieldsOf(saved.state.trips)?.[tripKeyOf(relay)]) ?? {};
  const untilMs = (finiteNumber(until_ms) ?? Number.POSITIVE_INFINITY) - now.stepMs;
  if (!Array.isArray(faults) || !faults.every((fault) => TRIP_FAULTS.includes(fault))) return NEVER_TRIPPED;
  if (typeof count !== "number" || !Number.isInteger(count) || count < 0) return NEVER_TRIPPED;
  return untilMs - now.ms <= LONGEST_PAUSE_FACTOR * pauseMs ? { faults, count, untilMs } : NEVER_TRIPPED;
}

export function serialize(zones: readonly Zone[], relays: readonly Relay[], now: Now): string {
  const entries = zones.map(({ config, memory }) => {
    const readings = memory.sensors.flatMap(({ config, accepted }) =>
      accepted ? [[keyOf(config), { value: toCelsius(accepted.value), at_ms: toUnixMs(accepted.atMs, now) }]] : [],
    );
    const override = overrideJson(memory.override, now);
    return [config.name, { mode: memory.mode, override, readings: Object.fromEntries(readings) }];
  });
  const trips = relays.flatMap(({ address, trip }) => {
    const memory = trip.memory(now.ms);
    if (!memory) return [];
    return [
      [tripKeyOf(address), { faults: memory.faults, count: memory.count, until_ms: toUnixMs(memory.untilMs, now) }],
    ];
  });
  return JSON.stringify({
    version: VERSION,
    zones: Object.fromEntries(entries),
    ...(trips.length > 0 && { trips: Object.fromEntries(trips) }),
  });
}

function tripKeyOf({ prefix, channel }: Address): string {
  return `${prefix}:${channel}`;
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
