import { parseDocument } from "yaml";
import { z } from "zod";
import { type ConfigFile, configFile, type FileSettings, type FileZone } from "./config-file.ts";

const MINUTE_MS = 60_000;

/** `switch:<channel>` or `temperature:<channel>` of the device whose topic prefix is `shelly`. */
export type RelayRef = { shelly: string; channel: number };

export type SensorConfig = { staleAfterMs: number } & (
  | ({ kind: "shelly"; poll: boolean } & RelayRef)
  | { kind: "plain"; topic: string; field: string | undefined }
);

export type WindowConfig = FileZone["windows"][number];
export type SlotConfig = FileZone["schedule"][number];
export type ZoneConfig = ReturnType<typeof resolveZone>;

/** A controller's config with every default filled in and every duration in milliseconds. Paths are as written. */
export type HouseConfig = ReturnType<typeof resolve>;

/** The config as its user writes it. */
export type HouseConfigInput = z.input<typeof configFile>;

/** Rules that span keys are judged only once each key is valid. */
export const houseConfigSchema = configFile.transform((file, context) => {
  const config = resolve(file);
  for (const conflict of conflictsIn(config)) context.addIssue({ code: "custom", ...conflict });
  return config;
});

/** For editors. It cannot express the ranges of durations, or the rules that span keys. */
export function houseConfigJsonSchema(): z.core.JSONSchema.BaseSchema {
  return z.toJSONSchema(configFile, { io: "input" });
}

export class HouseConfigError extends Error {
  override readonly name = "HouseConfigError";
  /** One line each, starting with the key's path. */
  readonly problems: string[];

  constructor(problems: string[]) {
    super(problems.join("\n"));
    this.problems = problems;
  }
}

/** Reads the text of a config file, or throws a `HouseConfigError`. */
export function parseHouseConfig(yaml: string): HouseConfig {
  const result = houseConfigSchema.safeParse(readYaml(yaml), { reportInput: true });
  if (!result.success) throw new HouseConfigError(result.error.issues.flatMap((issue) => explain(issue, [])));
  return result.data;
}

/** The name under which the spec's state file knows a sensor. Zones that share a sensor give the same key. */
export function sensorKey(sensor: SensorConfig): string {
  if (sensor.kind === "shelly") return `shelly:${sensor.shelly}:${sensor.channel}`;
  return `topic:${sensor.topic}${sensor.field === undefined ? "" : `#${sensor.field}`}`;
}

function readYaml(yaml: string): unknown {
  try {
    const document = parseDocument(yaml);
    if (document.errors[0]) throw document.errors[0];
    return document.toJS();
  } catch (error) {
    throw new HouseConfigError([`not YAML: ${(error as Error).message.replace(/:?\n.*/s, "")}`]);
  }
}

function explain(issue: z.core.$ZodIssue, parent: PropertyKey[]): string[] {
  const path = [...parent, ...issue.path];
  if (issue.code === "unrecognized_keys")
    return issue.keys.map((key) => `${z.core.toDotPath([...path, key])}: unknown key`);
  if (issue.code === "invalid_union" && path.at(-2) === "sensors") {
    const [asShelly = [], asPlain = []] = issue.errors;
    const isPlain = typeof issue.input === "object" && issue.input !== null && "topic" in issue.input;
    return (isPlain ? asPlain : asShelly).flatMap((inner) => explain(inner, path));
  }
  const missing = issue.code === "invalid_type" && issue.input === undefined;
  const notMapping = issue.code === "invalid_type" && issue.expected === "object";
  const message = missing ? "is required" : notMapping ? "must be a mapping" : issue.message;
  return [`${z.core.toDotPath(path) || "the config"}: ${message}`];
}

function resolve(file: ConfigFile) {
  const { broker, boiler } = file;
  return {
    broker: { url: broker.url, caFile: broker.ca_file, keepaliveMs: broker.keepalive },
    stateDir: file.state_dir,
    baseTopic: file.base_topic,
    timezone: file.timezone,
    homeAssistant: file.home_assistant,
    zones: file.zones.map((zone) => resolveZone(zone, file.defaults)),
    boiler: boiler
      ? {
          relay: boiler.relay,
          valveTravelMs: boiler.valve_travel,
          overrunMs: boiler.overrun,
          minOnMs: boiler.min_on,
          minOffMs: boiler.min_off,
        }
      : null,
  };
}

function resolveZone(zone: FileZone, defaults: FileSettings) {
  const setting = (key: keyof FileSettings, fallback: number): number => zone[key] ?? defaults[key] ?? fallback;
  const staleAfterMs = setting("stale_after", 150 * MINUTE_MS);
  const { name, target, relay, schedule, windows } = zone;
  return {
    name,
    target,
    relay,
    schedule,
    windows,
    sensors: zone.sensors.map((sensor) => resolveSensor(sensor, staleAfterMs)),
    hysteresis: setting("hysteresis", 0.3),
    minOnMs: setting("min_on", 5 * MINUTE_MS),
    minOffMs: setting("min_off", 5 * MINUTE_MS),
    staleAfterMs,
    relayTimerMs: setting("relay_timer", 15 * MINUTE_MS),
    pollIntervalMs: setting("poll_interval", MINUTE_MS),
    maxJump: setting("max_jump", 10),
    jumpConfirmMs: setting("jump_confirm", 30_000),
    fallbackDuty: setting("fallback_duty", 0),
    fallbackPeriodMs: setting("fallback_period", 30 * MINUTE_MS),
    maxOnMs: setting("max_on", 720 * MINUTE_MS),
    maxOnRestMs: setting("max_on_rest", 15 * MINUTE_MS),
    maxTemperature: setting("max_temperature", 30),
    frostTemperature: setting("frost_temperature", 5),
    releaseBand: setting("release_band", 1),
    awayTarget: setting("away_target", 12),
    overrideDurationMs: setting("override_duration", 120 * MINUTE_MS),
  };
}

function resolveSensor(sensor: FileZone["sensors"][number], zoneStaleAfterMs: number): SensorConfig {
  const staleAfterMs = sensor.stale_after ?? zoneStaleAfterMs;
  if ("topic" in sensor) return { kind: "plain", topic: sensor.topic, field: sensor.field, staleAfterMs };
  const { shelly, channel, poll = channel >= 100 } = sensor;
  return { kind: "shelly", shelly, channel, poll, staleAfterMs };
}

function* conflictsIn({ zones, boiler }: HouseConfig): Generator<{ path: (string | number)[]; message: string }> {
  const userOf = ({ shelly, channel }: RelayRef): ZoneConfig | undefined =>
    zones.find(({ relay }) => relay.shelly === shelly && relay.channel === channel);
  const shortestTimerMs = boiler ? 2 * boiler.overrunMs + 2000 : 0;
  for (const [index, zone] of zones.entries()) {
    const at = (key: string): (string | number)[] => ["zones", index, key];
    if (zones.find(({ name }) => name === zone.name) !== zone) {
      yield { path: at("name"), message: `another zone is called ${zone.name}` };
    }
    const user = userOf(zone.relay);
    if (user !== zone) yield { path: at("relay"), message: `is already the relay of ${user?.name}` };
    if (zone.relayTimerMs < shortestTimerMs) {
      yield {
        path: at("relay_timer"),
        message: `must be at least ${shortestTimerMs / 1000}s: twice the overrun, plus 2s`,
      };
    }
  }
  const user = boiler && userOf(boiler.relay);
  if (user) yield { path: ["boiler", "relay"], message: `is already the relay of ${user.name}` };
}
