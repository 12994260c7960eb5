import type { Cancel } from "./clock.ts";
import type { HouseDescription, ZoneDescription } from "./description.ts";
import { type House, type HouseSensor, isHeating, type Room } from "./house.ts";
import { noise } from "./noise.ts";
import { PlainSensor } from "./plain.ts";
import { Probe } from "./probe.ts";
import { DIRECT_HEATER, type RoomInputs, type RoomPhysics, type RoomState, stepRoom, TYPICAL_ROOM } from "./room.ts";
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
/** What a gateway's other BLU H&T reads. A controller that took it for a room's would heat without end. */
const NEIGHBOUR_C = 7;

/** Warms and cools a house's rooms by what its relays really do, and lets its sensors measure them once a minute. */
export class ThermalModel<Description extends HouseDescription = HouseDescription> {
  readonly #house: House;
  readonly #weather: Weather;
  readonly #rooms: Map<Room, RoomModel>;
  readonly #detached = new Set<HouseSensor>();
  readonly #resending = new Set<PlainSensor>();
  /** The time up to which the rooms have been simulated, or null while the model is stopped. */
  #atMs: number | null = null;
  #stopMeasuring: Cancel | undefined;

  constructor(house: House<Description>, options: ThermalOptions<Description["zones"][number]> = {}) {
    const { seed = 1, weather = winterWeather(seed), startC = (room) => room.config.target } = options;
    this.#house = house;
    this.#weather = weather;
    this.#rooms = new Map(
      house.rooms.map((room) => {
        const heater = room.config.isDirect && DIRECT_HEATER;
        const physics = { ...variedRoom(seed, room.name), ...heater, ...options.physics?.(room) };
        const temperatureC = startC(room);
        const state = { temperatureC, floorC: temperatureC, valve: 0, radiator: 0 };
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
    this.#stopMeasuring = this.#house.clock.every(MEASURE_EVERY_MS, () => void this.#measure());
    await this.#measure();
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

  /** Puts a room's floor at a temperature, which its probe reports at once. */
  async setFloorTemperature(name: string, floorC: number): Promise<void> {
    const model = this.#modelOf(name);
    model.state = { ...model.state, floorC };
    await this.#sense("reports", model.room.floor ? [model.room.floor] : []);
  }

  /** Makes every sensor report now, so that a controller that has just started need not wait hours for an H&T. */
  reportAll(): Promise<void> {
    return this.#sense("reports");
  }

  /** Stops giving a sensor its room's temperature, so that it can be given false readings, or none. */
  detach(sensor: HouseSensor): void {
    this.#detached.add(sensor);
  }

  /**
   * Lets a sensor die. A wired probe then fails to read, and any other falls silent: a gateway keeps giving a BLU H&T's
   * last value to whoever asks. With `bridgeResends`, a plain sensor's last message comes again each minute.
   */
  async kill(sensor: HouseSensor, { bridgeResends = false } = {}): Promise<void> {
    const { thermometer } = sensor;
    this.detach(sensor);
    if (thermometer instanceof Probe) await thermometer.failsToRead();
    if (!(thermometer instanceof PlainSensor)) return;
    if (bridgeResends) this.#resending.add(thermometer);
    else this.#resending.delete(thermometer);
  }

  /** Undoes `detach` and `kill`, and makes the sensor report at once. */
  attach(sensor: HouseSensor): Promise<void> {
    this.#detached.delete(sensor);
    if (sensor.thermometer instanceof PlainSensor) this.#resending.delete(sensor.thermometer);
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
      openShare: heatingShare(room),
      hotWater: hasHeatSource(this.#house, room),
      windowOpen: room.windows.some((window) => window.isOpen),
    };
  }

  async #measure(): Promise<void> {
    const gateways = this.#house.relays.filter(({ isGateway }) => isGateway);
    await Promise.all([
      this.#sense("measures"),
      ...gateways.map(({ neighbourBlu }) => neighbourBlu.measures(NEIGHBOUR_C)),
      ...[...this.#resending].map((sensor) => sensor.resends()),
    ]);
  }

  async #sense(how: "measures" | "reports", sensors: HouseSensor[] = this.#house.sensors): Promise<void> {
    this.#advance();
    await Promise.all(
      sensors.map((sensor) => {
        const tC = this.#readingOf(sensor);
        if (tC === undefined || this.#detached.has(sensor) || !sensor.device.powered) return false;
        return sensor.thermometer[how](roundToTenth(tC));
      }),
    );
  }

  /** A sensor that rooms share is in the first floor that has it, or else in the first room. It is off by its `offset` there. */
  #readingOf(sensor: HouseSensor): number | undefined {
    const models = [...this.#rooms.values()];
    const floor = models.find(({ room }) => room.floor === sensor);
    if (floor) return floor.state.floorC - (floor.room.config.floor?.offset ?? 0);
    const air = models.find(({ room }) => room.sensors.includes(sensor));
    return air && air.state.temperatureC - (air.room.config.sensors[air.room.sensors.indexOf(sensor)]?.offset ?? 0);
  }

  #modelOf(name: string): RoomModel {
    this.#advance();
    return this.#rooms.get(this.#house.room(name)) as RoomModel;
  }
}

/** The share of a room's relays that let it be heated. */
export function heatingShare({ relays }: Room): number {
  return relays.filter(isHeating).length / relays.length;
}

/** Whether an open valve would warm the room now. */
export function hasHeatSource({ boiler }: Pick<House, "boiler">, { config }: Room): boolean {
  return config.isDirect === true || (boiler?.channel.conducts ?? true);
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
