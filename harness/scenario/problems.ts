/** Why an event cannot be played in a house, in words that say how to mend it. */
import { relaysOf, sensorKey } from "../../sim-devices/description.ts";
import { type HouseConfig, type SensorConfig, thermometersIn } from "../house-config/resolve.ts";
import { didYouMean } from "../yaml-file.ts";
import { type EventOf, EXPECT_SECONDS, type ScenarioEvent, SHOWN_FIELDS } from "./events.ts";

type Problem = string | undefined;

const SHORTEST_SPAN = EXPECT_SECONDS + 0.5;

const isBluetooth = ({ kind }: SensorConfig): boolean => kind === "bthome";

const BEFORE_THE_START: Partial<Record<ScenarioEvent["do"], string>> = {
  restart: "a restart cannot come before the first start",
  "broker-outage": "the broker cannot stop before the first start",
  "network-outage": "the network cannot fail before the first start",
  expect: "nothing can be expected before the first start",
};

/** The prefixes of the Shellys that hold a relay or a probe, or are a gateway. */
export function shellysOf(house: HouseConfig): string[] {
  const { zones, boiler } = house;
  const relays = [...zones, ...(boiler ? [boiler] : [])].flatMap(relaysOf);
  const probes = thermometersIn(house).flatMap((sensor) =>
    sensor.kind !== "plain" && !sensor.shelly.startsWith("shellyht") ? [sensor] : [],
  );
  return [...new Set([...relays, ...probes].map(({ shelly }) => shelly))];
}

/** Returns undefined if the event can be played in this house, in a scenario of this length. */
export function problemWith(event: ScenarioEvent, house: HouseConfig, seconds: number): Problem {
  if (event.at > seconds) return "it comes after the scenario's end";
  if (event.at < 0 && event.do in BEFORE_THE_START) return BEFORE_THE_START[event.do];
  const sensors = (what: string, key: string, fits: (sensor: SensorConfig) => boolean): Problem =>
    among(what, key, thermometersIn(house).filter(fits).map(sensorKey));
  switch (event.do) {
    case "read": {
      const hasSeenField = (sensor: SensorConfig): boolean => sensor.kind === "plain" && sensor.seenField !== undefined;
      return (
        sensors("sensor", event.sensor, () => true) ??
        (event.seenAgo === undefined ? undefined : sensors("seen_field for", event.sensor, hasSeenField)) ??
        (event.broadcast && sensors("Bluetooth sensor", event.sensor, isBluetooth)) ??
        repeatProblem(event)
      );
    }
    case "broadcast":
      return sensors("Bluetooth sensor", event.sensor, isBluetooth) ?? repeatProblem(event);
    case "input": {
      const topics = house.inputs.map(({ topic }) => topic);
      return among("input", event.topic, topics) ?? repeatProblem(event);
    }
    case "publish":
      return repeatProblem(event);
    case "fault":
      return among("mains-powered Shelly", event.device, shellysOf(house));
    case "switch":
    case "trip":
    case "relieve":
    case "reset":
      return relayProblem(event, house);
    case "expect":
      return expectProblem(event, house) ?? lengthProblem(event, seconds);
    default:
      return undefined;
  }
}

function among(what: string, name: string, known: readonly string[]): Problem {
  if (known.includes(name)) return undefined;
  return `the house has no ${what} ${name}${known.length > 0 ? `, only ${[...new Set(known)].join(", ")}` : ""}`;
}

function repeatProblem({ at, every, for: lasts }: Pick<EventOf<"publish">, "at" | "every" | "for">): Problem {
  if (every === undefined)
    return lasts === undefined ? undefined : "`for` says how long it repeats, so it needs `every`";
  return at < 0 ? "an event before the first start cannot repeat" : undefined;
}

function relayProblem({ zone, relay = 0 }: Pick<EventOf<"switch">, "zone" | "relay">, house: HouseConfig): Problem {
  const owner = zone === undefined ? house.boiler : house.zones.find(({ name }) => name === zone);
  if (!owner) {
    const names = house.zones.map(({ name }) => name);
    return zone === undefined ? "the house has no boiler, so the event needs a zone" : among("zone", zone, names);
  }
  const last = relaysOf(owner).length - 1;
  return relay > last ? `${zone ?? "the boiler"} has no relay ${relay}. They count from 0, up to ${last}` : undefined;
}

function expectProblem(event: EventOf<"expect">, house: HouseConfig): Problem {
  const { zone, shows = {}, withFaults, withoutFaults, relay, boiler } = event;
  const isOfZone = Object.keys(shows).length > 0 || [withFaults, withoutFaults, relay].some(Boolean);
  if (boiler && !house.boiler) return "the house has no boiler";
  if (zone === undefined) {
    if (isOfZone) return "it needs a `zone`, to say whose status or relay is meant";
    return boiler ? undefined : "it expects nothing. Give it a `zone` with `shows` or `relay`, or `boiler`";
  }
  if (!isOfZone)
    return `it expects nothing of ${zone}. Give it \`shows\`, \`relay\`, \`withFaults\` or \`withoutFaults\``;
  const config = house.zones.find(({ name }) => name === zone);
  if (!config) return relayProblem({ zone }, house);
  const unknown = Object.keys(shows).find((field) => !SHOWN_FIELDS.includes(field));
  if (unknown !== undefined && house.ownKeys.length === 0) {
    return `a zone's status has no field ${unknown}.${didYouMean(unknown, SHOWN_FIELDS)}`;
  }
  const { length } = relaysOf(config);
  return Array.isArray(relay) && relay.length !== length ? `\`relay\` must list ${length}, as ${zone} does` : undefined;
}

function lengthProblem({ at, for: lasts }: EventOf<"expect">, seconds: number): Problem {
  if (lasts !== undefined && lasts < SHORTEST_SPAN) {
    return `\`for\` must be at least ${SHORTEST_SPAN}, since the controller has the first ${EXPECT_SECONDS} s to get there`;
  }
  const endsAt = Math.round((at + (lasts ?? EXPECT_SECONDS)) * 1000) / 1000;
  return endsAt > seconds ? `it is judged until ${endsAt} s, so \`seconds\` must be at least that` : undefined;
}
