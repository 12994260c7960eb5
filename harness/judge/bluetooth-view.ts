import { deviceStampsIn, knownComponentsIn } from "./sensor-wire.ts";
import { calls, type Json, objectOf, type Request } from "./wire.ts";

/** A gateway has at most this many devices, whose ids are 200 to 299. */
const MOST_DEVICES = 100;

/**
 * What a listener can know of one Bluetooth sensor (MS4, MS5). A controller asks only once which device the sensor
 * belongs to, so until the listener overhears that, any device of the gateway may be the one.
 */
export class BluetoothView {
  readonly #sensor: { readonly shelly: string; readonly bthome: number };
  readonly #stamps = new Map<number, number>();
  /** Whether a device's known objects list the sensor. */
  readonly #isOwn = new Map<unknown, boolean>();
  #lastValue: unknown;

  constructor(sensor: { readonly shelly: string; readonly bthome: number }) {
    this.#sensor = sensor;
  }

  /** Returns the reading that a message counts as, if any. `asked` is the request that it answers. */
  take(topic: string, frame: Json | undefined, asked: Request | undefined): unknown {
    const { shelly, bthome } = this.#sensor;
    if (asked?.prefix === shelly) this.#takeReply(asked, objectOf(frame?.result));
    const isDelta = frame?.method === "NotifyStatus";
    if (topic !== `${shelly}/events/rpc` || !(isDelta || frame?.method === "NotifyFullStatus")) return undefined;
    const components = objectOf(frame?.params);
    const value = objectOf(components?.[`bthomesensor:${bthome}`])?.value;
    if (value !== undefined) this.#lastValue = value;
    if (!isDelta) return undefined;
    const broadcasts = deviceStampsIn(components).filter(([device, stamp]) => this.#stamps.get(device) !== stamp);
    if (this.#stamps.size > MOST_DEVICES) this.#stamps.clear();
    for (const [device, stamp] of broadcasts) this.#stamps.set(device, stamp);
    return broadcasts.some(([device]) => this.#mayBeOwn(device)) ? this.#lastValue : value;
  }

  #takeReply(asked: Request, result: Json | undefined): void {
    const { bthome } = this.#sensor;
    const { id } = asked.params;
    if (calls(asked, "BTHomeSensor.GetStatus") && id === bthome && result?.value !== undefined) {
      this.#lastValue = result.value;
    }
    const known = calls(asked, "BTHomeDevice.GetKnownObjects") ? knownComponentsIn(result) : undefined;
    if (this.#isOwn.size > MOST_DEVICES) this.#isOwn.clear();
    if (known) this.#isOwn.set(id, known.includes(`bthomesensor:${bthome}`));
  }

  #mayBeOwn(device: number): boolean {
    return this.#isOwn.get(device) ?? ![...this.#isOwn.values()].includes(true);
  }
}
