import type { WindowConfig, ZoneConfig } from "../config/config.ts";
import { type Hundredths, jsonFields, scalarText, toCelsius } from "../values.ts";
import type { Command, Mode } from "./commands.ts";
import { AT_START, type Decision, decide, type Reason } from "./decide.ts";
import { type Now, toUnixMs } from "./now.ts";
import { Relay, type RelayState } from "./relay.ts";
import { isActive, type WallClock } from "./schedule.ts";
import { afterReading, isStale, meanTemperature, type Sensor } from "./sensor.ts";
import type { Order } from "./shelly.ts";

export interface Override {
  readonly target: Hundredths;
  readonly untilMs: number;
}

/** What survives a restart. */
export interface Memory {
  readonly mode: Mode;
  readonly override: Override | undefined;
  readonly sensors: readonly Sensor[];
}

export interface ZoneStatus {
  readonly name: string;
  readonly temperature: number | null;
  readonly target: number;
  readonly heating: boolean;
  readonly relay: RelayState;
  readonly reason: Reason;
  readonly faults: readonly string[];
  readonly mode: Mode;
  readonly override: { readonly target: number; readonly until_ms: number } | null;
}

/** One room: gathers what its decision depends on. */
export class Zone {
  readonly config: ZoneConfig;
  readonly relay: Relay;
  readonly #wallClock: WallClock;
  readonly #startedAtMs: number;
  readonly #openWindows = new Set<WindowConfig>();
  readonly #sensors: Sensor[];
  #mode: Mode;
  #override: Override | undefined;
  #decision = AT_START;

  constructor(config: ZoneConfig, memory: Memory, wallClock: WallClock, now: Now) {
    this.config = config;
    this.relay = new Relay(config.relay, config.settings.pollIntervalMs);
    this.#wallClock = wallClock;
    this.#startedAtMs = now.ms;
    this.#sensors = [...memory.sensors];
    this.#mode = memory.mode;
    this.#override = memory.override;
  }

  get decision(): Decision {
    return this.#decision;
  }

  get memory(): Memory {
    return { mode: this.#mode, override: this.#override, sensors: this.#sensors };
  }

  /** The order that switches this zone's relay on or off. */
  order(on: boolean): Order {
    return on ? { on, timerMs: this.config.settings.relayTimerMs } : { on };
  }

  read(sensorIndex: number, celsius: number | undefined, now: Now): void {
    const sensor = this.#sensors[sensorIndex];
    if (!sensor || celsius === undefined) return;
    this.#sensors[sensorIndex] = afterReading(sensor, celsius, this.config.settings, now.ms);
  }

  heardWindow(window: WindowConfig, text: string): void {
    const value = window.field === undefined ? text : scalarText(jsonFields(text)?.[window.field]);
    if (value === window.open) this.#openWindows.add(window);
    else if (value === window.closed) this.#openWindows.delete(window);
  }

  obey(command: Command, now: Now): void {
    if (command.kind === "mode") this.#mode = command.mode;
    if (command.kind === "clear") this.#override = undefined;
    if (command.kind === "override") this.#override = { target: command.target, untilMs: now.ms + command.durationMs };
  }

  decide(stopping: boolean, now: Now): void {
    if (this.#override && now.ms >= this.#override.untilMs) this.#override = undefined;
    const situation = {
      nowMs: now.ms,
      temperature: meanTemperature(this.#sensors, now.ms),
      target: this.#target(now),
      mode: this.#mode,
      windowOpen: this.#openWindows.size > 0,
      lastSwitch: this.relay.lastSwitch(now),
      stopping,
    };
    this.#decision = decide(this.#decision, situation, this.config.settings);
  }

  status(now: Now): ZoneStatus {
    const temperature = meanTemperature(this.#sensors, now.ms);
    const { calling, reason, overheated, freezing, restUntilMs } = this.#decision;
    const conditions = {
      no_temperature: temperature === undefined,
      sensor_stale: this.#sensors.some((sensor) => isStale(sensor, this.#startedAtMs, now.ms)),
      sensor_implausible: this.#sensors.some((sensor) => sensor.implausible),
      over_temperature: overheated,
      frost: freezing,
      max_on: now.ms < restUntilMs,
    };
    const faults = Object.entries(conditions).flatMap(([code, holds]) => (holds ? [code] : []));
    return {
      name: this.config.name,
      temperature: temperature === undefined ? null : toCelsius(temperature),
      target: toCelsius(this.#target(now)),
      heating: calling,
      relay: this.relay.state,
      reason,
      faults: [...faults, ...this.relay.faults],
      mode: this.#mode,
      override: overrideJson(this.#override, now),
    };
  }

  #target(now: Now): Hundredths {
    if (this.#override) return this.#override.target;
    if (this.#mode === "away") return this.config.settings.awayTarget;
    const slot = this.config.schedule.findLast((slot) => isActive(slot, this.#wallClock(toUnixMs(now.ms, now))));
    return slot?.target ?? this.config.target;
  }
}

export function overrideJson(override: Override | undefined, now: Now): ZoneStatus["override"] {
  return override ? { target: toCelsius(override.target), until_ms: toUnixMs(override.untilMs, now) } : null;
}
