import { sensorKey } from "../../../sim-devices/index.ts";
import type { SensorConfig, ZoneConfig } from "../../house-config/resolve.ts";
import { roundedDuration } from "../format.ts";
import type { HouseView } from "../house-view.ts";
import { isPlausible, type SensorReading, sensorsOf } from "../readings.ts";
import { type Condition, type Hearing, labelsOf, lackOfHeatIn, RPC_TIMEOUT_MS } from "./condition.ts";
import type { ControllerPresence } from "./controller.ts";
import { type DeviceConditions, polledDeviceOf } from "./devices.ts";

const SILENCE_FAULTS: readonly string[] = ["no_temperature", "sensor_stale"];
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
  /** When each room was last reported with all its sensors fresh. */
  readonly #wellAtMs = new Map<ZoneConfig, number>();

  constructor(view: HouseView) {
    this.#view = view;
    this.#sensors = sensorsOf(view.house);
  }

  take(readings: readonly SensorReading[]): void {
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
    const rooms = this.#view.house.zones.filter(({ sensors }) => sensors.some((each) => sensorKey(each) === key));
    const blind = rooms.filter((zone) => this.#faultsOf(zone).includes("no_temperature"));
    const found = (what: string): Condition => ({
      ...about,
      text: `The sensor ${key} in ${labelsOf(rooms)} ${what}.${blind.map(effectOn).join("")}`,
      explains: lackOfHeatIn(blind),
    });

    // A polled probe is silent unless it is asked, so only the time with a controller and a working device counts.
    const device = polledDeviceOf(sensor);
    const askedSinceMs = device ? Math.max(controller.upSinceMs ?? atMs, devices.troubledAtMs(device)) : 0;
    const readMs = this.#readMs(sensor);
    if (hearing.untilMs - Math.max(readMs, hearing.sinceMs, askedSinceMs) >= sensor.staleAfterMs) {
      return { ...found(`has sent no usable reading for ${roundedDuration(sensor.staleAfterMs)}`), isOverdue: true };
    }
    const blamed = rooms.flatMap((zone) =>
      this.#faultsOf(zone)
        .filter((fault) => this.#suspects(zone, fault, moment).includes(key))
        .map((fault) => ({
          fault,
          isExcused: fault !== "sensor_implausible" && this.#isAwaited(zone, sensor, moment),
        })),
    );
    const faults = [...new Set(blamed.filter(({ isExcused }) => !isExcused).map(({ fault }) => fault))];
    if (controller.upSinceMs !== undefined && faults.length > 0) {
      const value = this.#implausible.get(key);
      const what = faults.includes("sensor_implausible")
        ? `sends an implausible reading${value === undefined ? "" : ` of ${value}`}`
        : "has sent no usable reading lately";
      return found(`${what} (the controller reports ${faults.join(", ")})`);
    }
    const isFresh = atMs - readMs < sensor.staleAfterMs;
    return isFresh && blamed.length === 0 ? undefined : { ...about, text: undefined };
  }

  /** A fault names a room and not a sensor, so it goes to the sensors that fit it best. */
  #suspects(zone: ZoneConfig, fault: string, { atMs, known }: SensorMoment): string[] {
    const keys = zone.sensors.map(sensorKey);
    if (!SENSOR_FAULTS.includes(fault)) return [];
    if (fault === "no_temperature") return keys;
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
    const turnMs = device ? zone.pollIntervalMs + 2 * RPC_TIMEOUT_MS : sensor.staleAfterMs;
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

function effectOn({ label, fallbackDuty }: ZoneConfig): string {
  return ` ${label} has no temperature, and is ${fallbackDuty > 0 ? "heated only by its fallback_duty" : "not heated"}.`;
}
