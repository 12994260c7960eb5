import type { Channel } from "./channel.ts";
import { Clock } from "./clock.ts";
import {
  type HouseDescription,
  relaysOf,
  type SensorDescription,
  sensorKey,
  thermometersOf,
  type ZoneDescription,
  type ZoneRelay,
} from "./description.ts";
import type { Device, DeviceOptions, TemperatureSensor } from "./device.ts";
import { type HTOptions, ShellyHT } from "./ht.ts";
import { InputSource } from "./input.ts";
import { type PlainOptions, PlainSensor, WindowContact } from "./plain.ts";
import { type RelayOptions, ShellyRelay } from "./relay.ts";
import { FREQUENT_REPORTS } from "./report-rule.ts";

/** The valve of an `inverted` relay is open while its channel is off. */
export type HouseRelay = { device: ShellyRelay; channel: Channel; inverted: boolean };

/** A thermometer, and the device that powers and connects it. For a probe or a BLU H&T, that is a relay. */
export type HouseSensor = { key: string; device: Device; thermometer: TemperatureSensor };

export type Room<Zone extends ZoneDescription = ZoneDescription> = {
  name: string;
  config: Zone;
  /** In the config's order. */
  relays: HouseRelay[];
  /** The first of `relays`. */
  relay: HouseRelay;
  /** The probe in its floor. */
  floor: HouseSensor | null;
  /** In the config's order. Rooms that share a sensor or a window hold the same object. */
  sensors: HouseSensor[];
  windows: WindowContact[];
};

/** Options for all devices of a kind, in place of those that `House` would pick. */
export type DeviceSettings = {
  /** Every mains-powered Shelly has at least this many switches. */
  minChannels?: number;
  relay?: Partial<RelayOptions>;
  ht?: Partial<HTOptions>;
  plainSensor?: Partial<PlainOptions>;
};

/** Every device that a description of a house names. `config` and each room's `config` are that description. */
export class House<Description extends HouseDescription = HouseDescription> {
  readonly config: Description;
  readonly clock: Clock;
  readonly rooms: Room<Description["zones"][number]>[];
  readonly boiler: HouseRelay | null;
  /** One for each topic. They are silent until they are told to send or to play. */
  readonly inputs: InputSource[];
  readonly #options: DeviceOptions;
  readonly #settings: DeviceSettings;
  readonly #mains = new Map<string, ShellyRelay>();
  readonly #sensors = new Map<string, HouseSensor>();
  readonly #windows = new Map<string, WindowContact>();

  constructor(config: Description, options: DeviceOptions, settings: DeviceSettings = {}) {
    this.#settings = settings;
    this.config = config;
    this.clock = options.clock ?? Clock.real();
    this.#options = { ...options, clock: this.clock };
    this.rooms = config.zones.map((zone) => this.#room(zone));
    this.boiler = config.boiler && this.#relay(config.boiler.relay);
    const inputs = new Map(config.inputs?.map((input) => [input.topic, input]));
    this.inputs = [...inputs.values()].map((input) => new InputSource({ ...this.#options, ...input }));
  }

  /** The mains-powered Shellys. */
  get relays(): ShellyRelay[] {
    return [...this.#mains.values()];
  }

  /** Every thermometer, the floors' probes included. */
  get sensors(): HouseSensor[] {
    return [...this.#sensors.values()];
  }

  get devices(): Device[] {
    const thermometers = this.sensors.map(({ device }) => device);
    return [...new Set([...this.relays, ...thermometers, ...this.#windows.values(), ...this.inputs])];
  }

  input(topic: string): InputSource {
    const input = this.inputs.find((each) => each.topic === topic);
    if (!input) throw new RangeError(`The house has no input on ${topic}.`);
    return input;
  }

  room(name: string): Room<Description["zones"][number]> {
    const room = this.rooms.find((each) => each.name === name);
    if (!room)
      throw new RangeError(`There is no room ${name}, only ${this.rooms.map((each) => each.name).join(", ")}.`);
    return room;
  }

  /** Powers every device up, with no readings yet. Resolves to false if one cannot connect; that one keeps trying. */
  async start(): Promise<boolean> {
    return !(await Promise.all(this.devices.map((device) => device.start()))).includes(false);
  }

  async close(): Promise<void> {
    await Promise.all(this.devices.map((device) => device.close()));
  }

  #room<Zone extends ZoneDescription>(zone: Zone): Room<Zone> {
    const shared = (sensor: SensorDescription): HouseSensor =>
      getOrMake(this.#sensors, sensorKey(sensor), () => this.#sensor(sensor));
    const relays = relaysOf(zone).map((relay) => this.#relay(relay));
    if (!relays[0]) throw new RangeError(`The room ${zone.name} has no relay.`);
    return {
      name: zone.name,
      config: zone,
      relays,
      relay: relays[0],
      sensors: zone.sensors.map(shared),
      floor: zone.floor ? shared(zone.floor) : null,
      windows: zone.windows.map((window) => {
        const clientId = `window:${window.topic}#${window.field ?? ""}`;
        return getOrMake(this.#windows, clientId, () => new WindowContact({ ...this.#options, ...window, clientId }));
      }),
    };
  }

  #relay({ shelly, channel, inverted = false }: ZoneRelay): HouseRelay {
    const device = this.#mainsDevice(shelly);
    return { device, channel: device.channel(channel), inverted };
  }

  #sensor(sensor: SensorDescription): HouseSensor {
    const key = sensorKey(sensor);
    if (sensor.kind === "plain") {
      // Of the rooms that share a sensor, perhaps only one reads its last-seen time.
      const uses = this.config.zones.flatMap(thermometersOf).filter((each) => sensorKey(each) === key);
      const [seenField] = uses.flatMap((each) => (each.kind === "plain" && each.seenField) || []);
      const device = new PlainSensor({
        ...this.#options,
        topic: sensor.topic,
        field: sensor.field,
        path: sensor.path,
        seenField,
        clientId: key,
        ...this.#settings.plainSensor,
      });
      return { key, device, thermometer: device };
    }
    if (sensor.kind === "bthome") {
      const device = this.#mainsDevice(sensor.shelly);
      return { key, device, thermometer: device.blu(sensor.bthome) };
    }
    if (isBatterySensor(sensor.shelly, usedComponents(this.config, sensor.shelly))) {
      const device = new ShellyHT({
        ...this.#options,
        prefix: sensor.shelly,
        channel: sensor.channel,
        ...this.#settings.ht,
      });
      return { key, device, thermometer: device };
    }
    const device = this.#mainsDevice(sensor.shelly);
    const probe = device.probe(sensor.channel);
    // A probe that is not polled has to report by itself.
    if (!sensor.poll) probe.reportRule = FREQUENT_REPORTS;
    return { key, device, thermometer: probe };
  }

  #mainsDevice(prefix: string): ShellyRelay {
    return getOrMake(this.#mains, prefix, () => {
      const { switches, probes, blu } = usedComponents(this.config, prefix);
      const channels = Math.max(this.#settings.minChannels ?? 0, ...switches.map((id) => id + 1));
      return new ShellyRelay({
        ...this.#options,
        prefix,
        channels,
        probes,
        blu,
        metered: /pm/i.test(prefix),
        ...this.#settings.relay,
      });
    });
  }
}

/** Whether a relay lets its room be heated. That is the truth, whatever the device reports. */
export function isHeating({ channel, inverted }: HouseRelay): boolean {
  return channel.conducts !== inverted;
}

type UsedComponents = { switches: number[]; probes: number[]; blu: number[]; polled: boolean };

/** Returns the components of the Shelly at one prefix that the house uses. */
function usedComponents({ zones, boiler }: HouseDescription, prefix: string): UsedComponents {
  const relays = [...zones, ...(boiler ? [boiler] : [])].flatMap(relaysOf);
  const here = zones.flatMap(thermometersOf).filter((sensor) => sensor.kind !== "plain" && sensor.shelly === prefix);
  const sensors = here.filter((sensor) => sensor.kind === "shelly");
  return {
    switches: relays.filter(({ shelly }) => shelly === prefix).map(({ channel }) => channel),
    probes: [...new Set(sensors.map(({ channel }) => channel))],
    blu: [...new Set(here.flatMap((sensor) => (sensor.kind === "bthome" ? sensor.bthome : [])))],
    polled: sensors.some(({ poll }) => poll),
  };
}

/** A Shelly with just one thermometer is a battery H&T if its name says so, or if that is built in and not polled. */
function isBatterySensor(prefix: string, { switches, probes, blu, polled }: UsedComponents): boolean {
  if (switches.length > 0 || blu.length > 0 || probes.length !== 1) return false;
  return prefix.startsWith("shellyht") || (!polled && probes.every((id) => id < 100));
}

function getOrMake<T>(made: Map<string, T>, key: string, make: () => T): T {
  const value = made.get(key) ?? make();
  made.set(key, value);
  return value;
}
