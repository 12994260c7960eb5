/** What may happen to a house as a whole: to its devices, its broker and the controller's process. */
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Dice } from "./dice.ts";
import { DEVICE_FAULTS, type ScenarioEvent } from "./events.ts";
import { shellysOf } from "./problems.ts";

/** One such thing happens in each period at most, so that the zones get through their episodes in between. */
const PERIOD_SECONDS = 11;

export function houseEvents(dice: Dice, house: HouseConfig, seconds: number): ScenarioEvent[] {
  const { boiler } = house;
  const fault = (at: number, device = dice.pick(shellysOf(house))): ScenarioEvent => {
    return { at, do: "fault", device, fault: dice.pick(DEVICE_FAULTS), for: dice.pick([1.5, 4, 4, 6, 10, 14]) };
  };
  const outage = (at: number): ScenarioEvent[] => {
    const lasts = dice.pick([0.2, 0.2, 4.5]);
    return [
      { at, do: dice.pick(["broker-outage", "network-outage"]), for: lasts },
      ...(lasts > 4 ? [{ at: at + 3.5, do: "status" } as const] : []),
      // What changes behind the controller's back must be found when it returns.
      ...(dice.chance(40) ? [fault(at + dice.pick([-2, 0.1]))] : []),
    ];
  };
  const restart = (at: number): ScenarioEvent[] => [
    { at, do: "restart", signal: dice.pick(["SIGKILL", "SIGKILL", "SIGTERM"]), for: dice.pick([0, 0, 0, 2]) },
  ];
  const status = (at: number): ScenarioEvent[] => [{ at, do: "status" }];

  const events: ScenarioEvent[] = dice.chance(15) ? [fault(-1)] : [];
  if (boiler && dice.chance(35)) events.push({ at: -1, do: "switch", on: true });
  if (boiler && dice.chance(25)) events.push(fault(-1, boiler.relay.shelly));
  for (let from = 2; from < seconds - 6; from += PERIOD_SECONDS) {
    const at = dice.seconds(from, Math.min(from + PERIOD_SECONDS, seconds) - 5);
    // A boiler's cycles bring trouble of their own.
    if (dice.chance(boiler ? 20 : 55))
      events.push(...dice.pick([outage, outage, restart, restart, status, () => [fault(at)]])(at));
  }
  return events;
}
