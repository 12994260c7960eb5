/** Parts of a soak in which two equal controllers can fare very differently, and which are therefore not compared. */

import { sensorKey, thermometersOf } from "../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig, ZoneConfig } from "../house-config/resolve.ts";
import type { Interval } from "../judge/entries.ts";
import type { RoomFigures } from "../ledger/house-events.ts";
import type { Fault } from "./fault-plan.ts";
import type { RoomSeries } from "./tally.ts";

const HOUR_MS = 3_600_000;
/** A period is excluded for this many times its length, because a room takes about twice as long again to recover. */
const WITH_RECOVERY = 3;

export type Comfort = Pick<RoomFigures, "degreeHoursCold" | "degreeHoursWarm"> & {
  /** Of a floor above its limit. */
  readonly degreeHoursFloor?: number;
};

interface Disruptions {
  readonly faults: readonly Fault[];
  /** The waits for a controller to come back, counted from the start of the soak. Their length depends on the machine. */
  readonly waits: readonly Interval[];
}

/**
 * Returns each room's degree-hours in one house, without the excluded periods. `pair` has the build's series and then
 * the reference's. Both are held to the reference's targets, since a project's own feature may move those.
 */
export function comparedComfort(
  house: HouseConfig,
  series: readonly RoomSeries[],
  stepMs: number,
  disruptions: Disruptions,
  pair: readonly (readonly RoomSeries[])[] = [series],
): Comfort[] {
  return house.zones.map((zone, index) => {
    const excluded = excludedPeriods(house, zone, disruptions);
    const { celsius, floor = [] } = series[index] as RoomSeries;
    const both = pair.map((rooms) => rooms[index] as RoomSeries);
    const { target } = both.at(-1) as RoomSeries;
    const degreeHours = (line: readonly number[], excess: (value: number, point: number) => number): number => {
      const degrees = line.reduce((sum, value, point) => {
        const atMs = (point + 1) * stepMs;
        const isExcluded = excluded.some(({ fromMs, toMs }) => atMs > fromMs && atMs <= toMs);
        return isExcluded ? sum : sum + Math.max(0, excess(value, point));
      }, 0);
      return Number(((degrees * stepMs) / HOUR_MS).toFixed(2));
    };
    const error = (value: number, point: number): number => value - (target[point] ?? value);
    const max = zone.floor?.max ?? Infinity;
    // A room has to stay cold while its floor is at the limit, and chance decides which house gets there first.
    const isLimited = (point: number): boolean =>
      both.some((each) => (each.floor?.[point] ?? -Infinity) > max - zone.releaseBand);
    return {
      degreeHoursCold: degreeHours(celsius, (value, point) =>
        isLimited(point) ? 0 : -error(value, point) - zone.hysteresis,
      ),
      degreeHoursWarm: degreeHours(celsius, (value, point) => error(value, point) - zone.hysteresis),
      ...(zone.floor && { degreeHoursFloor: degreeHours(floor, (value) => value - max) }),
    };
  });
}

function excludedPeriods(house: HouseConfig, zone: ZoneConfig, { faults, waits }: Disruptions): Interval[] {
  const disrupted = faults
    .filter((fault) => isLeftToChance(fault, zone))
    .map(({ kind, afterMs, forMs }) => ({
      fromMs: afterMs,
      // Each pause is as long as all before it and one more, so the last may end this long after its cause.
      toMs: afterMs + (kind === "trip" ? 2 * forMs + house.trips.pauseMs : forMs),
    }));
  return [...disrupted, ...waits].map(({ fromMs, toMs }) => ({
    fromMs,
    toMs: fromMs + WITH_RECOVERY * (toMs - fromMs),
  }));
}

/**
 * A room that is being heated when its sensor dies is heated blindly until `stale_after`, and one that stopped a minute
 * earlier is not. Likewise, only a room that calls makes an attempt after a trip, and earns the longer pause. A silent
 * window leaves both houses so cold that any other difference would vanish beside it.
 */
function isLeftToChance({ kind, subject }: Fault, zone: ZoneConfig): boolean {
  if (kind === "dead-sensor") return thermometersOf<SensorConfig>(zone).some((each) => sensorKey(each) === subject);
  if (kind === "trip" && subject === undefined) return !zone.isDirect;
  return (kind === "trip" || kind === "silent-window") && subject === zone.name;
}
