import type { Address } from "../config/config.ts";
import type { Fields } from "../values.ts";
import { LONG_AGO, type Now } from "./now.ts";
import { RPC_TIMEOUT_REAL_MS, type Send } from "./relay.ts";
import { celsiusOf, temperatureGetStatus } from "./shelly.ts";
import type { Zone } from "./zone.ts";

/** Polls one mains-powered sensor of a zone (B7). */
export class Probe {
  readonly address: Address;
  readonly #zone: Zone;
  readonly #sensorIndex: number;
  #pending: { readonly id: number; readonly sentAtRealMs: number }[] = [];
  #askedAtMs = LONG_AGO;

  constructor(address: Address, zone: Zone, sensorIndex: number) {
    this.address = address;
    this.#zone = zone;
    this.#sensorIndex = sensorIndex;
  }

  brokerLost(): void {
    this.#askedAtMs = LONG_AGO;
  }

  awaits(id: number): boolean {
    return this.#pending.some((request) => request.id === id);
  }

  replied(id: number, result: Fields | undefined, now: Now): void {
    this.#pending = this.#pending.filter((request) => request.id > id);
    this.#zone.read(this.#sensorIndex, celsiusOf(result), now);
  }

  poll(now: Now, send: Send): void {
    if (now.ms - this.#askedAtMs < this.#zone.config.settings.pollIntervalMs) return;
    this.#askedAtMs = now.ms;
    this.#pending = this.#pending.filter(({ sentAtRealMs }) => now.realMs - sentAtRealMs < RPC_TIMEOUT_REAL_MS);
    const id = send(this.address.prefix, temperatureGetStatus(this.address.channel));
    this.#pending.push({ id, sentAtRealMs: now.realMs });
  }
}

export function probesOf(zone: Zone): Probe[] {
  return zone.config.sensors.flatMap((sensor, index) =>
    sensor.kind === "shelly" && sensor.poll ? [new Probe(sensor, zone, index)] : [],
  );
}
