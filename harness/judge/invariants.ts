import { type RelayRef, relaysOf, type ZoneDescription } from "../../sim-devices/index.ts";
import { RelayView } from "./relay-view.ts";
import { calls, concerns, inverse, nameOf, parseObject, type Request, requestIn, showsTrip } from "./wire.ts";

/** The part of a house's config that safety depends on. */
export interface Wiring {
  readonly base_topic?: string;
  readonly zones: readonly Pick<ZoneDescription, "name" | "relay" | "isDirect">[];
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
  /** The valves, the relays of direct zones, and the boiler. */
  #views: RelayView[] = [];
  #stateTopics = new Map<RelayView, string>();
  /** What the controller that is online last said on each state topic. */
  readonly #reports = new Map<string, string | undefined>();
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
    const view = (relay: RelayRef): RelayView => new RelayView(relay, this.#options.clockRate ?? 1);
    const { zones, boiler } = this.#wiring;
    const direct = zones.flatMap((zone) => (zone.isDirect ? relaysOf(zone).map(view) : []));
    this.#stateTopics = new Map(
      zones.flatMap((zone) =>
        zone.isDirect ? [] : relaysOf(zone).map((relay) => [view(relay), `${this.#base}/${zone.name}/state`] as const),
      ),
    );
    this.#valves = [...this.#stateTopics.keys()];
    this.#boiler = boiler && view(boiler.relay);
    this.#views = [...this.#valves, ...direct, ...(this.#boiler ? [this.#boiler] : [])];
    this.#forgetReports();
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
      if (payload !== "online") this.#forgetReports();
    } else if (this.#reports.has(topic)) {
      this.#reports.set(topic, payload);
    } else if (request && ours) {
      breaches.push(...this.#judge(request, message));
      for (const view of this.#views) view.requested(request, atMs);
    } else if (!request && !ours && this.#boiler) {
      const frame = parseObject(payload);
      for (const view of this.#views) view.heard(topic, payload, frame, atMs);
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

  #forgetReports(): void {
    for (const topic of this.#stateTopics.values()) this.#reports.set(topic, undefined);
  }

  #reportOn(valve: RelayView): string | undefined {
    return this.#reports.get(this.#stateTopics.get(valve) ?? "");
  }

  /** A pause (TR2) outlasts the errors, and only the controller can tell of one that began before the monitor did. */
  #hasTripped(valve: RelayView): boolean {
    return valve.erredAtMs !== undefined || showsTrip(parseObject(this.#reportOn(valve) ?? ""));
  }

  #judge(request: Request, { atMs, topic, retain }: WireMessage): Breach[] {
    const breaches: Breach[] = [];
    const add = (invariant: Invariant, text: string, timing = false) =>
      breaches.push({ atMs, invariant, text, timing });
    if (retain) add("retained-command", `A request on ${topic} was retained.`);
    const toggles = calls(request, "Switch.Toggle");
    if (!toggles && !calls(request, "Switch.Set")) return breaches;

    const { id, toggle_after: timerS } = request.params;
    // A device refuses a request without a numeric id, so nothing is switched.
    if (typeof id !== "number") return breaches;
    const name = nameOf({ shelly: request.prefix, channel: id });
    const relay = this.#views.find(({ address }) => concerns(request, address));
    if (!relay) add("other-channel", `${name} is no relay of the config, and was switched.`);
    const isInverted = relay?.address.inverted === true;
    const { on } = (isInverted ? inverse(request) : request).params;
    const hasTimer = typeof timerS === "number" && timerS > 0;
    // TR2 lets a controller switch a tripped relay off with no timer, though that opens an inverted relay's valve.
    const mayBePaused = isInverted && (this.#hasTripped(relay) || this.#reportOn(relay) === undefined);
    if (toggles) add("timer", `${name} was toggled, which can leave it on with no timer.`);
    else if (on === true && !hasTimer && !mayBePaused) {
      add("timer", `${name} ${isInverted ? "had its valve opened" : "was switched on"} with no timer.`);
    } else if (on === false && hasTimer) {
      const what = isInverted
        ? "had its valve closed with a timer, which opens it again"
        : "was switched off with a timer, which turns it back on";
      add("timer", `${name} ${what} for good.`);
    }

    const boiler = this.#boiler;
    const others = this.#valves.filter((valve) => valve !== relay);
    if (!boiler || !relay || !others.every((valve) => this.#knownClosed(valve, atMs))) return breaches;
    // If something else closed a valve, a controller on a late machine may not have heard of that yet.
    const timing = others.some(({ change }) => change !== undefined && change.by !== "controller");
    if (relay === boiler && on === true) {
      add("boiler", "The boiler was switched on while every valve was closed.", timing);
    } else if (this.#valves.includes(relay) && on === false && this.#reliesOn(boiler, relay, atMs)) {
      add("boiler", `The last open valve, ${name}, was closed while the boiler ran.`, timing);
    }
    return breaches;
  }

  /** Whether the controller is running the boiler on this valve. One that has only just opened, or has tripped, does not count. */
  #reliesOn(boiler: RelayView, valve: RelayView, atMs: number): boolean {
    const openedMs = valve.change?.atMs ?? atMs;
    const established = openedMs <= (boiler.change?.atMs ?? 0) || atMs - openedMs > this.#options.graceMs;
    return valve.on && established && boiler.on && atMs < boiler.timerEndsMs && !this.#hasTripped(valve);
  }

  /** Whether the valve is closed, and the controller has had time to learn of that. */
  #knownClosed({ closed, change }: RelayView, atMs: number): boolean {
    return closed && (!change || change.by === "controller" || atMs - change.atMs > this.#options.graceMs);
  }
}
