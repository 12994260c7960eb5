import type { Cancel } from "./clock.ts";
import type { HouseDescription, ZoneDescription } from "./description.ts";
import type { House, HouseSensor, Room } from "./house.ts";
import { noise } from "./noise.ts";
import { type RoomInputs, type RoomPhysics, type RoomState, stepRoom, TYPICAL_ROOM } from "./room.ts";
import { roundToTenth } from "./rpc.ts";
import { type Weather, winterWeather } from "./weather.ts";

export type ThermalOptions<Zone extends ZoneDescription = ZoneDescription> = {
  /** Decides the weather, and how each room differs from the typical one. Default: 1. */
  seed?: number;
  weather?: Weather;
  /** A room's first temperature. Default: its base target. */
  startC?: (room: Room<Zone>) => number;
  physics?: (room: Room<Zone>) => Partial<RoomPhysics>;
};

type RoomModel = { room: Room; physics: RoomPhysics; state: RoomState; controls: Controls };
type Controls = Omit<RoomInputs, "outsideC">;

const MEASURE_EVERY_MS = 60_000;
const LONGEST_STEP_MS = 10_000;
const ROOM_SPREAD = 0.15;

/** Warms and cools a house's rooms by what its relays really do, and lets its sensors measure them once a minute. */
export class ThermalModel<Description extends HouseDescription = HouseDescription> {
  readonly #house: House;
  readonly #weather: Weather;
  readonly #rooms: Map<Room, RoomModel>;
  readonly #detached = new Set<HouseSensor>();
  /** The time up to which the rooms have been simulated, or null while the model is stopped. */
  #atMs: number | null = null;
  #stopMeasuring: Cancel | undefined;

  constructor(house: House<Description>, options: ThermalOptions<Description["zones"][number]> = {}) {
    const { seed = 1, weather = winterWeather(seed), startC = (room) => room.config.target } = options;
    this.#house = house;
    this.#weather = weather;
    this.#rooms = new Map(
      house.rooms.map((room) => {
        const physics = { ...variedRoom(seed, room.name), ...options.physics?.(room) };
        const state = { temperatureC: startC(room), valve: 0, radiator: 0 };
        return [room, { room, physics, state, controls: this.#controls(room) }];
      }),
    );
  }

  get outsideC(): number {
    return this.#weather(this.#house.clock.now());
  }

  /** Settles once each sensor has taken its first measurement. */
  async start(): Promise<void> {
    if (this.#atMs !== null) return;
    this.#atMs = this.#house.clock.now();
    for (const relay of this.#house.relays) relay.on("switch", this.#advance);
    this.#stopMeasuring = this.#house.clock.every(MEASURE_EVERY_MS, () => void this.#sense("measures"));
    await this.#sense("measures");
  }

  stop(): void {
    this.#advance();
    this.#atMs = null;
    this.#stopMeasuring?.();
    for (const relay of this.#house.relays) relay.off("switch", this.#advance);
  }

  /** Returns a room's true state at this moment, which may differ from what its sensors report. */
  stateOf(name: string): RoomState {
    return this.#modelOf(name).state;
  }

  temperatureOf(name: string): number {
    return this.stateOf(name).temperatureC;
  }

  /** Puts a room at a temperature, which its sensors report at once. */
  async setTemperature(name: string, temperatureC: number): Promise<void> {
    const model = this.#modelOf(name);
    model.state = { ...model.state, temperatureC };
    await this.#sense("reports", model.room.sensors);
  }

  /** Makes every sensor report now, so that a controller that has just started need not wait hours for an H&T. */
  reportAll(): Promise<void> {
    return this.#sense("reports");
  }

  /** Stops giving a sensor its room's temperature, so that it can be given false readings, or none. */
  detach(sensor: HouseSensor): void {
    this.#detached.add(sensor);
  }

  /** Undoes `detach`, and makes the sensor report at once. */
  attach(sensor: HouseSensor): Promise<void> {
    this.#detached.delete(sensor);
    return this.#sense("reports", [sensor]);
  }

  /** Simulates the rooms up to now with the controls that held so far, and then reads the present controls. */
  readonly #advance = (): void => {
    if (this.#atMs === null) return;
    const nowMs = this.#house.clock.now();
    while (this.#atMs < nowMs) {
      const untilMs: number = Math.min(this.#atMs + LONGEST_STEP_MS, nowMs);
      const outsideC = this.#weather(this.#atMs);
      for (const model of this.#rooms.values()) {
        model.state = stepRoom(model.physics, model.state, { outsideC, ...model.controls }, untilMs - this.#atMs);
      }
      this.#atMs = untilMs;
    }
    for (const model of this.#rooms.values()) model.controls = this.#controls(model.room);
  };

  #controls(room: Room): Controls {
    return {
      valvePowered: room.relay.channel.conducts,
      hotWater: this.#house.boiler?.channel.conducts ?? true,
      windowOpen: room.windows.some((window) => window.isOpen),
    };
  }

  /** Gives each sensor its room's temperature. A sensor that several rooms share is in the first of them. */
  async #sense(how: "measures" | "reports", sensors: HouseSensor[] = this.#house.sensors): Promise<void> {
    this.#advance();
    const models = [...this.#rooms.values()];
    await Promise.all(
      sensors.map((sensor) => {
        const model = models.find(({ room }) => room.sensors.includes(sensor));
        if (!model || this.#detached.has(sensor) || !sensor.device.powered) return false;
        return sensor.thermometer[how](roundToTenth(model.state.temperatureC));
      }),
    );
  }

  #modelOf(name: string): RoomModel {
    this.#advance();
    return this.#rooms.get(this.#house.room(name)) as RoomModel;
  }
}

function variedRoom(seed: number, name: string): RoomPhysics {
  const vary = (key: keyof RoomPhysics): number =>
    TYPICAL_ROOM[key] * (1 + ROOM_SPREAD * noise(seed, `${name} ${key}`));
  return {
    ...TYPICAL_ROOM,
    coolingMs: vary("coolingMs"),
    fullHeatRiseC: vary("fullHeatRiseC"),
    radiatorLagMs: vary("radiatorLagMs"),
  };
}
