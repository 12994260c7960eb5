/** A1, B7 and E1: the form of the controller's messages, and the polling of sensors. */
import { sensorKey } from "../../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig } from "../../house-config/resolve.ts";
import { calls, concerns, type Request } from "../wire.ts";
import type { Exchange } from "./deliveries.ts";
import type { Tolerance } from "./possible.ts";
import type { Objection } from "./violation.ts";

const METHODS = ["Switch.Set", "Switch.GetStatus", "Temperature.GetStatus", "Shelly.GetStatus", "Shelly.GetDeviceInfo"];

/** A1 and E1. A timer may be shorter once the controller may be stopping. */
export function objectToRequest(exchange: Request, house: HouseConfig, mayBeStopping: boolean): Objection | undefined {
  const { prefix, method, params, id, src } = exchange;
  const objection = (clause: string, allowed: string): Objection => ({
    clauses: [clause],
    subject: `a request to ${prefix}`,
    allowed,
    seen: JSON.stringify({ id, src, method, params }),
  });
  if (!METHODS.some((known) => calls(exchange, known))) return objection("A1", "one of the protocol's five methods");
  if (!["number", "string"].includes(typeof id) || typeof src !== "string" || !src.startsWith(`${house.baseTopic}/`)) {
    return objection("A1", `an id, and a src that starts with ${house.baseTopic}/`);
  }
  if (!calls(exchange, "Switch.Set")) return undefined;
  const zone = house.zones.find(({ relay }) => concerns(exchange, relay));
  if (!zone && !(house.boiler && concerns(exchange, house.boiler.relay))) {
    return objection("A1", "a relay that the config names");
  }
  const seconds = params.toggle_after;
  if (params.on === false) return seconds === undefined ? undefined : objection("E1", 'an "off" without toggle_after');
  if (params.on !== true || typeof seconds !== "number" || seconds <= 0)
    return objection("E1", "a toggle_after above 0");
  const excessMs = zone ? seconds * 1000 - zone.relayTimerMs : 0;
  if (Math.abs(excessMs) < 1 || (mayBeStopping && excessMs < 0)) return undefined;
  return objection("E1", `a toggle_after of ${(zone?.relayTimerMs ?? 0) / 1000}`);
}

/** B7: each polled sensor is asked on every connection, and then at its zone's interval. */
export class SensorPolls {
  readonly #polled: readonly { sensor: SensorConfig & { kind: "shelly" }; intervalMs: number; last?: Exchange }[];
  readonly #tolerance: Tolerance;

  constructor(house: HouseConfig, tolerance: Tolerance) {
    this.#tolerance = tolerance;
    this.#polled = house.zones.flatMap(({ sensors, pollIntervalMs }) =>
      sensors.flatMap((sensor) =>
        sensor.kind === "shelly" && sensor.poll ? [{ sensor, intervalMs: pollIntervalMs }] : [],
      ),
    );
  }

  requested(exchange: Exchange): void {
    for (const polled of this.#polled) {
      const isOwn = calls(exchange, "Temperature.GetStatus") && concerns(exchange, polled.sensor);
      if (isOwn || (calls(exchange, "Shelly.GetStatus") && exchange.prefix === polled.sensor.shelly))
        polled.last = exchange;
    }
  }

  overdue(now: number, onlineAtMs: number): Objection | undefined {
    const { secondMs, lateMs, graceMs } = this.#tolerance;
    const late = this.#polled.find(({ last, intervalMs }) => {
      if (!last) return now > onlineAtMs + 2 * secondMs + graceMs;
      const waitMs = last.repliedAtMs > last.sentAtMs + secondMs / 2 ? 2 * secondMs : 0;
      return now > Math.max(onlineAtMs, last.sentAtMs) + intervalMs + waitMs + lateMs;
    });
    const allowed = late?.last ? "a request within poll_interval" : "a request on connecting";
    return late && { clauses: ["B7"], subject: `the sensor ${sensorKey(late.sensor)}`, allowed, seen: "none came" };
  }
}
