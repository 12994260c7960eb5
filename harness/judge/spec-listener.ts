/** The spec model as far as a listener on the broker can use it: it sees no process, no fault and no state file. */
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Heard, RecordedMessage } from "./entries.ts";
import { ModelFollower } from "./follower.ts";
import { toleranceOf } from "./model/model.ts";
import { objectToRequest } from "./model/requests.ts";
import type { Violation } from "./model/violation.ts";
import { requestIn } from "./wire.ts";

/** A listener's clock and a house's Wi-Fi may be 5 s off in either direction. */
const TOLERANCE = toleranceOf({ reactionMs: 4500, earlyMs: 5000, graceMs: 500 }, 1);
/** The 5 s in which a controller has to stop, and time for the broker to publish its will. */
const LEAVING_MS = 10_000;
/** A broker gives a silent client up after this many times its keepalive. */
const KEEPALIVES = 1.5;
/** A1 lets a controller skip states in a flood. More messages than this in the model's few seconds are one. */
const FLOOD_MESSAGES = 2000;

/** Finds violations of the spec in traffic that has no gap. After a gap, use a new one. */
export class SpecListener {
  readonly #house: HouseConfig;
  /** A controller that is stopping, or has died, breaks the rules for this long before it is seen to be offline. */
  readonly #doubtMs: number;
  /** The latest message on each zone's state topic. */
  readonly #reports = new Map<string, RecordedMessage | undefined>();
  #follower: ModelFollower | undefined;
  #sawItConnect = false;
  #inDoubt: Violation[] = [];

  constructor(house: HouseConfig) {
    this.#house = house;
    this.#doubtMs = (house.boiler?.overrunMs ?? 0) + KEEPALIVES * house.broker.keepaliveMs + LEAVING_MS;
    for (const { name } of house.zones) this.#reports.set(`${house.baseTopic}/${name}/state`, undefined);
  }

  /** Returns the violations that have become certain. */
  take(heard: Heard): Violation[] {
    const { atMs } = heard;
    const malformed = heard.kind === "message" ? this.#hear(heard) : [];
    if ((this.#follower?.keptEvents ?? 0) > FLOOD_MESSAGES) this.#join(atMs);
    this.#inDoubt.push(...(this.#follower?.advance(atMs) ?? []));
    const certain = this.#inDoubt.filter((violation) => atMs > violation.atMs + this.#doubtMs);
    this.#inDoubt = this.#inDoubt.slice(certain.length);
    return [...malformed, ...certain];
  }

  /** Returns what is wrong with the form of a request, which can be judged with no history. */
  #hear(message: RecordedMessage): Violation[] {
    const { topic, payload, retained = false, atMs } = message;
    const { baseTopic } = this.#house;
    if (topic === `${baseTopic}/availability`) {
      this.#noteAvailability(message);
    } else if (this.#reports.has(topic)) {
      this.#reports.set(topic, message);
      this.#passReport(message, atMs);
    } else if (!retained) {
      const request = requestIn(topic, payload);
      const isOurs = typeof request?.src === "string" && request.src.startsWith(`${baseTopic}/`);
      const from = isOurs ? "controller" : "house";
      this.#follower?.take({ kind: "message", from, topic, payload, retain: false, atMs });
      const objection = isOurs && objectToRequest(request, this.#house, { mayBeStopping: true, mayBePaused: true });
      if (objection) return [{ ...objection, atMs }];
    }
    return [];
  }

  /** A retained `online` may be older than the controller's connection, so the first live one begins anew. */
  #noteAvailability({ payload, retained = false, atMs }: RecordedMessage): void {
    if (payload !== "online") {
      [this.#follower, this.#inDoubt, this.#sawItConnect] = [undefined, [], false];
    } else if (!this.#sawItConnect) {
      this.#sawItConnect = !retained;
      this.#join(atMs);
    }
  }

  #join(atMs: number): void {
    this.#follower = ModelFollower.joining(this.#house, TOLERANCE, atMs);
    this.#inDoubt = [];
    for (const report of this.#reports.values()) if (report) this.#passReport(report, atMs);
  }

  /** The broker does not tell a listener whether a live message is retained. */
  #passReport({ topic, payload }: RecordedMessage, atMs: number): void {
    this.#follower?.take({ kind: "message", from: "controller", topic, payload, retain: true, atMs });
  }
}
