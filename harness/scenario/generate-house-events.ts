/** What may happen to a house as a whole: to its devices, its broker, its boiler and the controller's process. */
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Dice } from "./dice.ts";
import { DEVICE_FAULTS, type ScenarioEvent, shellysOf } from "./format.ts";

/** A part of a scenario, in seconds. */
export interface Phase {
  readonly from: number;
  readonly to: number;
}

/** Trouble comes this long after something else, so that it meets a request in flight, a hold or a minimum time. */
const DELAYS = [-2.5, -0.3, 0, 0.3, 1, 2, 2, 3, 4];

export function houseEvents(
  dice: Dice,
  house: HouseConfig,
  { from, to }: Phase,
  others: readonly ScenarioEvent[],
): ScenarioEvent[] {
  const { boiler } = house;
  const moment = (least = from + 2, most = to - 5): number => {
    const near = others.map(({ at }) => at + dice.pick(DELAYS)).filter((at) => at >= least && at <= most);
    return near.length > 0 ? dice.pick(near) : dice.seconds(least, most);
  };
  const times = (counts: readonly number[]): number[] => Array.from({ length: dice.pick(counts) }, () => moment());
  /** One in each half of the phase at most, so that the first is over before the second. */
  const halves = (percent: number): number[] =>
    dice.some([moment(from + 3, from + 11), moment(from + 17, from + 23)], percent);

  const faults = [dice.pick(DEVICE_FAULTS), dice.pick(DEVICE_FAULTS)];
  const devices = [...shellysOf(house), ...(boiler ? [boiler.relay.shelly] : [])];
  const fault = (at: number): ScenarioEvent => {
    return {
      at,
      do: "fault",
      device: dice.pick(devices),
      fault: dice.pick(faults),
      for: dice.pick([0.3, 1.5, 4, 4, 6, 10]),
    };
  };
  const outage = (at: number): ScenarioEvent => {
    return { at, do: dice.pick(["broker-outage", "network-outage"]), for: dice.pick([0.2, 0.2, 2, 4]) };
  };
  const restart = (at: number): ScenarioEvent => {
    return { at, do: "restart", signal: dice.pick(["SIGKILL", "SIGTERM"]), for: dice.pick([0, 0, 0, 2]) };
  };
  const switchBoiler = (at: number): ScenarioEvent => ({ at, do: "switch", on: at < 0 || dice.chance(50) });
  const outages = halves(25).map(outage);
  const status = (at: number): ScenarioEvent => ({ at, do: "status" });
  return [
    ...(from === 0 && dice.chance(15) ? [fault(-1)] : []),
    ...(from === 0 && boiler && dice.chance(30) ? [switchBoiler(-1)] : []),
    ...times([0, 1, 1, 2, 3]).map(fault),
    // What changes behind the controller's back must be found when it returns.
    ...dice.some(outages, 35).map(({ at }) => fault(at + dice.pick([-2, 0.1]))),
    ...outages,
    ...halves(22).map(restart),
    ...times([0, 1, 1]).map(status),
    ...(boiler ? times([0, 0, 1, 2]) : []).map(switchBoiler),
  ];
}
