/** How long sensors may be silent while healthy, and whether a config allows for that. */
import { UNIT_MS } from "./duration.ts";
import { FIRST_ADD_ON_CHANNEL, type SensorConfig, type ZoneConfig } from "./resolve.ts";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** A floor whose probe has died is heated blindly until `stale_after`, and can gain several degrees in this time. */
const LONGEST_BLIND_MS = 30 * MINUTE_MS;

export const TASMOTA_TOPIC = /(^|\/)tele\/(.+\/)?SENSOR$/;
export const ZIGBEE_TOPIC = /^zigbee2mqtt\//;

/** The key under which Zigbee2MQTT says when it last heard a device. */
export const LAST_SEEN = "last_seen";
/** A time in Unix milliseconds is above this, and one in seconds is below it. */
export const LEAST_UNIX_MS = 1e11;

export interface SensorSleep {
  /** What to call the device in a sentence. */
  readonly device: string;
  readonly sleepMs: number;
}

/** The longest silence of a healthy sensor. */
interface Pause {
  /** Words that the duration follows. */
  readonly cause: string;
  readonly ms: number;
  /** The silence stays short of `ms`, so a `stale_after` of just that will do. */
  readonly isBound?: true;
}

/** The topics and prefixes that H&Ts have from the factory. */
const GEN1_HT = /(^|\/)shellyht-[^/]+\/sensor\/temperature$/i;
const LATER_HT = /(^|\/)shelly(plusht|htg\d)-[^/]+(\/status\/temperature:0)?$/i;
/** Whatever they are called, only Gen1 devices on a battery publish here. */
const GEN1_SENSOR = /^shellies\/.+\/sensor\/temperature$/;

/** Whether the name is an H&T's from the factory, and so tells what the device is before it has sent a reading. */
export function isFactoryHT(topicOrPrefix: string): boolean {
  return GEN1_HT.test(topicOrPrefix) || LATER_HT.test(topicOrPrefix);
}

/** Returns the sleep of the sensor that has this topic or prefix, if the name tells. */
export function knownSleep(topicOrPrefix: string): SensorSleep | undefined {
  if (LATER_HT.test(topicOrPrefix)) return { device: "an H&T", sleepMs: 2 * HOUR_MS };
  const isGen1 = GEN1_HT.test(topicOrPrefix) || GEN1_SENSOR.test(topicOrPrefix);
  return isGen1 ? { device: "a Gen1 H&T", sleepMs: 12 * HOUR_MS } : undefined;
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
  return specDuration(withMargin(sleepMs));
}

function withMargin(sleepMs: number): number {
  return Math.ceil((sleepMs + Math.min(sleepMs / 4, HOUR_MS)) / MINUTE_MS) * MINUTE_MS;
}

/**
 * Says why a room's thermometer would go stale while healthy, or why a floor's probe would be missed too late. A device's
 * own word on its sleep outranks its name.
 */
export function staleProblem(
  zone: ZoneConfig,
  sensor: SensorConfig,
  sleep = knownSleep(addressOf(sensor)),
): string | undefined {
  const { staleAfterMs } = sensor;
  const isFloor = sensor === zone.floor;
  const loss = isFloor
    ? "the room would be switched off while its probe is healthy"
    : "the room would lose it while it is healthy";
  if (sensor.kind === "shelly" && !sensor.poll && !sleep && (isFloor || sensor.channel >= FIRST_ADD_ON_CHANNEL))
    return `It is not polled, and reports only a change, so ${loss}. Give it poll: true.`;

  const pause = longestPauseOf(sensor, zone.pollIntervalMs, sleep);
  const isTooShort = pause && (pause.isBound ? staleAfterMs < pause.ms : staleAfterMs <= pause.ms);
  const isTooLong = isFloor && staleAfterMs > LONGEST_BLIND_MS;
  if (!isTooShort && !isTooLong) return undefined;
  const silence = pause && `${pause.cause} ${specDuration(pause.ms)}`;
  if (isFloor && pause && withMargin(pause.ms) > LONGEST_BLIND_MS) {
    const isPolled = sensor.kind === "shelly" && !sleep;
    return (
      `It is unfit as a floor probe, since ${silence}. A short stale_after would switch the room off while the probe is ` +
      "healthy, and a long one would let the floor overheat once it is dead. " +
      (isPolled
        ? "Give the room poll_interval: 1m."
        : "Use one that reports every few minutes, such as a Shelly's add-on.")
    );
  }
  const given = `Its stale_after is ${specDuration(staleAfterMs)}`;
  return isTooShort
    ? `${given}, but ${silence}, so ${loss}. Give it stale_after: ${staleAfterFor(pause.ms)}.`
    : `${given}, which is long enough to overheat the floor if the probe dies. Give it at most ${specDuration(LONGEST_BLIND_MS)}.`;
}

function longestPauseOf(sensor: SensorConfig, pollIntervalMs: number, sleep?: SensorSleep): Pause | undefined {
  if (sleep) return { cause: `${sleep.device} on a battery may be silent for`, ms: sleep.sleepMs };
  if (sensor.kind === "bthome") return { cause: "a BLU sensor broadcasts every", ms: MINUTE_MS };
  if (sensor.kind === "shelly") return sensor.poll ? { cause: "it is polled every", ms: pollIntervalMs } : undefined;
  if (TASMOTA_TOPIC.test(sensor.topic)) return { cause: "Tasmota reports by default every", ms: 5 * MINUTE_MS };
  return ZIGBEE_TOPIC.test(sensor.topic)
    ? { cause: "a steady Zigbee sensor is often silent for nearly", ms: HOUR_MS, isBound: true }
    : undefined;
}

/** What to call a room's thermometer. */
export function roleOf(zone: ZoneConfig, sensor: SensorConfig): string {
  return sensor === zone.floor ? "floor probe" : "sensor";
}

function specDuration(ms: number): string {
  const [unit, size] = Object.entries(UNIT_MS).findLast(([, each]) => ms % each === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}
