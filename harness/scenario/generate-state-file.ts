import { relaysOf, sensorKey, thermometersOf } from "../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig, ZoneConfig } from "../house-config/resolve.ts";
import type { Dice } from "./dice.ts";

const UNUSABLE = ["", '{"version":1,"zones":{"hall"', '{"version":2,"zones":{"hall":{"mode":"off"}}}', "[1]"];

/** What an earlier controller may have left, whole or damaged. */
export function stateFileFor(dice: Dice, house: HouseConfig, nowMs: number): string {
  if (dice.chance(8)) return dice.pick(UNUSABLE);
  const damagePercent = dice.chance(25) ? 30 : 0;
  const zones = dice.some(house.zones, 85).map((zone) => [zone.name, storedZone(dice, zone, nowMs, damagePercent)]);
  const attic = { mode: "off", override: null, readings: {} };
  const trips = house.features.includes("trips") && { trips: storedTrips(dice, house, nowMs) };
  return JSON.stringify({
    version: 1,
    zones: { attic, ...Object.fromEntries(zones) },
    ...trips,
    written_by: "another",
  });
}

function storedTrips(dice: Dice, { zones }: HouseConfig, nowMs: number): object {
  const entries = dice.some(zones.flatMap(relaysOf), 35).map(({ shelly, channel }) => {
    const faults = dice.pick([["trip_overpower"], ["trip_overtemp", "trip_other"], []]);
    // A relay that is no longer tripped has its pause behind it.
    const leftMs = faults.length > 0 ? dice.pick([-5000, 6000, 11_000]) : -2000;
    return [`${shelly}:${channel}`, { faults, count: dice.pick([1, 1, 2, 9]), until_ms: nowMs + leftMs }];
  });
  return Object.fromEntries(entries);
}

function storedZone(dice: Dice, zone: ZoneConfig, nowMs: number, damagePercent: number): object {
  const { target } = zone;
  const pick = (good: readonly unknown[], bad: readonly unknown[]): unknown =>
    dice.pick(dice.chance(damagePercent) ? bad : good);
  const readings = dice.some(thermometersOf<SensorConfig>(zone), 75).map((sensor) => {
    const value = pick([target - 2, target - 2, target, target + 1.55, 4, 0, -30], [85, 50.5, -31, "18", null]);
    const agesMs = [0, 1000, 4000, 4000, 60_000, 86_400_000, -3_600_000, -20_000];
    return [sensorKey(sensor), { value, at_ms: nowMs - dice.pick(agesMs) }];
  });
  const override = {
    target: pick([5, 15, 24.55, 30], [99, 4, 30.5, "22"]),
    until_ms: nowMs + dice.pick([-5000, 7000, 12_345, 3_600_000, 700 * 3_600_000]),
  };
  return {
    mode: pick(["auto", "auto", "away", "off"], ["heat", "OFF"]),
    override: dice.chance(45) ? override : null,
    readings: Object.fromEntries(readings),
  };
}
