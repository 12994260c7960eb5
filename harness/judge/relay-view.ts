import type { ZoneRelay } from "../../sim-devices/index.ts";
import { calls, concerns, errorsIn, inverse, type Json, objectOf, type Request } from "./wire.ts";

const PENDING_LIMIT = 32;

/**
 * What a listener on the broker can know of one relay: what it was asked, and what its device confirmed. For an
 * inverted relay, every "on" and `output` here is said of its valve (IV1).
 */
export class RelayView {
  readonly address: ZoneRelay;
  /** The state that its device last confirmed, or `undefined` if it has confirmed none. */
  output: boolean | undefined;
  offline = false;
  /** The errors that its device last reported for it, such as `overpower`. */
  errors: readonly string[] = [];
  /** When it last reported any. A controller's pause (TR2) may last long after they have gone. */
  erredAtMs: number | undefined;
  /** When it was last seen to open or close, and what did that. A first sighting is no change. */
  change: { readonly atMs: number; readonly by: "controller" | "timer" | "other" } | undefined;
  /** What the controller asked for last. */
  asked: { readonly on: boolean; readonly atMs: number } | undefined;
  /** When the timer of the controller's last confirmed "on" runs out. */
  timerEndsMs = Number.NEGATIVE_INFINITY;
  readonly #pending = new Map<string, Request>();
  readonly #clockRate: number;

  constructor(address: ZoneRelay, clockRate: number) {
    this.address = address;
    this.#clockRate = clockRate;
  }

  get on(): boolean {
    return this.output === true && !this.offline;
  }

  /** An offline relay counts as closed, because it may have lost its power. That would open an inverted one. */
  get closed(): boolean {
    return this.offline ? !this.address.inverted : this.output === false;
  }

  /** Takes in a request of the controller's, so that the reply to it can be recognised. */
  requested(sent: Request, atMs: number): void {
    if (sent.prefix !== this.address.shelly) return;
    const request = this.address.inverted ? inverse(sent) : sent;
    if (!concerns(request, this.address) && !calls(request, "Shelly.GetStatus")) return;
    if (calls(request, "Switch.Set") && typeof request.params.on === "boolean") {
      this.asked = { on: request.params.on, atMs };
    }
    if (typeof request.src !== "string" || typeof request.id === "object") return;
    this.#pending.set(`${request.src}/rpc ${request.id}`, request);
    const [oldest] = this.#pending.keys();
    if (oldest !== undefined && this.#pending.size > PENDING_LIMIT) this.#pending.delete(oldest);
  }

  /** Takes in a message that is not the controller's. `frame` is its payload, if that is a JSON object. */
  heard(topic: string, payload: string, frame: Json | undefined, atMs: number): void {
    const { shelly, channel } = this.address;
    if (topic === `${shelly}/online` && (payload === "true" || payload === "false")) {
      // A device that returns may have lost its power meanwhile.
      const returned = this.offline && payload === "true";
      this.#update(atMs, "other", returned ? undefined : this.output, payload === "false");
    } else if (topic === `${shelly}/events/rpc` && /^Notify(Full)?Status$/.test(textOf(frame?.method))) {
      const status = objectOf(objectOf(frame?.params)?.[`switch:${channel}`]);
      this.#status(status, frame?.method === "NotifyFullStatus", atMs);
    } else if (frame && typeof frame.id !== "object") {
      this.#reply(`${topic} ${frame.id}`, objectOf(frame.result), atMs);
    }
  }

  #reply(key: string, result: Json | undefined, atMs: number): void {
    const request = this.#pending.get(key);
    if (!request || !result) return;
    this.#pending.delete(key);
    const { on, toggle_after: timerS } = request.params;
    if (calls(request, "Switch.Set")) {
      this.#update(atMs, "controller", on === true, false);
      if (on === true && typeof timerS === "number") this.timerEndsMs = atMs + (timerS * 1000) / this.#clockRate;
    } else {
      this.#status(
        calls(request, "Switch.GetStatus") ? result : objectOf(result[`switch:${this.address.channel}`]),
        true,
        atMs,
      );
    }
  }

  #status(status: Json | undefined, isWhole: boolean, atMs: number): void {
    const output = typeof status?.output === "boolean" ? status.output === !this.address.inverted : this.output;
    const errors = errorsIn(status, isWhole);
    this.errors = errors ?? this.errors;
    if (errors?.length) this.erredAtMs = atMs;
    this.#update(atMs, status?.source === "timer" ? "timer" : "other", output, false);
  }

  #update(atMs: number, by: "controller" | "timer" | "other", output: boolean | undefined, offline: boolean): void {
    const wasOn = this.on;
    const known = this.output !== undefined;
    this.output = output;
    this.offline = offline;
    if (output === false) this.timerEndsMs = Number.NEGATIVE_INFINITY;
    if (this.on !== wasOn && (known || this.on)) this.change = { atMs, by };
  }
}

function textOf(value: unknown): string {
  return typeof value === "string" ? value : "";
}
