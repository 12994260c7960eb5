/** Random houses. Durations are a few seconds long, so that they run out, and overlap, within one scenario. */
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Dice } from "./dice.ts";
import { houseOf, type Scenario } from "./format.ts";
import { generateMinute, generateSchedule } from "./generate-schedule.ts";

type Fields = Scenario["house"];

/** One name begins with another, as do the prefixes of the two manifolds. */
const ZONE_NAMES = ["hall", "Bath_2", "hall-2", "study", "kids-room", "loft", "0", "WC"];

/** What a house is built to try: the rules that decide a call, troubles of devices that zones share, or the boiler. */
export type Focus = "rules" | "devices" | "boiler";

/** A quiet house shows a change that goes unnoticed, and a boiler stops only when all of its zones do. */
const ZONE_COUNTS: Record<Focus, readonly number[]> = {
  rules: [1, 1, 2, 3, 5, 8],
  devices: [2, 2, 4, 8],
  boiler: [1, 2, 2, 2, 3],
};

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
/** These keep a zone from calling and stopping when it is told to, which only a house of rules can afford. */
const HINDERING = ["stale_after", "fallback_duty", "max_on", "min_on", "min_off"];

export function generateHouse(dice: Dice, focus: Focus): Pick<Scenario, "house" | "clock"> {
  const { timezone, minute } = generateMinute(dice);
  const hasBoiler = focus === "boiler";
  const settings = (level: 0 | 1): Fields =>
    Object.fromEntries(
      Object.entries(SETTINGS).flatMap(([key, setting]) => {
        if (!dice.chance(setting[level])) return [];
        const isSpared = focus !== "rules" && HINDERING.includes(key) && dice.chance(75);
        if (isSpared) return key.startsWith("min_") ? [[key, "0s"]] : [];
        return [[key, dice.pick(setting[2])]];
      }),
    );
  // A hold outlasts a valve's timer only if that is short.
  const defaults = { ...settings(0), ...(hasBoiler && dice.chance(50) && { relay_timer: dice.pick(["9s", "12s"]) }) };
  const zones = ZONE_NAMES.slice(0, dice.pick(ZONE_COUNTS[focus])).map((name, index) => ({
    name,
    target: dice.pick([20, 20, 18.7, 21.5]),
    sensors: sensorsOf(dice, index),
    relay: dice.chance(50)
      ? { shelly: index < 4 ? "manifold" : "manifold/2", channel: index % 4 }
      : { shelly: `house/${name} floor/relay`, channel: 0 },
    ...(dice.chance(55) && { windows: windowsOf(dice, index) }),
    ...(dice.chance(hasBoiler ? 80 : 55) && { schedule: generateSchedule(dice, minute) }),
    ...settings(1),
    ...(focus === "devices" && sharedDevice(dice, index)),
  }));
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

/** Two zones share each device and its probe. Quick polls overtake other requests, and slow ones hide nothing. */
function sharedDevice(dice: Dice, index: number): Fields {
  const shelly = `pair ${Math.floor(index / 2)}`;
  const sensors: Fields[] = [
    ...(dice.chance(75) ? [{ shelly, channel: 100 }] : []),
    { topic: `sensors/${index}/temperature` },
  ];
  return {
    relay: { shelly, channel: index % 2 },
    sensors: sensors.slice(0, dice.pick([1, 2])),
    poll_interval: dice.pick(["700ms", "1.5s", "1.5s", "1m", "1m"]),
    ...(dice.chance(75) && { relay_timer: dice.pick(["15s", "18s", "15m", "15m"]) }),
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
    // A radiator's thermostat reports the room's temperature and an open window on one topic.
    { topic: `zigbee2mqtt/Room ${index}`, field: "window_open", open: true, closed: false },
  ];
  return [...new Set([1, 2].slice(0, dice.pick([1, 2, 2])).map(() => dice.pick(kinds)))];
}

/** `overrun` is always set, since the default's needs a `relay_timer` of minutes (F4). */
function boilerOf(dice: Dice, { zones }: HouseConfig): Fields {
  const fitsTimers = (seconds: number): boolean => zones.every((zone) => zone.relayTimerMs >= 2000 * (seconds + 1));
  // A boiler with the default minimum times runs only once in a scenario, so most have their own.
  const setsMinimums = dice.chance(85) ? 100 : 15;
  return {
    relay: dice.chance(70) ? { shelly: "boiler", channel: 0 } : { shelly: "manifold", channel: 5 },
    ...(dice.chance(97) && { valve_travel: dice.pick(["0s", "1s", "1s", "3s", "5s", "5s"]) }),
    overrun: `${dice.pick([0, 2.5, 3.5, 3.5, 5, 5, 5].filter(fitsTimers))}s`,
    ...(dice.chance(setsMinimums) && { min_on: dice.pick(["0s", "0s", "7s", "10s", "14s"]) }),
    ...(dice.chance(setsMinimums) && { min_off: dice.pick(["0s", "0s", "0s", "5s", "8s"]) }),
  };
}
