import type { BoilerConfig } from "../config/config.ts";
import { isKept, isUnderRule5 } from "./decide.ts";
import { LONG_AGO, type Now } from "./now.ts";
import { Relay, type RelayState } from "./relay.ts";
import type { Send } from "./requests.ts";
import type { Order } from "./shelly.ts";
import type { Trip } from "./trip.ts";
import type { Zone } from "./zone.ts";

/** Valves are renewed with two thirds of their timer left, so each always has this share of it. */
const SURE_SHARE_OF_VALVE_TIMER = 0.6;

/** `watched`: it may be open and needed, so it is left as it is until more is known. */
export type Role = "called" | "held" | "watched" | "closed";

interface Valve {
  readonly zone: Zone;
  readonly relay: Relay;
}

export interface Plant {
  /** Nothing has been heard from the boiler since connecting. */
  readonly boilerUnheard: boolean;
  /** The boiler may be firing or in its overrun, and no calling zone has a ready valve to take the heat. */
  readonly needsOutlet: boolean;
}

/** What a valve is to do (H3, H7). */
export function roleOf(previous: Role, calling: boolean, state: RelayState, plant: Plant): Role {
  if (calling) return "called";
  if (plant.needsOutlet && previous === "held") return "held";
  if (state === "off") return "closed";
  if (plant.needsOutlet && previous !== "closed") return state === "on" ? "held" : "watched";
  return plant.boilerUnheard ? "watched" : "closed";
}

/** Drives the boiler's relay and the valves, so that the boiler never runs against closed ones. */
export class Boiler {
  readonly relay: Relay;
  readonly #config: BoilerConfig;
  readonly #valves: readonly Valve[];
  readonly #roles = new Map<Relay, Role>();
  readonly #timerMs: number;
  readonly #longestValveTimerMs: number;
  #wanted = false;
  #unheardUntilMs = LONG_AGO;

  constructor(config: BoilerConfig, zones: readonly Zone[], trip: Trip) {
    const served = zones.filter((zone) => !zone.config.direct);
    const valveTimersMs = served.map((zone) => zone.config.settings.relayTimerMs);
    this.relay = new Relay(config.relay, Math.min(...zones.map((zone) => zone.config.settings.pollIntervalMs)), trip);
    this.#config = config;
    this.#valves = served.flatMap((zone) => zone.relays.map((relay) => ({ zone, relay })));
    this.#timerMs = SURE_SHARE_OF_VALVE_TIMER * Math.min(...valveTimersMs) - config.overrunMs;
    this.#longestValveTimerMs = Math.max(...valveTimersMs);
  }

  connected(now: Now): void {
    this.#roles.clear();
    this.#unheardUntilMs = now.ms + this.#longestValveTimerMs;
  }

  drive(now: Now, send: Send): void {
    const ready = this.#valves.filter(
      ({ relay }) => this.#roles.get(relay) !== "closed" && relay.hasBeenOnFor(this.#config.valveTravelMs, now),
    );
    const demand = ready.some(({ zone }) => zone.decision.calling);
    const kept = isKept(this.#wanted, this.relay.lastSwitch(now), this.#config, now.ms);
    if (this.#wanted) this.#wanted = demand || (kept && ready.some(({ zone }) => isUnderRule5(zone.decision.reason)));
    else this.#wanted = demand && !kept;
    this.relay.drive(this.#wanted ? this.#onOrder(ready, now) : { on: false }, now, send);

    const { state, mayBeOnUntilMs, mayStayOn } = this.relay;
    if (state === "on" || state === "off") this.#unheardUntilMs = LONG_AGO;
    const coolAtMs = mayBeOnUntilMs + this.#config.overrunMs;
    const hot = this.#wanted || state === "on" || now.ms < coolAtMs || mayStayOn;
    // A valve whose renewals fail may close before the boiler has cooled, so it cannot take over from another.
    const relieved = ready.some(
      ({ zone, relay }) => zone.decision.calling && Math.max(relay.timerEndsAtMs, now.ms) >= coolAtMs,
    );
    const plant = { boilerUnheard: now.ms < this.#unheardUntilMs, needsOutlet: hot && !relieved };
    for (const { zone, relay } of this.#valves) {
      const role = roleOf(this.#roles.get(relay) ?? "watched", zone.decision.calling, relay.state, plant);
      this.#roles.set(relay, role);
      relay.drive(role === "watched" ? undefined : zone.order(role !== "closed"), now, send);
    }
  }

  /**
   * Gives no order while the valves' renewals fail, so that the boiler's own timer stops it in time (H6). A boiler
   * that may have no timer is switched off instead.
   */
  #onOrder(ready: readonly Valve[], now: Now): Order | undefined {
    // Beyond `min_on`, a held valve must not keep the boiler running for another zone: its floor may be too hot.
    const kept = isKept(true, this.relay.lastSwitch(now), this.#config, now.ms);
    const called = ready.filter(({ zone }) => zone.decision.calling);
    const served = called.length > 0 && !kept ? called : ready;
    const valvesCloseAtMs = Math.max(...served.map(({ relay }) => relay.timerEndsAtMs));
    const timerMs = Math.min(this.#timerMs, valvesCloseAtMs - this.#config.overrunMs - now.ms);
    const isUnguarded = this.relay.mayStayOn && served.every(({ relay }) => relay.isFailing);
    if (isUnguarded && timerMs < this.#timerMs / 2) return { on: false };
    return timerMs >= this.#timerMs / 2 ? { on: true, timerMs } : undefined;
  }
}
