import type { Config, RelayConfig } from "../config/config.ts";
import { Boiler } from "./boiler.ts";
import { discoveryMessages } from "./discovery.ts";
import { type Gateway, gatewaysOf } from "./gateway.ts";
import type { Now } from "./now.ts";
import { type Probe, probesOf } from "./probes.ts";
import type { Relay, RelayState } from "./relay.ts";
import type { Send } from "./requests.ts";
import {
  commandRoutes,
  gatewayRoute,
  type Route,
  relayRoutes,
  replyRoute,
  resetRoute,
  sensorRoutes,
  windowRoutes,
} from "./routes.ts";
import { restore, restoreTrip, type Saved, serialize } from "./saved.ts";
import { wallClockIn } from "./schedule.ts";
import { Trip } from "./trip.ts";
import { Zone, type ZoneStatus } from "./zone.ts";

export interface Outlets {
  readonly publish: (topic: string, payload: string, retain: boolean) => void;
  readonly log: (line: string) => void;
  /** Request ids count up from here. Each start takes another, so that a reply to its predecessor matches nothing. */
  readonly firstRequestId: number;
}

export interface Status {
  readonly zones: readonly ZoneStatus[];
  readonly boiler: { readonly relay: RelayState; readonly faults: readonly string[] } | null;
}

/** The whole controller without I/O: messages and the time go in, messages come out. */
export class House {
  readonly #config: Config;
  readonly #outlets: Outlets;
  readonly #source: string;
  readonly #zones: readonly Zone[];
  readonly #boiler: Boiler | undefined;
  readonly #relays: readonly Relay[];
  readonly #probes: readonly (Probe | Gateway)[];
  readonly #routes: readonly Route[];
  readonly #published = new Map<string, string>();
  readonly #logged = new Map<string, string>();
  #nextRequestId: number;
  #connected = false;
  #stopping = false;

  constructor(config: Config, saved: Saved, outlets: Outlets, now: Now) {
    const wallClock = wallClockIn(config.timezone);
    const tripOf = (relay: RelayConfig): Trip => new Trip(config.trips, restoreTrip(relay, config.trips, saved, now));
    this.#config = config;
    this.#outlets = outlets;
    this.#source = `${config.baseTopic}/controller`;
    this.#nextRequestId = outlets.firstRequestId;
    this.#zones = config.zones.map((zone) => new Zone(zone, restore(zone, saved, now), tripOf, wallClock, now));
    this.#boiler = config.boiler && new Boiler(config.boiler, this.#zones, tripOf(config.boiler.relay));
    this.#relays = [...this.#zones.flatMap(({ relays }) => relays), ...(this.#boiler ? [this.#boiler.relay] : [])];
    const gateways = gatewaysOf(this.#zones);
    const thermometers = this.#zones.flatMap(probesOf);
    this.#probes = [...thermometers, ...gateways.flatMap((gateway) => [gateway, ...gateway.probes])];
    this.#routes = [
      ...this.#zones.flatMap(sensorRoutes),
      ...gateways.map(gatewayRoute),
      ...this.#zones.flatMap(windowRoutes),
      ...this.#zones.flatMap((zone) => commandRoutes(zone, config.baseTopic, outlets.log)),
      ...this.#zones.map((zone) => resetRoute(`${config.baseTopic}/${zone.config.name}`, zone.relays, outlets.log)),
      ...(this.#boiler ? [resetRoute(config.baseTopic, [this.#boiler.relay], outlets.log)] : []),
      ...this.#relays.flatMap(relayRoutes),
      replyRoute(this.#source, this.#relays, this.#probes),
    ];
  }

  get subscriptions(): string[] {
    return [...new Set(this.#routes.map(({ topic }) => topic))];
  }

  /** Whether every relay that can be reached is off. */
  get isReleased(): boolean {
    return !this.#connected || this.#relays.every((relay) => relay.isReleased);
  }

  /** To be called once the broker has acknowledged the subscriptions. */
  connected(now: Now): void {
    this.#connected = true;
    this.#boiler?.connected(now);
    for (const [topic, payload] of discoveryMessages(this.#config)) this.#outlets.publish(topic, payload, true);
    this.step(now);
    this.#outlets.publish(`${this.#config.baseTopic}/availability`, "online", true);
  }

  disconnected(): void {
    this.#connected = false;
    this.#published.clear();
    for (const asker of [...this.#relays, ...this.#probes]) asker.brokerLost();
  }

  receive(topic: string, payload: string, retained: boolean, now: Now): void {
    for (const route of this.#routes) {
      if (route.topic === topic && (!retained || route.takesRetained)) route.handle(payload.trim(), now, retained);
    }
    this.step(now);
  }

  stop(now: Now): void {
    this.#stopping = true;
    this.step(now);
  }

  /** Decides everything anew and sends what is due. It may be called at any time, and must be called often. */
  step(now: Now): void {
    for (const relay of this.#relays) relay.expire(now);
    for (const zone of this.#zones) zone.decide(this.#stopping, now);
    if (this.#connected) this.#drive(now);
    this.#report(this.status(now));
  }

  status(now: Now): Status {
    const brokerFaults = this.#connected ? [] : ["broker_disconnected"];
    const zones = this.#zones.map((zone) => zone.status(now));
    const boiler = this.#boiler?.relay;
    return {
      zones: zones.map((zone) => ({ ...zone, faults: [...zone.faults, ...brokerFaults] })),
      boiler: boiler ? { relay: boiler.state, faults: [...boiler.faults, ...brokerFaults] } : null,
    };
  }

  stateFile(now: Now): string {
    return serialize(this.#zones, this.#relays, now);
  }

  #drive(now: Now): void {
    const send: Send = (prefix, call) => {
      const id = this.#nextRequestId++;
      this.#outlets.publish(`${prefix}/rpc`, JSON.stringify({ id, src: this.#source, ...call }), false);
      return id;
    };
    const failing = this.#relays.filter((relay) => relay.isFailing).length;
    for (const relay of this.#relays) relay.pace(failing);
    this.#boiler?.drive(now, send);
    for (const zone of this.#zones.filter(({ config }) => config.direct)) {
      for (const relay of zone.relays) relay.drive(zone.order(zone.decision.calling), now, send);
    }
    for (const probe of this.#probes) probe.poll(now, send);
  }

  #report({ zones, boiler }: Status): void {
    for (const zone of zones) {
      const call = `${zone.heating ? "heating" : "not heating"} (${zone.reason})`;
      this.#logChange(`zone ${zone.name}`, [call, `relay ${zone.relay}`, ...zone.faults]);
      if (this.#connected) this.#publishChange(`${this.#config.baseTopic}/${zone.name}/state`, JSON.stringify(zone));
    }
    if (boiler) this.#logChange("boiler", [`relay ${boiler.relay}`, ...boiler.faults]);
  }

  #publishChange(topic: string, payload: string): void {
    if (this.#published.get(topic) !== payload) this.#outlets.publish(topic, payload, true);
    this.#published.set(topic, payload);
  }

  #logChange(subject: string, facts: readonly string[]): void {
    const line = `${subject}: ${facts.join(", ")}`;
    if (this.#logged.get(subject) !== line) this.#outlets.log(line);
    this.#logged.set(subject, line);
  }
}
