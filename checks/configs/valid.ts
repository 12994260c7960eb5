/** Generates valid configs. None holds anything that spec/config.md lets a controller accept or refuse as it likes. */
import type { HouseConfig } from "heating-harness/checks";
import { atEnd, type Choices, inAnyUnit, KEYS, type KeyTable, type Mapping, SETTINGS, shuffled } from "./keys.ts";

/** What a generated config takes from the run in which it is used. */
export interface ConfigSeed {
  readonly config: Pick<HouseConfig, "broker" | "state_dir">;
  readonly random: Choices;
}

export interface FullZone extends Mapping {
  readonly sensors: readonly Mapping[];
  readonly schedule: readonly Mapping[];
  readonly windows: readonly Mapping[];
}

export interface FullConfig extends Mapping {
  readonly zones: readonly FullZone[];
}

const WINDOW_VALUES = [
  { open: false, closed: true },
  { open: 1, closed: 0 },
  { open: "ON", closed: "off" },
  { open: -1 },
  { closed: "" },
];

/** No two are the same relay, though they share devices and channels, and two read alike when joined. */
const RELAYS = [
  { shelly: "valve1", channel: 11 },
  { shelly: "valve11", channel: 1 },
  { shelly: "valve1", channel: 0 },
  { shelly: "valve1", channel: 299 },
  { shelly: "cellar/valve 2", channel: 0 },
  { shelly: "cellar/valve 2", channel: 299 },
];

function anyValues(table: KeyTable, random: Choices): Mapping {
  return Object.fromEntries(Object.entries(table).map(([key, { valid }]) => [key, random.pick(valid)]));
}

function topicUnder(parent: string, random: Choices): string {
  return `${parent}/${random.pick(KEYS.top.base_topic.valid)}`;
}

/** Puts the keys in any order and the durations in any unit, neither of which changes the meaning. */
function rewritten<T extends Mapping>(mapping: T, random: Choices): T {
  const entries = Object.entries(mapping).map(([key, value]) => [key, inAnyUnit(value, random)]);
  return Object.fromEntries(shuffled(entries, random));
}

/** Sensors, slots and windows of every form, with values at both ends of every range. */
function richLists(random: Choices): Mapping {
  const ends = [0, 1] as const;
  const sensors = [
    ...ends.map((end) => rewritten(atEnd(KEYS.shellySensor, end), random)),
    ...ends.map((end) => rewritten(atEnd(KEYS.plainSensor, end), random)),
    ...KEYS.plainSensor.topic.valid.slice(ends.length).map((topic) => ({ topic })),
    { shelly: "probe", channel: 0, poll: true },
    { shelly: "probe", channel: 100, poll: false },
  ];
  const schedule = [
    ...ends.map((end) => atEnd(KEYS.slot, end)),
    anyValues(KEYS.slot, random),
    { from: "23:59", to: "00:00", target: 19.5 },
  ];
  const windows = [
    ...WINDOW_VALUES.map((values, index) => ({ topic: `door/${index}`, field: "contact.state", ...values })),
    { topic: topicUnder("contacts", random) },
  ];
  return { sensors: shuffled(sensors, random), schedule, windows };
}

/** Zones at both ends of every range, and one that only inherits. Those that set a timer stay at or above `leastTimer`. */
function zonesAtEnds(relays: readonly Mapping[], leastTimer: string, random: Choices): Mapping[] {
  const some = Object.entries(anyValues(SETTINGS, random)).filter(() => random.below(2) === 0);
  const contents = [
    { ...atEnd(SETTINGS, 0), target: 5, relay_timer: leastTimer },
    { ...atEnd(SETTINGS, 1), target: 30 },
    { ...Object.fromEntries(some), relay_timer: leastTimer, schedule: [], windows: [] },
    richLists(random),
    {},
  ];
  const names = shuffled(KEYS.zone.name.valid, random);
  // The zones share a sensor, whose device and channel are also those of a relay.
  return shuffled(contents, random).map((content, index) =>
    rewritten({ name: names[index], target: 20.5, sensors: [RELAYS[2]], relay: relays[index], ...content }, random),
  );
}

/** Three configs that between them have every key at both ends of its range, wherever it can be set. */
export function validConfigs({ config, random }: ConfigSeed): { about: string; config: Mapping }[] {
  const [relay, ...relays] = shuffled(RELAYS, random);
  const withEnds = (end: 0 | 1, leastTimer: string): Mapping => ({
    base_topic: topicUnder("home", random),
    timezone: random.pick(KEYS.top.timezone.valid),
    state_dir: config.state_dir,
    broker: rewritten({ ...atEnd(KEYS.broker, end), ca_file: "not-there.pem" }, random),
    home_assistant: { discovery: end === 1, prefix: topicUnder("ha", random) },
    defaults: rewritten(atEnd(SETTINGS, end), random),
    boiler: rewritten({ relay, ...atEnd(KEYS.boiler, end) }, random),
    zones: zonesAtEnds(relays, leastTimer, random),
  });
  const overridden = {
    broker: config.broker,
    state_dir: config.state_dir,
    timezone: random.pick(KEYS.top.timezone.valid),
    home_assistant: {},
    defaults: { relay_timer: "241s" },
    boiler: { relay },
    zones: relays.map((relay, index) => ({ ...plainZone(index), relay, relay_timer: inAnyUnit("242s", random) })),
  };
  return [
    { about: "defaults, the broker and the boiler at the low end of every range", config: withEnds(0, "2s") },
    { about: "defaults, the broker and the boiler at the high end of every range", config: withEnds(1, "7202s") },
    { about: "each zone's own timer just long enough for the default overrun", config: overridden },
  ].map(({ about, config }) => ({ about, config: rewritten(config, random) }));
}

/** A zone with only the required keys. */
export function plainZone(index: number): Mapping {
  const relay = { shelly: "valves", channel: index };
  return { name: `room${index}`, target: 20, sensors: [{ topic: `rooms/${index}` }], relay };
}

/** A config with every section, in which each zone sets every setting and has two of everything that it can list. */
export function fullConfig({ config, random }: ConfigSeed, zoneCount: number): FullConfig {
  // The timers are long, so that no overrun makes them too short.
  const settings = (): Mapping => ({ ...anyValues(SETTINGS, random), relay_timer: "24h" });
  const zones = Array.from({ length: zoneCount }, (_, index) => {
    const sensors = [
      { shelly: "probe", channel: 100 },
      { topic: "hall" },
      { shelly: "probe", channel: 101, stale_after: "1h" },
      { topic: "porch", stale_after: "1h" },
    ];
    const schedule = [0, 1].map(() => ({ from: "06:00", to: "22:00", target: 21 }));
    const windows = [{ topic: "door" }, { topic: "skylight" }];
    return { ...plainZone(index), ...settings(), sensors: shuffled(sensors, random), schedule, windows };
  });
  const sections = {
    broker: config.broker,
    state_dir: config.state_dir,
    home_assistant: { discovery: random.pick([false, true]) },
    defaults: settings(),
    boiler: { relay: { shelly: "cellar", channel: 0 } },
    zones,
  };
  return rewritten(sections, random);
}
