import { Device, type DeviceOptions, type TemperatureSensor } from "./device.ts";
import { FREQUENT_REPORTS, isReportDue, type SensorReport } from "./report-rule.ts";
import { isObject, type RpcObject, roundToTenth } from "./rpc.ts";
import type { Message } from "./session.ts";

export type PlainOptions = DeviceOptions & {
  topic: string;
  /** The JSON field that holds the value. Without it the payload is the bare value. */
  field?: string | undefined;
  /** The keys and list indexes that lead to the value in nested JSON. It takes the place of `field`. */
  path?: readonly (string | number)[] | undefined;
  /** The top-level field in which a bridge says when it last heard the sensor. */
  seenField?: string | undefined;
  /** Other fields of each JSON payload. */
  extra?: RpcObject;
  retain?: boolean;
  clientId?: string;
};

type SendOptions = { retain?: boolean };

export type ReadingOptions = SendOptions & {
  /** How long ago, on its clock, the bridge heard this reading. A negative time is in the future. Default: 0. */
  seenAgoMs?: number;
  /** How `seenField` is written: as an ISO 8601 text, or as Unix milliseconds. Default: `iso`. */
  seenAs?: "iso" | "epoch";
};

/** A device that publishes one value on one topic, as Gen1 Shellys and Zigbee2MQTT do. */
export abstract class PlainDevice extends Device {
  readonly topic: string;
  readonly #options: PlainOptions;

  constructor(options: PlainOptions) {
    const { topic, field, clientId = `plain:${topic}${field ? `:${field}` : ""}` } = options;
    super(options, { clientId, will: { topic: `${topic}/availability`, payload: "offline" } });
    this.topic = topic;
    this.#options = options;
  }

  /** Publishes this payload on its topic, byte for byte. */
  sends(payload: string | Buffer, { retain = this.#options.retain ?? false }: SendOptions = {}): Promise<boolean> {
    return this.publish(this.topic, payload, { retain });
  }

  /** `beside` has more top-level fields for this one payload. */
  protected sendValue(value: unknown, options?: SendOptions, beside?: RpcObject): Promise<boolean> {
    const { field, path = field === undefined ? undefined : [field], extra } = this.#options;
    if (!path) return this.sends(typeof value === "string" ? value : JSON.stringify(value), options);
    const nested = path.reduceRight<unknown>(
      (inner, step) => (typeof step === "string" ? { [step]: inner } : [...Array(step).fill(null), inner]),
      value,
    );
    return this.sends(JSON.stringify(isObject(nested) ? { ...extra, ...beside, ...nested } : nested), options);
  }

  protected override greeting(): Message[] {
    return [{ topic: `${this.topic}/availability`, payload: "online", retain: true }];
  }
}

export class PlainSensor extends PlainDevice implements TemperatureSensor {
  readonly seenField: string | undefined;
  #last: SensorReport | null = null;

  constructor(options: PlainOptions) {
    super(options);
    this.seenField = options.seenField;
  }

  reports(tC: unknown, options: ReadingOptions = {}): Promise<boolean> {
    this.#last = { tC, atMs: this.clock.now() - (options.seenAgoMs ?? 0) };
    return this.resends(options);
  }

  /** Sends its last reading again, live and with its old `seenField`, as a bridge does for a sensor that has died. */
  async resends({ seenAs = "iso", ...options }: Omit<ReadingOptions, "seenAgoMs"> = {}): Promise<boolean> {
    if (!this.#last) return false;
    const seenMs = Math.floor(this.#last.atMs);
    const seen = seenAs === "iso" ? new Date(seenMs).toISOString() : seenMs;
    return this.sendValue(this.#last.tC, options, this.seenField === undefined ? {} : { [this.seenField]: seen });
  }

  failsToRead(): Promise<boolean> {
    return this.reports(null);
  }

  async measures(tC: number): Promise<boolean> {
    const reading = roundToTenth(tC);
    return isReportDue(FREQUENT_REPORTS, this.#last, reading, this.clock.now()) && this.reports(reading);
  }
}

/** `open` and `closed` are the values that it sends. Defaults: `"open"` and `"closed"`. */
export type WindowOptions = PlainOptions & { open?: unknown; closed?: unknown };

export class WindowContact extends PlainDevice {
  readonly #values: { open: unknown; closed: unknown };
  #isOpen = false;

  constructor(options: WindowOptions) {
    super(options);
    this.#values = { open: options.open ?? "open", closed: options.closed ?? "closed" };
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  opens(options?: SendOptions): Promise<boolean> {
    this.#isOpen = true;
    return this.sendValue(this.#values.open, options);
  }

  /** Says again what it last said, as a contact does now and then. */
  repeats(): Promise<boolean> {
    return this.#isOpen ? this.opens() : this.closes();
  }

  closes(options?: SendOptions): Promise<boolean> {
    this.#isOpen = false;
    return this.sendValue(this.#values.closed, options);
  }
}
