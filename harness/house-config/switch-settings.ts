/** The settings that a house's relays need of their own, so that they are safe while no controller runs. */
import type { SwitchConfig, ZoneRelay } from "../../sim-devices/index.ts";
import type { HouseConfig } from "./resolve.ts";

const HOUR_S = 3600;

/**
 * The device's own timer outlasts the controller's, so that it never ends heating that the controller still wants. An
 * inverted relay closes its valve by going on, so its settings are the mirror image.
 */
export function safeSwitchSettings(relayTimerMs: number, inverted = false): Partial<SwitchConfig> {
  const delay = Math.max(HOUR_S, Math.ceil((2 * relayTimerMs) / 1000));
  return inverted
    ? { initial_state: "on", auto_off: false, auto_on: true, auto_on_delay: delay }
    : { initial_state: "off", auto_on: false, auto_off: true, auto_off_delay: delay };
}

/** The states of a relay's output in which its room is heated, and is not. */
export function statesOf({ inverted }: Pick<ZoneRelay, "inverted">): Record<"heating" | "resting", "on" | "off"> {
  return inverted ? { heating: "off", resting: "on" } : { heating: "on", resting: "off" };
}

/** No timer in the house is longer. That holds for the boiler's too, which ends before a valve's does. */
export function longestRelayTimerMs({ zones }: HouseConfig): number {
  return Math.max(...zones.map(({ relayTimerMs }) => relayTimerMs));
}
