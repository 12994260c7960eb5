/** The settings that a house's relays need of their own, so that they are safe while no controller runs. */
import type { SwitchConfig } from "../../sim-devices/index.ts";
import type { HouseConfig } from "./resolve.ts";

const HOUR_S = 3600;

/** The auto-off outlasts the controller's own timer, so that it never ends heating that the controller still wants. */
export function safeSwitchSettings(
  relayTimerMs: number,
): Pick<SwitchConfig, "initial_state" | "auto_on" | "auto_off" | "auto_off_delay"> {
  const auto_off_delay = Math.max(HOUR_S, Math.ceil((2 * relayTimerMs) / 1000));
  return { initial_state: "off", auto_on: false, auto_off: true, auto_off_delay };
}

/** No timer in the house is longer. That holds for the boiler's too, which ends before a valve's does. */
export function longestRelayTimerMs({ zones }: HouseConfig): number {
  return Math.max(...zones.map(({ relayTimerMs }) => relayTimerMs));
}
