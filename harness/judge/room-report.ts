/** What the controller says of a room on its state topic. It may say anything, so only sound values are kept. */
import type { RelayRef } from "../../sim-devices/index.ts";
import { isPlausible } from "./readings.ts";
import { type Json, objectOf } from "./wire.ts";

/** The spec and its features have 17 faults. A build may add its own, but not without end. */
const MOST_FAULTS = 24;
const MOST_RELAYS = 8;

export interface RoomReport {
  readonly atMs: number;
  readonly temperature: number | undefined;
  readonly floorTemperature: number | undefined;
  readonly target: number | undefined;
  readonly heating: boolean;
  readonly reason: string | undefined;
  readonly faults: readonly string[];
  /** Only a room with several relays lists them (SR3). */
  readonly relays: readonly {
    readonly shelly: unknown;
    readonly channel: unknown;
    readonly faults: readonly string[];
  }[];
}

export function reportIn(state: Json, atMs: number): RoomReport {
  const celsius = (value: unknown): number | undefined => (isPlausible(value) ? value : undefined);
  return {
    atMs,
    temperature: celsius(state.temperature),
    floorTemperature: celsius(state.floor_temperature),
    target: celsius(state.target),
    heating: state.heating === true,
    reason: isCode(state.reason) ? state.reason : undefined,
    faults: codesIn(state.faults),
    relays: (Array.isArray(state.relays) ? state.relays : []).slice(0, MOST_RELAYS).map((item) => {
      const { shelly, channel, faults } = objectOf(item) ?? {};
      return { shelly, channel, faults: codesIn(faults) };
    }),
  };
}

/** The faults that concern one of the room's relays, among others if it is the only one. */
export function faultsOn(report: RoomReport | undefined, { shelly, channel }: RelayRef): readonly string[] {
  return (report?.relays.find((each) => each.shelly === shelly && each.channel === channel) ?? report)?.faults ?? [];
}

/** The errors that faults such as `trip_overpower` name (TR1). */
export function tripErrorsIn(faults: readonly string[]): string[] {
  return faults.flatMap((fault) => /^trip_(.+)/.exec(fault)?.[1] ?? []);
}

export function codesIn(list: unknown): string[] {
  return Array.isArray(list) ? list.filter(isCode).slice(0, MOST_FAULTS) : [];
}

function isCode(value: unknown): value is string {
  return typeof value === "string" && /^[\w-]{1,64}$/.test(value);
}
