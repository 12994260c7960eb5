/** How fast a house can be simulated, and what a controller may send at that rate. */

import { MAX_RATE, relaysOf, thermometersOf } from "../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig } from "../house-config/resolve.ts";
import { TRAFFIC_LIMITS, type TrafficLimits } from "../testbed/limits.ts";

/** The least real time that each duration needs, because the spec's time bounds do not shrink with the clock. */
const LEAST_REAL_MS = { relayTimer: 3000, boilerTimer: 1000, staleAfter: 2000, poll: 50, input: 50 };
/** The share of `relay_timer` that H6 suggests for the boiler's timer. */
const BOILER_SHARE = 0.6;

/** The highest rate at which a controller that keeps the spec's bounds can still run this house. */
export function fastestRate({ zones, boiler, inputs }: HouseConfig): number {
  const rates = zones.flatMap(({ relayTimerMs, pollIntervalMs, ...zone }) => [
    relayTimerMs / LEAST_REAL_MS.relayTimer,
    boiler ? (BOILER_SHARE * relayTimerMs - boiler.overrunMs) / LEAST_REAL_MS.boilerTimer : MAX_RATE,
    pollIntervalMs / LEAST_REAL_MS.poll,
    ...thermometersOf<SensorConfig>(zone).map(({ staleAfterMs }) => staleAfterMs / LEAST_REAL_MS.staleAfter),
  ]);
  const ofInputs = inputs.map(({ everyMs }) => everyMs / LEAST_REAL_MS.input);
  return Math.max(1, Math.floor(Math.min(MAX_RATE, ...rates, ...ofInputs)));
}

/** The traffic limits at a rate. A1 allows what the config's own intervals need, and a fast clock shortens those. */
export function limitsAt({ zones, inputs }: HouseConfig, rate: number): TrafficLimits {
  const { windowMs, messages, packets, bytes } = TRAFFIC_LIMITS;
  const inputsPerMs = inputs.reduce((sum, { everyMs }) => sum + 1 / everyMs, 0);
  const perMs = zones.reduce((sum, zone) => {
    // This allows for a zone's relays, its sensors, its state topic and the boiler, each twice as often as needed.
    const parts = relaysOf(zone).length + thermometersOf<SensorConfig>(zone).length + 2;
    return sum + 2 * (parts * (1 / zone.pollIntervalMs + 3 / zone.relayTimerMs) + inputsPerMs);
  }, 0);
  const factor = 1 + (perMs * windowMs * rate) / messages;
  const grown = (limit: number): number => Math.ceil(limit * factor);
  return { ...TRAFFIC_LIMITS, messages: grown(messages), packets: grown(packets), bytes: grown(bytes) };
}
