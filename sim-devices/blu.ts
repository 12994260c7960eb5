import type { TemperatureSensor } from "./device.ts";
import { componentOf, type RpcObject, roundToTenth } from "./rpc.ts";
import type { Methods } from "./shelly.ts";

/** What a Bluetooth device needs of the Shelly that hears it. */
export type GatewayHost = {
  powered(): boolean;
  /** The gateway's time, in Unix seconds. */
  stamp(): number;
  changed(deltas: Record<string, RpcObject>): Promise<boolean>;
};

/** Where the notification of a broadcast comes, beside that of the value which it changed. `never` leaves it out. */
export const BROADCAST_ORDERS = ["after", "before", "together", "never"] as const;
export type BroadcastOrder = (typeof BROADCAST_ORDERS)[number];

/** A broadcast's time, beside that of the one before. It is `earlier` when the gateway's clock has been set back. */
export const BROADCAST_STAMPS = ["later", "same", "earlier"] as const;
type BroadcastStamp = (typeof BROADCAST_STAMPS)[number];

type BroadcastOptions = { broadcast?: BroadcastOrder; stamp?: BroadcastStamp };

type ComponentIds = { device: number; battery: number; humidity: number; temperature: number };
type DynamicComponent = { key: string; status: RpcObject; config: RpcObject };

const FIRST_ID = 200;
const OBJECT_IDS = { battery: 1, humidity: 46, temperature: 69 } as const;
const QUANTITIES = ["battery", "humidity", "temperature"] as const;
const STEADY = { battery: 100, humidity: 52 };
const RSSI = -61;
const SET_BACK_S = 3600;
/** Small, so that a caller who ignores `total` misses something. */
const PAGE_SIZE = 5;

/** A BLU H&T, as its gateway shows it. It broadcasts only when it is told to, so one that is left alone is dead. */
export class BluSensor implements TemperatureSensor {
  /** The `N` of its temperature's `bthomesensor:N`. */
  readonly id: number;
  /** The `M` of its `bthomedevice:M`. */
  readonly deviceId: number;
  /** The name that its owner gave it. */
  name: string | null = null;
  readonly #ids: ComponentIds;
  readonly #host: GatewayHost;
  #value: unknown = null;
  #changedAtS = 0;
  #heardAtS = 0;
  #packets = 0;

  constructor(ids: ComponentIds, host: GatewayHost) {
    this.id = ids.temperature;
    this.deviceId = ids.device;
    this.#ids = ids;
    this.#host = host;
  }

  /** Broadcasts this reading. The gateway notifies the value only if it differs from the one before. */
  async reports(tC: unknown, { broadcast = "after", stamp = "later" }: BroadcastOptions = {}): Promise<boolean> {
    if (!this.#host.powered()) return false;
    const heard = broadcast === "never" ? {} : this.#hear(stamp);
    const change = tC === this.#value ? {} : this.#change(tC);
    const messages = {
      after: [change, heard],
      before: [heard, change],
      together: [{ ...heard, ...change }],
      never: [change],
    }[broadcast].filter((deltas) => Object.keys(deltas).length > 0);
    return (await Promise.all(messages.map((deltas) => this.#host.changed(deltas)))).includes(true);
  }

  /** Broadcasts with no change of value. */
  broadcasts(stamp?: BroadcastStamp): Promise<boolean> {
    return this.reports(this.#value, { stamp });
  }

  failsToRead(): Promise<boolean> {
    return this.reports(null);
  }

  measures(tC: number): Promise<boolean> {
    return this.reports(roundToTenth(tC));
  }

  /** Returns its `bthomedevice`, and then a `bthomesensor` for each thing that it measures. */
  components(): DynamicComponent[] {
    const addr = `02:00:00:00:${this.deviceId.toString(16).padStart(4, "0").replace(/^../, "$&:")}`;
    const device = {
      key: `bthomedevice:${this.deviceId}`,
      status: { id: this.deviceId, ...this.#deviceStatus(), battery: STEADY.battery },
      config: { id: this.deviceId, addr, name: this.name },
    };
    const sensors = QUANTITIES.map((quantity) => {
      const id = this.#ids[quantity];
      const steady = quantity !== "temperature" && this.#packets > 0 ? STEADY[quantity] : null;
      return {
        key: `bthomesensor:${id}`,
        status: { id, value: quantity === "temperature" ? this.#value : steady, last_updated_ts: this.#changedAtS },
        config: { id, addr, name: null, obj_id: OBJECT_IDS[quantity], idx: 0 },
      };
    });
    return [device, ...sensors];
  }

  /** Returns the result of `BTHomeDevice.GetKnownObjects`. Its button has no component. */
  knownObjects(): RpcObject {
    const measured = QUANTITIES.map((quantity) => ({
      obj_id: OBJECT_IDS[quantity],
      idx: 0,
      component: `bthomesensor:${this.#ids[quantity]}`,
    }));
    return { id: this.deviceId, objects: [...measured, { obj_id: 58, idx: 0, component: null }] };
  }

  #hear(stamp: BroadcastStamp): Record<string, RpcObject> {
    // Real broadcasts are a minute apart, so no two have one time. A test's may fall within a second.
    const later = Math.max(this.#heardAtS + 1, Math.floor(this.#host.stamp()));
    this.#heardAtS = { later, same: this.#heardAtS, earlier: (this.#heardAtS || later) - SET_BACK_S }[stamp];
    this.#packets++;
    return { [`bthomedevice:${this.deviceId}`]: this.#deviceStatus() };
  }

  #change(value: unknown): Record<string, RpcObject> {
    this.#value = value;
    this.#changedAtS = Math.floor(this.#host.stamp());
    return { [`bthomesensor:${this.id}`]: { last_updated_ts: this.#changedAtS, value } };
  }

  #deviceStatus(): RpcObject {
    return { last_updated_ts: this.#heardAtS, packet_id: this.#packets % 256, rssi: RSSI };
  }
}

/** The Bluetooth devices that one Shelly hears. */
export class BluGateway {
  /** By the id of each one's temperature. */
  readonly sensors: ReadonlyMap<number, BluSensor>;
  /** One more BLU H&T, which no room uses. A gateway that has no others has none. */
  readonly neighbour: BluSensor | null;
  readonly #all: BluSensor[];

  constructor(temperatureIds: readonly number[], host: GatewayHost) {
    const taken = new Set(temperatureIds);
    const freeId = (): number => {
      let id = FIRST_ID;
      while (taken.has(id)) id++;
      taken.add(id);
      return id;
    };
    const pair = (device: number, temperature?: number): BluSensor =>
      new BluSensor({ device, battery: freeId(), humidity: freeId(), temperature: temperature ?? freeId() }, host);
    // The neighbour is the first device, so that a controller cannot guess the right one from its number.
    this.sensors = new Map(temperatureIds.map((id, index) => [id, pair(FIRST_ID + 1 + index, id)]));
    this.neighbour = temperatureIds.length > 0 ? pair(FIRST_ID) : null;
    this.#all = this.neighbour ? [this.neighbour, ...this.sensors.values()] : [];
  }

  /** Returns each component's status, by its key. */
  statuses(): Record<string, RpcObject> {
    return Object.fromEntries(this.#components().map(({ key, status }) => [key, status]));
  }

  /** `builtIn` gives the gateway's other components, which `Shelly.GetComponents` lists first. */
  methods(builtIn: () => DynamicComponent[]): Methods {
    const find = (kind: string, params: RpcObject): DynamicComponent => {
      const ofKind = this.#components().filter(({ key }) => key.startsWith(`${kind}:`));
      return componentOf(new Map(ofKind.map((each) => [Number(each.config.id), each])), params);
    };
    const devices = new Map(this.#all.map((sensor) => [sensor.deviceId, sensor]));
    return {
      "BTHomeSensor.GetStatus": (params) => find("bthomesensor", params).status,
      "BTHomeSensor.GetConfig": (params) => find("bthomesensor", params).config,
      "BTHomeDevice.GetStatus": (params) => find("bthomedevice", params).status,
      "BTHomeDevice.GetConfig": (params) => find("bthomedevice", params).config,
      "BTHomeDevice.GetKnownObjects": (params) => componentOf(devices, params).knownObjects(),
      "Shelly.GetComponents": (params) => {
        const all = [...(params.dynamic_only === true ? [] : builtIn()), ...this.#components()];
        const offset = typeof params.offset === "number" ? Math.max(0, params.offset) : 0;
        return { components: all.slice(offset, offset + PAGE_SIZE), cfg_rev: 1, offset, total: all.length };
      },
    };
  }

  #components(): DynamicComponent[] {
    return this.#all.flatMap((sensor) => sensor.components());
  }
}
