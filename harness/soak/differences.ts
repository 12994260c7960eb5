/** What a house did differently after a change, by a soak that also ran the build from before it. */
import { sum } from "../lists.ts";
import type { SoakSeries } from "./simulate.ts";

const HOUR_MS = 3_600_000;
/** Two controllers reach the end of a slot a moment apart, so a difference of one step is none. */
const LEAST_STEPS = 2;

export interface RoomDifference {
  readonly room: string;
  readonly label: string;
  readonly hoursTargetLower: number;
  readonly hoursTargetHigher: number;
  readonly hoursHeatingBefore: number;
  readonly hoursHeating: number;
  /** The most that the room was cooler, and warmer, than it was at the same time before. */
  readonly mostCoolerC: number;
  readonly mostWarmerC: number;
}

/** It is empty if the soak ran no earlier build. A room that the change added has no row. */
export function differencesIn({ build, before = [], stepMs }: SoakSeries): RoomDifference[] {
  const rounded = (value: number): number => Math.round(value * 10) / 10;
  const hours = (steps: number): number => rounded((steps * stepMs) / HOUR_MS);
  return build.flatMap((now) => {
    const was = before.find(({ room }) => room === now.room);
    if (was === undefined) return [];
    const gaps = (key: "target" | "celsius"): number[] =>
      now[key].slice(0, was[key].length).map((value, step) => value - (was[key][step] ?? value));
    const stepsWhere = (isDifferent: (gap: number) => boolean): number => {
      const spells = gaps("target")
        .map((gap) => (isDifferent(gap) ? "x" : " "))
        .join("")
        .split(" ");
      return sum(spells, ({ length }) => (length >= LEAST_STEPS ? length : 0));
    };
    return {
      room: now.room,
      label: now.label ?? now.room,
      hoursTargetLower: hours(stepsWhere((gap) => gap < 0)),
      hoursTargetHigher: hours(stepsWhere((gap) => gap > 0)),
      hoursHeatingBefore: hours(sum(was.heating, Number)),
      hoursHeating: hours(sum(now.heating, Number)),
      mostCoolerC: rounded(Math.max(0, ...gaps("celsius").map((gap) => -gap))),
      mostWarmerC: rounded(Math.max(0, ...gaps("celsius"))),
    };
  });
}

/** The figures as rows of text under their headings. */
export function differenceRows(rooms: readonly RoomDifference[]): { columns: string[]; rows: string[][] } {
  const figure = (value: number, unit: string): string => `${value.toFixed(1)} ${unit}`;
  return {
    columns: [
      "Room",
      "Target lower",
      "Target higher",
      "Heated before",
      "Heated now",
      "Cooler by up to",
      "Warmer by up to",
    ],
    rows: rooms.map((room) => [
      room.label,
      ...[room.hoursTargetLower, room.hoursTargetHigher, room.hoursHeatingBefore, room.hoursHeating].map((each) =>
        figure(each, "h"),
      ),
      ...[room.mostCoolerC, room.mostWarmerC].map((each) => figure(each, "°C")),
    ]),
  };
}
