/** Random houses. Durations are a few seconds long, so that they run out, and overlap, within one scenario. */
import { DateTime } from "luxon";
import { DAYS } from "../house-config/normalise.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Dice } from "./dice.ts";
import { houseOf, type Scenario } from "./format.ts";

type Fields = Scenario["house"];

/** One name begins with another, as do the prefixes of the two manifolds. */
const ZONE_NAMES = ["hall", "Bath_2", "hall-2", "study", "kids-room", "loft", "0", "WC"];
/** A quiet house shows a change that goes unnoticed, and a boiler stops only when all of its zones do. */
const ZONE_COUNTS = { withBoiler: [1, 2, 2, 2, 3], without: [1, 1, 2, 3, 5, 8] };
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

/** For each setting: the chance that `defaults` has it, the chance that a zone has it, and its values. */
const SETTINGS: Record<string, readonly [number, number, readonly (string | number)[]]> = {
  hysteresis: [35, 30, [0.05, 0.2, 0.5, 1]],
  min_on: [95, 45, ["0s", "0s", "6s", "8000ms"]],
  min_off: [95, 45, ["0s", "0s", "6s", "0.125m"]],
  stale_after: [15, 35, ["5s", "5s", "8s", "12s", "1h"]],
  relay_timer: [50, 40, ["9s", "12.5s", "0.25m", "24s", "1.5h"]],
  poll_interval: [40, 30, ["1.5s", "3s", "6s", "6s", "9s"]],
  max_jump: [40, 30, [4, 6.5, 100, 100]],
  jump_confirm: [60, 30, ["200ms", "4s", "5s", "5s"]],
  fallback_duty: [30, 40, [0, 0, 0.3, 0.5, 0.5, 1]],
  fallback_period: [85, 30, ["9s", "12s"]],
  max_on: [12, 35, ["5s", "5s", "7s", "7s", "10s", "168h"]],
  max_on_rest: [90, 30, ["3s", "3s", "5s", "7s"]],
  max_temperature: [45, 30, [20, 23.5, 24.5, 27]],
  frost_temperature: [55, 30, [0, 12, 15, 15]],
  release_band: [30, 30, [0.1, 0.5, 2.5]],
  away_target: [50, 30, [5, 17, 23.5]],
  override_duration: [60, 30, ["4s", "6s", "720h"]],
};
/** These keep a zone from calling and stopping when it is told to, which a boiler's cycles depend on. */
const HINDERING = ["stale_after", "fallback_duty", "max_on", "min_on", "min_off"];

export function generateHouse(dice: Dice): Pick<Scenario, "house" | "clock"> {
  const timezone = dice.chance(70) ? dice.pick(TIMEZONES) : undefined;
  const minute = DateTime.fromISO(dice.pick(MINUTES), { zone: timezone ?? "UTC" });
  const hasBoiler = dice.chance(55);
  const settings = (level: 0 | 1): Fields =>
    Object.fromEntries(
      Object.entries(SETTINGS).flatMap(([key, setting]) => {
        if (!dice.chance(setting[level])) return [];
        const isSpared = hasBoiler && HINDERING.includes(key) && dice.chance(75);
        if (isSpared) return key.startsWith("min_") ? [[key, "0s"]] : [];
        return [[key, dice.pick(setting[2])]];
      }),
    );
  // A hold outlasts a valve's timer only if that is short.
  const defaults = { ...settings(0), ...(hasBoiler && dice.chance(50) && { relay_timer: dice.pick(["9s", "12s"]) }) };
  const zones = ZONE_NAMES.slice(0, dice.pick(ZONE_COUNTS[hasBoiler ? "withBoiler" : "without"])).map(
    (name, index) => ({
      name,
      target: dice.pick([20, 20, 18.7, 21.5]),
      sensors: sensorsOf(dice, index),
      relay: dice.chance(50)
        ? { shelly: index < 4 ? "manifold" : "manifold/2", channel: index % 4 }
        : { shelly: `house/${name} floor/relay`, channel: 0 },
      ...(dice.chance(55) && { windows: windowsOf(dice, index) }),
      ...(dice.chance(45) && {
        schedule: [1, 2, 3].slice(0, dice.pick([1, 2, 3])).map(() => slotAround(dice, minute)),
      }),
      ...settings(1),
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
    { shelly: "house/Probes", channel: 100 + index, ...(dice.chance(50) && { poll: false }) },
    { shelly: "manifold", channel: index, ...(dice.chance(30) && { poll: true }) },
    { topic: `sensors/${index}/temperature` },
    { topic: `zigbee2mqtt/Room ${index}`, field: "temperature" },
  ];
  const shared: Fields[] = [
    { topic: "zigbee2mqtt/landing", field: dice.pick(["temperature", "floor.temp"]) },
    { shelly: "shellyhtg3-landing", channel: 0 },
    { shelly: "house/Probes", channel: 110, ...(dice.chance(30) && { poll: false }) },
  ];
  const count = dice.pick([1, 1, 1, 1, 2, 2, 3]);
  const chosen = new Set(Array.from({ length: count }, () => dice.pick(dice.chance(22) ? shared : kinds)));
  return [...chosen].map((sensor) => ({
    ...sensor,
    ...(dice.chance(20) && { stale_after: dice.pick(["6s", "11s", "2h"]) }),
  }));
}

function windowsOf(dice: Dice, index: number): Fields[] {
  const kinds: Fields[] = [
    { topic: `contacts/${index}` },
    { topic: `zigbee2mqtt/window ${index}`, field: "contact", open: false, closed: true },
    { topic: `zigbee2mqtt/window ${index}`, field: "tilt", open: "true", closed: "false" },
    { topic: `doors/${index}`, open: 1, closed: "0" },
    { topic: "contacts/front door", ...(dice.chance(25) && { open: "closed", closed: "open" }) },
    { topic: "zigbee2mqtt/landing", field: "window", open: "OPEN", closed: "SHUT" },
  ];
  return [...new Set([1, 2].slice(0, dice.pick([1, 2, 2])).map(() => dice.pick(kinds)))];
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
    ...(dice.chance(95) && { valve_travel: dice.pick(["0s", "1s", "1s", "3s", "5s"]) }),
    overrun: `${dice.pick([0, 2.5, 3.5, 3.5, 5, 5, 5].filter(fitsTimers))}s`,
    ...(dice.chance(94) && { min_on: dice.pick(["0s", "0s", "7s", "10s"]) }),
    ...(dice.chance(90) && { min_off: dice.pick(["0s", "0s", "5s", "8s"]) }),
  };
}
