import { z } from "zod";
import * as value from "./config-values.ts";

const { duration, number } = value;

const settings = z
  .strictObject({
    hysteresis: number(0.05, 5),
    min_on: duration("0s", "24h"),
    min_off: duration("0s", "24h"),
    stale_after: duration("200ms", "48h"),
    relay_timer: duration("2s", "24h"),
    poll_interval: duration("200ms", "24h"),
    max_jump: number(1, 100),
    jump_confirm: duration("200ms", "24h"),
    fallback_duty: number(0, 1),
    fallback_period: duration("1s", "24h"),
    max_on: duration("1s", "168h"),
    max_on_rest: duration("200ms", "24h"),
    max_temperature: number(20, 45),
    frost_temperature: number(0, 15),
    release_band: number(0.1, 2.5),
    away_target: value.target,
    override_duration: duration("200ms", "720h"),
  })
  .partial();

const relay = z.strictObject({ shelly: value.topic, channel: value.channel });

const sensor = z.union([
  z.strictObject({ ...relay.shape, poll: value.flag.optional(), stale_after: settings.shape.stale_after }),
  z.strictObject({ topic: value.topic, field: value.text.optional(), stale_after: settings.shape.stale_after }),
]);

const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;

const slot = z.strictObject({
  days: z
    .array(z.enum(DAYS))
    .min(1, "must list at least one day")
    .default([...DAYS]),
  from: value.timeOfDay,
  to: value.timeOfDay,
  target: value.target,
});

const contactValue = z.union([z.string(), z.boolean(), z.int()], "must be text, true, false or a whole number");

const window = z.strictObject({
  topic: value.topic,
  field: value.text.optional(),
  open: contactValue.default("open"),
  closed: contactValue.default("closed"),
});

const zone = z.strictObject({
  name: value.zoneName,
  target: value.target,
  sensors: z.array(sensor).min(1, "must list at least one sensor"),
  relay,
  schedule: z.array(slot).default([]),
  windows: z.array(window).default([]),
  ...settings.shape,
});

const boiler = z.strictObject({
  relay,
  valve_travel: duration("0s", "1h").prefault("3m"),
  overrun: duration("0s", "1h").prefault("2m"),
  min_on: duration("0s", "24h").prefault("5m"),
  min_off: duration("0s", "24h").prefault("5m"),
});

/** The keys of spec/config.md, each judged by itself. house-config.ts relates them to each other. */
export const configFile = z.strictObject({
  broker: z.strictObject({
    url: value.brokerUrl,
    ca_file: value.text.optional(),
    keepalive: duration("1s", "10m").prefault("30s"),
  }),
  state_dir: value.text,
  base_topic: value.topic.default("heating"),
  timezone: value.timezone.default("UTC"),
  home_assistant: z
    .strictObject({ discovery: value.flag.default(false), prefix: value.topic.default("homeassistant") })
    .prefault({}),
  defaults: settings.default({}),
  zones: z.array(zone).min(1, "must list at least one zone"),
  boiler: boiler.optional(),
});

export type ConfigFile = z.output<typeof configFile>;
export type FileSettings = z.output<typeof settings>;
export type FileZone = z.output<typeof zone>;
