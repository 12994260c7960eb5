import {
  type Device,
  type HouseSensor,
  PlainSensor,
  type Room,
  ShellyHT,
  type TemperatureSensor,
  type WindowContact,
} from "../../../sim-devices/index.ts";
import { LEARNING_MS, REACTION_MS } from "../../testbed/bounds.ts";
import { describe, matches, type ZoneState } from "../../testbed/match.ts";
import type { SceneDeps } from "./deps.ts";
import type { Expectations, Moment, Span, When } from "./expectations.ts";
import { Relay } from "./relay.ts";

/** A thermometer as a check sees it. Each action returns the moment when the broker had the message. */
export class Sensor {
  readonly device: Device;
  readonly #thermometer: TemperatureSensor;
  readonly #place: { zone: string; sensor: number };
  readonly #deps: SceneDeps;

  constructor(place: { zone: string; sensor: number }, { device, thermometer }: HouseSensor, deps: SceneDeps) {
    this.device = device;
    this.#thermometer = thermometer;
    this.#place = place;
    this.#deps = deps;
  }

  /** Takes any JSON value, so that junk can be tried. */
  reports(tC: unknown): Promise<Moment> {
    return this.#act(`reports ${describe(tC)}`, tC, () => this.#thermometer.reports(tC));
  }

  failsToRead(): Promise<Moment> {
    return this.reports(null);
  }

  /** A probe's value changes and it says nothing, so that only a poll finds out. */
  changesSilently(tC: number): Promise<Moment> {
    return this.#act(`changes to ${tC} and says nothing`, tC, () => this.#thermometer.measures(tC));
  }

  /** A plain sensor publishes these very bytes. */
  sends(payload: string, { retain = false } = {}): Promise<Moment> {
    const { device } = this;
    if (!(device instanceof PlainSensor)) throw new TypeError("Only a sensor with a `topic` can send a raw payload.");
    const text = `sends ${describe(payload)}${retain ? ", retained" : ""}`;
    return this.#act(text, Number.parseFloat(payload), () => device.sends(payload, { retain }));
  }

  /** An H&T on USB power says that its battery is empty. */
  runsOnUsb(): void {
    if (!(this.device instanceof ShellyHT)) throw new TypeError("Only an H&T has a battery.");
    this.device.battery = { percent: 0, usb: true };
  }

  async #act(text: string, value: unknown, action: () => Promise<boolean>): Promise<Moment> {
    const { expectations, traffic } = this.#deps;
    const began = await expectations.step(`${this.#place.zone} sensor ${this.#place.sensor + 1} ${text}`, () => {
      const celsius = typeof value === "number" && Number.isFinite(value) ? value : null;
      expectations.recorder.add({ kind: "reading", ...this.#place, celsius });
      return action();
    });
    return traffic.reportAfter(began, this.device.clientId) ?? began;
  }
}

export class Window {
  readonly device: WindowContact;
  readonly #expectations: Expectations;

  constructor(device: WindowContact, expectations: Expectations) {
    this.device = device;
    this.#expectations = expectations;
  }

  opens(options?: { retain: boolean }): Promise<Moment> {
    return this.#expectations.step(`the window on ${this.device.topic} opens`, () => this.device.opens(options));
  }

  closes(): Promise<Moment> {
    return this.#expectations.step(`the window on ${this.device.topic} closes`, () => this.device.closes());
  }

  sends(payload: string): Promise<Moment> {
    return this.#expectations.step(`${this.device.topic} carries ${describe(payload)}`, () =>
      this.device.sends(payload),
    );
  }
}

/** A room: its devices, its command topics, and what the controller shows on its state topic. */
export class Zone {
  readonly name: string;
  readonly relay: Relay;
  readonly #sensors: Sensor[];
  readonly #windows: Window[];
  readonly #deps: SceneDeps;

  constructor({ name, relay, sensors, windows }: Room, deps: SceneDeps) {
    this.name = name;
    this.relay = new Relay(name, relay, deps);
    this.#sensors = sensors.map((each, sensor) => new Sensor({ zone: name, sensor }, each, deps));
    this.#windows = windows.map((each) => new Window(each, deps.expectations));
    this.#deps = deps;
  }

  get sensor(): Sensor {
    return this.sensorAt(0);
  }

  get secondSensor(): Sensor {
    return this.sensorAt(1);
  }

  get window(): Window {
    return this.windowAt(0);
  }

  sensorAt(index: number): Sensor {
    return this.#sensors[index] ?? missing(`${this.name} has no sensor ${index + 1}`);
  }

  windowAt(index: number): Window {
    return this.#windows[index] ?? missing(`${this.name} has no window ${index + 1}`);
  }

  /** The last object on its state topic. */
  get state(): ZoneState | undefined {
    return this.#deps.traffic.statesOf(this.name).at(-1)?.state;
  }

  /** Publishes on one of its `set/` topics. Anything but a string is sent as JSON. */
  isTold(what: "target" | "override" | "mode", value: unknown, { retain = false } = {}): Promise<Moment> {
    const { testbed, expectations } = this.#deps;
    const payload = typeof value === "string" ? value : JSON.stringify(value);
    return expectations.step(`${this.name} is told ${what} ${describe(payload)}${retain ? ", retained" : ""}`, () =>
      testbed.broker.publish(`${testbed.baseTopic}/${this.name}/set/${what}`, payload, { retain }),
    );
  }

  shows(fields: ZoneState, when?: When): Promise<Moment> {
    const since = () => {
      const states = this.#deps.traffic.statesOf(this.name);
      return states[states.findLastIndex(({ state }) => !matches(state, fields)) + 1]?.atMs;
    };
    const text = `${this.name} shows ${describe(fields)}`;
    return this.#deps.expectations.becomes(
      { text, since, seen: () => this.#seen() },
      when ?? this.#whileLearning(fields),
    );
  }

  /** It goes on showing these fields, and its relay does not switch. */
  keeps(fields: ZoneState, span?: Span): Promise<void> {
    const { isOn } = this.relay;
    const text = `${this.name} keeps ${describe(fields)}, and its relay stays ${isOn ? "on" : "off"},`;
    const intact = () => this.relay.isOn === isOn && matches(this.state, fields);
    return this.#deps.expectations.holds({ text, intact, seen: () => `${this.relay.seen()}; ${this.#seen()}` }, span);
  }

  /** Looks back over all that this controller has shown, up to a moment. */
  neverShowed(fields: ZoneState, before: Moment = performance.now()): void {
    const { traffic, expectations } = this.#deps;
    const shown = traffic.statesOf(this.name).find(({ atMs, state }) => atMs < before && matches(state, fields));
    const seen = shown ? `it showed ${describe(shown.state)}` : "it did not";
    expectations.expect(`${this.name} has not shown ${describe(fields)} before its time`, !shown, seen, {
      timing: true,
    });
  }

  /** Its relay turns on, and the controller has had that confirmed. Returns the moment of the switch. */
  async heats(when?: When): Promise<Moment> {
    const switched = await this.relay.turnsOn(when);
    await this.shows({ heating: true, relay: "on" });
    return switched;
  }

  async stopsHeating(when?: When): Promise<Moment> {
    const switched = await this.relay.turnsOff(when);
    await this.shows({ heating: false, relay: "off" });
    return switched;
  }

  /** Just after connecting, a controller has longer than the reaction bound to show a relay's state. */
  #whileLearning({ relay }: ZoneState): When {
    const onlineMs = this.#deps.testbed.onlineMoments.at(-1);
    if (relay === undefined || onlineMs === undefined) return {};
    return { by: Math.max(onlineMs + LEARNING_MS, performance.now() + REACTION_MS) };
  }

  #seen(): string {
    return this.state ? `it shows ${describe(this.state)}` : "its state topic has no JSON object";
  }
}

export function missing(what: string): never {
  throw new RangeError(`${what} in this check's config.`);
}
