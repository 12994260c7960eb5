/** The rules of features that relate one key to another. */
import { relaysOf, sensorKey, thermometersOf } from "../../sim-devices/description.ts";
import type { ConfigConflict } from "./conflicts.ts";
import { inputsOf, type KeyUse } from "./feature-uses.ts";
import { type HouseConfig, thermometersIn, type ZoneConfig } from "./resolve.ts";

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

/** The simulated house publishes samples on every input, which would pass for a device's own messages or for commands. */
export function* takenInputsIn(house: HouseConfig, uses: readonly KeyUse[]): Generator<ConfigConflict> {
  for (const use of uses) {
    for (const { topic } of inputsOf(use)) {
      if (!isTaken(topic, house)) continue;
      const message = `${topic} belongs to the controller or to a room's device, so it cannot be an input`;
      yield { path: [...use.path], message };
    }
  }
}

function isTaken(topic: string, house: HouseConfig): boolean {
  const { zones, boiler, baseTopic } = house;
  const devices = [
    ...thermometersIn(house),
    ...zones.flatMap(({ windows }) => windows),
    ...[...zones, ...(boiler ? [boiler] : [])].flatMap((owner) => relaysOf(owner)),
  ];
  const prefixes = [baseTopic, ...devices.flatMap((device) => ("shelly" in device ? device.shelly : []))];
  return (
    devices.some((device) => "topic" in device && device.topic === topic) ||
    prefixes.some((prefix) => topic.startsWith(`${prefix}/`))
  );
}
