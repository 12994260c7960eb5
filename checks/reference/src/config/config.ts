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

export type SensorConfig = { readonly staleAfterMs: number } & (
  | ({ readonly kind: "shelly"; readonly poll: boolean } & Address)
  | { readonly kind: "plain"; readonly topic: string; readonly field: string | undefined }
);

export interface WindowConfig {
  readonly topic: string;
  readonly field: string | undefined;
  readonly open: string;
  readonly closed: string;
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
  readonly sensors: readonly SensorConfig[];
  readonly relay: Address;
  readonly schedule: readonly Slot[];
  readonly windows: readonly WindowConfig[];
}

export interface BoilerConfig {
  readonly relay: Address;
  readonly valveTravelMs: number;
  readonly overrunMs: number;
  readonly minOnMs: number;
  readonly minOffMs: number;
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
}
