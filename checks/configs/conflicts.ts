/** Generates steps that break a rule between keys (F3, F4), each with a value that is valid by itself. */
import { type Choices, inAnyUnit, type Mapping, shuffled } from "./keys.ts";
import { type ConfigStep, type ConfigTrial, pathText, stepAt } from "./steps.ts";
import { type ConfigSeed, plainZone } from "./valid.ts";

const ZONES = [0, 1, 2, 3, 4];
const DEFAULT_OVERRUN_MS = 120_000;

/** Gives a zone's name or relay to another zone, or its relay to the boiler. */
function repeated(key: "name" | "relay", from: number, to: number | "boiler"): ConfigStep {
  const original = ["zones", from, key];
  const path = to === "boiler" ? [to, key] : ["zones", to, key];
  const step = stepAt(key === "relay" ? "F3.AC1" : "F3.AC2", path, plainZone(from)[key]);
  return { ...step, because: `as is ${pathText(original)}`, alsoAt: [original] };
}

interface ShortTimer {
  /** What the valid config has in `defaults` and in its boiler. */
  readonly settings: { readonly defaults?: Mapping; readonly boiler?: Mapping };
  readonly zone: number;
  readonly step: ConfigStep;
}

/** One zone's timer is a millisecond short: its own, one from `defaults`, and the spec's default. */
function shortTimers(random: Choices): ShortTimer[] {
  const [forZone, forDefaults] = shuffled([undefined, 1500 * (1 + random.below(2400))], random);
  const boilerWith = (ms: number | undefined): Mapping => (ms ? { overrun: inAnyUnit(`${ms}ms`, random) } : {});
  const timer = (overrunMs = DEFAULT_OVERRUN_MS, shortByMs = 1): string => `${2 * overrunMs + 2000 - shortByMs}ms`;
  const [own = 1, inheriting = 1, unset = 1] = shuffled(ZONES.slice(1), random);
  const short = (zone: number, settings: ShortTimer["settings"], path: ConfigStep["path"], value: string) => {
    const because = `so the timer of zones[${zone}] is under 2 × overrun + 2 s`;
    const alsoAt = [["zones", zone, "relay_timer"]];
    return { zone, settings, step: { clause: "F4.AC1", path, value, key: "relay_timer", because, alsoAt } };
  };
  return [
    short(
      own,
      { defaults: { relay_timer: "24h" }, boiler: boilerWith(forZone) },
      ["zones", own, "relay_timer"],
      timer(forZone),
    ),
    short(
      inheriting,
      { defaults: { relay_timer: timer(forDefaults, 0) }, boiler: boilerWith(forDefaults) },
      ["defaults", "relay_timer"],
      timer(forDefaults),
    ),
    short(unset, { boiler: { overrun: "449s" } }, ["boiler", "overrun"], "449001ms"),
  ];
}

/** Three configs, each with a short timer, a repeated relay and a repeated name. */
export function conflictTrials({ config, random }: ConfigSeed): ConfigTrial[] {
  const apart = (): [number, number] =>
    random.pick<[number, number]>([
      [1, 3],
      [1, 4],
      [2, 4],
    ]);
  const middle = 1 + random.below(3);
  const relays = [repeated("relay", ...apart()), repeated("relay", middle, "boiler"), repeated("relay", 0, 4)];
  const names = [repeated("name", 0, 4), repeated("name", ...apart()), repeated("name", middle, middle + 1)];
  return shuffled(shortTimers(random), random).map(({ settings, zone, step }, index) => ({
    valid: {
      broker: config.broker,
      state_dir: config.state_dir,
      ...settings,
      zones: ZONES.map((each) => ({ ...plainZone(each), ...(each !== zone && { relay_timer: "3h" }) })),
      boiler: { relay: { shelly: "cellar", channel: 0 }, ...settings.boiler },
    },
    steps: [step, ...[relays, names].flatMap((steps) => steps.slice(index, index + 1))],
  }));
}
