/** Generates steps that leave out a required key, or leave a sensor without one kind. */
import { type KeyPath, shuffled } from "./keys.ts";
import { type ConfigStep, type ConfigTrial, stepAt } from "./steps.ts";
import { type ConfigSeed, fullConfig } from "./valid.ts";

function missing(...path: KeyPath): ConfigStep {
  return stepAt("F1.AC3", path, undefined);
}

/** Two configs that between them lack every required key. */
export function missingKeyTrials(seed: ConfigSeed): ConfigTrial[] {
  const { random } = seed;
  const valid = fullConfig(seed, 4);
  const [a = 0, b = 0, c = 0, d = 0] = shuffled([0, 1, 2, 3], random);
  const shellySensor = valid.zones[a]?.sensors.findLastIndex((sensor) => "shelly" in sensor) ?? 0;
  const sensorsOfNoKind = [
    { shelly: "probe", channel: 0, topic: "cellar" },
    { topic: "attic", channel: 0 },
    {},
    "hall",
  ];
  const inner: ConfigStep[] = [
    missing("broker", "url"),
    missing("boiler", "relay", random.pick(["shelly", "channel"])),
    missing("zones", a, "name"),
    missing("zones", a, "relay"),
    missing("zones", a, "sensors", shellySensor, "channel"),
    missing("zones", a, "schedule", random.below(2), "from"),
    missing("zones", b, "target"),
    missing("zones", b, "relay", "shelly"),
    stepAt("F1.AC3", ["zones", b, "sensors"], []),
    missing("zones", b, "schedule", random.below(2), "to"),
    missing("zones", c, "relay", "channel"),
    missing("zones", c, "sensors"),
    missing("zones", c, "schedule", random.below(2), "target"),
    missing("zones", d, "windows", random.below(2), "topic"),
    ...shuffled(sensorsOfNoKind, random).map((value, index) => ({
      clause: "F1",
      path: ["zones", d, "sensors", index],
      value,
      because: "which is neither a Shelly sensor nor a plain one",
    })),
  ];
  const outer = [
    missing("broker"),
    missing("state_dir"),
    missing("zones"),
    missing("boiler", "relay"),
    ...["defaults", "home_assistant"].map((key) => stepAt("F1.AC2", [key], random.pick([true, "none", [1]]))),
  ];
  // A controller may report a missing `broker` as a missing `url`.
  return [inner, outer].map((steps) => ({
    valid,
    steps: steps.map((step) => (step.key === "broker" ? { ...step, key: undefined } : step)),
  }));
}
