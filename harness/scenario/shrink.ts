/** Cuts a failing scenario down to the fewest zones, settings and events that still fail. */
import { type SensorDescription, sensorKey } from "../../sim-devices/description.ts";
import { type Json, objectOf } from "../judge/wire.ts";
import { houseOf, type Scenario, scenarioSchema } from "./format.ts";
import { problemWith } from "./problems.ts";

/** Plays scenarios side by side, and says of each whether it fails in the same way as the original. */
export type Trial = (candidates: readonly Scenario[]) => Promise<boolean[]>;

type Cut = (scenario: Scenario) => Scenario;

const LEAST_STEP_SECONDS = 3;
const MOST_LENGTHS = 12;
/** A round takes as long as the scenario does, twice, so their number is bounded. */
const MOST_ROUNDS = 4;
/** A zone cannot do without these. */
const REQUIRED_KEYS = ["name", "target", "sensors", "relay"];
/** The keys that a zone's devices can lose and still be the same devices. */
const FEATURE_KEYS = {
  relay: ["inverted"],
  sensors: ["offset", "seen_field"],
  floor: ["offset", "seen_field"],
  windows: ["delay", "stale_after"],
};

/**
 * Returns each smaller scenario that failed, the smallest first, since a caller may find that one fails only by luck.
 * Any build misses an `expect` whose cause has been cut, so a scenario is shrunk only if it fails without them.
 */
export async function shrink({ about, clauses, ...whole }: Scenario, trial: Trial): Promise<Scenario[]> {
  const failing: Scenario = { ...whole, events: whole.events.filter((event) => event.do !== "expect") };
  if (failing.events.length < whole.events.length && !(await trial([failing]))[0]) return [];
  const found = [failing];
  for (const cutsOf of [coarseCuts, laterBeginnings, ...Array.from({ length: MOST_ROUNDS }, () => fineCuts)]) {
    const [best = failing] = found;
    const smaller = await cutDown(best, cutsOf(best), trial);
    if (smaller) found.unshift(smaller);
    else if (cutsOf === fineCuts) break;
  }
  return found.slice(0, -1);
}

/** Tries each cut alone, and then more and more of the harmless ones together. */
async function cutDown(scenario: Scenario, cuts: readonly Cut[], trial: Trial): Promise<Scenario | undefined> {
  const stillFail = async (sets: readonly (readonly Cut[])[]) => {
    const candidates = sets.flatMap((set) => {
      const candidate = playable(set.reduce((cutSoFar, cut) => cut(cutSoFar), scenario));
      return candidate ? [{ set, candidate }] : [];
    });
    const fails = await trial(candidates.map(({ candidate }) => candidate));
    return candidates.filter((_, index) => fails[index]);
  };
  const harmless = await stillFail(cuts.map((cut) => [cut]));
  const all = harmless.flatMap(({ set }) => set);
  if (all.length < 2) return harmless[0]?.candidate;
  const [whole] = await stillFail([all]);
  const together = whole ? [whole] : await stillFail(all.slice(2).map((_, index) => all.slice(0, index + 2)));
  return (together.at(-1) ?? harmless[0])?.candidate;
}

/** The scenario without the events that its house no longer allows, or undefined if the house itself is invalid. */
function playable(scenario: Scenario): Scenario | undefined {
  if (!scenarioSchema.safeParse({ ...scenario, events: [] }).success) return undefined;
  const house = houseOf(scenario);
  return { ...scenario, events: scenario.events.filter((event) => !problemWith(event, house, scenario.seconds)) };
}

/** Shorter lengths, the longest first. */
function lengthsBelow(seconds: number): number[] {
  const step = Math.max(LEAST_STEP_SECONDS, Math.ceil(seconds / MOST_LENGTHS));
  return Array.from({ length: Math.ceil(seconds / step) - 1 }, (_, index) => seconds - (index + 1) * step);
}

function coarseCuts(scenario: Scenario): Cut[] {
  const endings = lengthsBelow(scenario.seconds).map(
    (seconds): Cut =>
      (long) => ({ ...long, seconds, events: long.events.filter(({ at }) => at < seconds) }),
  );
  const zones = zonesOf(scenario).map(({ name }) => editZones((all) => all.filter((zone) => zone.name !== name)));
  return [...endings, ...zones];
}

/** Each keeps only the last seconds, and sets the clock so that a schedule still changes at the same event. */
function laterBeginnings(scenario: Scenario): Cut[] {
  return lengthsBelow(scenario.seconds).map((seconds) => (long) => {
    const skipped = long.seconds - seconds;
    const events = long.events.flatMap((event) => {
      if (event.at < 0) return [event];
      return event.at < skipped ? [] : [{ ...event, at: Math.round((event.at - skipped) * 10) / 10 }];
    });
    return { ...long, seconds, events, clock: new Date(Date.parse(long.clock) + skipped * 1000).toISOString() };
  });
}

function fineCuts(scenario: Scenario): Cut[] {
  const { house, events, stateFile } = scenario;
  const withoutEvent = (unwanted: unknown): Cut => {
    return (whole) => ({ ...whole, events: whole.events.filter((event) => event !== unwanted) });
  };
  const withoutState: Cut = ({ stateFile: _, ...rest }) => rest;
  const ofHouse = ["boiler", "timezone", "trip_pause", "trip_memory"]
    .filter((key) => key in house)
    .map((key) => editHouse((fields) => omit(fields, key)));
  const ofDefaults = Object.keys(objectOf(house.defaults) ?? {}).map((key) =>
    editHouse((fields) => ({ ...fields, defaults: omit(objectOf(fields.defaults) ?? {}, key) })),
  );
  const ofZones = zonesOf(scenario).flatMap(({ name, ...fields }) => [
    editZones((all) => all.filter((zone) => zone.name !== name)),
    ...Object.keys(fields)
      .filter((key) => !REQUIRED_KEYS.includes(key))
      .map((key) => editZones((all) => all.map((zone) => (zone.name === name ? omit(zone, key) : zone)))),
    ...simplerDevices(fields).map((cut) =>
      editZones((all) => all.map((zone) => (zone.name === name ? cut(zone) : zone))),
    ),
  ]);
  const ofState = stateFile === undefined ? [] : [withoutState];
  return [
    ...events.toReversed().map(withoutEvent),
    ...ofState,
    ...ofHouse,
    ...ofZones,
    ...ofDefaults,
    ...plainerSensors(scenario),
  ];
}

/** Each puts a bare topic in the place of a sensor with `path` or `bthome`, and moves its readings there. */
function plainerSensors(scenario: Scenario): Cut[] {
  const kindOf = (sensor: Json): string => ("topic" in sensor ? "plain" : "bthome" in sensor ? "bthome" : "shelly");
  const keyOf = (sensor: Json): string => sensorKey({ ...sensor, kind: kindOf(sensor) } as SensorDescription);
  const sensors = zonesOf(scenario).flatMap(({ sensors, floor }) => [sensors, floor ?? []].flat() as Json[]);
  const keys = new Set(sensors.filter((sensor) => "path" in sensor || "bthome" in sensor).map(keyOf));
  return [...keys].map((key) => (whole) => {
    const topic = key.replace(/\W+/g, "-");
    const plain = (sensor: Json): Json =>
      keyOf(sensor) === key ? { ...["shelly", "bthome", "path", "seen_field"].reduce(omit, sensor), topic } : sensor;
    const inZone = (zone: Json): Json => ({
      ...zone,
      sensors: (zone.sensors as Json[]).map(plain),
      ...("floor" in zone && { floor: plain(zone.floor as Json) }),
    });
    const events = whole.events.map((event) =>
      event.do === "read" && event.sensor === key ? { ...event, sensor: keyOf({ topic }) } : event,
    );
    return editZones((zones) => zones.map(inZone))({ ...whole, events });
  });
}

/** Each takes a feature out of a zone's devices, so that a failure counts against no feature that it does not need. */
function simplerDevices(fields: Json): ((zone: Json) => Json)[] {
  const itemsOf = (value: unknown): Json[] => [value ?? []].flat() as Json[];
  const withoutKeys = Object.entries(FEATURE_KEYS).flatMap(([section, keys]) =>
    keys
      .filter((key) => itemsOf(fields[section]).some((item) => key in item))
      .map((key) => (zone: Json): Json => {
        const items = itemsOf(zone[section]).map((item) => omit(item, key));
        return section in zone ? { ...zone, [section]: Array.isArray(zone[section]) ? items : items[0] } : zone;
      }),
  );
  // Events name a relay by its place in the list, so only the last one can go.
  const withoutLastRelay = (zone: Json): Json => {
    const rest = itemsOf(zone.relay).slice(0, -1);
    return { ...zone, relay: rest.length === 1 ? rest[0] : rest };
  };
  return [...withoutKeys, ...(Array.isArray(fields.relay) ? [withoutLastRelay] : [])];
}

function zonesOf({ house }: Scenario): Json[] {
  return house.zones as Json[];
}

function editHouse(edit: (house: Json) => Json): Cut {
  return (scenario) => ({ ...scenario, house: edit(scenario.house) as Scenario["house"] });
}

function editZones(edit: (zones: Json[]) => Json[]): Cut {
  return editHouse((house) => ({ ...house, zones: edit(house.zones as Json[]) }));
}

function omit(fields: Json, unwanted: string): Json {
  return Object.fromEntries(Object.entries(fields).filter(([key]) => key !== unwanted));
}
