/** Turns a recording into the inputs that are played to a build, each with its time. */

import { type RelayRef, sensorKey } from "../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig, ZoneConfig } from "../house-config/resolve.ts";
import { appendInterval, type Interval, isHeard, type RecordedMessage, type RecordingEntry } from "../judge/entries.ts";
import { HouseView } from "../judge/house-view.ts";
import { isPlausible, type SensorReading, sensorsOf } from "../judge/readings.ts";
import type { RoomCommands } from "../judge/target.ts";
import { BOILER, type Switch, type SwitchLog } from "./compare.ts";

export type ReplayInput = { readonly atMs: number } & (
  | { readonly kind: "publish"; readonly topic: string; readonly payload: string }
  | ({ readonly kind: "reading" } & SensorReading)
  /** Without an `error`, the trip's cause has gone. */
  | ({ readonly kind: "trip"; readonly error: string | undefined } & RelayRef)
);

export interface ReplayScript {
  readonly inputs: readonly ReplayInput[];
  readonly watched: readonly Interval[];
  /** When each room's first reading came. Until then it is held in mode `off`. */
  readonly openedMs: ReadonlyMap<string, number>;
  /** What the house's own relays did. */
  readonly recorded: SwitchLog;
}

/** A probe that has missed this many polls has stopped answering. */
const MISSED_POLLS = 3;

/** Every room starts in mode `off`, so that all builds start alike, whichever of them came up first. */
export function startingState({ zones }: HouseConfig): unknown {
  const held = { mode: "off", override: null, readings: {} };
  return { version: 1, zones: Object.fromEntries(zones.map(({ name }) => [name, held])) };
}

export function scriptOf(entries: Iterable<RecordingEntry>, house: HouseConfig, period: Interval): ReplayScript {
  const writer = new ScriptWriter(house);
  for (const entry of entries) {
    const { watched, readings } = writer.view.take(entry);
    if (entry.kind === "message" && entry.atMs < period.fromMs) writer.remember(entry);
    if (!isHeard(entry) || entry.kind === "lost" || entry.atMs < period.fromMs || entry.atMs > period.toMs) continue;
    // Entries from after the watcher's clock was set back are skipped, because a controller's clock cannot go back.
    if (entry.atMs < writer.atMs) continue;
    if (watched)
      appendInterval(writer.watched, {
        fromMs: Math.max(watched.fromMs, period.fromMs, writer.atMs),
        toMs: watched.toMs,
      });
    writer.take(entry.atMs, entry.kind === "message" ? entry : undefined, readings);
  }
  return writer;
}

class ScriptWriter implements ReplayScript {
  readonly view: HouseView;
  readonly inputs: ReplayInput[] = [];
  readonly watched: Interval[] = [];
  readonly openedMs = new Map<string, number>();
  readonly recorded = new Map<string, Switch[]>();
  atMs = 0;
  readonly #house: HouseConfig;
  readonly #sensors: Map<string, SensorConfig>;
  /** The topics of windows and of inputs, whose last message holds until the next. */
  readonly #lasting: Set<string>;
  readonly #earlier = new Map<string, string>();
  readonly #lastPlayed = new Map<string, string>();
  readonly #errors = new Map<string, string | undefined>();
  readonly #silentAtMs = new Map<string, number>();

  constructor(house: HouseConfig) {
    this.view = new HouseView(house);
    this.#house = house;
    this.#sensors = sensorsOf(house);
    const publishers = [...house.zones.flatMap(({ windows }) => windows), ...house.inputs];
    this.#lasting = new Set(publishers.map(({ topic }) => topic));
  }

  /** Takes a message from before the part that is played. */
  remember({ topic, payload }: RecordedMessage): void {
    if (this.#house.inputs.some((input) => input.topic === topic)) this.#earlier.set(topic, payload);
  }

  take(atMs: number, message: RecordedMessage | undefined, readings: readonly SensorReading[]): void {
    const { zones } = this.#house;
    const first = this.atMs === 0;
    this.atMs = atMs;
    for (const { topic, payload } of first ? this.view.standing : []) {
      if (this.#lasting.has(topic)) this.#publish(topic, payload);
    }
    for (const [topic, payload] of first ? this.#earlier : []) this.#publish(topic, payload);
    this.#silenceProbes();
    this.#noteTrips();
    if (message && this.#isPlayed(message)) this.#publish(message.topic, message.payload);
    for (const reading of readings) this.#read(reading);
    for (const zone of zones) {
      const hasReading = readings.some(
        ({ key, value }) => isPlausible(value) && zone.sensors.some((each) => sensorKey(each) === key),
      );
      if (hasReading && !this.openedMs.has(zone.name)) this.#open(zone, this.view.room(zone, atMs).commands);
      this.#noteRelay(zone.name, this.view.relayOf(zone));
    }
    if (this.view.boiler) this.#noteRelay(BOILER, this.view.boiler);
  }

  /**
   * Plain sensors, windows, inputs and commands go out byte for byte. A retained message counts only as a window's or an
   * input's news, since it would otherwise pass for a sign of life.
   */
  #isPlayed({ topic, payload, retained }: RecordedMessage): boolean {
    if (this.#lasting.has(topic)) return !retained || payload !== this.#lastPlayed.get(topic);
    if (retained) return false;
    if (topic === `${this.#house.baseTopic}/set/reset`) return true;
    const isSensor = [...this.#sensors.values()].some((sensor) => sensor.kind === "plain" && sensor.topic === topic);
    return (
      isSensor || [...this.openedMs.keys()].some((room) => topic.startsWith(`${this.#house.baseTopic}/${room}/set/`))
    );
  }

  #read(reading: SensorReading): void {
    const sensor = this.#sensors.get(reading.key);
    if (!sensor || sensor.kind === "plain") return;
    this.inputs.push({ kind: "reading", atMs: this.atMs, ...reading });
    if (sensor.kind === "bthome" || !sensor.poll) return;
    const longestPollMs = Math.max(...this.#house.zones.map(({ pollIntervalMs }) => pollIntervalMs));
    this.#silentAtMs.set(reading.key, this.atMs + MISSED_POLLS * longestPollMs);
  }

  /** Makes a probe fail once the recording lacks its answers, because a simulated one would repeat its last value. */
  #silenceProbes(): void {
    for (const [key, atMs] of this.#silentAtMs) {
      if (atMs > this.atMs) continue;
      this.#silentAtMs.delete(key);
      this.inputs.push({ kind: "reading", atMs: Math.max(atMs, this.inputs.at(-1)?.atMs ?? 0), key, value: null });
    }
  }

  /** A relay is overloaded for as long as the recording shows its errors. */
  #noteTrips(): void {
    for (const { relay } of this.view.relays) {
      const [{ shelly, channel }, [error]] = [relay.address, relay.errors];
      const key = `${shelly}:${channel}`;
      if (relay.output === undefined || error === this.#errors.get(key)) continue;
      this.#errors.set(key, error);
      this.inputs.push({ kind: "trip", atMs: this.atMs, shelly, channel, error });
    }
  }

  #open({ name }: ZoneConfig, { mode, override }: RoomCommands): void {
    const topic = `${this.#house.baseTopic}/${name}/set`;
    this.openedMs.set(name, this.atMs);
    const leftMs = Math.round((override?.untilMs ?? 0) - this.atMs);
    if (override && leftMs > 0) {
      this.#publish(`${topic}/override`, JSON.stringify({ target: override.target, duration: `${leftMs}ms` }));
    }
    this.#publish(`${topic}/mode`, mode);
  }

  #noteRelay(name: string, { output, on }: { output: boolean | undefined; on: boolean }): void {
    const switches = this.recorded.get(name) ?? [];
    this.recorded.set(name, switches);
    if (output !== undefined && on !== (switches.at(-1)?.on ?? false)) switches.push({ atMs: this.atMs, on });
  }

  #publish(topic: string, payload: string): void {
    if (this.#lasting.has(topic)) this.#lastPlayed.set(topic, payload);
    this.inputs.push({ kind: "publish", atMs: this.atMs, topic, payload });
  }
}
