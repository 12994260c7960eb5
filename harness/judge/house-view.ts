import { relaysOf, sensorKey } from "../../sim-devices/index.ts";
import { isChangedIn } from "../house-config/own-keys.ts";
import type { HouseConfig, SensorConfig, WindowConfig, ZoneConfig } from "../house-config/resolve.ts";
import {
  type Heard,
  type Interval,
  isHeard,
  type RecordedMessage,
  type RecordingEntry,
  watchedBetween,
} from "./entries.ts";
import { isOpen } from "./model/window.ts";
import { corrected, isPlausible, ReadingFinder, type SensorReading } from "./readings.ts";
import { RelayView } from "./relay-view.ts";
import { type RoomReport, reportIn } from "./room-report.ts";
import { commandsIn, NO_COMMANDS, type RoomCommands, targetOf } from "./target.ts";
import { WindowView } from "./window-view.ts";
import { parseObject, requestIn } from "./wire.ts";

/** The largest state message that is carried over to the next file. No valid one is larger. */
const STANDING_BYTES = 4096;

export interface RoomView {
  /** The mean of its fresh sensors. */
  readonly temperature: number | undefined;
  readonly floorTemperature: number | undefined;
  /** Where a project's own feature may set it, this is the controller's word. */
  readonly target: number;
  readonly commands: RoomCommands;
  readonly windowOpen: boolean;
  /** The windows that said open, and then fell silent for too long. */
  readonly staleWindows: readonly WindowConfig[];
  readonly relay: RelayView;
  /** The reason that the controller gives in the room's state. */
  readonly reason: string | undefined;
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
  /** Each sensor's last plausible reading, without an offset. */
  readonly readings = new Map<string, { readonly celsius: number; readonly atMs: number }>();
  readonly #finder: ReadingFinder;
  readonly #standing = new Map<string, RecordedMessage>();
  readonly #windows: ReadonlyMap<ZoneConfig, readonly WindowView[]>;
  readonly #commands = new Map<ZoneConfig, RoomCommands>();
  readonly #reports = new Map<ZoneConfig, RoomReport | undefined>();
  #relays = new Map<ZoneConfig, readonly RelayView[]>();
  #previous: Heard | undefined;

  constructor(house: HouseConfig) {
    this.house = house;
    this.#finder = new ReadingFinder(house);
    this.#windows = new Map(house.zones.map((zone) => [zone, zone.windows.map((each) => new WindowView(each))]));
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
    for (const { key, value, seenAtMs = entry.atMs } of readings) {
      if (isPlausible(value)) this.readings.set(key, { celsius: value, atMs: seenAtMs });
    }
    return { watched, readings };
  }

  relaysOf(zone: ZoneConfig): readonly RelayView[] {
    return this.#relays.get(zone) ?? [];
  }

  /** The relay that speaks for the room: one that is on, or else one whose state is in doubt, or else the first. */
  relayOf(zone: ZoneConfig): RelayView {
    const relays = this.relaysOf(zone);
    const inDoubt = relays.find(({ offline, output }) => offline || output === undefined);
    return (relays.find(({ on }) => on) ?? inDoubt ?? relays[0]) as RelayView;
  }

  /** Every relay of the house with its room. The boiler's is the last, and has none. */
  get relays(): { readonly zone: ZoneConfig | undefined; readonly relay: RelayView }[] {
    const ofRooms = [...this.#relays].flatMap(([zone, relays]) => relays.map((relay) => ({ zone, relay })));
    return this.boiler ? [...ofRooms, { zone: undefined, relay: this.boiler }] : ofRooms;
  }

  /** The boiler's relay, unless the room is heated without it. */
  boilerOf(zone: ZoneConfig): RelayView | undefined {
    return zone.isDirect ? undefined : this.boiler;
  }

  /** Whether a project's own feature may move the room's target. */
  hasOwnTarget(zone: ZoneConfig): boolean {
    return isChangedIn(zone, this.house, "D1");
  }

  /** Whether the room does not call, and a project's own feature may be holding it back. */
  isPausedByOwnFeature(zone: ZoneConfig): boolean {
    return isChangedIn(zone, this.house, "C1") && this.reportOf(zone)?.heating === false;
  }

  /** The controller's last word on the room, which is out of date unless it is online. */
  reportOf(zone: ZoneConfig): RoomReport | undefined {
    return this.#reports.get(zone);
  }

  room(zone: ZoneConfig, atMs: number): RoomView {
    const fresh = zone.sensors.flatMap((sensor) => this.#freshReading(sensor, atMs) ?? []);
    const [commands, report] = [this.#commands.get(zone) ?? NO_COMMANDS, this.reportOf(zone)];
    const windows = this.#windows.get(zone) ?? [];
    const ownTarget = this.hasOwnTarget(zone) ? report?.target : undefined;
    return {
      temperature: fresh.length > 0 ? fresh.reduce((sum, each) => sum + each) / fresh.length : undefined,
      floorTemperature: zone.floor && this.#freshReading(zone.floor, atMs),
      target: ownTarget ?? targetOf(zone, this.house.timezone, atMs, commands),
      commands,
      windowOpen: windows.some((window) => window.isOpen(atMs)),
      staleWindows: windows.filter((window) => window.isStale(atMs)).map(({ config }) => config),
      relay: this.relayOf(zone),
      reason: report?.reason,
    };
  }

  #freshReading(sensor: SensorConfig, atMs: number): number | undefined {
    const reading = this.readings.get(sensorKey(sensor));
    return reading && atMs - reading.atMs < sensor.staleAfterMs ? corrected(sensor, reading.celsius) : undefined;
  }

  /** Forgets what may have changed in a gap: the relays' states, and whether the controller is online. */
  #forget(): void {
    const { zones, boiler, baseTopic } = this.house;
    this.#relays = new Map(zones.map((zone) => [zone, relaysOf(zone).map((relay) => new RelayView(relay, 1))]));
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
    for (const { relay } of this.relays) {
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
        this.#commands.set(zone, commandsIn(state));
        this.#reports.set(zone, state && reportIn(state, message.atMs));
        stands = true;
      }
      for (const window of this.#windows.get(zone) ?? []) {
        const open = window.config.topic === topic ? isOpen(window.config, payload.trim()) : undefined;
        if (open !== undefined && window.says(open, message)) stands = true;
      }
    }
    if (stands && payload.length <= STANDING_BYTES) this.#standing.set(topic, message);
  }
}
