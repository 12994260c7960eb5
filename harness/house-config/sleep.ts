/** How long battery sensors may be silent while healthy, and whether a config allows for that. */
import { thermometersOf } from "../../sim-devices/description.ts";
import { UNIT_MS } from "./duration.ts";
import type { HouseConfig, SensorConfig } from "./resolve.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;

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

/** Returns a sentence for each sensor that would go stale while healthy. */
export function sleepWarnings({ zones }: HouseConfig): string[] {
  return zones.flatMap(({ label, ...zone }) =>
    thermometersOf(zone).flatMap((sensor) => {
      const problem = sleepProblem(sensor);
      return problem ? [`${label}: sensor ${addressOf(sensor)}: ${problem}`] : [];
    }),
  );
}

function specDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).findLast(([, each]) => ms % each === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}
