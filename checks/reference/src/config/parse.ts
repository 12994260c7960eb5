import { resolve } from "node:path";
import { Problem } from "../command.ts";
import type { Address, BoilerConfig, Config, SensorConfig, Settings, ZoneConfig } from "./config.ts";
import type { ConfigFile } from "./file.ts";
import * as kind from "./kinds.ts";
import { Section } from "./section.ts";

const MINUTE_MS = 60_000;
const FIRST_ADD_ON_CHANNEL = 100;
const MINIMUM_TIME = kind.duration("0s", "24h");
const INTERVAL = kind.duration("200ms", "24h");
const STALE_AFTER = kind.duration("200ms", "48h");

const DEFAULTS: Settings = {
  hysteresis: 30,
  minOnMs: 5 * MINUTE_MS,
  minOffMs: 5 * MINUTE_MS,
  staleAfterMs: 150 * MINUTE_MS,
  relayTimerMs: 15 * MINUTE_MS,
  pollIntervalMs: MINUTE_MS,
  maxJump: 1000,
  jumpConfirmMs: 30_000,
  fallbackDuty: 0,
  fallbackPeriodMs: 30 * MINUTE_MS,
  maxOnMs: 12 * 60 * MINUTE_MS,
  maxOnRestMs: 15 * MINUTE_MS,
  maxTemperature: 3000,
  frostTemperature: 500,
  releaseBand: 100,
  awayTarget: 1200,
  overrideDurationMs: 120 * MINUTE_MS,
};

/** Throws a Problem with a line for everything that is wrong. */
export function parseConfig({ fields, folder }: ConfigFile): Config {
  const problems: string[] = [];
  const config = Section.read(fields, "", problems, (root) => readRoot(root, folder));
  problems.push(...repeatedNames(config), ...sharedRelays(config), ...shortTimers(config));
  if (problems.length > 0) throw new Problem(problems.join("\n"));
  return config;
}

function readRoot(root: Section, folder: string): Config {
  const defaults = root.optionalSection("defaults", (section) => readSettings(section, DEFAULTS));
  return {
    broker: root.section("broker", (broker) => {
      const caFile = broker.optional("ca_file", kind.TEXT);
      return {
        url: broker.required("url", kind.BROKER_URL),
        caFile: caFile && resolve(folder, caFile),
        keepaliveMs: broker.optional("keepalive", kind.duration("1s", "10m")) ?? 30_000,
      };
    }),
    stateDir: resolve(folder, root.required("state_dir", kind.TEXT)),
    baseTopic: root.optional("base_topic", kind.TOPIC) ?? "heating",
    timezone: root.optional("timezone", kind.TIME_ZONE) ?? "UTC",
    homeAssistant: root.optionalSection("home_assistant", (section) => ({
      discovery: section.optional("discovery", kind.BOOLEAN) ?? false,
      prefix: section.optional("prefix", kind.TOPIC) ?? "homeassistant",
    })),
    zones: root.list("zones", 1, (zone) => readZone(zone, defaults)),
    boiler: root.has("boiler") ? root.section("boiler", readBoiler) : undefined,
  };
}

function readSettings(section: Section, inherited: Settings): Settings {
  return {
    hysteresis: section.optional("hysteresis", kind.degrees(0.05, 5)) ?? inherited.hysteresis,
    minOnMs: section.optional("min_on", MINIMUM_TIME) ?? inherited.minOnMs,
    minOffMs: section.optional("min_off", MINIMUM_TIME) ?? inherited.minOffMs,
    staleAfterMs: section.optional("stale_after", STALE_AFTER) ?? inherited.staleAfterMs,
    relayTimerMs: section.optional("relay_timer", kind.duration("2s", "24h")) ?? inherited.relayTimerMs,
    pollIntervalMs: section.optional("poll_interval", INTERVAL) ?? inherited.pollIntervalMs,
    maxJump: section.optional("max_jump", kind.degrees(1, 100)) ?? inherited.maxJump,
    jumpConfirmMs: section.optional("jump_confirm", INTERVAL) ?? inherited.jumpConfirmMs,
    fallbackDuty: section.optional("fallback_duty", kind.number(0, 1)) ?? inherited.fallbackDuty,
    fallbackPeriodMs: section.optional("fallback_period", kind.duration("1s", "24h")) ?? inherited.fallbackPeriodMs,
    maxOnMs: section.optional("max_on", kind.duration("1s", "168h")) ?? inherited.maxOnMs,
    maxOnRestMs: section.optional("max_on_rest", INTERVAL) ?? inherited.maxOnRestMs,
    maxTemperature: section.optional("max_temperature", kind.degrees(20, 45)) ?? inherited.maxTemperature,
    frostTemperature: section.optional("frost_temperature", kind.degrees(0, 15)) ?? inherited.frostTemperature,
    releaseBand: section.optional("release_band", kind.degrees(0.1, 2.5)) ?? inherited.releaseBand,
    awayTarget: section.optional("away_target", kind.TARGET) ?? inherited.awayTarget,
    overrideDurationMs: section.optional("override_duration", kind.OVERRIDE_DURATION) ?? inherited.overrideDurationMs,
  };
}

function readZone(zone: Section, defaults: Settings): ZoneConfig {
  const settings = readSettings(zone, defaults);
  return {
    name: zone.required("name", kind.NAME),
    target: zone.required("target", kind.TARGET),
    settings,
    sensors: zone.list("sensors", 1, (sensor) => readSensor(sensor, settings)),
    relay: zone.section("relay", readAddress),
    schedule: zone.list("schedule", 0, (slot) => ({
      days: slot.optional("days", kind.WEEKDAYS) ?? [0, 1, 2, 3, 4, 5, 6],
      fromMinute: slot.required("from", kind.TIME_OF_DAY),
      toMinute: slot.required("to", kind.TIME_OF_DAY),
      target: slot.required("target", kind.TARGET),
    })),
    windows: zone.list("windows", 0, (window) => ({
      topic: window.required("topic", kind.TOPIC),
      field: window.optional("field", kind.TEXT),
      open: window.optional("open", kind.SCALAR) ?? "open",
      closed: window.optional("closed", kind.SCALAR) ?? "closed",
    })),
  };
}

function readSensor(sensor: Section, settings: Settings): SensorConfig {
  const staleAfterMs = sensor.optional("stale_after", STALE_AFTER) ?? settings.staleAfterMs;
  if (sensor.has("shelly") === sensor.has("topic")) sensor.refuse("shelly", "a sensor has either shelly or topic");
  if (sensor.has("topic") && !sensor.has("shelly")) {
    const topic = sensor.required("topic", kind.TOPIC);
    return { kind: "plain", topic, field: sensor.optional("field", kind.TEXT), staleAfterMs };
  }
  const address = readAddress(sensor);
  const poll = sensor.optional("poll", kind.BOOLEAN) ?? address.channel >= FIRST_ADD_ON_CHANNEL;
  return { kind: "shelly", ...address, poll, staleAfterMs };
}

function readAddress(section: Section): Address {
  return { prefix: section.required("shelly", kind.TOPIC), channel: section.required("channel", kind.CHANNEL) };
}

function readBoiler(boiler: Section): BoilerConfig {
  return {
    relay: boiler.section("relay", readAddress),
    valveTravelMs: boiler.optional("valve_travel", kind.duration("0s", "1h")) ?? 3 * MINUTE_MS,
    overrunMs: boiler.optional("overrun", kind.duration("0s", "1h")) ?? 2 * MINUTE_MS,
    minOnMs: boiler.optional("min_on", MINIMUM_TIME) ?? 5 * MINUTE_MS,
    minOffMs: boiler.optional("min_off", MINIMUM_TIME) ?? 5 * MINUTE_MS,
  };
}

function repeatedNames({ zones }: Config): string[] {
  return zones.flatMap(({ name }, index) => {
    const first = zones.findIndex((zone) => zone.name === name);
    return name !== "" && first < index ? [`zones[${index}].name: is already used by zones[${first}]`] : [];
  });
}

function sharedRelays({ zones, boiler }: Config): string[] {
  const owners = zones.map(({ relay }, index) => ({ path: `zones[${index}]`, relay }));
  if (boiler) owners.push({ path: "boiler", relay: boiler.relay });
  return owners.flatMap(({ path, relay: { prefix, channel } }) => {
    const first = owners.find(({ relay }) => relay.prefix === prefix && relay.channel === channel);
    return prefix !== "" && first && first.path !== path ? [`${path}.relay: is already used by ${first.path}`] : [];
  });
}

function shortTimers({ zones, boiler }: Config): string[] {
  if (!boiler) return [];
  const shortestMs = 2 * boiler.overrunMs + 2000;
  const problem = `must be at least ${shortestMs / 1000}s, which is twice the boiler's overrun and 2s`;
  return zones.flatMap(({ settings }, index) =>
    settings.relayTimerMs < shortestMs ? [`zones[${index}].relay_timer: ${problem}`] : [],
  );
}
