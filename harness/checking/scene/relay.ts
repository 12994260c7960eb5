import type { Channel, HouseRelay, Message, RelayRef, ShellyRelay } from "../../../sim-devices/index.ts";
import { calls, concerns } from "../../judge/wire.ts";
import type { SceneDeps } from "./deps.ts";
import type { Expectations, Moment, Span, When } from "./expectations.ts";
import type { Traffic } from "./traffic.ts";

export interface SetRequest {
  readonly atMs: Moment;
  readonly on: unknown;
  readonly timerS: unknown;
}

const isNotification = ({ topic }: Message): boolean => topic.endsWith("/events/rpc");

/** A relay as a check sees it: its true state, whatever MQTT says, and what can happen to it and to its device. */
export class Relay {
  readonly device: ShellyRelay;
  readonly channel: Channel;
  readonly #name: string;
  readonly #address: RelayRef;
  readonly #expectations: Expectations;
  readonly #traffic: Traffic;
  #switchedMs: Moment = performance.now();
  #cause = "never switched";

  /** `zone` is `null` for the boiler. */
  constructor(zone: string | null, { device, channel }: HouseRelay, { testbed, expectations, traffic }: SceneDeps) {
    this.device = device;
    this.channel = channel;
    this.#name = zone === null ? "the boiler" : `the ${zone} relay`;
    this.#address = { shelly: device.prefix, channel: channel.id };
    this.#expectations = expectations;
    this.#traffic = traffic;
    testbed.observe((event) => {
      if (event.kind !== "switch" || !event.flipped) return;
      if (event.shelly !== device.prefix || event.channel !== channel.id) return;
      this.#switchedMs = event.atMs;
      this.#cause = `switched by ${event.source}`;
      expectations.recorder.add({ kind: "relay", zone, on: event.output, cause: event.source }, event.atMs);
    });
  }

  get isOn(): boolean {
    return this.channel.output;
  }

  get switchedAt(): Moment {
    return this.#switchedMs;
  }

  /** When its timer runs out, on its device's clock; `undefined` if none runs. */
  get timerEndsMs(): number | undefined {
    const { timer } = this.channel;
    return timer ? timer.startedAtMs + timer.durationS * 1000 : undefined;
  }

  /** Every `Switch.Set` for it that reached the broker. */
  get requests(): SetRequest[] {
    return this.#traffic.requests
      .filter((request) => calls(request, "Switch.Set") && concerns(request, this.#address))
      .map(({ atMs, params }) => ({ atMs, on: params.on, timerS: params.toggle_after }));
  }

  turnsOn(when?: When): Promise<Moment> {
    return this.#turns(true, when);
  }

  turnsOff(when?: When): Promise<Moment> {
    return this.#turns(false, when);
  }

  staysOn(span?: Span): Promise<void> {
    return this.#stays(true, span);
  }

  staysOff(span?: Span): Promise<void> {
    return this.#stays(false, span);
  }

  /** A request for this state is sent after `after`, whether or not the device gets it. */
  isAsked(state: "on" | "off", after: Moment, when?: When): Promise<Moment> {
    const since = () => this.requests.find(({ atMs, on }) => atMs > after && on === (state === "on"))?.atMs;
    return this.#expectations.becomes(
      { text: `${this.#name} is sent a new "${state}"`, since, seen: () => "none" },
      when,
    );
  }

  /** A timer was started on it after `after`, and it is on. */
  hasNewTimer(after: Moment, when?: When): Promise<Moment> {
    const asked = () => this.requests.find(({ atMs, on }) => atMs > after && on === true)?.atMs;
    const since = () => (this.isOn && this.channel.timer ? asked() : undefined);
    const seen = () => `${this.seen()}, with ${this.channel.timer ? "its old" : "no"} timer`;
    return this.#expectations.becomes({ text: `${this.#name} is on with a new timer`, since, seen }, when);
  }

  isSwitchedByHand(state: "on" | "off"): Promise<Moment> {
    return this.#expectations.step(`a wall switch turns ${this.#name} ${state}`, () =>
      this.channel.wallSwitch(state === "on"),
    );
  }

  /** From now on its device's notifications are lost. Replies still come. */
  stopsNotifying(): Promise<Moment> {
    return this.#device("has its notifications lost", () =>
      this.device.disturb({ effect: "drop", only: isNotification }),
    );
  }

  losesNextSet(): Promise<Moment> {
    const only = ({ payload }: Message) => /switch\.set/i.test(payload.toString());
    const lose = () => this.device.disturb({ effect: "drop", direction: "in", count: 1, only });
    return this.#device("will miss the next Switch.Set", lose);
  }

  /** With `unnoticed`, the broker sends no will, as in the first minute and a half of a real power cut. */
  losesPower({ unnoticed = false } = {}): Promise<Moment> {
    const willAfterMs = unnoticed ? Number.POSITIVE_INFINITY : 0;
    return this.#device(`loses power${unnoticed ? ", unnoticed" : ""}`, () => this.device.losePower({ willAfterMs }));
  }

  losesNetwork(): Promise<Moment> {
    return this.#device("loses the network", () => this.device.disconnect());
  }

  returns(): Promise<Moment> {
    return this.#device("is back", () => this.device.start());
  }

  /** The output holds, and the timer is lost. */
  reboots({ fullStatus = true } = {}): Promise<Moment> {
    const text = fullStatus ? "reboots" : "reboots, and sends no full status";
    return this.#device(text, () => this.device.reboot({ downMs: 100, fullStatus }));
  }

  /** Its device announces all of its state, as after a reboot, without having been away. */
  sendsFullStatus(): Promise<Moment> {
    const { device } = this;
    const frame = () => ({ src: device.deviceId, method: "NotifyFullStatus", params: device.status() });
    return this.#device("sends a full status", () =>
      device.publish(`${device.prefix}/events/rpc`, JSON.stringify(frame())),
    );
  }

  stopsAnswering(): Promise<Moment> {
    return this.#device("stops answering", () => this.device.stopAnswering());
  }

  /** Its device refuses every request, or those for one method. */
  answersWithErrors(method?: string): Promise<Moment> {
    return this.#device(`answers ${method ?? "every request"} with an error`, () => {
      this.device.refuses = (called) => method === undefined || called.toLowerCase() === method.toLowerCase();
    });
  }

  answersAgain(): Promise<Moment> {
    return this.#device("answers again", () => {
      this.device.resumeAnswering();
      this.device.refuses = () => false;
    });
  }

  seen(): string {
    return `${this.#name} is ${this.isOn ? "on" : "off"} (${this.#cause})`;
  }

  #device(text: string, action: () => unknown): Promise<Moment> {
    return this.#expectations.step(`${this.#address.shelly} ${text}`, action);
  }

  #turns(on: boolean, when?: When): Promise<Moment> {
    const since = () => (this.isOn === on ? this.#switchedMs : undefined);
    return this.#expectations.becomes(
      { text: `${this.#name} turns ${on ? "on" : "off"}`, since, seen: () => this.seen() },
      when,
    );
  }

  #stays(on: boolean, span?: Span): Promise<void> {
    const text = `${this.#name} stays ${on ? "on" : "off"}`;
    return this.#expectations.holds({ text, intact: () => this.isOn === on, seen: () => this.seen() }, span);
  }
}
