import type { Address } from "../config/config.ts";
import type { Fields } from "../values.ts";
import { LONG_AGO, type Now } from "./now.ts";
import { type Asker, RPC_TIMEOUT_REAL_MS, type Send } from "./requests.ts";
import { type Call, celsiusOf, temperatureGetStatus } from "./shelly.ts";
import type { Zone } from "./zone.ts";

type OnStatus = (status: Fields | undefined, now: Now) => void;

/** Polls one sensor of a zone (B7, MS4). */
export class Probe implements Asker {
  readonly address: Address;
  readonly #call: Call;
  readonly #intervalMs: number;
  readonly #onStatus: OnStatus;
  #pending: { readonly id: number; readonly sentAtRealMs: number }[] = [];
  #askedAtMs = LONG_AGO;

  constructor(address: Address, call: Call, intervalMs: number, onStatus: OnStatus) {
    this.address = address;
    this.#call = call;
    this.#intervalMs = intervalMs;
    this.#onStatus = onStatus;
  }

  brokerLost(): void {
    this.#askedAtMs = LONG_AGO;
  }

  awaits(id: number): boolean {
    return this.#pending.some((request) => request.id === id);
  }

  replied(id: number, result: Fields | undefined, now: Now): void {
    this.#pending = this.#pending.filter((request) => request.id > id);
    this.#onStatus(result, now);
  }

  poll(now: Now, send: Send): void {
    if (now.ms - this.#askedAtMs < this.#intervalMs) return;
    this.#askedAtMs = now.ms;
    this.#pending = this.#pending.filter(({ sentAtRealMs }) => now.realMs - sentAtRealMs < RPC_TIMEOUT_REAL_MS);
    const id = send(this.address.prefix, this.#call);
    this.#pending.push({ id, sentAtRealMs: now.realMs });
  }
}

export function probesOf(zone: Zone): Probe[] {
  return zone.config.sensors.flatMap((sensor, index) => {
    if (sensor.kind !== "shelly" || !sensor.poll) return [];
    const read: OnStatus = (status, now) => zone.read(index, celsiusOf(status), now);
    return [new Probe(sensor, temperatureGetStatus(sensor.channel), zone.config.settings.pollIntervalMs, read)];
  });
}
