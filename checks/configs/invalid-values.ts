/** Generates the steps that F1.AC2 and F2 want reported in one run: invalid values and unknown keys. */
import { inAnyUnit, KEYS, type KeyPath, type KeyTable, SETTINGS, shuffled, ZONE_SECTIONS } from "./keys.ts";
import { areIndependent, type ConfigStep, type ConfigTrial, stepAt } from "./steps.ts";
import { type ConfigSeed, type FullConfig, fullConfig } from "./valid.ts";

/** A key outside the zones holds one value at a time, so each of its invalid values takes a config. */
const ROUNDS = 6;
/** How many of a kind's invalid values are tried at every key, whatever the seed. */
const ALWAYS = 3;
const ZONES = 3;

interface Place {
  readonly kind: keyof typeof KEYS;
  readonly path: KeyPath;
  readonly keys: KeyTable;
}

/** Lists every mapping of a config, with the keys to change in it. */
function placesIn({ zones }: FullConfig): Place[] {
  const place = (kind: Place["kind"], ...path: KeyPath): Place => ({ kind, path, keys: KEYS[kind] });
  const inZones = zones.flatMap(({ sensors, schedule, windows }, zone) => [
    place("zone", "zones", zone),
    place("relay", "zones", zone, "relay"),
    ...schedule.map((_, index) => place("slot", "zones", zone, "schedule", index)),
    ...windows.map((_, index) => place("window", "zones", zone, "windows", index)),
    ...sensors.map((sensor, index) => {
      const whole = place("shelly" in sensor ? "shellySensor" : "plainSensor", "zones", zone, "sensors", index);
      // With an invalid `shelly` or `topic`, a sensor has no kind by which to judge its other keys. So some sensors
      // have only that key changed, and the rest have only the others changed.
      const isChanged = (key: string): boolean => ["shelly", "topic"].includes(key) !== "stale_after" in sensor;
      return { ...whole, keys: Object.fromEntries(Object.entries(whole.keys).filter(([key]) => isChanged(key))) };
    }),
  ]);
  const sections = (["broker", "home_assistant", "defaults", "boiler"] as const).map((kind) => place(kind, kind));
  return [place("top"), ...sections, place("relay", "boiler", "relay"), ...inZones];
}

/**
 * Configs in which nearly every value is invalid. Keys of one name get the same value where the rounds allow it, so
 * that a controller which accepts the value leaves the name out altogether.
 */
export function invalidValueTrials(seed: ConfigSeed): ConfigTrial[] {
  const { random } = seed;
  const valid = fullConfig(seed, ZONES);
  const orders = new Map<string, { rest: unknown[]; uses: number }>();
  const stepsAt = (path: KeyPath, invalid: readonly unknown[]): ConfigStep[] => {
    const name = String(path.at(-1));
    const order = orders.get(name) ?? { rest: shuffled(invalid.slice(ALWAYS), random), uses: 0 };
    orders.set(name, { ...order, uses: order.uses + 1 });
    const skipped = invalid.length > ROUNDS ? order.uses * (ROUNDS - ALWAYS) : 0;
    return Array.from({ length: ROUNDS }, (_, round) => {
      const isFixed = round < ALWAYS || order.rest.length === 0;
      const value = isFixed ? invalid[round % ALWAYS] : order.rest[(skipped + round - ALWAYS) % order.rest.length];
      return stepAt("F1.AC2", path, inAnyUnit(value, random));
    });
  };
  const byKey = placesIn(valid).flatMap(({ path, keys }) =>
    Object.entries(keys).map(([key, { invalid }]) => stepsAt([...path, key], invalid)),
  );
  // With a boiler, F4 refuses a timer below its range anyway. So the first round has none, and its steps come last.
  for (const steps of byKey) {
    const [first] = steps;
    if (first?.key === "relay_timer") steps[0] = { ...first, withoutBoiler: true };
    if (first?.path[0] === "boiler") steps[ROUNDS - 1] = first;
  }
  return Array.from({ length: ROUNDS }, (_, round) => {
    const sections = Object.entries(ZONE_SECTIONS).map(([key, { invalid }]) =>
      stepAt("F1.AC2", ["zones", round % ZONES, key], invalid[round % invalid.length]),
    );
    if (round === ALWAYS - 1) sections.push(stepAt("F1.AC2", ["boiler", "relay"], random.pick([null, "cellar"])));
    const values = byKey
      .flatMap((steps) => steps.slice(round, round + 1))
      .filter((step) => (round > 0 || step.path[0] !== "boiler") && sections.every((it) => areIndependent(it, step)));
    return { valid, steps: [...values, ...sections] };
  });
}

/** A config in which no section is what it should be. */
export function invalidSectionsTrial(seed: ConfigSeed): ConfigTrial {
  const broker = seed.random.pick([null, seed.config.broker.url]);
  const values = { broker, defaults: null, home_assistant: null, boiler: null, zones: [] };
  return {
    valid: fullConfig(seed, 1),
    steps: Object.entries(values).map(([key, value]) => stepAt("F1.AC2", [key], value)),
  };
}

/** Keys that belong somewhere else, or that a reader might let through. No name occurs twice. */
const MISPLACED: Record<Place["kind"], Record<string, unknown>> = {
  top: { hysteresis: 0.3, version: 1 },
  broker: { username: "heating", port: 1883 },
  home_assistant: { base_topic: "heating" },
  defaults: { target: 20, valve_travel: "1m" },
  zone: { overrun: "1m", hysterisis: 0.3, constructor: 1 },
  relay: { stale_after: "1h" },
  shellySensor: { field: "tC", max_jump: 10 },
  plainSensor: { poll: true, poll_interval: "1m" },
  slot: { away_target: 12 },
  window: { days: ["mon"] },
  boiler: { relay_timer: "15m", max_on: "1h" },
};

/** A config with an unknown key in every mapping, and one invalid value. */
export function unknownKeysTrial(seed: ConfigSeed): ConfigTrial {
  const { random } = seed;
  const valid = fullConfig(seed, 2);
  const places = placesIn(valid);
  const invented = places.map(({ path, keys }, index) =>
    stepAt("F2.AC1", [...path, `${random.pick(Object.keys(keys))}_${index}`], random.pick([1, "1m", {}, null])),
  );
  const misplaced = Object.entries(MISPLACED).flatMap(([kind, values]) => {
    const { path } = random.pick(places.filter((place) => place.kind === kind));
    return Object.entries(values).map(([key, value]) => stepAt("F2.AC1", [...path, key], value));
  });
  const value = stepAt(
    "F2.AC1",
    ["zones", random.below(2), "release_band"],
    random.pick(SETTINGS.release_band.invalid),
  );
  return { valid, steps: [...invented, ...misplaced, value] };
}

/** Invalid values and unknown keys for Start. The broker and `state_dir` stay valid, so that it could connect. */
export function startTrial(seed: ConfigSeed): ConfigTrial {
  const { valid, steps } = seed.random.pick(invalidValueTrials(seed));
  const values = steps.filter(({ key }) => key !== "url" && key !== "state_dir");
  const unknown = [["time_zone"], ["zones", seed.random.below(ZONES), "hysterisis"]];
  return { valid, steps: [...values, ...unknown.map((path) => stepAt("F2.AC1", path, 1))] };
}
