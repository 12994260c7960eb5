/** A1, B7, E1, IV2 and MS4: the form of the controller's messages, and the polling of sensors. */
import { relaysOf, sensorKey, thermometersOf } from "../../../sim-devices/index.ts";
import type { HouseConfig, SensorConfig } from "../../house-config/resolve.ts";
import { calls, concerns, inverse, type Request } from "../wire.ts";
import type { Exchange } from "./deliveries.ts";
import type { Tolerance } from "./possible.ts";
import type { Objection } from "./violation.ts";

const METHODS = ["Switch.Set", "Switch.GetStatus", "Temperature.GetStatus", "Shelly.GetStatus", "Shelly.GetDeviceInfo"];

const BLUETOOTH_METHODS = ["BTHomeSensor.GetStatus", "BTHomeDevice.GetKnownObjects"];

/** What may excuse a request. A timer may be shorter after SIGTERM, and a pause opens an inverted valve with none (TR2). */
export interface Excuses {
  readonly mayBeStopping: boolean;
  readonly mayBePaused: boolean;
}

/** A1, E1 and IV2, for a request as it is on the wire. */
export function objectToRequest(exchange: Request, house: HouseConfig, excuses: Excuses): Objection | undefined {
  const { prefix, method, params, id, src } = exchange;
  const objection = (clauses: string | string[], allowed: string): Objection => ({
    clauses: [clauses].flat(),
    subject: `a request to ${prefix}`,
    allowed,
    seen: JSON.stringify({ id, src, method, params }),
  });
  const more = house.features.includes("more-sensors") ? BLUETOOTH_METHODS : [];
  if (![...METHODS, ...more].some((known) => calls(exchange, known))) {
    return objection("A1", ["one of the protocol's five methods", ...more].join(", or "));
  }
  if (!["number", "string"].includes(typeof id) || typeof src !== "string" || !src.startsWith(`${house.baseTopic}/`)) {
    return objection("A1", `an id, and a src that starts with ${house.baseTopic}/`);
  }
  if (!calls(exchange, "Switch.Set")) return undefined;
  const zone = house.zones.find((each) => relaysOf(each).some((relay) => concerns(exchange, relay)));
  if (!zone && !(house.boiler && concerns(exchange, house.boiler.relay))) {
    return objection("A1", "a relay that the config names");
  }
  const isInverted = zone !== undefined && relaysOf(zone).some((relay) => relay.inverted && concerns(exchange, relay));
  const { on, toggle_after: seconds } = (isInverted ? inverse(exchange) : exchange).params;
  const timer = isInverted ? ["IV2", "IV1", "E1"] : "E1";
  if (on === false) return seconds === undefined ? undefined : objection(timer, 'an "off" without toggle_after');
  if (on === true && seconds === undefined && isInverted && excuses.mayBePaused) return undefined;
  if (on !== true || typeof seconds !== "number" || seconds <= 0) return objection(timer, "a toggle_after above 0");
  const excessMs = zone ? seconds * 1000 - zone.relayTimerMs : 0;
  if (Math.abs(excessMs) < 1 || (excuses.mayBeStopping && excessMs < 0)) return undefined;
  return objection(timer, `a toggle_after of ${(zone?.relayTimerMs ?? 0) / 1000}`);
}

/** B7 and MS4: each polled sensor is asked on every connection, and then at its zone's interval. */
export class SensorPolls {
  readonly #polled: readonly { sensor: SensorConfig; intervalMs: number; last?: Exchange }[];
  readonly #tolerance: Tolerance;

  constructor(house: HouseConfig, tolerance: Tolerance) {
    this.#tolerance = tolerance;
    this.#polled = house.zones.flatMap((zone) =>
      thermometersOf<SensorConfig>(zone)
        .filter((sensor) => sensor.kind === "bthome" || (sensor.kind === "shelly" && sensor.poll))
        .map((sensor) => ({ sensor, intervalMs: zone.pollIntervalMs })),
    );
  }

  requested(exchange: Exchange): void {
    for (const polled of this.#polled) if (asksFor(exchange, polled.sensor)) polled.last = exchange;
  }

  overdue(now: number, onlineAtMs: number): Objection | undefined {
    const { secondMs, lateMs, graceMs } = this.#tolerance;
    const late = this.#polled.find(({ last, intervalMs }) => {
      if (!last) return now > onlineAtMs + 2 * secondMs + graceMs;
      const waitMs = last.repliedAtMs > last.sentAtMs + secondMs / 2 ? 2 * secondMs : 0;
      return now > Math.max(onlineAtMs, last.sentAtMs) + intervalMs + waitMs + lateMs;
    });
    const allowed = late?.last ? "a request within poll_interval" : "a request on connecting";
    const clauses = late?.sensor.kind === "bthome" ? ["MS4", "B7"] : ["B7"];
    return late && { clauses, subject: `the sensor ${sensorKey(late.sensor)}`, allowed, seen: "none came" };
  }
}

function asksFor(request: Request, sensor: SensorConfig): boolean {
  if (sensor.kind === "plain" || request.prefix !== sensor.shelly) return false;
  if (sensor.kind === "bthome") return calls(request, "BTHomeSensor.GetStatus") && request.params.id === sensor.bthome;
  return calls(request, "Shelly.GetStatus") || (calls(request, "Temperature.GetStatus") && concerns(request, sensor));
}
