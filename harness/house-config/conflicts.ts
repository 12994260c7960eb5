/** The rules of a house config that relate one key to another. */
import { type RelayRef, relaysOf, sensorKey } from "../../sim-devices/description.ts";
import type { HouseConfig, ZoneConfig } from "./resolve.ts";

export interface ConfigConflict {
  readonly path: (string | number)[];
  readonly message: string;
}

/** Yields what makes the config invalid for every controller, or leaves two rooms with one name. */
export function* conflictsIn({ zones, boiler }: HouseConfig): Generator<ConfigConflict> {
  const userOf = ({ shelly, channel }: RelayRef): ZoneConfig | undefined =>
    zones.find((zone) => relaysOf(zone).some((relay) => relay.shelly === shelly && relay.channel === channel));
  const shortestTimerMs = boiler ? 2 * boiler.overrunMs + 2000 : 0;
  for (const [index, zone] of zones.entries()) {
    const at = (key: string): ConfigConflict["path"] => ["zones", index, key];
    const namesake = zones.slice(0, index).find(({ name }) => name === zone.name);
    if (zones.slice(0, index).some(({ label }) => label === zone.label)) {
      yield { path: at("name"), message: `another room is called "${zone.label}"` };
    } else if (namesake) {
      const message = `"${zone.label}" and "${namesake.label}" are both "${zone.name}" to the controller. Rename one`;
      yield { path: at("name"), message };
    }
    if (zone.label !== zone.name && zones.some(({ name }) => name === zone.label)) {
      yield { path: at("label"), message: `another room is called "${zone.label}"` };
    }
    for (const user of new Set(relaysOf(zone).map(userOf))) {
      if (user !== zone) yield { path: at("relay"), message: `is already the relay of ${user?.label}` };
    }
    if (!zone.isDirect && zone.relayTimerMs < shortestTimerMs) {
      const message = `must be at least ${shortestTimerMs / 1000}s: twice the boiler's overrun, plus 2s`;
      yield { path: at("relay_timer"), message };
    }
  }
  const user = boiler && userOf(boiler.relay);
  if (user) yield { path: ["boiler", "relay"], message: `is already the relay of ${user.label}` };
}

/** Node accepts abbreviations such as PST and BST (Bangladesh) as time zones. Only these are IANA names. */
const IANA_ABBREVIATIONS = ["CET", "EET", "EST", "GMT", "HST", "MET", "MST", "PRC", "ROC", "ROK", "UCT", "UTC", "WET"];

/** Yields what one controller may accept and another may refuse, so that no soak or deploy depends on it. */
export function* unportableIn({ zones, timezone }: HouseConfig): Generator<ConfigConflict> {
  if (timezone.length === 3 && !IANA_ABBREVIATIONS.includes(timezone)) {
    yield { path: ["timezone"], message: "is an abbreviation. Name the time zone by a city, such as Europe/Berlin" };
  }
  for (const [index, { sensors, windows }] of zones.entries()) {
    const keys = sensors.map(sensorKey);
    for (const [position, key] of keys.entries()) {
      if (keys.indexOf(key) === position) continue;
      const message = "this sensor is listed twice in the room, which a controller may refuse. Remove one";
      yield { path: ["zones", index, "sensors", position], message };
    }
    for (const [position, { open, closed }] of windows.entries()) {
      // A controller compares a window's values as text.
      if (String(open) !== String(closed)) continue;
      const message = `open and closed are both "${open}". Give the two values that the window's sensor sends`;
      yield { path: ["zones", index, "windows", position], message };
    }
  }
}
