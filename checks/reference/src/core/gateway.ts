import type { Address } from "../config/config.ts";
import { type Fields, fieldsOf, finiteNumber } from "../values.ts";
import type { Now } from "./now.ts";
import { Probe } from "./probes.ts";
import { type Asker, RPC_TIMEOUT_REAL_MS, type Send } from "./requests.ts";
import { bthomeGetKnownObjects, bthomeGetStatus, knownComponentsOf, type Notification } from "./shelly.ts";
import type { Zone } from "./zone.ts";

/** One Bluetooth sensor of a zone. */
interface Listener {
  readonly component: string;
  readonly read: (celsius: number | undefined, now: Now) => void;
}

/** One `bthomedevice:M` that has broadcast. */
interface Broadcaster {
  stamp: number;
  /** Its `bthomesensor:N`, once the gateway has answered for it. */
  components?: readonly unknown[];
  question?: "due" | { readonly id: number; readonly sentAtRealMs: number };
}

/**
 * A Shelly that hears Bluetooth sensors (MS4, MS5). It tells a value only when that changes, and keeps the value of a
 * dead device for ever, so only a broadcast shows that a value still holds.
 */
export class Gateway implements Asker {
  readonly address: Pick<Address, "prefix">;
  readonly probes: Probe[] = [];
  readonly #listeners: Listener[] = [];
  readonly #lastValues = new Map<string, number | undefined>();
  /** The sensors that have been in a NotifyStatus. */
  readonly #notified = new Set<string>();
  readonly #devices = new Map<number, Broadcaster>();

  constructor(prefix: string) {
    this.address = { prefix };
  }

  listen(address: Address, pollIntervalMs: number, read: Listener["read"]): void {
    const component = `bthomesensor:${address.channel}`;
    const call = bthomeGetStatus(address.channel);
    this.#listeners.push({ component, read });
    this.probes.push(new Probe(address, call, pollIntervalMs, (status) => this.#remember(component, status)));
  }

  notified({ full, components }: Notification, now: Now): void {
    for (const { component, read } of this.#listeners) {
      const status = fieldsOf(components[component]);
      this.#remember(component, status);
      if (full || !status) continue;
      this.#notified.add(component);
      read(finiteNumber(status.value), now);
    }
    if (!full) for (const id of this.#broadcastsIn(components)) this.#heardBroadcast(id, now);
  }

  brokerLost(): void {
    for (const device of this.#devices.values()) device.question = undefined;
  }

  awaits(id: number): boolean {
    return this.#askedAbout(id) !== undefined;
  }

  replied(id: number, result: Fields | undefined): void {
    const device = this.#askedAbout(id);
    if (device) Object.assign(device, { components: knownComponentsOf(result), question: undefined });
  }

  /** Asks which sensors belong to the devices that have just broadcast. */
  poll(now: Now, send: Send): void {
    for (const [id, device] of this.#devices) {
      if (device.question !== "due") continue;
      device.question = { id: send(this.address.prefix, bthomeGetKnownObjects(id)), sentAtRealMs: now.realMs };
    }
  }

  #remember(component: string, status: Fields | undefined): void {
    if (status && "value" in status) this.#lastValues.set(component, finiteNumber(status.value));
  }

  /** Notes each device's stamp, and gives the devices whose stamp is new. */
  #broadcastsIn(components: Fields): number[] {
    return Object.entries(components).flatMap(([key, status]) => {
      const id = Number(/^bthomedevice:(\d{1,3})$/.exec(key)?.[1]);
      const stamp = finiteNumber(fieldsOf(status)?.last_updated_ts);
      if (Number.isNaN(id) || stamp === undefined || stamp === this.#devices.get(id)?.stamp) return [];
      this.#devices.set(id, { ...this.#devices.get(id), stamp });
      return [id];
    });
  }

  #heardBroadcast(id: number, now: Now): void {
    const device = this.#devices.get(id);
    if (!device) return;
    if (!device.components && !isWaiting(device, now)) device.question = "due";
    for (const { component, read } of this.#listeners) {
      const isOwn =
        device.components?.includes(component) ?? (this.#devices.size === 1 && this.#notified.has(component));
      if (isOwn) read(this.#lastValues.get(component), now);
    }
  }

  #askedAbout(requestId: number): Broadcaster | undefined {
    return [...this.#devices.values()].find(({ question }) => question !== "due" && question?.id === requestId);
  }
}

function isWaiting({ question }: Broadcaster, now: Now): boolean {
  return typeof question === "object" && now.realMs - question.sentAtRealMs < RPC_TIMEOUT_REAL_MS;
}

export function gatewaysOf(zones: readonly Zone[]): Gateway[] {
  const gateways = new Map<string, Gateway>();
  for (const zone of zones) {
    for (const [index, sensor] of zone.config.sensors.entries()) {
      if (sensor.kind !== "bthome") continue;
      const gateway = gateways.get(sensor.prefix) ?? new Gateway(sensor.prefix);
      gateway.listen(sensor, zone.config.settings.pollIntervalMs, (celsius, now) => zone.read(index, celsius, now));
      gateways.set(sensor.prefix, gateway);
    }
  }
  return [...gateways.values()];
}
