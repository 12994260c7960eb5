import { sensorKey, thermometersOf } from "../../../sim-devices/index.ts";
import type { SensorConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { LAST_SEEN, LEAST_UNIX_MS } from "../../house-config/sleep.ts";
import type { RecordedMessage } from "../entries.ts";
import { roundedDuration } from "../format.ts";
import type { HouseView } from "../house-view.ts";
import { isPlausible, type SensorReading, sensorsOf } from "../readings.ts";
import { seenTimeIn } from "../sensor-wire.ts";
import { type Condition, type Hearing, labelsOf, lackOfHeatIn, RPC_TIMEOUT_MS } from "./condition.ts";
import type { ControllerPresence } from "./controller.ts";
import { type DeviceConditions, polledDeviceOf } from "./devices.ts";

const NO_FLOOR = "no_floor_temperature";
const SILENCE_FAULTS: readonly string[] = ["no_temperature", "sensor_stale", NO_FLOOR];
export const SENSOR_FAULTS: readonly string[] = [...SILENCE_FAULTS, "sensor_implausible"];

interface SensorMoment {
  readonly atMs: number;
  readonly hearing: Hearing;
  readonly controller: ControllerPresence;
  readonly devices: DeviceConditions;
  /** The keys of the sensors that have an open incident. */
  readonly known: readonly string[];
}

/** Finds dead sensors, by their silence and by the faults that the controller reports for their rooms. */
export class SensorConditions {
  readonly #view: HouseView;
  readonly #sensors: Map<string, SensorConfig>;
  /** The value of each sensor whose last number was implausible. */
  readonly #implausible = new Map<string, number>();
  /** For each sensor whose bridge last sent a reading that was stale already: when the bridge had heard it. */
  readonly #resent = new Map<string, number>();
  /** When each room was last reported with all its sensors fresh. */
  readonly #wellAtMs = new Map<ZoneConfig, number>();

  constructor(view: HouseView) {
    this.#view = view;
    this.#sensors = sensorsOf(view.house);
  }

  take({ topic, payload, retained, atMs }: RecordedMessage, readings: readonly SensorReading[]): void {
    for (const [key, sensor] of this.#sensors) {
      if (sensor.kind !== "plain" || sensor.topic !== topic || retained) continue;
      const seenMs = seenTimeIn(payload, sensor.seenField ?? LAST_SEEN)?.atMs ?? 0;
      if (seenMs > LEAST_UNIX_MS && atMs - seenMs >= sensor.staleAfterMs) this.#resent.set(key, seenMs);
      else this.#resent.delete(key);
    }
    for (const { key, value } of readings) {
      if (isPlausible(value)) this.#implausible.delete(key);
      else if (typeof value === "number") this.#implausible.set(key, value);
    }
  }

  conditions(moment: SensorMoment): Condition[] {
    for (const zone of this.#view.house.zones) {
      const report = this.#view.reportOf(zone);
      if (report?.faults.every((fault) => !SILENCE_FAULTS.includes(fault))) this.#wellAtMs.set(zone, report.atMs);
    }
    return [...this.#sensors].flatMap(([key, sensor]) => this.#condition(key, sensor, moment) ?? []);
  }

  #condition(key: string, sensor: SensorConfig, moment: SensorMoment): Condition | undefined {
    const { atMs, hearing, controller, devices } = moment;
    const about = { kind: "dead-sensor", subject: key } as const;
    const rooms = this.#view.house.zones.filter((zone) => thermometersOf(zone).map(sensorKey).includes(key));
    const floors = rooms.filter(({ floor }) => floor && sensorKey(floor) === key);
    const lacks = (zone: ZoneConfig): string => (floors.includes(zone) ? NO_FLOOR : "no_temperature");
    const blind = rooms.filter((zone) => this.#faultsOf(zone).includes(lacks(zone)));
    const effects = blind.map((zone) => effectOn(zone, floors.includes(zone))).join("");
    const found = (what: string): Condition => ({
      ...about,
      text: `The ${floors.length > 0 ? "floor probe" : "sensor"} ${key} in ${labelsOf(rooms)} ${what}.${effects}`,
      explains: lackOfHeatIn(blind),
    });

    // A polled probe is silent unless it is asked, so only the time with a controller and a working device counts.
    const device = polledDeviceOf(sensor);
    const askedSinceMs = device ? Math.max(controller.upSinceMs ?? atMs, devices.troubledAtMs(device)) : 0;
    const readMs = this.#readMs(sensor);
    const isFresh = atMs - readMs < sensor.staleAfterMs;
    const isOverdue = hearing.untilMs - Math.max(readMs, hearing.sinceMs, askedSinceMs) >= sensor.staleAfterMs;
    const seenMs = this.#resent.get(key);
    const isBelieved = sensor.kind === "plain" && sensor.seenField === undefined;
    if (seenMs !== undefined && (isBelieved || !isFresh)) {
      const harm = isBelieved ? `, which the controller takes for new. Give it seen_field: ${LAST_SEEN}` : "";
      const what = `was last heard ${roundedDuration(atMs - seenMs)} ago, and its bridge goes on sending that reading`;
      return { ...found(what + harm), isOverdue };
    }
    if (isOverdue) {
      return { ...found(`has sent no usable reading for ${roundedDuration(sensor.staleAfterMs)}`), isOverdue: true };
    }
    const isWild = (fault: string): boolean =>
      fault === "sensor_implausible" || (fault === NO_FLOOR && this.#implausible.has(key));
    const blamed = rooms.flatMap((zone) =>
      this.#faultsOf(zone)
        .filter((fault) => this.#suspects(zone, fault, moment).includes(key))
        .map((fault) => ({
          fault,
          isExcused: !isWild(fault) && this.#isAwaited(zone, sensor, moment),
        })),
    );
    const faults = [...new Set(blamed.filter(({ isExcused }) => !isExcused).map(({ fault }) => fault))];
    if (controller.upSinceMs !== undefined && faults.length > 0) {
      const value = this.#implausible.get(key);
      const what = faults.some(isWild)
        ? `sends an implausible reading${value === undefined ? "" : ` of ${value}`}`
        : "has sent no usable reading lately";
      return found(`${what} (the controller reports ${faults.join(", ")})`);
    }
    return isFresh && blamed.length === 0 ? undefined : { ...about, text: undefined };
  }

  /** A fault names a room and not a sensor, so it goes to the sensors that fit it best. */
  #suspects(zone: ZoneConfig, fault: string, { atMs, known }: SensorMoment): string[] {
    const keys = zone.sensors.map(sensorKey);
    if (!SENSOR_FAULTS.includes(fault)) return [];
    if (fault === "no_temperature") return keys;
    if (fault === NO_FLOOR) return zone.floor ? [sensorKey(zone.floor)] : [];
    const wild = fault === "sensor_implausible" ? keys.filter((key) => this.#implausible.has(key)) : [];
    if (wild.length > 0) return wild;
    const staleAtMs = (sensor: SensorConfig): number => Math.max(0, this.#readMs(sensor)) + sensor.staleAfterMs;
    const stalest = zone.sensors.toSorted((a, b) => staleAtMs(a) - staleAtMs(b));
    const told = stalest.filter((sensor) => known.includes(sensorKey(sensor)) && staleAtMs(sensor) <= atMs);
    return (told.length > 0 ? told : stalest.slice(0, 1)).map(sensorKey);
  }

  /** Whether the controller has just come, or the device has just come back, and the sensor's turn is still to come. */
  #isAwaited(zone: ZoneConfig, sensor: SensorConfig, { atMs, hearing, controller, devices }: SensorMoment): boolean {
    const device = polledDeviceOf(sensor);
    // A Bluetooth sensor is polled too, but only its next broadcasts give a reading (MS4).
    const turnMs = device && sensor.kind === "shelly" ? zone.pollIntervalMs + 2 * RPC_TIMEOUT_MS : sensor.staleAfterMs;
    if (device && atMs < devices.troubledAtMs(device) + turnMs) return true;
    const sinceMs = controller.arrivedAtMs ?? hearing.sinceMs;
    const hasJustCome =
      controller.arrivedAtMs !== undefined || hearing.followsOutage || !this.#faultsOf(zone).includes("sensor_stale");
    return hasJustCome && (this.#wellAtMs.get(zone) ?? 0) < sinceMs && atMs < sinceMs + turnMs;
  }

  #faultsOf(zone: ZoneConfig): readonly string[] {
    return this.#view.reportOf(zone)?.faults ?? [];
  }

  #readMs(sensor: SensorConfig): number {
    return this.#view.readings.get(sensorKey(sensor))?.atMs ?? Number.NEGATIVE_INFINITY;
  }
}

function effectOn({ label, fallbackDuty }: ZoneConfig, isFloor: boolean): string {
  if (isFloor) return ` ${label} has no floor temperature, and is not heated.`;
  return ` ${label} has no temperature, and is ${fallbackDuty > 0 ? "heated only by its fallback_duty" : "not heated"}.`;
}
