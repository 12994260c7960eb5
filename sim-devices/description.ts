/** What `House` needs to know to make a house's devices. A resolved house config is such a description. */
export type HouseDescription = {
  zones: readonly ZoneDescription[];
  boiler: { relay: RelayRef } | null;
  inputs?: readonly InputDescription[];
};

export type ZoneDescription = {
  name: string;
  /** The temperature at which `ThermalModel` starts the room. */
  target: number;
  relay: ZoneRelay | readonly ZoneRelay[];
  /** Its relays switch a heater of their own, so it gets warm without the boiler. */
  isDirect?: boolean | undefined;
  sensors: readonly SensorDescription[];
  /** A thermometer in the floor. */
  floor?: SensorDescription | undefined;
  windows: readonly WindowDescription[];
};

/** `switch:<channel>` or `temperature:<channel>` of the device whose topic prefix is `shelly`. */
export type RelayRef = { shelly: string; channel: number };

/** The valve of an inverted relay is open while the relay is off. */
export type ZoneRelay = RelayRef & { inverted?: boolean | undefined };

/** A thermometer with an `offset` reads that much too low. */
export type SensorDescription = { offset?: number | undefined } & (
  | ({ kind: "shelly"; poll: boolean } & RelayRef)
  /** `bthomesensor:<bthome>` of the gateway whose topic prefix is `shelly`. */
  | { kind: "bthome"; shelly: string; bthome: number }
  | {
      kind: "plain";
      topic: string;
      field: string | undefined;
      path?: readonly (string | number)[] | undefined;
      seenField?: string | undefined;
    }
);

/** Anything else that publishes, such as a price. It sends its samples in turn. */
export type InputDescription = { topic: string; samples: readonly string[]; everyMs: number };

export type WindowDescription = {
  topic: string;
  field?: string;
  open: string | boolean | number;
  closed: string | boolean | number;
};

/** The name under which the spec's state file knows a sensor. Zones that share a sensor give the same key. */
export function sensorKey(sensor: SensorDescription): string {
  if (sensor.kind === "shelly") return `shelly:${sensor.shelly}:${sensor.channel}`;
  if (sensor.kind === "bthome") return `bthome:${sensor.shelly}:${sensor.bthome}`;
  if (sensor.path) return `topic:${sensor.topic}#/${sensor.path.join("/")}`;
  return `topic:${sensor.topic}${sensor.field === undefined ? "" : `#${sensor.field}`}`;
}

/** The relays of a zone, or the one of a boiler. */
export function relaysOf({ relay }: Pick<ZoneDescription, "relay">): ZoneRelay[] {
  return [relay].flat();
}

/** A zone's sensors, and then the probe in its floor. */
export function thermometersOf<Sensor>(zone: { sensors: readonly Sensor[]; floor?: Sensor | undefined }): Sensor[] {
  return zone.floor ? [...zone.sensors, zone.floor] : [...zone.sensors];
}
