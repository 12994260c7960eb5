import type { Hundredths } from "../values.ts";

/** One component of a Shelly device. */
export interface Address {
  readonly prefix: string;
  readonly channel: number;
}

export interface Settings {
  readonly hysteresis: Hundredths;
  readonly minOnMs: number;
  readonly minOffMs: number;
  readonly staleAfterMs: number;
  readonly relayTimerMs: number;
  readonly pollIntervalMs: number;
  readonly maxJump: Hundredths;
  readonly jumpConfirmMs: number;
  readonly fallbackDuty: number;
  readonly fallbackPeriodMs: number;
  readonly maxOnMs: number;
  readonly maxOnRestMs: number;
  readonly maxTemperature: Hundredths;
  readonly frostTemperature: Hundredths;
  readonly releaseBand: Hundredths;
  readonly awayTarget: Hundredths;
  readonly overrideDurationMs: number;
}

export interface RelayConfig extends Address {
  /** The valve is open while the relay's contact is (IV1). */
  readonly inverted: boolean;
}

/** Keys of objects and indexes of lists. */
export type Path = readonly (string | number)[];

export interface PlainSource {
  readonly kind: "plain";
  readonly topic: string;
  readonly field: string | undefined;
  readonly path: Path | undefined;
  readonly seenField: string | undefined;
}

/** Where a sensor's readings come from. */
export type Source =
  | ({ readonly kind: "shelly"; readonly poll: boolean } & Address)
  | ({ readonly kind: "bthome" } & Address)
  | PlainSource;

export type SensorConfig = Source & {
  /** The air controls a zone, and the floor only limits it (FL1). */
  readonly measures: "air" | "floor";
  readonly staleAfterMs: number;
  readonly offset: Hundredths;
};

/** A sensor's key in the state file. Two sensors with one key are the same sensor. */
export function keyOf(sensor: Source): string {
  if (sensor.kind !== "plain") return `${sensor.kind}:${sensor.prefix}:${sensor.channel}`;
  if (sensor.path) return `topic:${sensor.topic}#/${sensor.path.join("/")}`;
  return sensor.field === undefined ? `topic:${sensor.topic}` : `topic:${sensor.topic}#${sensor.field}`;
}

export interface WindowConfig {
  readonly topic: string;
  readonly field: string | undefined;
  readonly open: string;
  readonly closed: string;
  readonly delayMs: number;
  /** Infinite for a window that never goes stale. */
  readonly staleAfterMs: number;
}

export const DAYS: readonly string[] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

export interface Slot {
  /** Indexes into DAYS. */
  readonly days: readonly number[];
  readonly fromMinute: number;
  readonly toMinute: number;
  readonly target: Hundredths;
}

export interface ZoneConfig {
  readonly name: string;
  readonly target: Hundredths;
  readonly settings: Settings;
  /** Those of the air, and then the floor's probe if there is one. */
  readonly sensors: readonly SensorConfig[];
  readonly floorMax: Hundredths | undefined;
  readonly relays: readonly RelayConfig[];
  /** Its relays are no valves: it has a heater of its own, or the house has no boiler. */
  readonly direct: boolean;
  readonly schedule: readonly Slot[];
  readonly windows: readonly WindowConfig[];
}

export interface BoilerConfig {
  readonly relay: RelayConfig;
  readonly valveTravelMs: number;
  readonly overrunMs: number;
  readonly minOnMs: number;
  readonly minOffMs: number;
}

export interface TripSettings {
  readonly pauseMs: number;
  readonly memoryMs: number;
}

export interface BrokerConfig {
  readonly url: string;
  readonly caFile: string | undefined;
  readonly keepaliveMs: number;
}

export interface Config {
  readonly broker: BrokerConfig;
  readonly stateDir: string;
  readonly baseTopic: string;
  readonly timezone: string;
  readonly homeAssistant: { readonly discovery: boolean; readonly prefix: string };
  readonly zones: readonly ZoneConfig[];
  readonly boiler: BoilerConfig | undefined;
  readonly trips: TripSettings;
}
