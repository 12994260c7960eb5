/**
 * Makes a scenario from a seed. It runs in phases. Each phase draws only a few kinds of event and repeats them, so that a
 * thing happens twice, and two things together, far more often than if it drew from all kinds.
 */
import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import { seededRandom } from "../testbed/random.ts";
import { Dice } from "./dice.ts";
import { houseOf, SCENARIO_VERSION, type Scenario, type ScenarioEvent } from "./format.ts";
import { generateHouse } from "./generate-house.ts";
import { houseEvents, type Phase } from "./generate-house-events.ts";
import { stateFileFor } from "./generate-state-file.ts";
import { cold, recover, warm, ZONE_HAPPENINGS, ZONE_LEFTOVERS } from "./generate-zone-events.ts";

const PHASE_SECONDS = 30;
/** Nothing new happens in a scenario's last seconds, so that what did can be judged. */
const JUDGING_SECONDS = 2.5;
/** Most pauses are long enough for only one behaviour to be left that the spec allows. The others make races. */
const PAUSES = [0, 0.3, 1, 2.2, 2.2, 2.2, 2.5, 3, 4, 5];

/** The same scenario for the same seed and name, on every machine. */
export function generateScenario(seed: number, name: string, phaseCount = 1): Scenario {
  const dice = new Dice(seededRandom(seed, name));
  const seconds = phaseCount * PHASE_SECONDS;
  const { house: fields, clock } = generateHouse(dice);
  const house = houseOf({ house: fields });
  const phases = Array.from({ length: phaseCount }, (_, index) => ({
    from: index * PHASE_SECONDS,
    to: (index + 1) * PHASE_SECONDS,
  }));
  const ofZones = house.zones.flatMap((zone) => zoneEvents(dice, house, zone, phases));
  const events = [...ofZones, ...phases.flatMap((phase) => houseEvents(dice, house, phase, ofZones))]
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

function zoneEvents(dice: Dice, house: HouseConfig, zone: ZoneConfig, phases: readonly Phase[]): ScenarioEvent[] {
  const events: ScenarioEvent[] = [];
  const context = { dice, house, zone, earlier: events };
  const happenings = Object.values(ZONE_HAPPENINGS);
  events.push(...dice.some(ZONE_LEFTOVERS, 14).flatMap((leftover) => leftover({ ...context, at: -1 })));
  for (const { from, to } of phases) {
    // A boiler's rules come into play only as zones start and stop calling, and each change takes it longer.
    const isAboutBoiler = house.boiler !== null && dice.chance(65);
    const kinds = Array.from({ length: isAboutBoiler ? 1 : 4 }, () => dice.pick(happenings));
    if (from > 0 && dice.chance(80)) events.push(...recover({ ...context, at: from }));
    let isCold = dice.chance(75);
    if (dice.chance(85)) events.push(...(isCold ? cold : warm)({ ...context, at: from + dice.pick([0, 0, 0.5, 2]) }));
    for (let at = from + dice.seconds(2.5, 6); at < to; at += dice.pick(PAUSES) + (isAboutBoiler ? 2 : 0)) {
      const isTurn = dice.chance(isAboutBoiler ? 65 : 28);
      if (isTurn) isCold = !isCold;
      const turn = isCold ? cold : warm;
      events.push(...(isTurn ? turn : dice.pick(kinds))({ ...context, at }));
    }
  }
  return events;
}
