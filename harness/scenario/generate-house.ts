/** Random houses. Durations are a few seconds long, so that they run out, and overlap, within one scenario. */
import { DateTime } from "luxon";
import { DAYS } from "../house-config/normalise.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Dice } from "./dice.ts";
import { houseOf, type Scenario } from "./format.ts";

type Fields = Scenario["house"];

/** One name begins with another, as do the prefixes of the two manifolds. */
const ZONE_NAMES = ["hall", "Bath_2", "hall-2", "study", "kids-room", "loft"];
/** A quiet house shows a change that goes unnoticed, and a boiler stops only when all of its zones do. */
const ZONE_COUNTS = { withBoiler: [1, 1, 2, 2, 2, 3, 3], without: [1, 2, 4, 6, 6, 6] };
const TIMEZONES = ["UTC", "Europe/Berlin", "America/New_York", "Asia/Kathmandu", "Australia/Sydney"];
/** Whole minutes that a scenario passes: ordinary ones, midnights between weeks, and changes of the clocks. */
const MINUTES = [
  "2027-01-13T06:30:00Z",
  "2027-01-17T23:00:00Z",
  "2027-01-18T00:00:00Z",
  "2027-01-18T05:00:00Z",
  "2027-03-28T01:00:00Z",
  "2027-07-03T18:15:00Z",
  "2027-10-31T01:00:00Z",
  "2027-11-07T06:00:00Z",
];

/** For each setting: the chance that a house has it anywhere, and its values. */
const SETTINGS: Record<string, readonly [percent: number, values: readonly (string | number)[]]> = {
  hysteresis: [50, [0.05, 0.2, 0.5, 1]],
  min_on: [97, ["0s", "0s", "5s", "9000ms"]],
  min_off: [97, ["0s", "0s", "5s", "0.15m"]],
  stale_after: [50, ["5s", "9s", "14s", "1h"]],
  relay_timer: [75, ["9s", "12.5s", "0.25m", "24s", "1.5h"]],
  poll_interval: [65, ["1s", "3s", "3s", "6s", "6s"]],
  max_jump: [60, [2, 5, 100, 100]],
  jump_confirm: [60, ["200ms", "2s", "5s"]],
  fallback_duty: [40, [0, 0.3, 0.5, 1]],
  fallback_period: [75, ["10s", "14s"]],
  max_on: [35, ["5s", "8s", "12s"]],
  max_on_rest: [85, ["1s", "4s", "7s"]],
  max_temperature: [50, [20, 22, 24.5]],
  frost_temperature: [60, [0, 12, 15, 15]],
  release_band: [40, [0.1, 0.5, 2.5]],
  away_target: [60, [5, 17, 23.5]],
  override_duration: [70, ["4s", "8s", "720h"]],
};

export function generateHouse(dice: Dice): Pick<Scenario, "house" | "clock"> {
  const timezone = dice.chance(70) ? dice.pick(TIMEZONES) : undefined;
  const minute = DateTime.fromISO(dice.pick(MINUTES), { zone: timezone ?? "UTC" });
  const used = Object.entries(SETTINGS).filter(([, [percent]]) => dice.chance(percent));
  const settings = (percent: number): Fields =>
    Object.fromEntries(dice.some(used, percent).map(([key, [, values]]) => [key, dice.pick(values)]));
  const defaults = settings(90);
  const hasBoiler = dice.chance(55);
  const zones = ZONE_NAMES.slice(0, dice.pick(ZONE_COUNTS[hasBoiler ? "withBoiler" : "without"])).map(
    (name, index) => ({
      name,
      target: dice.pick([20, 20, 18.7, 21.5]),
      sensors: sensorsOf(dice, index),
      relay: dice.chance(60)
        ? { shelly: index < 3 ? "manifold" : "manifold/2", channel: index % 3 }
        : { shelly: `house/${name} floor/relay`, channel: 0 },
      ...(dice.chance(55) && { windows: windowsOf(dice, index) }),
      ...(dice.chance(45) && {
        schedule: [1, 2, 3].slice(0, dice.pick([1, 2, 3])).map(() => slotAround(dice, minute)),
      }),
      ...settings(30),
    }),
  );
  const house = {
    ...(dice.chance(25) && { base_topic: dice.pick(["home/heat", "h"]) }),
    ...(timezone && { timezone }),
    ...(Object.keys(defaults).length > 0 && { defaults }),
    zones,
  };
  const boiler = hasBoiler && boilerOf(dice, houseOf({ house }));
  return {
    house: { ...house, ...(boiler && { boiler }) },
    clock: new Date(minute.toMillis() - dice.seconds(6, 18) * 1000).toISOString(),
  };
}

/** Every zone can draw the same shared sensors. */
function sensorsOf(dice: Dice, index: number): Fields[] {
  const kinds: Fields[] = [
    { shelly: `shellyhtg3-${index}`, channel: 0 },
    { shelly: "manifold", channel: 100 + index },
    { shelly: "house/probes", channel: 100 + index, ...(dice.chance(50) && { poll: false }) },
    { shelly: "manifold", channel: index, ...(dice.chance(30) && { poll: true }) },
    { topic: `sensors/${index}/temperature` },
    { topic: `zigbee2mqtt/room ${index}`, field: "temperature" },
    { topic: "zigbee2mqtt/landing", field: dice.pick(["temperature", "floor.temp"]) },
    { shelly: "shellyhtg3-landing", channel: 0 },
    { shelly: "house/probes", channel: 110, ...(dice.chance(30) && { poll: false }) },
  ];
  const chosen = new Set([1, 2, 3].slice(0, dice.pick([1, 1, 1, 2, 2, 3])).map(() => dice.pick(kinds)));
  return [...chosen].map((sensor) => ({
    ...sensor,
    ...(dice.chance(20) && { stale_after: dice.pick(["6s", "11s", "2h"]) }),
  }));
}

function windowsOf(dice: Dice, index: number): Fields[] {
  const kinds: Fields[] = [
    { topic: `contacts/${index}` },
    { topic: `zigbee2mqtt/window ${index}`, field: "contact", open: false, closed: true },
    { topic: `doors/${index}`, open: 1, closed: "0" },
    { topic: "contacts/front door", ...(dice.chance(25) && { open: "closed", closed: "open" }) },
    { topic: "zigbee2mqtt/landing", field: "window", open: "OPEN", closed: "SHUT" },
  ];
  return [...new Set([1, 2].slice(0, dice.pick([1, 1, 2])).map(() => dice.pick(kinds)))];
}

/** A slot that begins, ends or is active at a minute, or would be on another day. */
function slotAround(dice: Dice, minute: DateTime): Fields {
  const [from, to] = dice.pick([
    [0, 90],
    [-90, 0],
    [-30, 30],
    [-1380, 0],
    [0, 0],
    [0, 1200],
  ] as const);
  const begins = minute.plus({ minutes: from });
  const day = (offset: number): string => DAYS[(begins.weekday - 1 + offset) % 7] ?? "mon";
  const days = dice.pick([undefined, [day(0)], [day(0)], [day(1)], [day(6), day(1)]]);
  const times = { from: begins.toFormat("HH:mm"), to: minute.plus({ minutes: to }).toFormat("HH:mm") };
  return { ...(days && { days }), ...times, target: dice.pick([16, 19, 23, 25]) };
}

/** `overrun` is always set, since the default's needs a `relay_timer` of minutes (F4). */
function boilerOf(dice: Dice, { zones }: HouseConfig): Fields {
  const fitsTimers = (seconds: number): boolean => zones.every((zone) => zone.relayTimerMs >= 2000 * (seconds + 1));
  return {
    relay: dice.chance(70) ? { shelly: "boiler", channel: 0 } : { shelly: "manifold", channel: 5 },
    ...(dice.chance(95) && { valve_travel: dice.pick(["0s", "1s", "1s", "3s", "3s"]) }),
    overrun: `${dice.pick([0, 2.5, 3.5, 3.5, 5, 5, 5].filter(fitsTimers))}s`,
    ...(dice.chance(94) && { min_on: dice.pick(["0s", "0s", "6s", "10s"]) }),
    ...(dice.chance(94) && { min_off: dice.pick(["0s", "0s", "5s", "8s"]) }),
  };
}
