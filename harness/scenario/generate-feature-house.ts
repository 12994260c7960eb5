/** Puts the bundled features' keys into a random house. Each feature goes to at least one zone, if any may have it. */
import type { Dice } from "./dice.ts";
import type { Scenario } from "./format.ts";

type Keys = Record<string, unknown>;
type Zone = Keys & { relay: Keys | Keys[]; sensors: Keys[]; windows?: Keys[] };
type House = Keys & { zones: Zone[] };

const OF_BOILERS = ["direct-heat", "inverted-relays"];

/** Beside other features, those that need a boiler are sometimes left out, so that the rest meet a house without one. */
export function needsBoiler(dice: Dice, features: readonly string[]): boolean {
  const { length } = features.filter((name) => OF_BOILERS.includes(name));
  return length > 0 && (length === features.length || dice.chance(70));
}

export function withFeatures(dice: Dice, core: Scenario["house"], features: readonly string[]): Scenario["house"] {
  const house = structuredClone(core) as House;
  for (const [name, add] of Object.entries(ADDITIONS)) {
    if (features.includes(name) && (house.boiler || !OF_BOILERS.includes(name))) add(dice, house);
  }
  return house as Scenario["house"];
}

/** In an order in which each can see what would conflict with it. */
const ADDITIONS: Record<string, (dice: Dice, house: House) => void> = {
  "direct-heat"(dice, { zones }) {
    zones.splice(dice.pick([0, zones.length]), 0, {
      name: "towels",
      target: 20,
      boiler: false,
      sensors: [{ topic: "sensors/towels" }],
      relay: dice.chance(60) ? { shelly: "rail", channel: 0 } : { shelly: "manifold", channel: 6 },
      min_on: dice.pick(["0s", "0s", "6s"]),
      min_off: "0s",
      ...(dice.chance(60) && { relay_timer: dice.pick(["4s", "6s"]) }),
      ...(dice.chance(40) && { poll_interval: "1.5s" }),
    });
  },
  "several-relays"(dice, { zones }) {
    for (const zone of atLeastOne(dice, zones, 60)) {
      const index = zones.indexOf(zone);
      const more = [
        { shelly: `loops/${index}`, channel: 0 },
        { shelly: `loops/${index}`, channel: 1 },
        { shelly: "loops", channel: index },
      ];
      const all = [zone.relay, atLeastOne(dice, more, 45)];
      zone.relay = (dice.chance(50) ? all : all.toReversed()).flat();
    }
  },
  "inverted-relays"(dice, { zones }) {
    const valves = zones.filter(({ boiler }) => boiler !== false).flatMap<Keys>(({ relay }) => relay);
    for (const valve of atLeastOne(dice, valves, 45)) valve.inverted = true;
  },
  "floor-limit"(dice, { zones }) {
    const allowed = zones.filter(({ relay }) => ![relay].flat().some(({ inverted }) => inverted));
    for (const zone of atLeastOne(dice, allowed, 65)) {
      const index = zones.indexOf(zone);
      zone.floor = {
        ...dice.pick<Keys>([
          { topic: `floors/${index}` },
          { topic: `floors/${index}`, field: "slab" },
          { shelly: "house/Probes", channel: 120 + index },
          { shelly: "manifold", channel: 120 + index, poll: dice.chance(50) },
        ]),
        max: dice.pick([27, 27, 15, 29.5, 45]),
        ...(dice.chance(50) && { stale_after: dice.pick(["5s", "8s", "1h"]) }),
      };
    }
  },
  "more-sensors"(dice, { zones }) {
    for (const zone of atLeastOne(dice, zones, 75)) {
      const index = zones.indexOf(zone);
      zone.sensors[0] = otherSensor(dice, zone.sensors[0] ?? {}, index);
      if (zone.floor && dice.chance(50)) zone.floor = otherSensor(dice, zone.floor as Keys, 20 + index);
    }
  },
  "window-timing"(dice, { zones }) {
    for (const zone of atLeastOne(dice, zones, 75)) {
      zone.windows = (zone.windows ?? [{ topic: `contacts/${zones.indexOf(zone)}` }]).map((window) => ({
        ...window,
        ...dice.pick<Keys>([
          { delay: "3s" },
          { delay: "5s" },
          { stale_after: "4s" },
          { stale_after: "7s" },
          { delay: "3s", stale_after: "6.5s" },
        ]),
      }));
    }
  },
  trips(dice, house) {
    house.trip_pause = dice.pick(["2s", "3s", "3s", "5s", "8s", "1h"]);
    if (dice.chance(50)) house.trip_memory = dice.pick(["1s", "4s"]);
  },
};

/** The same sensor with an offset, or one of a new kind in its place. `number` is one that no other has. */
function otherSensor(dice: Dice, sensor: Keys, number: number): Keys {
  const { shelly, channel, poll, topic, field, ...kept } = sensor;
  const offset = dice.pick([-0.4, 0.25, 1, -5]);
  if (dice.chance(15)) return { ...sensor, offset };
  return {
    ...dice.pick<Keys>([
      { shelly: "manifold", bthome: 202 + 3 * number },
      { shelly: `gateway ${number}`, bthome: 202 },
      { topic: `tele/${number}/SENSOR`, path: dice.pick([["DS18B20", "Temperature"], ["probes", 1, "t"], [0]]) },
      { topic: `bridge/${number}`, field: "temperature", seen_field: "last_seen" },
      { topic: `bridge/${number}`, path: ["air", "t"], seen_field: "heard" },
    ]),
    ...(dice.chance(50) && { stale_after: dice.pick(["6s", "9s"]) }),
    ...kept,
    ...(dice.chance(35) && { offset }),
  };
}

function atLeastOne<Choice>(dice: Dice, choices: readonly Choice[], percent: number): Choice[] {
  const chosen = dice.some(choices, percent);
  return chosen.length > 0 || choices.length === 0 ? chosen : [dice.pick(choices)];
}
