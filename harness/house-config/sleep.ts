/** How long sensors may be silent while healthy, and whether a config allows for that. */
import { thermometersOf } from "../../sim-devices/description.ts";
import { UNIT_MS } from "./duration.ts";
import type { HouseConfig, SensorConfig, ZoneConfig } from "./resolve.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

/** The key under which Zigbee2MQTT says when it last heard a device. */
export const LAST_SEEN = "last_seen";
/** A time in Unix milliseconds is above this, and one in seconds is below it. */
export const LEAST_UNIX_MS = 1e11;

export interface SensorSleep {
  /** What to call the device in a sentence. */
  readonly device: string;
  readonly sleepMs: number;
}

/** Devices by the topic or the prefix that they have from the factory. */
const SLEEPERS: readonly (SensorSleep & { readonly name: RegExp })[] = [
  { name: /(^|\/)shellyht-[^/]+\/sensor\/temperature$/i, device: "a Gen1 H&T", sleepMs: 12 * HOUR_MS },
  { name: /(^|\/)shelly(plusht|htg\d)-[^/]+(\/status\/temperature:0)?$/i, device: "an H&T", sleepMs: 2 * HOUR_MS },
];

/** Returns the sleep of the device that has this topic or prefix, if the name tells. */
export function knownSleep(topicOrPrefix: string): SensorSleep | undefined {
  return SLEEPERS.find(({ name }) => name.test(topicOrPrefix));
}

export function addressOf(sensor: SensorConfig): string {
  return sensor.kind === "plain" ? sensor.topic : sensor.shelly;
}

/** Tells a sensor from the others of its device, as in `attic temperature:100`. */
export function sensorName(sensor: SensorConfig): string {
  if (sensor.kind === "plain") return sensor.topic;
  return `${sensor.shelly} ${sensor.kind === "shelly" ? `temperature:${sensor.channel}` : `bthomesensor:${sensor.bthome}`}`;
}

/** A `stale_after` that allows for a late report: a quarter more than the sleep, and at most an hour more. */
export function staleAfterFor(sleepMs: number): string {
  return specDuration(Math.ceil((sleepMs + Math.min(sleepMs / 4, HOUR_MS)) / MINUTE_MS) * MINUTE_MS);
}

/** Says why the sensor would go stale while healthy, if it would. A device's own word on its sleep outranks its name. */
export function sleepProblem(sensor: SensorConfig, sleep = knownSleep(addressOf(sensor))): string | undefined {
  if (!sleep || sensor.staleAfterMs > sleep.sleepMs) return undefined;
  return (
    `Its stale_after is ${specDuration(sensor.staleAfterMs)}, but ${sleep.device} on a battery may be silent for ` +
    `${specDuration(sleep.sleepMs)}, so the room would lose it while it is healthy. ` +
    `Give this sensor stale_after: ${staleAfterFor(sleep.sleepMs)}.`
  );
}

/** Says why a floor's probe that never sleeps would still go stale while healthy, which switches its room off (FL3). */
function floorProblem({ pollIntervalMs }: ZoneConfig, floor: SensorConfig): string | undefined {
  if (floor.kind === "shelly" && !floor.poll && !knownSleep(floor.shelly))
    return "It is not polled, and reports only a change, so a steady floor would switch the room off. Give it poll: true.";
  const pause = longestPauseOf(floor, pollIntervalMs);
  if (!pause || floor.staleAfterMs > pause.ms) return undefined;
  return (
    `Its stale_after is ${specDuration(floor.staleAfterMs)}, but ${pause.cause} ${specDuration(pause.ms)}, so the ` +
    `room would be switched off while its probe is healthy. Give it stale_after: ${staleAfterFor(pause.ms)}.`
  );
}

function longestPauseOf(sensor: SensorConfig, pollIntervalMs: number): { cause: string; ms: number } | undefined {
  if (sensor.kind === "bthome") return { cause: "a BLU sensor broadcasts every", ms: MINUTE_MS };
  if (sensor.kind === "shelly") return sensor.poll ? { cause: "it is polled every", ms: pollIntervalMs } : undefined;
  if (/^tele\/.+\/SENSOR$/.test(sensor.topic)) return { cause: "Tasmota reports by default every", ms: 5 * MINUTE_MS };
  return /^zigbee2mqtt\//.test(sensor.topic)
    ? { cause: "a steady Zigbee sensor is often silent for", ms: HOUR_MS }
    : undefined;
}

/** Like `sleepProblem`, for any thermometer of a room. */
export function staleProblem(zone: ZoneConfig, sensor: SensorConfig, sleep?: SensorSleep): string | undefined {
  return sleepProblem(sensor, sleep) ?? (sensor === zone.floor ? floorProblem(zone, sensor) : undefined);
}

/** What to call a room's thermometer. */
export function roleOf(zone: ZoneConfig, sensor: SensorConfig): string {
  return sensor === zone.floor ? "floor probe" : "sensor";
}

/** Returns a sentence for each sensor that would go stale while healthy. */
export function sleepWarnings({ zones }: HouseConfig): string[] {
  return zones.flatMap((zone) =>
    thermometersOf(zone).flatMap((sensor) => {
      const problem = staleProblem(zone, sensor);
      return problem ? [`${zone.label}: ${roleOf(zone, sensor)} ${addressOf(sensor)}: ${problem}`] : [];
    }),
  );
}

function specDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).findLast(([, each]) => ms % each === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}
