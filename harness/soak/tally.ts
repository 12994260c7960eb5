import { type House, hasHeatSource, heatingShare, type Room, type ThermalModel } from "../../sim-devices/index.ts";
import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import { targetOf } from "../judge/target.ts";
import type { RoomFigures } from "../ledger/house-events.ts";
import { oneLine } from "../text.ts";

const HOUR_MS = 3_600_000;
export const MOST_POINTS = 500;
const LONGEST_PAYLOAD = 200;

/** One room through a soak. `heating` is the share of each step in which it was heated, and each loop counts for its part. */
export interface RoomSeries {
  readonly room: string;
  readonly label?: string;
  readonly celsius: number[];
  readonly target: number[];
  readonly heating: number[];
  /** Only a room with a probe in its floor has this. */
  readonly floor?: number[];
}

/** What an input was sending from this time on, counted from the start of the soak. */
export interface InputChange {
  readonly topic: string;
  readonly afterMs: number;
  readonly payload: string;
}

interface RoomTotals {
  readonly room: Room<ZoneConfig>;
  readonly series: RoomSeries;
  cold: number;
  warm: number;
  switches: number;
  hottestFloor: number | undefined;
  heatedMs: number;
  plottedHeatedMs: number;
}

/** Adds up what really happened in a simulated house, whatever its sensors and its controller said. */
export class ComfortTally {
  readonly stepMs: number;
  readonly outside: number[] = [];
  /** At most one change of each input for each step. */
  readonly inputs: InputChange[] = [];
  /** Targets that take the place of the schedule's, by room. */
  readonly targets = new Map<string, number>();
  readonly #house: House<HouseConfig>;
  readonly #model: ThermalModel;
  readonly #totals: RoomTotals[];
  readonly #fromMs: number;
  #atMs: number;
  #plottedMs: number;

  constructor(house: House<HouseConfig>, model: ThermalModel, fromMs: number, toMs: number) {
    this.#house = house;
    this.#model = model;
    this.#fromMs = this.#atMs = this.#plottedMs = fromMs;
    this.stepMs = Math.max(60_000, Math.ceil((toMs - fromMs) / MOST_POINTS));
    this.#totals = house.rooms.map((room) => {
      const series = {
        room: room.name,
        label: room.config.label,
        celsius: [],
        target: [],
        heating: [],
        ...(room.floor && { floor: [] }),
      };
      const totals = {
        room,
        series,
        cold: 0,
        warm: 0,
        switches: 0,
        hottestFloor: undefined,
        heatedMs: 0,
        plottedHeatedMs: 0,
      };
      for (const relay of room.relays) {
        relay.device.on("switch", ({ channel, flipped }) => {
          if (flipped && channel === relay.channel.id) totals.switches += 1 / room.relays.length;
        });
      }
      return totals;
    });
  }

  /** Counts the time since the last call as having been like this moment. */
  sample(atMs: number): void {
    const elapsedMs = atMs - this.#atMs;
    if (elapsedMs <= 0) return;
    this.#atMs = atMs;
    const points = Math.floor((atMs - this.#fromMs) / this.stepMs) - this.outside.length;
    const plot = (list: number[], value: number) => list.push(...Array(points).fill(rounded(value)));
    plot(this.outside, this.#model.outsideC);
    for (const totals of this.#totals) {
      const { room, series } = totals;
      const celsius = this.#model.temperatureOf(room.name);
      const target = this.targets.get(room.name) ?? targetOf(room.config, this.#house.config.timezone, atMs);
      totals.cold += (Math.max(0, target - room.config.hysteresis - celsius) * elapsedMs) / HOUR_MS;
      totals.warm += (Math.max(0, celsius - target - room.config.hysteresis) * elapsedMs) / HOUR_MS;
      if (hasHeatSource(this.#house, room)) totals.heatedMs += heatingShare(room) * elapsedMs;
      if (series.floor) {
        const { floorC } = this.#model.stateOf(room.name);
        totals.hottestFloor = Math.max(totals.hottestFloor ?? floorC, floorC);
        plot(series.floor, floorC);
      }
      if (points === 0) continue;
      plot(series.celsius, celsius);
      plot(series.target, target);
      plot(series.heating, (totals.heatedMs - totals.plottedHeatedMs) / (atMs - this.#plottedMs));
      totals.plottedHeatedMs = totals.heatedMs;
    }
    if (points === 0) return;
    this.#noteInputs();
    this.#plottedMs = atMs;
  }

  get hours(): number {
    return (this.#atMs - this.#fromMs) / HOUR_MS;
  }

  get series(): RoomSeries[] {
    return this.#totals.map(({ series }) => series);
  }

  get figures(): RoomFigures[] {
    return this.#totals.map(({ room, cold, warm, switches, heatedMs, hottestFloor }) => ({
      room: room.name,
      label: room.config.label,
      degreeHoursCold: rounded(cold),
      degreeHoursWarm: rounded(warm),
      switchesPerHour: rounded(switches / (this.hours || 1)),
      hoursHeating: rounded(heatedMs / HOUR_MS),
      ...(hottestFloor !== undefined && { hottestFloor: rounded(hottestFloor) }),
    }));
  }

  #noteInputs(): void {
    for (const { topic, payload: sent } of this.#house.inputs) {
      const payload = sent === undefined ? undefined : oneLine(sent, LONGEST_PAYLOAD);
      if (payload === undefined || payload === this.inputs.findLast((each) => each.topic === topic)?.payload) continue;
      this.inputs.push({ topic, afterMs: Math.round(this.#atMs - this.#fromMs), payload });
    }
  }
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100;
}
