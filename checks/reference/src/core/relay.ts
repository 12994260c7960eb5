import type { Address } from "../config/config.ts";
import type { Fields } from "../values.ts";
import type { Switch } from "./decide.ts";
import { LONG_AGO, type Now } from "./now.ts";
import { type Call, type Notification, type Order, outputOf, switchGetStatus, switchSet } from "./shelly.ts";

export const RPC_TIMEOUT_REAL_MS = 1500;
/** Keeps a device that refuses or undoes every request from being asked in a tight loop. */
const REPEAT_PAUSE_REAL_MS = 250;
/** When a timer is renewed. It is early enough to survive lost requests, and the boiler's timer relies on that. */
const RENEW_AFTER_SHARE = 1 / 3;

export type RelayState = "on" | "off" | "unknown" | "offline";

/** Sends a request to a device, and gives its id. */
export type Send = (prefix: string, call: Call) => number;

interface Request {
  readonly id: number;
  /** Undefined for a request that only asks. */
  readonly order: Order | undefined;
  readonly sentAt: Now;
}

/** What is known of one relay, and the requests that bring it to the wanted state and hold it there. */
export class Relay {
  readonly address: Address;
  readonly #pollIntervalMs: number;
  #output: boolean | undefined;
  #offline = false;
  #failed: "set" | "ask" | undefined;
  #pending: Request[] = [];
  #lastRequest: Request | undefined;
  #lastSet: Request | undefined;
  #wanted = false;
  #switch: Switch = { on: false, atMs: LONG_AGO };
  #confirmedAtRealMs = LONG_AGO;
  #onSinceMs: number | undefined;
  #timer: { readonly renewAtMs: number; readonly endsAtMs: number } | undefined;
  #mayBeOnUntilMs = LONG_AGO;

  constructor(address: Address, pollIntervalMs: number) {
    this.address = address;
    this.#pollIntervalMs = pollIntervalMs;
  }

  get state(): RelayState {
    if (this.#offline) return "offline";
    if (this.#output === undefined) return "unknown";
    return this.#output ? "on" : "off";
  }

  get faults(): string[] {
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

  /** Whether there is nothing left to do to switch it off. */
  get isReleased(): boolean {
    return this.#offline || (this.#output === false && !this.#lastSet?.order?.on && !this.#pending.some(isSet));
  }

  hasBeenOnFor(durationMs: number, now: Now): boolean {
    return this.#onSinceMs !== undefined && now.ms - this.#onSinceMs >= durationMs;
  }

  /** A switch counts from when it is sent. Otherwise two quick readings could bypass a minimum time. */
  lastSwitch(now: Now): Switch {
    const underWay = this.#wanted !== this.#switch.on && this.#pending.some(isSet) && this.faults.length === 0;
    return underWay ? { on: this.#wanted, atMs: now.ms } : this.#switch;
  }

  brokerLost(): void {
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
    const output = outputOf(components[`switch:${this.address.channel}`]);
    if (output !== undefined) this.#confirm(output, now);
  }

  awaits(id: number): boolean {
    return this.#pending.some((request) => request.id === id);
  }

  replied(id: number, result: Fields | undefined, now: Now): void {
    const request = this.#pending.find((candidate) => candidate.id === id);
    if (!request) return;
    this.#pending = this.#pending.filter((other) => other.id > id);
    const { order, sentAt } = request;
    const output = result && (order ? order.on : outputOf(result));
    if (output === undefined) {
      this.#fail(request);
      return;
    }
    // A device that returns may have lost its timer (E3), unless this very reply confirms a new one.
    if (!order) this.heardFromDevice();
    this.#offline = false;
    if (order || this.#failed === "ask") this.#failed = undefined;
    if (result?.was_on === true) this.#mayBeOnUntilMs = Math.max(this.#mayBeOnUntilMs, now.ms);
    this.#confirm(output, now);
    if (order?.on) {
      this.#timer = { renewAtMs: sentAt.ms + order.timerMs * RENEW_AFTER_SHARE, endsAtMs: sentAt.ms + order.timerMs };
      this.#mayBeOnUntilMs = now.ms + order.timerMs;
    }
  }

  expireRequests(now: Now): void {
    const overdue = this.#pending.filter(({ sentAt }) => now.realMs - sentAt.realMs >= RPC_TIMEOUT_REAL_MS);
    this.#pending = this.#pending.slice(overdue.length);
    for (const request of overdue) {
      this.#fail(request);
      if (this.#confirmedAtRealMs <= request.sentAt.realMs) this.#forgetOutput();
    }
  }

  /** Sends what is due. Without an order the relay is only watched. */
  drive(order: Order | undefined, now: Now, send: Send): void {
    this.#wanted = order?.on ?? this.#wanted;
    this.#noteSwitch(now);
    const { prefix, channel } = this.address;
    if (order && this.#isSetDue(order, now)) {
      this.#lastSet = this.#track({ id: send(prefix, switchSet(channel, order)), order, sentAt: now });
      if (order.on) this.#mayBeOnUntilMs = Math.max(this.#mayBeOnUntilMs, now.ms + order.timerMs);
      else this.#onSinceMs = undefined;
    } else if (this.#isPollDue(now)) {
      this.#track({ id: send(prefix, switchGetStatus(channel)), order: undefined, sentAt: now });
    }
  }

  #isSetDue(order: Order, now: Now): boolean {
    const last = this.#lastSet;
    if (!last || last.order?.on !== order.on) return true;
    if (this.#pending.includes(last)) return false;
    // `online` can be wrong, so a device that is said to be offline still gets its renewals.
    if (this.#offline) return order.on && now.ms - last.sentAt.ms >= order.timerMs * RENEW_AFTER_SHARE;
    if (this.#output !== order.on || this.#failed === "set") return hasPaused(last, now);
    return order.on && now.ms >= (this.#timer?.renewAtMs ?? LONG_AGO);
  }

  #isPollDue(now: Now): boolean {
    const last = this.#lastRequest;
    if (!last) return true;
    if (this.#pending.length > 0) return false;
    if (this.#failed === "ask" && hasPaused(last, now)) return true;
    return now.ms - last.sentAt.ms >= this.#pollIntervalMs;
  }

  #track(request: Request): Request {
    this.#pending.push(request);
    this.#lastRequest = request;
    return request;
  }

  #confirm(output: boolean, now: Now): void {
    if (output || this.#output) this.#mayBeOnUntilMs = Math.max(this.#mayBeOnUntilMs, now.ms);
    if (!output) {
      this.#mayBeOnUntilMs = Math.min(this.#mayBeOnUntilMs, now.ms);
      this.#timer = undefined;
    }
    this.#output = output;
    this.#confirmedAtRealMs = now.realMs;
    this.#onSinceMs = output ? (this.#onSinceMs ?? now.ms) : undefined;
    this.#noteSwitch(now);
  }

  /** Only a change of the wanted state is a switch. A renewal, a foreign change or its correction is not (C5). */
  #noteSwitch(now: Now): void {
    if (this.#output !== this.#wanted || this.#switch.on === this.#wanted) return;
    this.#switch = { on: this.#wanted, atMs: now.ms };
  }

  #fail(request: Request): void {
    if (!this.#offline) this.#failed = isSet(request) ? "set" : (this.#failed ?? "ask");
  }

  #forgetOutput(): void {
    this.#output = undefined;
    this.#onSinceMs = undefined;
  }

  /** After a new connection, the device's or ours, earlier requests and the timer cannot be counted on. */
  #startAfresh(): void {
    this.#offline = false;
    this.#pending = [];
    this.#lastRequest = undefined;
    this.#lastSet = undefined;
    this.#timer = undefined;
  }
}

function isSet(request: Request): boolean {
  return request.order !== undefined;
}

function hasPaused(since: Request, now: Now): boolean {
  return now.realMs - since.sentAt.realMs >= REPEAT_PAUSE_REAL_MS;
}
