/**
 * Makes a scenario from a seed. Events at random moments seldom meet a rule while it is in force. So each zone is led
 * into one situation after another, and something else happens to it there. What happens to the house meets them all.
 */
import { seededRandom } from "../testbed/random.ts";
import { Dice } from "./dice.ts";
import type { ScenarioEvent } from "./events.ts";
import { houseOf, SCENARIO_VERSION, type Scenario } from "./format.ts";
import { boilerCycles } from "./generate-boiler-cycles.ts";
import { zoneEpisodes } from "./generate-episodes.ts";
import { featureEvents } from "./generate-feature-events.ts";
import { needsBoiler, withFeatures } from "./generate-feature-house.ts";
import { type Focus, generateHouse } from "./generate-house.ts";
import { houseEvents } from "./generate-house-events.ts";
import type { ZoneContext } from "./generate-messages.ts";
import { stateFileFor } from "./generate-state-file.ts";
import { sharedLeftovers, ZONE_LEFTOVERS } from "./generate-zone-events.ts";

/** Nothing new happens in a scenario's last seconds, so that what did can be judged. */
const JUDGING_SECONDS = 2;

const FOCUSES: readonly Focus[] = ["rules", "rules", "devices", "boiler", "boiler", "boiler"];

export interface Shape {
  readonly seconds?: number;
  readonly focus?: Focus;
  /** For each zone, which of its possible lives it leads. The rest of the scenario stays the same. */
  readonly takes?: readonly number[];
  /** The bundled features that the house may use. */
  readonly features?: readonly string[] | undefined;
}

/** The same scenario for the same seed and name, on every machine. */
export function generateScenario(
  seed: number,
  name: string,
  { seconds = 20, focus: wanted, takes = [], features = [] }: Shape = {},
): Scenario {
  const dice = new Dice(seededRandom(seed, name));
  // Features have dice of their own, so that a scenario without them does not depend on them.
  const featureDice = new Dice(seededRandom(seed, `${name} features`));
  const usual = dice.pick(FOCUSES);
  const focus = wanted ?? (needsBoiler(featureDice, features) ? "boiler" : usual);
  const { house: core, clock } = generateHouse(dice, focus);
  const fields = withFeatures(featureDice, core, features);
  const house = houseOf({ house: fields });
  const contexts = house.zones.map((zone) => ({ dice, house, zone, clockMs: Date.parse(clock), earlier: [], at: -1 }));
  const leftovers = contexts.flatMap((context) =>
    [...dice.some(ZONE_LEFTOVERS, 14), ...dice.some([sharedLeftovers], 70)].flatMap((each) => each(context)),
  );
  const valves = contexts.filter(({ zone }) => !zone.isDirect);
  const cycles = house.boiler && dice.chance(90) ? boilerCycles(valves, house.boiler, seconds) : undefined;
  const episodesOf = (context: ZoneContext, index: number): ScenarioEvent[] =>
    cycles && !context.zone.isDirect
      ? []
      : zoneEpisodes(
          { ...context, dice: new Dice(seededRandom(seed, `${name} ${index} ${takes[index] ?? 0}`)) },
          seconds,
          focus,
        );
  const events = [
    ...leftovers,
    ...contexts.flatMap((context) => featureEvents({ ...context, dice: featureDice }, features, seconds)),
    ...(cycles ?? []),
    ...contexts.flatMap(episodesOf),
    ...houseEvents(dice, house, seconds),
  ]
    .map((event) => ({ ...event, at: Math.round(event.at * 10) / 10 }))
    .filter(({ at }) => at < seconds - JUDGING_SECONDS)
    .sort((a, b) => a.at - b.at);
  const stateFile = dice.chance(40) ? stateFileFor(dice, house, Date.parse(clock)) : undefined;
  return {
    version: SCENARIO_VERSION,
    house: fields,
    clock,
    ...(stateFile !== undefined && { stateFile }),
    events,
    seconds,
  };
}
