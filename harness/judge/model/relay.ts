/** A3 to A5: what the controller may know of one relay. An inverted relay's "on" is said of its valve (IV1). */
import type { ZoneRelay } from "../../../sim-devices/index.ts";
import { calls, concerns, objectOf, parseObject } from "../wire.ts";
import type { Exchange, HeardMessage, Replied } from "./deliveries.ts";
import { answers, LONG_AGO, NEVER, Recent, States, type Tolerance } from "./possible.ts";
import { componentsIn } from "./sensor.ts";
import { TripModel, type TripSetup } from "./trip.ts";

export type RelayState = "on" | "off" | "unknown" | "offline";

/** A5: failed requests follow each other at most this many seconds apart. */
export const RETRY_SECONDS = 3;

/** A will is not sent over its device's connection, so it may overtake a message that the device sent this long before. */
const OVERTAKING_SECONDS = 0.05;

export class RelayModel {
  readonly address: ZoneRelay;
  readonly trip: TripModel;
  /** What the status may show as `relay`. */
  readonly shown: Recent<RelayState>;
  readonly offline: Recent<boolean>;
  readonly unresponsive: Recent<boolean>;
  /** Since when it may have been, and has for certain been, confirmed on without a break. */
  mayBeOnSinceMs = NEVER;
  isOnSinceMs = NEVER;
  /** H7: whether it may have been confirmed on this connection. */
  mayBeFound = false;
  /** Whether its state has been asked for on this connection. */
  wasAsked = false;
  /** Its last `Switch.Set` on this connection. */
  lastSet: Exchange | undefined;
  /** When the timer of its last confirmed "on" runs out. A relay that is on with no known timer stays on for good. */
  timerEndsAtMs = NEVER;
  /** When its device last lost its timers or came back, after which an "on" is due again (E3). */
  returnedAtMs = LONG_AGO;
  readonly #tolerance: Tolerance;
  readonly #outputs = new States<RelayState>(["unknown"], String);
  readonly #isOffline = new States([false], String);
  /** The kinds of request that may have failed with no success since. */
  readonly #mayHaveFailed = new Set<"set" | "any">();
  #hasFailed = false;
  /** A `Switch.Set` has been refused, which no successful poll makes good. */
  #isSetRefused = false;
  #isSilent = false;
  /** A time-out may strike at any moment until then, whatever is confirmed meanwhile. */
  #inDoubtUntilMs = LONG_AGO;
  #heardAtMs = LONG_AGO;
  #succeededAtMs = LONG_AGO;
  #connected = false;
  #possible: readonly RelayState[] = ["unknown"];

  constructor(address: ZoneRelay, tolerance: Tolerance, trips: TripSetup) {
    this.trip = new TripModel(address, trips);
    this.address = address;
    this.#tolerance = tolerance;
    this.shown = new Recent(tolerance.lateMs);
    this.offline = new Recent(tolerance.lateMs);
    this.unresponsive = new Recent(tolerance.lateMs);
  }

  /** The confirmed state at this moment, if only one is possible. */
  get certainOutput(): boolean | undefined {
    const [state, ...others] = this.#possible;
    return others.length === 0 && (state === "on" || state === "off") ? state === "on" : undefined;
  }

  /** The same, unless the controller's last order was for the other state, so that it is about to be corrected. */
  get settledOutput(): boolean | undefined {
    const output = this.certainOutput;
    return this.lastSet?.params.on === !output ? undefined : output;
  }

  /** Whether a failed request may be outstanding. */
  get mayBeFailing(): boolean {
    return this.unresponsive.has(true);
  }

  mayBe(on: boolean): boolean {
    return this.#possible.includes(on ? "on" : "off");
  }

  /** Whether a `Switch.Set` closes the relay, which shuts the valve of an inverted one. */
  isClosedBy({ params }: Exchange): boolean {
    return params.on === !this.address.inverted;
  }

  /** TR2: whether a `Switch.Set` is the one that a pause allows, and a pause may be running. */
  mayBeForPause(exchange: Exchange): boolean {
    return this.trip.paused.has(true) && !this.isClosedBy(exchange) && exchange.params.toggle_after === undefined;
  }

  /** Whether a request asks for this relay's state or sets it. */
  isSubjectOf(exchange: Exchange): boolean {
    if (calls(exchange, "Shelly.GetStatus")) return exchange.prefix === this.address.shelly;
    return concerns(exchange, this.address) && (calls(exchange, "Switch.Set") || calls(exchange, "Switch.GetStatus"));
  }

  /** G2: each connection learns the state anew, and forgets which devices were offline. */
  setConnected(connected: boolean, now: number): void {
    if (this.#connected) this.trip.disconnected(now);
    this.#connected = connected;
    this.lastSet = undefined;
    this.mayBeFound = false;
    this.wasAsked = false;
    this.#outputs.add(["unknown"]);
    this.#mayHaveFailed.add("any");
    this.#forgetFailures();
    this.#isSilent = false;
    if (connected) this.#isOffline.step(() => [false]);
  }

  /** The controller may know anything of it. */
  join(): void {
    this.#outputs.add(["on", "off"]);
    this.#isOffline.add([true]);
    this.#mayHaveFailed.add("set");
    this.mayBeOnSinceMs = LONG_AGO;
  }

  requested(exchange: Exchange): void {
    if (!this.isSubjectOf(exchange)) return;
    const isSet = calls(exchange, "Switch.Set");
    this.wasAsked ||= !isSet;
    if (!isSet) {
      this.trip.askingDueAtMs = NEVER;
      return;
    }
    this.lastSet = exchange;
    const overtakesAttempt = !this.isClosedBy(exchange) && this.trip.mayBeAttempting;
    if (this.isClosedBy(exchange)) this.trip.closed(exchange);
    if (overtakesAttempt || this.offline.has(true)) this.trip.cutOff(exchange.sentAtMs);
    if (exchange.params.on === false) this.isOnSinceMs = NEVER;
  }

  /** A3 and A4. A controller that is stopping need not take in a trip. */
  hear({ topic, text, retained, certain }: HeardMessage, now: number, isStopping = false): void {
    const { shelly, channel } = this.address;
    if (topic === `${shelly}/online` && text === "false") {
      const mayHaveOvertaken = now < this.#heardAtMs + OVERTAKING_SECONDS * this.#tolerance.secondMs;
      this.#isOffline.step(() => [true], certain && !mayHaveOvertaken);
      this.#outputs.add(["unknown"]);
      this.#forgetFailures();
      this.trip.cutOff(now);
    } else if (topic === `${shelly}/online` && text === "true") {
      this.#outputs.add(retained ? [] : ["unknown"]);
      this.#heardFromDevice(now, certain, !retained);
    } else if (topic === `${shelly}/events/rpc` && !retained) {
      const components = componentsIn(text);
      const method = parseObject(text)?.method;
      const isFull = components !== undefined && method === "NotifyFullStatus";
      // Junk on this topic is no notification, but a controller may take one that it cannot use as a sign of life.
      if (typeof method === "string") this.#heardFromDevice(now, certain && components !== undefined, isFull);
      if (isFull && certain) this.returnedAtMs = now;
      if (isFull) this.timerEndsAtMs = NEVER;
      const status = objectOf(components?.[`switch:${channel}`]);
      this.#confirm(this.#isOnBy(status?.output), certain);
      this.trip.takeStatus(status, isFull, certain && !isStopping, now);
    }
  }

  /** A3 and A5. A reply to a request that was made for something else need not be used. */
  takeReply(reply: Replied, isAskedForIt: boolean, now: number): void {
    const { exchange, result, certain } = reply;
    if (exchange.prefix !== this.address.shelly) return;
    const isOwn = this.isSubjectOf(exchange);
    const isSet = calls(exchange, "Switch.Set");
    const counts = certain && isAskedForIt;
    this.#heardAtMs = now;
    this.#isSilent = false;
    if (result) this.#heardFromDevice(now, certain, false);
    if (!isOwn) return;
    if (isSet) this.trip.takeReply(reply, now);
    if (!result) {
      this.#mayHaveFailed.add(isSet ? "set" : "any");
      // A request for a whole device's status may have been made for a sensor or another relay.
      const hasFailed = counts && concerns(exchange, this.address) && !this.#isOffline.all.includes(true);
      this.#hasFailed ||= hasFailed;
      this.#isSetRefused ||= hasFailed && isSet && exchange.sentAtMs > this.returnedAtMs;
      return;
    }
    const status = calls(exchange, "Shelly.GetStatus") ? objectOf(result[`switch:${this.address.channel}`]) : result;
    this.#confirm(isSet ? exchange.params.on : this.#isOnBy(status?.output), counts);
    if (!isSet) this.trip.takeStatus(status, true, counts, now);
    if (isSet && exchange.params.on)
      this.timerEndsAtMs = exchange.sentAtMs + Number(exchange.params.toggle_after ?? NEVER) * 1000;
    this.#succeededAtMs = now;
    this.#hasFailed = false;
    if (isSet) this.#isSetRefused = false;
    if (counts) this.#mayHaveFailed.delete("any");
    if (counts && isSet) this.#mayHaveFailed.delete("set");
  }

  /** A5. One unanswered request may put every relay of its device in doubt. */
  mayTimeOut(exchange: Exchange): void {
    if (exchange.prefix !== this.address.shelly) return;
    this.#outputs.add(["unknown"]);
    this.#mayHaveFailed.add(this.isSubjectOf(exchange) && calls(exchange, "Switch.Set") ? "set" : "any");
    this.#inDoubtUntilMs = exchange.sentAtMs + RETRY_SECONDS * this.#tolerance.secondMs;
  }

  /** A5.AC2. */
  timedOut(exchange: Exchange, now: number): void {
    this.trip.timedOut(exchange, now);
    if (!concerns(exchange, this.address) || !this.isSubjectOf(exchange) || this.offline.has(true)) return;
    const sentAtMs = exchange.sentAtMs - this.#tolerance.lateMs;
    this.#isSilent ||= this.#heardAtMs < exchange.sentAtMs;
    this.#hasFailed ||= this.#succeededAtMs < exchange.sentAtMs && this.returnedAtMs < sentAtMs && this.#isSilent;
  }

  /** Works out what is possible now. */
  advance(now: number): void {
    this.trip.advance(now);
    if (this.trip.mayBeTripped) this.#forgetFailures();
    const inDoubt = now < this.#inDoubtUntilMs;
    const online: readonly RelayState[] =
      this.#isSilent || !this.#connected
        ? ["unknown"]
        : [...this.#outputs.all, ...(inDoubt ? ["unknown" as const] : [])];
    const offline = this.#connected ? this.#isOffline.all : [...this.#isOffline.all, false];
    const whileOnline = offline.includes(false) ? [...new Set(online)] : [];
    this.#possible = offline.includes(true) ? [...whileOnline, "offline"] : whileOnline;
    this.shown.note(this.#possible, now);
    this.offline.note(offline, now);
    const mayFail = inDoubt || this.#mayHaveFailed.size > 0;
    this.unresponsive.note(answers(mayFail, !this.#hasFailed && !this.#isSetRefused), now);
    this.mayBeOnSinceMs = this.mayBe(true) ? Math.min(this.mayBeOnSinceMs, now) : NEVER;
    this.isOnSinceMs = this.certainOutput === true ? Math.min(this.isOnSinceMs, now) : NEVER;
  }

  /** A relay that need not be set any more is not held to a refusal. */
  excuseRefusal(): void {
    this.#isSetRefused = false;
  }

  #forgetFailures(): void {
    this.#hasFailed = false;
    this.#isSetRefused = false;
  }

  #heardFromDevice(now: number, certain: boolean, mayStartAfresh: boolean): void {
    if (certain && !this.#isOffline.all.includes(false)) this.returnedAtMs = now;
    if (mayStartAfresh) this.#forgetFailures();
    this.#isOffline.step(() => [false], certain);
    this.#heardAtMs = now;
    this.#isSilent = false;
  }

  #isOnBy(output: unknown): boolean | undefined {
    return typeof output === "boolean" ? output === !this.address.inverted : undefined;
  }

  #confirm(output: unknown, certain: boolean): void {
    if (typeof output !== "boolean") return;
    this.mayBeFound = true;
    this.#outputs.step(() => [output ? "on" : "off"], certain);
    if (!output) this.timerEndsAtMs = NEVER;
  }
}
