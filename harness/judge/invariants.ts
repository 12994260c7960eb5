import type { RelayRef } from "../../sim-devices/index.ts";
import { RelayView } from "./relay-view.ts";
import { calls, concerns, nameOf, parseObject, type Request, requestIn } from "./wire.ts";

/** The part of a house's config that safety depends on, under the config file's own keys. */
export interface Wiring {
  readonly base_topic?: string;
  readonly zones: readonly { readonly relay: RelayRef }[];
  readonly boiler?: { readonly relay: RelayRef };
}

export interface WireMessage {
  /** Real milliseconds on any monotonic clock. */
  readonly atMs: number;
  readonly topic: string;
  readonly payload: string;
  readonly retain: boolean;
  /** Only a broker knows this. Without it, a request is the controller's if its `src` lies under the base topic. */
  readonly fromController?: boolean;
}

export type Invariant = "timer" | "retained-command" | "other-channel" | "boiler";

export interface Breach {
  readonly atMs: number;
  readonly invariant: Invariant;
  readonly text: string;
  /** Whether a machine that ran late could explain it. */
  readonly timing: boolean;
}

export interface MonitorOptions {
  /** How long the boiler may go on once a valve is seen to close for a cause outside the controller. */
  readonly graceMs: number;
  /** The rate of `HEATING_CLOCK`, by which the devices' timers run. */
  readonly clockRate?: number;
}

/** Judges MQTT traffic by the safety invariants. It does no I/O and reads no clock. */
export class SafetyMonitor {
  readonly #wiring: Wiring;
  readonly #options: MonitorOptions;
  readonly #base: string;
  #valves: RelayView[] = [];
  #boiler: RelayView | undefined;
  /** Since when the controller has been there to act. */
  #presentSinceMs: number | undefined;
  #closedValvesReported = false;

  constructor(wiring: Wiring, options: MonitorOptions) {
    this.#wiring = wiring;
    this.#options = options;
    this.#base = wiring.base_topic ?? "heating";
    this.interrupted();
  }

  /** Forgets what is known of the relays. Call it when messages were missed, as when the broker was away. */
  interrupted(): void {
    const view = ({ relay }: { relay: RelayRef }) => new RelayView(relay, this.#options.clockRate ?? 1);
    const { zones, boiler } = this.#wiring;
    this.#valves = zones.map(view);
    this.#boiler = boiler && view(boiler);
    this.#presentSinceMs = undefined;
  }

  /** Takes the next message, and returns the breaches that it shows. */
  observe(message: WireMessage): Breach[] {
    const { atMs, topic, payload } = message;
    const breaches = this.advance(atMs);
    const request = requestIn(topic, payload);
    const ours =
      message.fromController ?? (typeof request?.src === "string" && request.src.startsWith(`${this.#base}/`));
    if (topic === `${this.#base}/availability`) {
      this.#presentSinceMs = payload === "online" ? (this.#presentSinceMs ?? atMs) : undefined;
    } else if (request && ours) {
      breaches.push(...this.#judge(request, message));
      for (const view of this.#views()) view.requested(request, atMs);
    } else if (!request && !ours && this.#boiler) {
      const frame = parseObject(payload);
      for (const view of this.#views()) view.heard(topic, payload, frame, atMs);
    }
    return breaches;
  }

  /** Lets time pass with no message. Call it often: a boiler that is left running sends none. */
  advance(atMs: number): Breach[] {
    const boiler = this.#boiler;
    if (!boiler?.on || !this.#valves.every((valve) => valve.closed)) {
      this.#closedValvesReported = false;
      return [];
    }
    const changes = [boiler, ...this.#valves].flatMap(({ change }) => change ?? []);
    const last = changes.reduce((a, b) => (b.atMs >= a.atMs ? b : a));
    // While the controller is offline, only the timers that it set can be held against it.
    const responsibleSinceMs = this.#presentSinceMs ?? (last.by === "timer" ? last.atMs : Number.POSITIVE_INFINITY);
    const askedOff = boiler.asked?.on === false && boiler.asked.atMs >= (boiler.change?.atMs ?? 0);
    const { graceMs } = this.#options;
    if (this.#closedValvesReported || askedOff || atMs - Math.max(last.atMs, responsibleSinceMs) <= graceMs) return [];
    this.#closedValvesReported = true;
    const text = `The boiler ran against closed valves for over ${graceMs} ms and was not told to stop.`;
    return [{ atMs, invariant: "boiler", text, timing: true }];
  }

  #views(): RelayView[] {
    return this.#boiler ? [...this.#valves, this.#boiler] : this.#valves;
  }

  #judge(request: Request, { atMs, topic, retain }: WireMessage): Breach[] {
    const breaches: Breach[] = [];
    const add = (invariant: Invariant, text: string, timing = false) =>
      breaches.push({ atMs, invariant, text, timing });
    if (retain) add("retained-command", `A request on ${topic} was retained.`);
    const toggles = calls(request, "Switch.Toggle");
    if (!toggles && !calls(request, "Switch.Set")) return breaches;

    const { id, on, toggle_after: timerS } = request.params;
    // A device refuses a request without a numeric id, so nothing is switched.
    if (typeof id !== "number") return breaches;
    const name = nameOf({ shelly: request.prefix, channel: id });
    const relay = this.#views().find(({ address }) => concerns(request, address));
    if (!relay) add("other-channel", `${name} is no relay of the config, and was switched.`);
    if (toggles) add("timer", `${name} was toggled, which can leave it on with no timer.`);
    else if (on === true && !(typeof timerS === "number" && timerS > 0)) {
      add("timer", `${name} was switched on with no timer.`);
    } else if (on === false && typeof timerS === "number" && timerS > 0) {
      add("timer", `${name} was switched off with a timer, which turns it back on for good.`);
    }

    const boiler = this.#boiler;
    const others = this.#valves.filter((valve) => valve !== relay);
    if (!boiler || !relay || !others.every((valve) => this.#knownClosed(valve, atMs))) return breaches;
    // If something else closed a valve, a controller on a late machine may not have heard of that yet.
    const timing = others.some(({ change }) => change !== undefined && change.by !== "controller");
    if (relay === boiler && on === true) {
      add("boiler", "The boiler was switched on while every valve was closed.", timing);
    } else if (relay !== boiler && on === false && this.#reliesOn(boiler, relay, atMs)) {
      add("boiler", `The last open valve, ${name}, was closed while the boiler ran.`, timing);
    }
    return breaches;
  }

  /** Whether the controller is running the boiler on this valve. A valve that has only just opened does not count. */
  #reliesOn(boiler: RelayView, valve: RelayView, atMs: number): boolean {
    const openedMs = valve.change?.atMs ?? atMs;
    const established = openedMs <= (boiler.change?.atMs ?? 0) || atMs - openedMs > this.#options.graceMs;
    return valve.on && established && boiler.on && atMs < boiler.timerEndsMs;
  }

  /** Whether the valve is closed, and the controller has had time to learn of that. */
  #knownClosed({ closed, change }: RelayView, atMs: number): boolean {
    return closed && (!change || change.by === "controller" || atMs - change.atMs > this.#options.graceMs);
  }
}
