/** The rules of the bundled features that relate one key to another. */
import { relaysOf, sensorKey, thermometersOf } from "../../sim-devices/description.ts";
import type { ConfigConflict } from "./conflicts.ts";
import type { HouseConfig, ZoneConfig } from "./resolve.ts";

export function* featureConflictsIn({ zones, boiler }: HouseConfig): Generator<ConfigConflict> {
  if (boiler && zones.every(({ isDirect }) => isDirect)) {
    yield { path: ["boiler"], message: "heats no room, since each has boiler: false. Remove this section" };
  }
  for (const [index, zone] of zones.entries()) {
    for (const { path, message } of zoneConflicts(zone, boiler !== null)) {
      yield { path: ["zones", index, ...path], message };
    }
  }
}

function* zoneConflicts(zone: ZoneConfig, hasBoiler: boolean): Generator<ConfigConflict> {
  const { floor, sensors, windows } = zone;
  const relays = relaysOf(zone);
  if (new Set(relays.map(({ shelly, channel }) => `${shelly} ${channel}`)).size < relays.length) {
    yield { path: ["relay"], message: "lists a relay twice" };
  }
  const danger = dangerOfOpenValve(zone, hasBoiler);
  for (const [position, { inverted }] of relays.entries()) {
    if (!inverted || !danger) continue;
    yield {
      path: ["relay", ...(relays.length > 1 ? [position] : []), "inverted"],
      message: `cannot be made safe: the valve opens when its Shelly loses power, and ${danger}. Fit a normally-closed one`,
    };
  }
  if (floor && sensors.map(sensorKey).includes(sensorKey(floor))) {
    yield { path: ["floor"], message: "is also among the room's sensors, which measure the air. Remove it there" };
  }
  for (const [position, sensor] of thermometersOf(zone).entries()) {
    if (sensor.kind !== "plain" || sensor.seenField === undefined || sensor.field !== undefined || sensor.path)
      continue;
    yield {
      path: [...(sensor === floor ? ["floor"] : ["sensors", position]), "seen_field"],
      message: "needs a field or a path beside it, which says where the temperature is",
    };
  }
  for (const [position, { delayMs = 0, staleAfterMs }] of windows.entries()) {
    if (staleAfterMs === undefined || staleAfterMs > delayMs) continue;
    yield { path: ["windows", position, "stale_after"], message: "must be longer than the window's delay" };
  }
}

function dangerOfOpenValve({ isDirect, floor }: ZoneConfig, hasBoiler: boolean): string | undefined {
  if (!hasBoiler || isDirect) return "the controller has no boiler behind it with which to stop the heat";
  return floor && "the floor would then be heated past its limit";
}
