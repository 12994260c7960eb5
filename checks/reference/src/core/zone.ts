import type { RelayConfig, ZoneConfig } from "../config/config.ts";
import { type Hundredths, toCelsius } from "../values.ts";
import type { Command, Mode } from "./commands.ts";
import { AT_START, type Decision, decide, type Reason, type Switch } from "./decide.ts";
import { type Now, toUnixMs } from "./now.ts";
import { Relay, type RelayState, Switches } from "./relay.ts";
import { isActive, type WallClock } from "./schedule.ts";
import { afterReading, floorTemperature, isNews, isStale, meanTemperature, type Sensor } from "./sensor.ts";
import type { Order } from "./shelly.ts";
import type { Trip } from "./trip.ts";
import { Window } from "./window.ts";

/** A zone shows the first of these that any of its relays does (SR3). */
const WORST_FIRST: readonly RelayState[] = ["offline", "unknown", "on", "off"];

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

interface RelayStatus {
  readonly shelly: string;
  readonly channel: number;
  readonly relay: RelayState;
  readonly faults: readonly string[];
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
  readonly floor_temperature?: number | null;
  readonly relays?: readonly RelayStatus[];
}

/** One room: gathers what its decision depends on. */
export class Zone {
  readonly config: ZoneConfig;
  readonly relays: readonly Relay[];
  readonly windows: readonly Window[];
  readonly #wallClock: WallClock;
  readonly #startedAtMs: number;
  readonly #sensors: Sensor[];
  #mode: Mode;
  #override: Override | undefined;
  #decision = AT_START;

  constructor(
    config: ZoneConfig,
    memory: Memory,
    tripOf: (relay: RelayConfig) => Trip,
    wallClock: WallClock,
    now: Now,
  ) {
    const switches = new Switches();
    this.config = config;
    this.relays = config.relays.map(
      (relay) => new Relay(relay, config.settings.pollIntervalMs, tripOf(relay), switches),
    );
    this.windows = config.windows.map((window) => new Window(window));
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

  /** The order that switches this zone's relays on or off. */
  order(on: boolean): Order {
    return on ? { on, timerMs: this.config.settings.relayTimerMs } : { on };
  }

  /** `seenAtMs` is when a bridge last heard the sensor, if it says so. */
  read(sensorIndex: number, celsius: number | undefined, now: Now, seenAtMs?: number): void {
    const sensor = this.#sensors[sensorIndex];
    if (!sensor || celsius === undefined) return;
    const atMs = Math.min(seenAtMs ?? now.ms, now.ms);
    if (seenAtMs !== undefined && !isNews(sensor, atMs, now.ms)) return;
    this.#sensors[sensorIndex] = afterReading(sensor, celsius, this.config.settings, atMs, now.ms);
  }

  obey(command: Command, now: Now): void {
    if (command.kind === "mode") this.#mode = command.mode;
    if (command.kind === "clear") this.#override = undefined;
    if (command.kind === "override") this.#override = { target: command.target, untilMs: now.ms + command.durationMs };
  }

  decide(stopping: boolean, now: Now): void {
    if (this.#override && now.ms >= this.#override.untilMs) this.#override = undefined;
    const { floorMax } = this.config;
    const situation = {
      nowMs: now.ms,
      temperature: meanTemperature(this.#sensors, now.ms),
      floor:
        floorMax === undefined ? undefined : { temperature: floorTemperature(this.#sensors, now.ms), max: floorMax },
      target: this.#target(now),
      mode: this.#mode,
      windowOpen: this.windows.some((window) => window.isOpen(now.ms)),
      lastSwitch: this.#lastSwitch(now),
      stopping,
    };
    this.#decision = decide(this.#decision, situation, this.config.settings);
  }

  status(now: Now): ZoneStatus {
    const temperature = meanTemperature(this.#sensors, now.ms);
    const floor = floorTemperature(this.#sensors, now.ms);
    const hasFloor = this.config.floorMax !== undefined;
    const air = this.#sensors.filter(({ config }) => config.measures === "air");
    const { calling, reason, overheated, freezing, restUntilMs } = this.#decision;
    const conditions = {
      no_temperature: temperature === undefined,
      sensor_stale: air.some((sensor) => isStale(sensor, this.#startedAtMs, now.ms)),
      sensor_implausible: air.some((sensor) => sensor.implausible),
      over_temperature: overheated,
      frost: freezing,
      max_on: now.ms < restUntilMs,
      no_floor_temperature: hasFloor && floor === undefined,
      window_stale: this.windows.some((window) => window.isStale(now.ms)),
    };
    const faults = Object.entries(conditions).flatMap(([code, holds]) => (holds ? [code] : []));
    return {
      name: this.config.name,
      temperature: shown(temperature),
      target: toCelsius(this.#target(now)),
      heating: calling,
      relay: WORST_FIRST.find((state) => this.relays.some((relay) => relay.state === state)) ?? "unknown",
      reason,
      faults: [...faults, ...new Set(this.relays.flatMap((relay) => relay.faults))],
      mode: this.#mode,
      override: overrideJson(this.#override, now),
      ...(hasFloor && { floor_temperature: shown(floor) }),
      ...(this.relays.length > 1 && { relays: this.relays.map(relayStatus) }),
    };
  }

  #lastSwitch(now: Now): Switch {
    return this.relays.map((relay) => relay.lastSwitch(now)).reduce((a, b) => (b.atMs > a.atMs ? b : a));
  }

  #target(now: Now): Hundredths {
    if (this.#override) return this.#override.target;
    if (this.#mode === "away") return this.config.settings.awayTarget;
    const slot = this.config.schedule.findLast((slot) => isActive(slot, this.#wallClock(toUnixMs(now.ms, now))));
    return slot?.target ?? this.config.target;
  }
}

function shown(temperature: Hundredths | undefined): number | null {
  return temperature === undefined ? null : toCelsius(temperature);
}

function relayStatus({ address, state, faults }: Relay): RelayStatus {
  return { shelly: address.prefix, channel: address.channel, relay: state, faults };
}

export function overrideJson(override: Override | undefined, now: Now): ZoneStatus["override"] {
  return override ? { target: toCelsius(override.target), until_ms: toUnixMs(override.untilMs, now) } : null;
}
