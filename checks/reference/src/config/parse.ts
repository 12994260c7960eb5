import { resolve } from "node:path";
import { Problem } from "../command.ts";
import type { BoilerConfig, Config, RelayConfig, Settings, WindowConfig, ZoneConfig } from "./config.ts";
import type { ConfigFile } from "./file.ts";
import * as kind from "./kinds.ts";
import { Section } from "./section.ts";
import { readAddress, readSensors } from "./sensors.ts";

const MINUTE_MS = 60_000;
const MOST_RELAYS = 8;
const MINIMUM_TIME = kind.duration("0s", "24h");
const INTERVAL = kind.duration("200ms", "24h");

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
  problems.push(...repeatedNames(config), ...sharedRelays(config), ...idleBoiler(config), ...shortTimers(config));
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
    zones: root.list("zones", 1, (zone) => readZone(zone, defaults, root.has("boiler"))),
    boiler: root.has("boiler") ? root.section("boiler", readBoiler) : undefined,
    trips: {
      pauseMs: root.optional("trip_pause", kind.duration("1s", "24h")) ?? 15 * MINUTE_MS,
      memoryMs: root.optional("trip_memory", kind.duration("1s", "720h")) ?? 24 * 60 * MINUTE_MS,
    },
  };
}

function readSettings(section: Section, inherited: Settings): Settings {
  return {
    hysteresis: section.optional("hysteresis", kind.degrees(0.05, 5)) ?? inherited.hysteresis,
    minOnMs: section.optional("min_on", MINIMUM_TIME) ?? inherited.minOnMs,
    minOffMs: section.optional("min_off", MINIMUM_TIME) ?? inherited.minOffMs,
    staleAfterMs: section.optional("stale_after", kind.STALE_AFTER) ?? inherited.staleAfterMs,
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

function readZone(zone: Section, defaults: Settings, hasBoiler: boolean): ZoneConfig {
  const settings = readSettings(zone, defaults);
  const direct = zone.optional("boiler", kind.BOOLEAN) === false || !hasBoiler;
  return {
    name: zone.required("name", kind.NAME),
    target: zone.required("target", kind.TARGET),
    settings,
    ...readSensors(zone, settings),
    relays: zone.oneOrSeveral("relay", MOST_RELAYS, (relay) => readRelay(relay, direct, zone.has("floor"))),
    direct,
    schedule: zone.list("schedule", 0, (slot) => ({
      days: slot.optional("days", kind.WEEKDAYS) ?? [0, 1, 2, 3, 4, 5, 6],
      fromMinute: slot.required("from", kind.TIME_OF_DAY),
      toMinute: slot.required("to", kind.TIME_OF_DAY),
      target: slot.required("target", kind.TARGET),
    })),
    windows: zone.list("windows", 0, readWindow),
  };
}

/** An inverted valve opens when it loses power, so something else must be able to stop the heat (IV3). */
function readRelay(relay: Section, direct: boolean, hasFloor: boolean): RelayConfig {
  const inverted = relay.optional("inverted", kind.BOOLEAN) ?? false;
  if (inverted && direct) relay.refuse("inverted", "is only for a valve of the boiler, which can still stop the heat");
  if (inverted && hasFloor) relay.refuse("inverted", "would let a power cut heat the floor past its limit");
  return { ...readAddress(relay), inverted };
}

function readWindow(window: Section): WindowConfig {
  const delayMs = window.optional("delay", kind.duration("0s", "1h")) ?? 0;
  const staleAfterMs = window.optional("stale_after", kind.duration("200ms", "168h")) ?? Number.POSITIVE_INFINITY;
  if (staleAfterMs <= delayMs) window.refuse("stale_after", "must be longer than the delay");
  return {
    topic: window.required("topic", kind.TOPIC),
    field: window.optional("field", kind.TEXT),
    open: window.optional("open", kind.SCALAR) ?? "open",
    closed: window.optional("closed", kind.SCALAR) ?? "closed",
    delayMs,
    staleAfterMs,
  };
}

function readBoiler(boiler: Section): BoilerConfig {
  return {
    relay: { ...boiler.section("relay", readAddress), inverted: false },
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
  const owners = zones.flatMap(({ relays }, index) =>
    relays.map((relay, item) => ({ path: `zones[${index}].relay${relays.length > 1 ? `[${item}]` : ""}`, relay })),
  );
  if (boiler) owners.push({ path: "boiler.relay", relay: boiler.relay });
  return owners.flatMap(({ path, relay: { prefix, channel } }) => {
    const first = owners.find(({ relay }) => relay.prefix === prefix && relay.channel === channel);
    return prefix !== "" && first && first.path !== path ? [`${path}: is already used as ${first.path}`] : [];
  });
}

function idleBoiler({ zones, boiler }: Config): string[] {
  const isIdle = boiler && zones.length > 0 && zones.every(({ direct }) => direct);
  return isIdle ? ["boiler: has no valve, since every zone says boiler: false"] : [];
}

function shortTimers({ zones, boiler }: Config): string[] {
  if (!boiler) return [];
  const shortestMs = 2 * boiler.overrunMs + 2000;
  const problem = `must be at least ${shortestMs / 1000}s, which is twice the boiler's overrun and 2s`;
  return zones.flatMap(({ settings, direct }, index) =>
    !direct && settings.relayTimerMs < shortestMs ? [`zones[${index}].relay_timer: ${problem}`] : [],
  );
}
