/** Sorts devices into rooms by their names. A relay may as well switch a lamp, so one with no sensor makes no room. */
import type { SpecWindow } from "../../house-config/schema.ts";
import { isFactoryHT } from "../../house-config/sleep.ts";
import { zoneNameFor } from "../../house-config/zone-names.ts";
import type { FoundRelay, FoundSensor, Inventory } from "./inventory.ts";
import { givenName, isInFloor, mayBeBoiler, mentions, namesBoiler, placeIn } from "./names.ts";

export interface DraftRoom {
  /** No two rooms have the same, even in a controller's topics. */
  readonly name: string;
  readonly relay: FoundRelay;
  readonly sensors: readonly FoundSensor[];
  readonly windows: readonly SpecWindow[];
  /** Its relay and its sensor are together only because no others were left. */
  readonly guessed?: true;
}

export interface HousePlan {
  readonly boiler?: FoundRelay;
  readonly rooms: readonly DraftRoom[];
  /** Relays for which no sensor was found, as rooms that could be completed. */
  readonly unfinished: readonly DraftRoom[];
  readonly spareSensors: readonly FoundSensor[];
  readonly spareWindows: readonly SpecWindow[];
}

export function planHouse({ relays, sensors, windows }: Inventory): HousePlan {
  const boilers = relays.filter((each) => namesBoiler(nameOrPrefix(each)));
  const boiler = boilers.length === 1 ? boilers[0] : undefined;
  const others = relays.filter((each) => each !== boiler);
  const valves = others.filter((each) => !boilers.includes(each));

  // Among a room's sensors, a floor's probe would be averaged with the air.
  const inAir = sensors.filter(({ name }) => !isInFloor(name));
  const relayOf = new Map(inAir.map((sensor) => [sensor, relayForSensor(sensor, valves)]));
  const lastPair = onlyPairLeft(valves, relayOf, boiler);
  if (lastPair) relayOf.set(lastPair.sensor, lastPair.relay);

  const nameFor = uniqueNames();
  const all = others.map((relay): DraftRoom => {
    const own = sensors.filter((sensor) => relayOf.get(sensor) === relay);
    return {
      name: nameFor(relay.name ?? own[0]?.name ?? givenName(nameOrPrefix(relay)) ?? "Room"),
      relay,
      sensors: own,
      windows: windows.filter(({ topic }) => relayNamedIn(topic, valves) === relay),
      ...(relay === lastPair?.relay && { guessed: true }),
    };
  });
  return {
    boiler,
    rooms: all.filter((room) => room.sensors.length > 0),
    unfinished: all.filter((room) => room.sensors.length === 0),
    spareSensors: sensors.filter((sensor) => !relayOf.get(sensor)),
    spareWindows: windows.filter((window) => !all.some((room) => room.windows.includes(window))),
  };
}

/** A prefix of the owner's choosing, such as `cellar/boiler`, may stand for the name of a device with one channel. */
function nameOrPrefix({ name, relay, device }: FoundRelay): string {
  const lastLevel = relay.shelly.split("/").at(-1) ?? "";
  return name ?? (device.channels === 1 ? lastLevel : `${device.name ?? lastLevel} ${relay.channel}`);
}

function shellyOf({ sensor }: FoundSensor): string | undefined {
  return "shelly" in sensor ? sensor.shelly : undefined;
}

function relayForSensor(found: FoundSensor, relays: readonly FoundRelay[]): FoundRelay | undefined {
  const { name, sensor } = found;
  // A Bluetooth sensor need not be near its gateway.
  if ("bthome" in sensor) return name === undefined ? undefined : relayNamedIn(name, relays);
  const named = relayNamedIn(name ?? ("topic" in sensor ? sensor.topic : sensor.shelly), relays);
  // A probe with a name of its own, such as "Flow pipe", need not be in its relay's room.
  const host = relays.find(({ relay, device }) => relay.shelly === shellyOf(found) && device.channels === 1);
  return named ?? (name === undefined || name === host?.device.name ? host : undefined);
}

/** The longest name wins, so that "Guest bedroom" is not taken for "Bedroom". A tie is left to the person. */
function relayNamedIn(text: string, relays: readonly FoundRelay[]): FoundRelay | undefined {
  const [best, next] = relays
    .map((relay) => ({ relay, place: placeIn(nameOrPrefix(relay)) }))
    .filter(({ place }) => mentions(text, place))
    .map(({ relay, place }) => ({ relay, length: place.join("").length }))
    .sort((a, b) => b.length - a.length);
  return best?.length === next?.length ? undefined : best?.relay;
}

/** Two devices whose names both say something, and differ, are not put together. */
function onlyPairLeft(
  relays: readonly FoundRelay[],
  relayOf: ReadonlyMap<FoundSensor, FoundRelay | undefined>,
  boiler: FoundRelay | undefined,
): { relay: FoundRelay; sensor: FoundSensor } | undefined {
  const [relay, ...moreRelays] = relays.filter((each) => ![...relayOf.values()].includes(each));
  const [sensor, ...moreSensors] = [...relayOf.keys()].filter(
    (each) => !relayOf.get(each) && (!boiler || shellyOf(each) !== boiler.relay.shelly),
  );
  if (!relay || !sensor || moreRelays.length + moreSensors.length > 0) return undefined;
  // A topic is its sensor's name, unless it is the one from the factory.
  const isNamed = sensor.name || ("topic" in sensor.sensor && !isFactoryHT(sensor.sensor.topic));
  return (relay.name && isNamed) || mayBeBoiler(nameOrPrefix(relay)) ? undefined : { relay, sensor };
}

function uniqueNames(): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    // The number goes in front, because a controller's name for a room is cut short at its end.
    for (let count = 1; ; count++) {
      const name = count === 1 ? wanted : `${count}. ${wanted}`;
      const key = zoneNameFor(name).toLowerCase();
      if (taken.has(key)) continue;
      taken.add(key);
      return name;
    }
  };
}
