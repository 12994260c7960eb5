import { sensorKey } from "../../sim-devices/index.ts";
import type { HouseConfig, WindowConfig, ZoneConfig } from "../house-config/resolve.ts";
import {
  type Heard,
  type Interval,
  isHeard,
  type RecordedMessage,
  type RecordingEntry,
  watchedBetween,
} from "./entries.ts";
import { isOpen } from "./model/settings.ts";
import { isPlausible, ReadingFinder, type SensorReading } from "./readings.ts";
import { RelayView } from "./relay-view.ts";
import { commandsIn, NO_COMMANDS, type RoomCommands, targetOf } from "./target.ts";
import { type Json, parseObject, requestIn } from "./wire.ts";

/** The largest state message that is carried over to the next file. No valid one is larger. */
const STANDING_BYTES = 2048;
/** The spec has nine faults. A build may add its own, but not without end. */
const MOST_FAULTS = 16;

export interface RoomView {
  /** The mean of its fresh sensors. */
  readonly temperature: number | undefined;
  readonly target: number;
  readonly commands: RoomCommands;
  readonly windowOpen: boolean;
  readonly relay: RelayView;
  /** The reason that the controller gives in the room's state. */
  readonly reason: string | undefined;
}

/** What the controller says of a room on its state topic. */
export interface RoomReport {
  readonly atMs: number;
  readonly temperature: number | undefined;
  readonly target: number | undefined;
  readonly heating: boolean;
  readonly faults: readonly string[];
}

export interface ViewChange {
  /** The time since the entry before, unless that was a gap. */
  readonly watched: Interval | undefined;
  readonly readings: readonly SensorReading[];
}

/** What a listener knows of the house, entry by entry. Its size depends on the config alone. */
export class HouseView {
  readonly house: HouseConfig;
  /** `undefined` until there is a sign either way. */
  controllerOnline: boolean | undefined;
  boiler: RelayView | undefined;
  /** Each sensor's last plausible reading. */
  readonly readings = new Map<string, { readonly celsius: number; readonly atMs: number }>();
  readonly #finder: ReadingFinder;
  readonly #standing = new Map<string, RecordedMessage>();
  readonly #open = new Set<WindowConfig>();
  readonly #said = new Map<ZoneConfig, Pick<RoomView, "commands" | "reason">>();
  readonly #reports = new Map<ZoneConfig, RoomReport | undefined>();
  #valves = new Map<ZoneConfig, RelayView>();
  #previous: Heard | undefined;

  constructor(house: HouseConfig) {
    this.house = house;
    this.#finder = new ReadingFinder(house);
    this.#forget();
  }

  /** The last message of each window and of the controller, which may be weeks old and still hold. */
  get standing(): RecordedMessage[] {
    return [...this.#standing.values()];
  }

  take(entry: RecordingEntry): ViewChange {
    if (entry.kind === "header") for (const message of entry.standing) this.#noteStanding(message);
    if (!isHeard(entry)) return { watched: undefined, readings: [] };
    const watched = watchedBetween(this.#previous, entry);
    if (!watched && this.#previous) this.#forget();
    this.#previous = entry;
    if (entry.kind !== "message") return { watched, readings: [] };

    this.#noteStanding(entry);
    this.#noteRelays(entry);
    const readings = this.#finder.take(entry);
    for (const { key, value } of readings) {
      if (isPlausible(value)) this.readings.set(key, { celsius: value, atMs: entry.atMs });
    }
    return { watched, readings };
  }

  relayOf(zone: ZoneConfig): RelayView {
    return this.#valves.get(zone) as RelayView;
  }

  /** The controller's last word on the room, which is out of date unless it is online. */
  reportOf(zone: ZoneConfig): RoomReport | undefined {
    return this.#reports.get(zone);
  }

  room(zone: ZoneConfig, atMs: number): RoomView {
    const fresh = zone.sensors.flatMap((sensor) => {
      const reading = this.readings.get(sensorKey(sensor));
      return reading && atMs - reading.atMs < sensor.staleAfterMs ? [reading.celsius] : [];
    });
    const { commands = NO_COMMANDS, reason } = this.#said.get(zone) ?? {};
    return {
      temperature: fresh.length > 0 ? fresh.reduce((sum, each) => sum + each) / fresh.length : undefined,
      target: targetOf(zone, this.house.timezone, atMs, commands),
      commands,
      windowOpen: zone.windows.some((window) => this.#open.has(window)),
      relay: this.relayOf(zone),
      reason,
    };
  }

  /** Forgets what may have changed in a gap: the relays' states, and whether the controller is online. */
  #forget(): void {
    const { zones, boiler, baseTopic } = this.house;
    this.#valves = new Map(zones.map((zone) => [zone, new RelayView(zone.relay, 1)]));
    this.boiler = boiler ? new RelayView(boiler.relay, 1) : undefined;
    this.controllerOnline = undefined;
    this.#standing.delete(`${baseTopic}/availability`);
  }

  #noteRelays({ topic, payload, atMs, retained }: RecordedMessage): void {
    if (retained && !topic.endsWith("/online")) return;
    const request = requestIn(topic, payload);
    const frame = request ? undefined : parseObject(payload);
    if (typeof request?.src === "string" && request.src.startsWith(`${this.house.baseTopic}/`)) {
      this.controllerOnline ??= true;
    }
    for (const relay of [...this.#valves.values(), ...(this.boiler ? [this.boiler] : [])]) {
      if (request) relay.requested(request, atMs);
      else relay.heard(topic, payload, frame, atMs);
    }
  }

  #noteStanding(message: RecordedMessage): void {
    const { topic, payload } = message;
    const { baseTopic, zones } = this.house;
    let stands = topic === `${baseTopic}/availability`;
    if (stands) this.controllerOnline = payload === "online";
    for (const zone of zones) {
      if (topic === `${baseTopic}/${zone.name}/state`) {
        const state = parseObject(payload);
        this.#said.set(zone, { commands: commandsIn(state), reason: isCode(state?.reason) ? state.reason : undefined });
        this.#reports.set(zone, state && reportIn(state, message.atMs));
        stands = true;
      }
      for (const window of zone.windows.filter((each) => each.topic === topic)) {
        const open = isOpen(window, payload.trim());
        if (open === undefined) continue;
        if (open) this.#open.add(window);
        else this.#open.delete(window);
        stands = true;
      }
    }
    if (stands && payload.length <= STANDING_BYTES) this.#standing.set(topic, message);
  }
}

function reportIn({ temperature, target, heating, faults }: Json, atMs: number): RoomReport {
  return {
    atMs,
    temperature: isPlausible(temperature) ? temperature : undefined,
    target: isPlausible(target) ? target : undefined,
    heating: heating === true,
    faults: Array.isArray(faults) ? faults.filter(isCode).slice(0, MOST_FAULTS) : [],
  };
}

function isCode(value: unknown): value is string {
  return typeof value === "string" && /^\w{1,32}$/.test(value);
}
