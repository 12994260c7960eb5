import type { RecordedMessage } from "../entries.ts";
import { calls, type Json, objectOf, type Request } from "../wire.ts";
import { RPC_TIMEOUT_MS } from "./condition.ts";

const PENDING_LIMIT = 64;
/** A failed request is repeated within 3 s (A5). One that is not has been dropped. */
const REPEAT_MS = 5000;
/** One correction is a wall switch or a power cut. This many in a row are a relay that does not obey. */
const STUCK_CORRECTIONS = 3;

/** Requests in a row that have had no success. */
interface Attempts {
  readonly sinceMs: number;
  readonly lastMs: number;
  readonly count: number;
}

interface Channel {
  /** The state of the last `Switch.Set` that succeeded. */
  wanted?: boolean;
  isContradicted: boolean;
  /** The times in a row that the controller found it in the other state, and set it right. */
  corrections?: Attempts & { readonly pauseMs: number };
}

/** How one mains-powered Shelly answers the controller. */
export class DeviceView {
  readonly prefix: string;
  /** Set from its will until its next sign of life. A retained will may be out of date. */
  offline: "seen" | "retained" | undefined;
  /** When it first spoke, or last came back. */
  appearedAtMs: number | undefined;
  /** Whether it has done more than say `online`, which a device that hangs does too. */
  hasAnswered = false;
  readonly #longestPollMs: number;
  readonly #pending = new Map<string, Request>();
  readonly #failing = new Map<string, Attempts & { readonly channel: unknown }>();
  readonly #channels = new Map<unknown, Channel>();
  #unanswered: Attempts | undefined;

  /** `relays` are the channels that the config names. */
  constructor(prefix: string, relays: readonly number[], longestPollMs: number) {
    this.prefix = prefix;
    this.#longestPollMs = longestPollMs;
    for (const channel of relays) this.#channels.set(channel, { isContradicted: false });
  }

  /** Whether a request is waiting for any answer at all. */
  get isAwaited(): boolean {
    return this.#unanswered !== undefined;
  }

  /** Since when it has answered nothing, if that is more than one lost request. */
  silentSince(untilMs: number): number | undefined {
    return failedSince(this.#unanswered, untilMs);
  }

  /** Since when one kind of request for this relay has failed. */
  failingSince(channel: number, untilMs: number): number | undefined {
    return [...this.#failing.values()]
      .filter((attempts) => attempts.channel === channel && untilMs < attempts.lastMs + REPEAT_MS)
      .map((attempts) => failedSince(attempts, untilMs))
      .find((sinceMs) => sinceMs !== undefined);
  }

  /** The state that a relay keeps returning to, against the controller's requests. */
  stuck(channel: number, untilMs: number): { readonly on: boolean; readonly sinceMs: number } | undefined {
    const { wanted, corrections } = this.#channels.get(channel) ?? {};
    if (!corrections || corrections.count < STUCK_CORRECTIONS) return undefined;
    const isOver = untilMs > corrections.lastMs + 1.5 * corrections.pauseMs + RPC_TIMEOUT_MS;
    return isOver ? undefined : { on: !wanted, sinceMs: corrections.sinceMs };
  }

  requested(request: Request, atMs: number): void {
    if (request.prefix !== this.prefix || typeof request.id === "object") return;
    this.#pending.set(`${request.src}/rpc ${request.id}`, request);
    const [oldest] = this.#pending.keys();
    if (oldest !== undefined && this.#pending.size > PENDING_LIMIT) this.#pending.delete(oldest);
    this.#unanswered = oneMore(this.#unanswered, atMs);
    const key = this.#relayCall(request);
    if (key === undefined) return;
    const before = this.#failing.get(key);
    const isRepeat = before !== undefined && atMs < before.lastMs + REPEAT_MS;
    this.#failing.set(key, { ...oneMore(isRepeat ? before : undefined, atMs), channel: request.params.id });
  }

  /** Takes a message that is no request. `frame` is its payload, if that is a JSON object. */
  heard({ topic, payload, retained, atMs }: RecordedMessage, frame: Json | undefined): void {
    if (topic === `${this.prefix}/online`) {
      if (payload === "false") this.offline = retained ? "retained" : "seen";
      if (payload === "true" && !retained) this.#appear(atMs);
    } else if (retained || !frame) {
      return;
    } else if (topic === `${this.prefix}/events/rpc`) {
      if (this.offline || this.appearedAtMs === undefined) this.#appear(atMs);
      this.#noteStatuses(objectOf(frame.params));
    } else if (typeof frame.id !== "object") {
      this.#reply(`${topic} ${frame.id}`, objectOf(frame.result), atMs);
    }
  }

  #appear(atMs: number): void {
    // A device that was offline has been seen to recover. One that only hung has yet to answer.
    this.hasAnswered ||= this.offline !== undefined;
    [this.offline, this.appearedAtMs, this.#unanswered] = [undefined, atMs, undefined];
    this.#failing.clear();
  }

  #reply(key: string, result: Json | undefined, atMs: number): void {
    const request = this.#pending.get(key);
    if (!request) return;
    this.#pending.delete(key);
    if (result && (this.offline || this.appearedAtMs === undefined)) this.#appear(atMs);
    [this.hasAnswered, this.#unanswered] = [true, undefined];
    if (!result) return;
    this.#failing.delete(this.#relayCall(request) ?? "");
    const { id, on } = request.params;
    if (calls(request, "Shelly.GetStatus")) this.#noteStatuses(result);
    if (calls(request, "Switch.GetStatus")) this.#noteOutput(id, result.output);
    if (!calls(request, "Switch.Set")) return;
    this.#noteOutput(id, result.was_on);
    this.#noteSet(id, on === true, atMs);
  }

  #relayCall({ method, params }: Request): string | undefined {
    const name = /^switch\.(set|getstatus)$/.exec(method.toLowerCase())?.[0];
    return name && this.#channels.has(params.id) ? `${name} ${params.id}` : undefined;
  }

  #noteStatuses(components: Json | undefined): void {
    for (const id of this.#channels.keys()) this.#noteOutput(id, objectOf(components?.[`switch:${id}`])?.output);
  }

  #noteOutput(id: unknown, output: unknown): void {
    const channel = this.#channels.get(id);
    if (channel?.wanted !== undefined && output === !channel.wanted) channel.isContradicted = true;
  }

  #noteSet(id: unknown, on: boolean, atMs: number): void {
    const channel = this.#channels.get(id);
    if (!channel) return;
    const { wanted, isContradicted, corrections } = channel;
    [channel.wanted, channel.isContradicted] = [on, false];
    if (wanted !== on) channel.corrections = undefined;
    if (wanted !== on || !isContradicted) return;
    const pauseMs = atMs - (corrections?.lastMs ?? atMs);
    const before = pauseMs <= this.#longestPollMs + REPEAT_MS ? corrections : undefined;
    channel.corrections = { ...oneMore(before, atMs), pauseMs: before ? Math.max(before.pauseMs, pauseMs) : 0 };
  }
}

function oneMore(before: Attempts | undefined, atMs: number): Attempts {
  return { sinceMs: before?.sinceMs ?? atMs, lastMs: atMs, count: (before?.count ?? 0) + 1 };
}

function failedSince(attempts: Attempts | undefined, untilMs: number): number | undefined {
  return attempts && attempts.count > 1 && untilMs > attempts.sinceMs + RPC_TIMEOUT_MS ? attempts.sinceMs : undefined;
}
