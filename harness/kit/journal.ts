/** What happened in one play, as lines for an agent to read. */
import type { Broker, BrokerEvent, House, HouseRelay } from "../../sim-devices/index.ts";
import { type Json, parseObject } from "../judge/wire.ts";
import { describeSwitch, describeTraffic } from "../simulator/narrator.ts";
import { CONTROLLER } from "../testbed/impersonation.ts";
import { oneLine, plural, printable } from "../text.ts";

type Speaker = "event" | "relay" | "state" | "broker" | "process" | "prints" | "status" | "file";

/** Counted for each speaker, so that a controller which logs a lot hides nothing else. */
const MOST_LINES = 1000;
const MOST_PRINTED = 60;
const LONGEST_LINE = 1000;

export class Journal {
  /** The scenario's second 0, or else when the play began. */
  zeroMs = performance.now();
  readonly #lines: { atMs: number; speaker: Speaker; text: string }[] = [];
  readonly #counts = new Map<Speaker, number>();
  readonly #states = new Map<string, Json>();
  readonly #traffic: boolean;

  /** With `traffic`, it tells of every message and of each renewal of a timer. */
  constructor(traffic: boolean) {
    this.#traffic = traffic;
  }

  add(speaker: Speaker, text: string): void {
    const count = (this.#counts.get(speaker) ?? 0) + 1;
    this.#counts.set(speaker, count);
    if (count > this.#mostOf(speaker)) return;
    this.#lines.push({ atMs: performance.now(), speaker, text: oneLine(printable(text), LONGEST_LINE) });
  }

  follow(house: House, broker: Broker, baseTopic: string): void {
    for (const { name, relays } of house.rooms) {
      for (const [index, relay] of relays.entries()) this.#followRelay(relays[1] ? `${name}[${index}]` : name, relay);
    }
    if (house.boiler) this.#followRelay("the boiler", house.boiler);
    const zones = new Map(house.rooms.map(({ name }) => [`${baseTopic}/${name}/state`, name]));
    broker.tap((event) => {
      const isOwn = event.owner === CONTROLLER;
      if (this.#traffic || (isOwn && isNotable(event, baseTopic))) {
        this.add("broker", `${isOwn ? "the controller" : event.clientId || event.owner} ${describeTraffic(event)}`);
      }
      const zone = isOwn && event.kind === "publish" && zones.get(event.topic);
      if (zone) this.#noteState(zone, event.payload.toString());
    });
  }

  text(): string {
    const lines = this.#lines.map(
      ({ atMs, speaker, text }) =>
        `${((atMs - this.zeroMs) / 1000).toFixed(2).padStart(7)}  ${speaker.padEnd(7)}  ${text}`,
    );
    const cuts = [...this.#counts].flatMap(([speaker, count]) => {
      const more = count - this.#mostOf(speaker);
      return more > 0 ? [`  (${plural(more, `more "${speaker}" line`)} left out)`] : [];
    });
    return [...lines, ...cuts].join("\n");
  }

  #mostOf(speaker: Speaker): number {
    return speaker === "prints" && !this.#traffic ? MOST_PRINTED : MOST_LINES;
  }

  #followRelay(name: string, { device, channel, inverted }: HouseRelay): void {
    device.on("switch", (change) => {
      if (change.channel !== channel.id || !(change.flipped || this.#traffic)) return;
      const valve = inverted && change.flipped ? `, so its valve ${change.output ? "closes" : "opens"}` : "";
      this.add("relay", `${name} ${describeSwitch(change)}${valve}`);
    });
  }

  /** Only the fields that have changed are told. */
  #noteState(zone: string, payload: string): void {
    const state = parseObject(payload);
    if (!state) {
      this.add("state", `${zone} is no JSON object: ${payload}`);
      return;
    }
    const before = this.#states.get(zone) ?? { name: zone };
    this.#states.set(zone, state);
    const changes = Object.keys({ ...before, ...state })
      .filter((key) => JSON.stringify(before[key]) !== JSON.stringify(state[key]))
      .map((key) => `${key}=${JSON.stringify(state[key]) ?? "(gone)"}`);
    if (changes.length > 0) this.add("state", `${zone} ${changes.join(" ")}`);
  }
}

function isNotable(event: BrokerEvent, baseTopic: string): boolean {
  if (event.kind === "publish") return event.topic === `${baseTopic}/availability`;
  return event.kind !== "subscribe" && event.kind !== "unsubscribe";
}
