/**
 * The keys of a house config: those of spec/config.md, a zone's `label`, and those that features declare. Each key is
 * judged by itself here, and conflicts.ts relates them to each other. Parsing gives values in the spec's form, and leaves
 * out what the file does.
 */
import { z } from "zod";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { type DeviceSchemas, sectionMaker } from "./feature-keys.ts";
import { DAYS } from "./normalise.ts";
import * as value from "./values.ts";
import { zoneNameFor } from "./zone-names.ts";

const { celsius, duration, list } = value;

/** The spec's defaults, by section. */
export const DEFAULTS = {
  house: { base_topic: "heating", timezone: "UTC" },
  broker: { keepalive: "30s" },
  homeAssistant: { discovery: false, prefix: "homeassistant" },
  boiler: { valve_travel: "3m", overrun: "2m", min_on: "5m", min_off: "5m" },
  slot: { days: [...DAYS] },
  window: { open: "open", closed: "closed" },
  floor: { stale_after: "15m" },
  trips: { trip_pause: "15m", trip_memory: "24h" },
  settings: {
    hysteresis: 0.3,
    min_on: "5m",
    min_off: "5m",
    stale_after: "150m",
    relay_timer: "15m",
    poll_interval: "1m",
    max_jump: 10,
    jump_confirm: "30s",
    fallback_duty: 0,
    fallback_period: "30m",
    max_on: "12h",
    max_on_rest: "15m",
    max_temperature: 30,
    frost_temperature: 5,
    release_band: 1,
    away_target: 12,
    override_duration: "2h",
  },
};

/** An optional key whose default editors show. Parsing does not fill it in: the controller and resolve.ts do. */
function optional<Schema extends z.ZodType>(schema: Schema, fallback: z.output<Schema>): z.ZodOptional<Schema> {
  return schema.optional().meta({ default: fallback });
}

const settings = z
  .strictObject({
    hysteresis: celsius(0.05, 5),
    min_on: duration("0s", "24h"),
    min_off: duration("0s", "24h"),
    stale_after: duration("200ms", "48h"),
    relay_timer: duration("2s", "24h"),
    poll_interval: duration("200ms", "24h"),
    max_jump: celsius(1, 100),
    jump_confirm: duration("200ms", "24h"),
    fallback_duty: value.fraction,
    fallback_period: duration("1s", "24h"),
    max_on: duration("1s", "168h"),
    max_on_rest: duration("200ms", "24h"),
    max_temperature: celsius(20, 45),
    frost_temperature: celsius(0, 15),
    release_band: celsius(0.1, 2.5),
    away_target: value.target,
    override_duration: duration("200ms", "720h"),
  })
  .partial();

const relay = z.strictObject({ shelly: value.topic, channel: value.channel });

const shellySensor = z.strictObject({
  ...relay.shape,
  poll: value.flag.optional(),
  stale_after: settings.shape.stale_after,
});

const plainSensor = z.strictObject({
  topic: value.topic,
  field: value.text.optional(),
  stale_after: settings.shape.stale_after,
});

const slot = z.strictObject({
  days: optional(value.days, DEFAULTS.slot.days),
  from: value.startTime,
  to: value.endTime,
  target: value.target,
});

const window = z.strictObject({
  topic: value.topic,
  field: value.text.optional(),
  open: optional(value.windowValue, DEFAULTS.window.open),
  closed: optional(value.windowValue, DEFAULTS.window.closed),
});

const zoneKeys = {
  name: value.roomName.refine((name) => name === "" || zoneNameFor(name) !== "", "must have a letter or a digit"),
  label: value.roomName.optional().describe("What people call the room, if that is not its name."),
  target: value.target,
  schedule: list(z.array(slot)).optional(),
  ...settings.shape,
};

const boiler = z.strictObject({
  relay,
  valve_travel: optional(duration("0s", "1h"), DEFAULTS.boiler.valve_travel),
  overrun: optional(duration("0s", "1h"), DEFAULTS.boiler.overrun),
  min_on: optional(duration("0s", "24h"), DEFAULTS.boiler.min_on),
  min_off: optional(duration("0s", "24h"), DEFAULTS.boiler.min_off),
});

export const houseKeys = {
  broker: z.strictObject({
    url: value.brokerUrl,
    ca_file: value.text.optional(),
    keepalive: optional(duration("1s", "10m"), DEFAULTS.broker.keepalive),
  }),
  // The spec requires this key. A person need not choose it, since the soak and the house each replace it.
  state_dir: value.text.default("./state"),
  base_topic: optional(value.topic, DEFAULTS.house.base_topic),
  timezone: optional(value.timezone, DEFAULTS.house.timezone),
  home_assistant: z
    .strictObject({
      discovery: optional(value.flag, DEFAULTS.homeAssistant.discovery),
      prefix: optional(value.topic, DEFAULTS.homeAssistant.prefix),
    })
    .optional(),
  boiler: boiler.optional(),
};

/** The schema of a house config that may use these features. */
export function fileSchemaFor(features: readonly FeatureDeclaration[]): z.ZodType<LabelledConfig> {
  const devices: DeviceSchemas = {
    relay: () => section(["relay"], relay.shape),
    // Each kind of sensor is known by one key, which the other kind therefore cannot have.
    sensor: (more) =>
      z.union([
        section(["sensor", "shellySensor"], { ...shellySensor.shape, ...more }, ["topic"]),
        section(["sensor", "plainSensor"], { ...plainSensor.shape, ...more }, ["shelly"]),
      ]),
  };
  const section = sectionMaker(features, devices);
  const { name, label, target, schedule, ...zoneSettings } = zoneKeys;
  const zone = section(["zone", "setting"], {
    name,
    label,
    target,
    sensors: list(z.array(devices.sensor({})).min(1, "must list at least one sensor")),
    relay: devices.relay(),
    schedule,
    windows: list(z.array(section(["window"], window.shape))).optional(),
    ...zoneSettings,
  }).transform(({ name, label = name, ...rest }) => ({ name: zoneNameFor(name), label, ...rest }));
  const { boiler, ...first } = houseKeys;
  return section(["house"], {
    ...first,
    defaults: section(["setting"], settings.shape).optional(),
    zones: z.array(zone).min(1, "must list at least one zone"),
    boiler,
  }) as z.ZodType<LabelledConfig>;
}

/** A house config in the spec's form, with a label added to each zone. The types have the bundled features' keys too. */
export type LabelledConfig = z.output<z.ZodObject<typeof houseKeys>> & {
  defaults?: z.output<typeof settings>;
  zones: LabelledZone[];
  trip_pause?: string;
  trip_memory?: string;
};

export type LabelledZone = z.output<z.ZodObject<typeof zoneKeys>> & {
  label: string;
  sensors: SpecSensor[];
  relay: SpecRelay | SpecRelay[];
  windows?: SpecWindow[];
  floor?: SpecSensor & { max: number };
  boiler?: boolean;
};

/** A house config as a controller is given it: the spec's own keys, with values in the spec's form. */
export type SpecConfig = Omit<LabelledConfig, "zones"> & { zones: SpecZone[] };
export type SpecZone = Omit<LabelledZone, "label">;
export type SpecRelay = z.output<typeof relay> & { inverted?: boolean };
export type SpecWindow = z.output<typeof window> & { delay?: string; stale_after?: string };
export type SpecSensor = { offset?: number } & (
  | z.output<typeof shellySensor>
  | { shelly: string; bthome: number; stale_after?: string }
  | (z.output<typeof plainSensor> & { path?: (string | number)[]; seen_field?: string })
);

/** Describes the file for editors. It cannot express the ranges of durations, or the rules that span keys. */
export function jsonSchemaFor(features: readonly FeatureDeclaration[]): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(fileSchemaFor(features), {
    io: "input",
    override({ zodSchema, jsonSchema }) {
      // Zod leaves out the default of a value that is normalised.
      const fallback = z.globalRegistry.get(zodSchema)?.default;
      if (fallback !== undefined) jsonSchema.default = fallback;
    },
  });
}
