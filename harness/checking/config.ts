import type { SpecConfig, SpecRelay, SpecSensor, SpecWindow, SpecZone } from "../house-config/schema.ts";
import type { ControllerPlace } from "../house-config/write.ts";
import type { Json } from "../judge/wire.ts";

/** These types fix only the keys that say which devices to simulate. Any other key may hold an invalid value. */
export type CheckSensor = Json & SpecSensor;

export interface CheckZone extends Json, Pick<SpecZone, "name" | "target" | "relay"> {
  readonly sensors: readonly CheckSensor[];
  readonly floor?: CheckSensor;
  readonly windows?: readonly SpecWindow[];
}

/** A config file's content, under the specification's own keys. */
export interface CheckConfig extends Json, Pick<SpecConfig, "base_topic" | "state_dir"> {
  readonly broker: Json & Pick<SpecConfig["broker"], "url">;
  readonly zones: readonly CheckZone[];
  readonly boiler?: Json & { readonly relay: SpecRelay };
}

/** Where a check's config differs from the usual one. Other top-level keys are passed on as they are. */
export interface ConfigChanges extends Json {
  readonly broker?: Json;
  /** Laid over minimum times of zero. `null` leaves the key out, so that the specification's defaults apply. */
  readonly defaults?: Json | null;
  /** By name. Default: a bathroom. Each has target 20, an H&T, and the next channel of one shared relay device. */
  readonly zones?: Readonly<Record<string, Partial<CheckZone>>>;
  /** Has a device of its own, and minimum times of zero. `undefined` leaves a key out. */
  readonly boiler?: Json;
}

type CheckHouse = Pick<CheckConfig, "base_topic" | "zones" | "boiler">;
type ConfigSource = { readonly config?: ConfigChanges; readonly scenario?: { readonly house: Json } };

const NO_MINIMUM_TIMES = { min_on: "0s", min_off: "0s" };

/** The part of a check's config that does not depend on where the controller runs. */
export function houseFor({ config: changes = {}, scenario }: ConfigSource): CheckHouse {
  if (scenario) return scenario.house as unknown as CheckHouse;
  const { broker: _broker, defaults, zones = { bathroom: {} }, boiler, ...rest } = changes;
  return {
    ...rest,
    ...(defaults !== null && { defaults: { ...NO_MINIMUM_TIMES, ...defaults } }),
    ...(boiler && { boiler: boilerWith(boiler) }),
    zones: Object.entries(zones).map(([name, zone], index) => ({
      name,
      target: 20,
      sensors: [{ shelly: `shellyhtg3-000${index + 1}`, channel: 0 }],
      relay: { shelly: "shellypro4pm-0001", channel: index },
      ...zone,
    })),
  };
}

function boilerWith(changes: Json): NonNullable<CheckConfig["boiler"]> {
  const settings = Object.entries({ ...NO_MINIMUM_TIMES, ...changes }).filter(([, value]) => value !== undefined);
  return { relay: { shelly: "shellypro1-0001", channel: 0 }, ...Object.fromEntries(settings) };
}

export function configFor(source: ConfigSource, { brokerUrl, stateDir }: ControllerPlace): CheckConfig {
  return { broker: { url: brokerUrl, ...source.config?.broker }, state_dir: stateDir, ...houseFor(source) };
}
