import type { Settings } from "../config/config.ts";
import type { Hundredths } from "../values.ts";
import type { Mode } from "./commands.ts";
import { LONG_AGO } from "./now.ts";

const RULE_5_REASONS = ["min_on", "min_off", "demand", "satisfied"] as const;

export type Reason =
  | "stopping"
  | "max_on"
  | "no_floor_temperature"
  | "floor_limit"
  | "fallback"
  | "no_temperature"
  | "over_temperature"
  | "frost"
  | "mode_off"
  | "window_open"
  | (typeof RULE_5_REASONS)[number];

/** A relay's last switch, from which minimum times count. */
export interface Switch {
  readonly on: boolean;
  readonly atMs: number;
}

export interface Situation {
  readonly nowMs: number;
  readonly temperature: Hundredths | undefined;
  /** Undefined for a zone without a probe in its floor. */
  readonly floor: { readonly temperature: Hundredths | undefined; readonly max: Hundredths } | undefined;
  readonly target: Hundredths;
  readonly mode: Mode;
  readonly windowOpen: boolean;
  readonly lastSwitch: Switch;
  readonly stopping: boolean;
}

interface Call {
  readonly calling: boolean;
  readonly reason: Reason;
}

interface AirConditions {
  readonly overheated: boolean;
  readonly freezing: boolean;
  readonly restUntilMs: number;
  readonly noTemperatureSinceMs: number | undefined;
}

/** What a zone carries from one decision to the next. */
interface Conditions extends AirConditions {
  readonly floorHot: boolean;
}

export interface Decision extends Call, Conditions {
  readonly callingSinceMs: number | undefined;
}

export const AT_START: Decision = {
  calling: false,
  reason: "no_temperature",
  overheated: false,
  freezing: false,
  floorHot: false,
  restUntilMs: LONG_AGO,
  noTemperatureSinceMs: undefined,
  callingSinceMs: undefined,
};

/** Whether a zone calls for heat, and why. */
export function decide(previous: Decision, situation: Situation, settings: Settings): Decision {
  const floorHot = isFloorHot(previous.floorHot, situation, settings);
  const conditions = { ...conditionsOf(previous, situation, settings), floorHot };
  const call = byPrecedence(previous.calling, conditions, situation, settings);
  const callingSinceMs = call.calling ? (previous.callingSinceMs ?? situation.nowMs) : undefined;
  return { ...conditions, ...call, callingSinceMs };
}

export function isUnderRule5(reason: Reason): boolean {
  return RULE_5_REASONS.some((candidate) => candidate === reason);
}

/** Whether a minimum time keeps a relay in the state `on`. */
export function isKept(on: boolean, last: Switch, times: Pick<Settings, "minOnMs" | "minOffMs">, nowMs: number) {
  return last.on === on && nowMs - last.atMs < (on ? times.minOnMs : times.minOffMs);
}

function conditionsOf(previous: Decision, { temperature, nowMs }: Situation, settings: Settings): AirConditions {
  const ranTooLong = nowMs - (previous.callingSinceMs ?? nowMs) >= settings.maxOnMs;
  const restUntilMs = ranTooLong ? nowMs + settings.maxOnRestMs : previous.restUntilMs;
  if (temperature === undefined) {
    const noTemperatureSinceMs = previous.noTemperatureSinceMs ?? nowMs;
    return { overheated: false, freezing: false, restUntilMs, noTemperatureSinceMs };
  }
  const overheated = temperature > settings.maxTemperature - (previous.overheated ? settings.releaseBand : 0);
  const freezing = temperature < settings.frostTemperature + (previous.freezing ? settings.releaseBand : 0);
  return { overheated, freezing, restUntilMs, noTemperatureSinceMs: undefined };
}

function isFloorHot(wasHot: boolean, { floor }: Situation, settings: Settings): boolean {
  return floor?.temperature !== undefined && floor.temperature > floor.max - (wasHot ? settings.releaseBand : 0);
}

function byPrecedence(wasCalling: boolean, conditions: Conditions, situation: Situation, settings: Settings): Call {
  const { nowMs, temperature, floor, target, mode } = situation;
  if (situation.stopping) return { calling: false, reason: "stopping" };
  if (nowMs < conditions.restUntilMs) return { calling: false, reason: "max_on" };
  if (floor && floor.temperature === undefined) return { calling: false, reason: "no_floor_temperature" };
  if (conditions.floorHot) return { calling: false, reason: "floor_limit" };
  if (temperature === undefined) return fallback(nowMs - (conditions.noTemperatureSinceMs ?? nowMs), mode, settings);
  if (conditions.overheated) return { calling: false, reason: "over_temperature" };
  if (conditions.freezing) return { calling: true, reason: "frost" };
  if (mode === "off") return { calling: false, reason: "mode_off" };
  if (situation.windowOpen) return { calling: false, reason: "window_open" };

  const cold = temperature <= target - settings.hysteresis;
  const warm = temperature >= target + settings.hysteresis;
  const calling = wasCalling ? !warm : cold;
  if (calling !== wasCalling && isKept(wasCalling, situation.lastSwitch, settings, nowMs)) {
    return { calling: wasCalling, reason: wasCalling ? "min_on" : "min_off" };
  }
  return { calling, reason: calling ? "demand" : "satisfied" };
}

function fallback(elapsedMs: number, mode: Mode, { fallbackDuty, fallbackPeriodMs }: Settings): Call {
  if (fallbackDuty === 0 || mode === "off") return { calling: false, reason: "no_temperature" };
  return { calling: elapsedMs % fallbackPeriodMs < fallbackDuty * fallbackPeriodMs, reason: "fallback" };
}
