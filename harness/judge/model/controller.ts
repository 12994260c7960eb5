/** One process of the controller, from its start to its end: hands each event to the rules that it concerns. */
import { sensorKey } from "../../../sim-devices/index.ts";
import type { HouseConfig, ZoneConfig } from "../../house-config/resolve.ts";
import type { Sample } from "../trace.ts";
import { calls, concerns, inverse, type Json, objectOf, parseObject, showsTrip } from "../wire.ts";
import type { BluetoothModel } from "./bluetooth.ts";
import { BoilerModel } from "./boiler.ts";
import type { Delivery, Exchange, HeardMessage, Replied } from "./deliveries.ts";
import { LONG_AGO, NEVER, Recent, type Tolerance } from "./possible.ts";
import type { RelayModel } from "./relay.ts";
import type { RelayDuties, Wanted } from "./relay-duties.ts";
import { expectRelays } from "./relay-status.ts";
import { objectToRequest, SensorPolls } from "./requests.ts";
import type { SensorModel } from "./sensor.ts";
import { expectStateFile, isWholeFile, restore } from "./state-file.ts";
import { objectToStop } from "./stop.ts";
import { type Expectation, type Objection, objectionTo, oneOf } from "./violation.ts";
import { ZoneModel } from "./zone.ts";

export class ControllerModel {
  readonly zones: readonly ZoneModel[];
  readonly boiler: BoilerModel | undefined;
  readonly #relays: readonly RelayModel[];
  readonly #thermometers: readonly SensorModel[];
  /** The thermometers that more than one zone uses. */
  readonly #shared: ReadonlySet<SensorModel>;
  readonly #bluetooth: readonly BluetoothModel[];
  readonly #house: HouseConfig;
  readonly #tolerance: Tolerance;
  readonly #foundStateFile: string | undefined;
  readonly #started: { earliest: number; latest: number };
  readonly #connected: Recent<boolean>;
  readonly #stopping: Recent<boolean>;
  /** The methods that this controller has called, which show what it uses `Shelly.GetStatus` for. */
  readonly #methods = new Set<string>();
  /** Each zone's latest object on its state topic, on this connection. */
  readonly #reports = new Map<ZoneModel, Json | undefined>();
  #polls: SensorPolls;
  #isConnected = false;
  #onlineAtMs = NEVER;
  #signalledAtMs = NEVER;
  /** A report is judged when it is published, and again this often for having become outdated. */
  #reportsDueAtMs = LONG_AGO;
  #now: number;

  constructor(
    house: HouseConfig,
    stateFile: string | undefined,
    now: number,
    tolerance: Tolerance,
    isHeldToTrips: boolean,
  ) {
    this.#house = house;
    this.#tolerance = tolerance;
    this.#foundStateFile = stateFile;
    this.#now = now;
    this.#started = { earliest: now, latest: NEVER };
    this.#connected = new Recent(tolerance.lateMs);
    this.#stopping = new Recent(tolerance.lateMs);
    this.#polls = new SensorPolls(house, tolerance);
    const file = { text: stateFile, isWhole: isWholeFile(stateFile) };
    const trips = { isDemanded: isHeldToTrips, times: { ...house.trips, ...tolerance }, file, startedAtMs: now };
    const lifecycle = { started: this.#started, connected: this.#connected, stopping: this.#stopping, trips };
    this.zones = house.zones.map(
      (zone) => new ZoneModel(zone, house, restore(stateFile, zone, now, tolerance), lifecycle, tolerance),
    );
    this.boiler = house.boiler ? new BoilerModel(house.boiler, this.zones, now, tolerance, trips) : undefined;
    this.#relays = [...this.zones.flatMap(({ relays }) => relays), ...(this.boiler ? [this.boiler.relay] : [])];
    this.#thermometers = this.zones.flatMap(({ thermometers }) => thermometers);
    this.#bluetooth = this.#thermometers.flatMap(({ bluetooth }) => bluetooth ?? []);
    const keys = this.#thermometers.map(({ config }) => sensorKey(config));
    const isShared = (key: string): boolean => keys.indexOf(key) !== keys.lastIndexOf(key);
    this.#shared = new Set(this.#thermometers.filter(({ config }) => isShared(sensorKey(config))));
  }

  get hasBeenOnline(): boolean {
    return this.#started.latest !== NEVER;
  }

  get isStopping(): boolean {
    return this.#signalledAtMs !== NEVER;
  }

  /** The controller has been running and connected for an unknown time. `reportOf` gives a zone's latest object. */
  join(reportOf: (zone: ZoneConfig) => Json | undefined, now: number): void {
    for (const sensor of this.#thermometers) sensor.join(now);
    for (const relay of this.#relays) relay.join();
    for (const { relays, settings, config } of this.zones) {
      settings.join(reportOf(config), now);
      for (const { trip } of relays) trip.join(showsTrip(reportOf(config)));
    }
    this.boiler?.relay.trip.join(false);
    this.forget(now);
  }

  /** Forgets what was decided and when, but not what was sent to the controller. */
  forget(now: number): void {
    for (const zone of this.zones) zone.forget(now);
    this.boiler?.forget(now);
  }

  /** Takes one event. Call `advance` for its moment before and after. */
  take(event: Delivery): Objection | undefined {
    const now = event.atMs;
    switch (event.kind) {
      case "signalled":
        this.#signalledAtMs = Math.min(this.#signalledAtMs, now);
        return undefined;
      case "connected":
      case "disconnected":
      case "network-lost":
      case "broker-stopped": {
        const isFarewell = event.kind === "disconnected" && this.#onlineAtMs < this.#signalledAtMs && this.isStopping;
        const objection = isFarewell
          ? objectToStop(this, this.#house, this.#signalledAtMs, this.#tolerance)
          : undefined;
        this.#setConnected(event.kind === "connected", now);
        return objection;
      }
      case "heard":
        this.#heard(event, now);
        return undefined;
      case "foreseen":
        this.zones.find(({ config }) => config.name === event.zone)?.own?.foresee(event);
        return undefined;
      case "replied":
        this.#replied(event, now);
        return undefined;
      case "may-time-out":
        for (const relay of this.#relays) relay.mayTimeOut(event.exchange);
        return undefined;
      case "timed-out":
        for (const relay of this.#relays) relay.timedOut(event.exchange, now);
        return undefined;
      case "requested":
        return this.#requested(event.exchange);
      case "published":
        return this.#published(event.topic, event.payload, event.retain, now);
      default:
        return undefined;
    }
  }

  /** Moves on to `now`, and gives the first thing that is overdue or no longer allowed. */
  advance(now: number): Objection | undefined {
    const isOnline = now >= this.#onlineAtMs;
    const isReporting = now > this.#onlineAtMs + this.#tolerance.lateMs && !this.isStopping;
    this.#now = now;
    this.#connected.note(this.#isConnected && !isOnline ? [true, false] : [isOnline], now);
    this.#stopping.note([this.isStopping], now);
    for (const zone of this.zones) zone.advance(now, isReporting ? this.#reports.get(zone) : undefined);
    this.boiler?.advance(now);
    const overdue = this.#duties.map(([duties, wanted]) => duties.advance(now, wanted, this.isStopping));
    if (!isReporting || now < this.#reportsDueAtMs) return overdue.find(Boolean);
    this.#reportsDueAtMs = now + this.#tolerance.graceMs / 2;
    const unmet = this.zones.flatMap((zone) => this.#expectReport(zone)).find(({ isMet }) => !isMet);
    overdue.push(this.#polls.overdue(now, this.#onlineAtMs), ...this.#bluetooth.map((each) => each.overdue(now)));
    return (unmet && objectionTo(unmet)) ?? overdue.find(Boolean);
  }

  /** What a sample may hold now. After the process has ended, "now" is its last moment. */
  expect({ kind, text }: Sample): Expectation[] {
    if (kind === "state-file") {
      const ofTrips = this.#relays.flatMap(({ trip }) => trip.expectStored(text, this.#now));
      return [...expectStateFile(text, this.#foundStateFile, this.zones, this.#now, this.#tolerance), ...ofTrips];
    }
    if (this.isStopping || (text === undefined && !this.hasBeenOnline)) return [];
    const document = parseObject(text ?? "");
    const zones = Array.isArray(document?.zones) ? document.zones : [];
    const ofBoiler = (field: string): string => `${field} of the boiler in the status`;
    return [
      oneOf(["I1"], "the number of zones in the status", document && zones.length, [this.zones.length]),
      ...this.zones.flatMap((zone, index) => zone.expect(objectOf(zones[index]), "in the status")),
      ...(this.boiler
        ? expectRelays([this.boiler.relay], objectOf(document?.boiler), {
            connected: this.#connected,
            subject: ofBoiler,
          })
        : [oneOf(["I1"], "the boiler in the status", document?.boiler, [null])]),
    ];
  }

  /** Each relay, with the states in which it may be wanted now. */
  get #duties(): [RelayDuties, Wanted][] {
    const { boiler } = this;
    const all: [RelayDuties, Wanted][] = [];
    for (const zone of this.zones) {
      for (const duties of zone.duties) {
        all.push([duties, boiler?.wantedOf(duties.relay) ?? { states: zone.calls.values, clauses: zone.clauses }]);
      }
    }
    if (boiler) all.push([boiler.duties, boiler.wanted]);
    return all;
  }

  #setConnected(isConnected: boolean, now: number): void {
    for (const each of this.#bluetooth) each.disconnected();
    if (this.#isConnected) this.boiler?.disconnected();
    this.#isConnected = isConnected;
    this.#onlineAtMs = NEVER;
    this.#reports.clear();
    this.#polls = new SensorPolls(this.#house, this.#tolerance);
    for (const [duties] of this.#duties) {
      duties.relay.setConnected(isConnected, now);
      duties.setOnline(NEVER);
    }
  }

  /** A controller that is stopping need not take in anything more. */
  #heard(event: HeardMessage, now: number): void {
    const heard = { ...event, certain: event.certain && !this.isStopping };
    for (const sensor of this.#thermometers) sensor.hear(heard, now);
    for (const { settings } of this.zones) settings.hear(heard, now);
    for (const relay of this.#relays) relay.hear(event, now, this.isStopping);
    // TR4 and D8.
    if (heard.text !== "trip" || heard.retained) return;
    const { baseTopic } = this.#house;
    const zone = this.zones.find(({ config }) => heard.topic === `${baseTopic}/${config.name}/set/reset`);
    for (const { trip } of zone?.relays ?? []) trip.reset(heard.certain, now);
    if (heard.topic === `${baseTopic}/set/reset`) this.boiler?.relay.trip.reset(heard.certain, now);
  }

  /** IV1: every rule but those of form and of trips speaks of the valve. */
  #inWordsOfValve(exchange: Exchange): Exchange {
    if (!this.#relays.some(({ address }) => address.inverted && concerns(exchange, address))) return exchange;
    const wasOn = exchange.result?.was_on;
    return { ...inverse(exchange), ...(typeof wasOn === "boolean" && { result: { was_on: !wasOn } }) };
  }

  #requested(sent: Exchange): Objection | undefined {
    const exchange = this.#inWordsOfValve(sent);
    const mayBePaused = this.#relays.some(({ address, trip }) => concerns(sent, address) && trip.paused.has(true));
    const objections = [
      objectToRequest(sent, this.#house, { mayBeStopping: this.isStopping, mayBePaused }),
      ...this.#duties.map(([duties, wanted]) => duties.requested(exchange, wanted)),
      this.boiler?.requested(exchange, this.isStopping),
    ];
    for (const relay of this.#relays) relay.requested(exchange);
    for (const each of this.#bluetooth) each.requested(exchange);
    this.#polls.requested(exchange);
    this.#methods.add(exchange.method.toLowerCase());
    return objections.find(Boolean);
  }

  /** A controller may use a reply only for what it asked it for: a relay or a sensor, and of a shared sensor, one zone. */
  #replied(replied: Replied, now: number): void {
    const reply = { ...replied, exchange: this.#inWordsOfValve(replied.exchange) };
    const isFor = (method: string): boolean =>
      !calls(reply.exchange, "Shelly.GetStatus") || !this.#methods.has(method.toLowerCase());
    for (const sensor of this.#thermometers) {
      sensor.takeReply(reply, isFor("Temperature.GetStatus") && !this.#shared.has(sensor) && !this.isStopping, now);
    }
    for (const relay of this.#relays) relay.takeReply(reply, isFor("Switch.GetStatus"), now);
    this.boiler?.takeReply(reply, now);
  }

  /** I4 and I5. */
  #published(topic: string, payload: string, retain: boolean, now: number): Objection | undefined {
    const { baseTopic } = this.#house;
    const zone = this.zones.find(({ config }) => topic === `${baseTopic}/${config.name}/state`);
    const isAvailability = topic === `${baseTopic}/availability`;
    if ((zone || isAvailability) && !retain) {
      return { clauses: [zone ? "I5" : "I4"], subject: topic, allowed: "a retained message", seen: "one that is not" };
    }
    if (isAvailability && payload === "online" && this.#isConnected && this.#onlineAtMs === NEVER) {
      this.#onlineAtMs = now;
      this.#started.latest = Math.min(this.#started.latest, now);
      for (const [duties] of this.#duties) duties.setOnline(now);
    }
    if (!zone || this.isStopping) return undefined;
    this.#reports.set(zone, parseObject(payload));
    const unmet = this.#expectReport(zone).find(({ isMet }) => !isMet);
    return unmet && objectionTo(unmet);
  }

  #expectReport(zone: ZoneModel): Expectation[] {
    const report = this.#reports.get(zone);
    if (report) return zone.expect(report, "on its state topic");
    const subject = `the state topic of ${zone.config.name}`;
    return [{ clauses: ["I5"], subject, seen: undefined, isMet: false, allowed: () => "the zone's object" }];
  }
}
