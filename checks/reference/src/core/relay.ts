import type { RelayConfig } from "../config/config.ts";
import type { Fields } from "../values.ts";
import type { Switch } from "./decide.ts";
import { LONG_AGO, type Now } from "./now.ts";
import { type Asker, RPC_TIMEOUT_REAL_MS, type Send } from "./requests.ts";
import { errorsOf, type Notification, type Order, outputOf, switchGetStatus, switchSet } from "./shelly.ts";
import type { Trip } from "./trip.ts";

/** Keeps a device that refuses or undoes every request from being asked in a tight loop. */
const REPEAT_PAUSE_REAL_MS = 250;
/** All failing relays together repeat about one request in this time, which is a quarter of the rate of A1. */
const REPEAT_SPACING_REAL_MS = 20;
/** A5 allows 3 s. */
const LONGEST_REPEAT_PAUSE_REAL_MS = 2500;
/** When a timer is renewed. It is early enough to survive lost requests, and the boiler's timer relies on that. */
const RENEW_AFTER_SHARE = 1 / 3;

export type RelayState = "on" | "off" | "unknown" | "offline";

/** The relays of a zone share one of these, so that its minimum times count from the first to switch (SR2). */
export class Switches {
  last: Switch = { on: false, atMs: LONG_AGO };
}

interface Request {
  readonly id: number;
  /** Undefined for a request that only asks. */
  readonly order: Order | undefined;
  readonly sentAt: Now;
}

/**
 * What is known of one relay, and the requests that bring it to the wanted state and hold it there. "On" is said of
 * the heat, and "closed" of the contact. They are opposites for an inverted relay.
 */
export class Relay implements Asker {
  readonly address: RelayConfig;
  readonly trip: Trip;
  readonly #switches: Switches;
  readonly #pollIntervalMs: number;
  #output: boolean | undefined;
  #offline = false;
  #failed: "set" | "ask" | undefined;
  #pending: Request[] = [];
  #lastAsk: Request | undefined;
  #lastSet: Request | undefined;
  #wanted = false;
  #isNewlyWanted = false;
  #wasPaused = false;
  #confirmedAtRealMs = LONG_AGO;
  #onSinceMs: number | undefined;
  #timer: { readonly renewAtMs: number; readonly endsAtMs: number } | undefined;
  #mayBeOnUntilMs = LONG_AGO;
  #mayStayOn = false;
  /** It has left the state that the last `Switch.Set` asks for, so that request's reply is not worth waiting for. */
  #isUndone = false;
  #failingInHouse = 0;

  constructor(address: RelayConfig, pollIntervalMs: number, trip: Trip, switches = new Switches()) {
    this.address = address;
    this.trip = trip;
    this.#switches = switches;
    this.#pollIntervalMs = pollIntervalMs;
  }

  get state(): RelayState {
    if (this.#offline) return "offline";
    if (this.#output === undefined) return "unknown";
    return this.#output ? "on" : "off";
  }

  get faults(): string[] {
    return [...this.#linkFaults, ...this.trip.faults];
  }

  get #linkFaults(): string[] {
    if (this.#offline) return ["relay_offline"];
    return this.#failed ? ["relay_unresponsive"] : [];
  }

  /** The earliest that its confirmed timer can run out. */
  get timerEndsAtMs(): number {
    return this.#timer?.endsAtMs ?? LONG_AGO;
  }

  /** When it was confirmed off or, failing that, when the last timer that it may have got runs out. */
  get mayBeOnUntilMs(): number {
    return this.#mayBeOnUntilMs;
  }

  /** Whether it was last known to be on, and no timer can be counted on to end that. */
  get mayStayOn(): boolean {
    return this.#mayStayOn;
  }

  /** Whether a request has failed, with no success since (A5). */
  get isFailing(): boolean {
    return this.#failed !== undefined;
  }

  /** Whether there is nothing left to do to switch it off. */
  get isReleased(): boolean {
    return this.#offline || (this.#output === false && !this.#lastSet?.order?.on && !this.#pending.some(isSet));
  }

  hasBeenOnFor(durationMs: number, now: Now): boolean {
    if (this.trip.isPaused(now.ms)) return false;
    return this.#onSinceMs !== undefined && now.ms - this.#onSinceMs >= durationMs;
  }

  /** A switch counts from when it is sent. Otherwise two quick readings could bypass a minimum time. */
  lastSwitch(now: Now): Switch {
    const { last } = this.#switches;
    const underWay = this.#isNewlyWanted && this.#wanted !== last.on && this.#pending.some(isSet);
    return underWay && this.faults.length === 0 ? { on: this.#wanted, atMs: now.ms } : last;
  }

  brokerLost(): void {
    this.trip.brokerLost();
    this.#forgetOutput();
    this.#startAfresh();
    this.#failed = undefined;
  }

  heardOnline(online: boolean, retained: boolean): void {
    if (!online) {
      this.#offline = true;
      this.#failed = undefined;
      this.#forgetOutput();
    } else if (this.#offline || !retained) this.#startAfresh();
  }

  heardFromDevice(): void {
    if (this.#offline) this.#startAfresh();
  }

  notified({ full, components }: Notification, now: Now): void {
    if (full) this.#startAfresh();
    this.heardFromDevice();
    const status = components[`switch:${this.address.channel}`];
    const output = this.#onIn(status);
    if (output !== undefined) this.#confirm(output, now);
    this.#lookForTrip(status, full, now);
  }

  awaits(id: number): boolean {
    return this.#pending.some((request) => request.id === id);
  }

  replied(id: number, result: Fields | undefined, now: Now): void {
    const request = this.#pending.find((candidate) => candidate.id === id);
    if (!request) return;
    this.#pending = this.#pending.filter((other) => other.id > id || (other !== request && this.#isAttempt(other)));
    const { order, sentAt } = request;
    const output = result && (order ? order.on : this.#onIn(result));
    if (!order) this.#lookForTrip(result, true, now);
    if (output === undefined) {
      this.#fail(request, now);
      return;
    }
    // A device that returns may have lost its timer (E3), unless this very reply confirms a new one.
    if (!order) this.heardFromDevice();
    this.#offline = false;
    if (order || this.#failed === "ask") this.#failed = undefined;
    if (this.#isAttempt(request)) {
      this.trip.attemptAccepted(id);
      this.#lastAsk = undefined;
    }
    if (result?.was_on === !this.address.inverted) this.#mayBeOnUntilMs = Math.max(this.#mayBeOnUntilMs, now.ms);
    this.#confirm(output, now);
    if (order?.on) {
      this.#timer = { renewAtMs: sentAt.ms + order.timerMs * RENEW_AFTER_SHARE, endsAtMs: sentAt.ms + order.timerMs };
      this.#mayBeOnUntilMs = now.ms + order.timerMs;
      this.#mayStayOn = false;
    }
  }

  /** Lets time pass, with or without a broker. */
  expire(now: Now): void {
    this.trip.settle(now.ms);
    const overdue = this.#pending.filter(({ sentAt }) => now.realMs - sentAt.realMs >= RPC_TIMEOUT_REAL_MS);
    this.#pending = this.#pending.slice(overdue.length);
    for (const request of overdue) {
      this.#fail(request, now);
      if (this.#confirmedAtRealMs <= request.sentAt.realMs) this.#forgetOutput();
    }
  }

  /** The more relays fail, the less often each repeats its request. */
  pace(failingInHouse: number): void {
    this.#failingInHouse = failingInHouse;
  }

  /** Sends what is due. Without an order the relay is only watched. */
  drive(order: Order | undefined, now: Now, send: Send): void {
    this.#isNewlyWanted ||= order?.on === !this.#wanted;
    this.#wanted = order?.on ?? this.#wanted;
    this.#noteSwitch(now);
    // Only the answer to a question shows errors (TR5), and closing the relay may wipe them, so the question goes first.
    if (this.#isPollDue(now)) {
      const id = send(this.address.prefix, switchGetStatus(this.address.channel));
      this.#lastAsk = this.#track({ id, order: undefined, sentAt: now });
    }
    const allowed = this.#allowedByTrip(order, now);
    if (allowed && this.#isSetDue(allowed, now)) this.#set(allowed, now, send);
  }

  #set(order: Order, now: Now, send: Send): void {
    const id = send(this.address.prefix, switchSet(this.address, order));
    this.#lastSet = this.#track({ id, order, sentAt: now });
    this.#isUndone = false;
    if (this.#isClosedWhen(order.on)) this.trip.closing(id);
    if (order.on) this.#mayBeOnUntilMs = Math.max(this.#mayBeOnUntilMs, now.ms + order.timerMs);
    else this.#onSinceMs = undefined;
  }

  /** What a trip leaves of an order: in a pause the contact is only ever opened, and then one attempt is made. */
  #allowedByTrip(order: Order | undefined, now: Now): Order | undefined {
    const isPaused = this.trip.isPaused(now.ms);
    if (isPaused !== this.#wasPaused) this.#lastSet = this.#timer = undefined;
    this.#wasPaused = isPaused;
    if (isPaused) {
      const open: Order = this.address.inverted ? { on: true, timerMs: Number.POSITIVE_INFINITY } : { on: false };
      return this.#isClosedWhen(this.#output) || this.#failed === "set" ? open : undefined;
    }
    const mustWait = this.trip.isTripped && (this.#offline || this.trip.awaitedId !== undefined);
    return mustWait && this.#isClosedWhen(order?.on) ? undefined : order;
  }

  #isSetDue(order: Order, now: Now): boolean {
    const last = this.#lastSet;
    if (!last || last.order?.on !== order.on) return true;
    if (this.#pending.includes(last) && !this.#isUndone) return false;
    // `online` can be wrong, so a device that is said to be offline still gets its renewals.
    if (this.#offline) return order.on && now.ms - last.sentAt.ms >= order.timerMs * RENEW_AFTER_SHARE;
    if (this.#output !== order.on || this.#failed === "set") return this.#hasPaused(last, now);
    return order.on && now.ms >= (this.#timer?.renewAtMs ?? LONG_AGO);
  }

  #isPollDue(now: Now): boolean {
    const last = this.#lastAsk;
    if (!last) return true;
    if (this.#pending.length > 0) return false;
    if (this.#failed === "ask" && this.#hasPaused(last, now)) return true;
    return now.ms - last.sentAt.ms >= this.#pollIntervalMs;
  }

  #hasPaused(since: Request, now: Now): boolean {
    const sharedMs = this.isFailing && !this.#isUndone ? this.#failingInHouse * REPEAT_SPACING_REAL_MS : 0;
    const pauseMs = Math.min(Math.max(REPEAT_PAUSE_REAL_MS, sharedMs), LONGEST_REPEAT_PAUSE_REAL_MS);
    return now.realMs - since.sentAt.realMs >= pauseMs;
  }

  #track(request: Request): Request {
    this.#pending.push(request);
    return request;
  }

  #confirm(output: boolean, now: Now): void {
    if (output || this.#output || this.#mayStayOn) this.#mayBeOnUntilMs = Math.max(this.#mayBeOnUntilMs, now.ms);
    this.#mayStayOn = output && now.ms >= this.timerEndsAtMs;
    if (!output) {
      if (!this.#pending.some(({ order }) => order?.on)) this.#mayBeOnUntilMs = Math.min(this.#mayBeOnUntilMs, now.ms);
      this.#timer = undefined;
    }
    if (this.#output === !output) this.#isUndone = this.#lastSet?.order?.on === !output;
    this.#output = output;
    this.#confirmedAtRealMs = now.realMs;
    this.#onSinceMs = output ? (this.#onSinceMs ?? now.ms) : undefined;
    this.#noteSwitch(now);
  }

  /** Only a change of the wanted state is a switch. A renewal, a foreign change or its correction is not (C5). */
  #noteSwitch(now: Now): void {
    if (!this.#isNewlyWanted || this.#output !== this.#wanted) return;
    this.#isNewlyWanted = false;
    if (this.#switches.last.on !== this.#wanted) this.#switches.last = { on: this.#wanted, atMs: now.ms };
  }

  #onIn(status: unknown): boolean | undefined {
    const closed = outputOf(status);
    return closed === undefined ? undefined : closed !== this.address.inverted;
  }

  #isClosedWhen(on: boolean | undefined): boolean {
    return on === !this.address.inverted;
  }

  #isAttempt(request: Request): boolean {
    return request.id === this.trip.awaitedId;
  }

  #lookForTrip(status: unknown, whole: boolean, now: Now): void {
    const errors = errorsOf(status, whole);
    if (errors) this.trip.reported(errors, now.ms);
    if (outputOf(status) === false && this.#isClosedWhen(this.#wanted)) this.trip.foundOpen(now.ms);
  }

  #fail(request: Request, now: Now): void {
    if (this.#isAttempt(request)) this.trip.attemptFailed(now.ms);
    if (!this.#offline) this.#failed = isSet(request) ? "set" : (this.#failed ?? "ask");
  }

  #forgetOutput(): void {
    this.#output = undefined;
    this.#onSinceMs = undefined;
  }

  /** After a new connection, the device's or ours, earlier requests and the timer cannot be counted on. */
  #startAfresh(): void {
    this.#mayStayOn ||= this.#timer !== undefined;
    this.#offline = false;
    this.#pending = this.#pending.filter((request) => this.#isAttempt(request));
    this.#lastAsk = undefined;
    this.#lastSet = undefined;
    this.#timer = undefined;
  }
}

function isSet(request: Request): boolean {
  return request.order !== undefined;
}
