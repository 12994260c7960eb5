import { type InputDescription, type SensorDescription, thermometersOf } from "../../sim-devices/description.ts";
import { changesOf } from "../features/declaration.ts";
import { parseDuration as ms } from "./duration.ts";
import { inputsOf, type KeyUse } from "./feature-uses.ts";
import { DEFAULTS, type LabelledConfig, type LabelledZone, type SpecSensor, type SpecWindow } from "./schema.ts";

/** A house config with every default filled in and every duration in milliseconds. Paths are as written. */
export type HouseConfig = ReturnType<typeof resolveConfig>;
export type ZoneConfig = ReturnType<typeof resolveZone>;
export type SensorConfig = SensorDescription & { staleAfterMs: number };
export type FloorConfig = SensorConfig & { max: number };
export type WindowConfig = ZoneConfig["windows"][number];
export type SlotConfig = ZoneConfig["schedule"][number];

/** The lowest channel of a Shelly's add-on probes, which report only when they are asked. */
export const FIRST_ADD_ON_CHANNEL = 100;

export function resolveConfig(file: LabelledConfig, uses: readonly KeyUse[]) {
  const house = { ...DEFAULTS.house, ...DEFAULTS.trips, ...file };
  const own = uses.filter(({ feature }) => feature.isOwn);
  const broker = { ...DEFAULTS.broker, ...file.broker };
  const boiler = file.boiler && { ...DEFAULTS.boiler, ...file.boiler };
  return {
    broker: { url: broker.url, caFile: broker.ca_file, keepaliveMs: ms(broker.keepalive) },
    stateDir: house.state_dir,
    baseTopic: house.base_topic,
    timezone: house.timezone,
    homeAssistant: { ...DEFAULTS.homeAssistant, ...file.home_assistant },
    zones: file.zones.map((zone) => resolveZone({ ...DEFAULTS.settings, ...file.defaults, ...zone })),
    boiler: boiler
      ? {
          relay: boiler.relay,
          valveTravelMs: ms(boiler.valve_travel),
          overrunMs: ms(boiler.overrun),
          minOnMs: ms(boiler.min_on),
          minOffMs: ms(boiler.min_off),
        }
      : null,
    /** The features whose keys it uses, in alphabetical order. */
    features: [...new Set(uses.map(({ feature }) => feature.name))].sort(),
    trips: { pauseMs: ms(house.trip_pause), memoryMs: ms(house.trip_memory) },
    /** The keys of a project's own features, whose meaning only the controller knows. */
    ownKeys: own.map(({ feature, path, value }) => ({
      feature: feature.name,
      changes: changesOf(feature),
      path,
      value,
    })),
    inputs: uses.flatMap(inputsOf) satisfies InputDescription[],
  };
}

/** Every room's sensors and floor probe. One that rooms share is there once for each. */
export function thermometersIn({ zones }: HouseConfig): SensorConfig[] {
  return zones.flatMap((zone) => thermometersOf<SensorConfig>(zone));
}

function resolveZone(zone: LabelledZone & typeof DEFAULTS.settings) {
  return {
    /** The controller's name for the zone, which is part of its topics. */
    name: zone.name,
    /** The name as the person typed it. Show this one to people. */
    label: zone.label,
    target: zone.target,
    /** A list only if there are several. `relaysOf` gives one in either case. */
    relay: zone.relay,
    /** Set if the room's relays are no valves of the boiler. */
    isDirect: zone.boiler === false || undefined,
    floor: zone.floor && resolveFloor(zone.floor, zone.stale_after),
    schedule: (zone.schedule ?? []).map((slot) => ({ ...DEFAULTS.slot, ...slot })),
    windows: (zone.windows ?? []).map(resolveWindow),
    sensors: zone.sensors.map((sensor) => resolveSensor(sensor, zone.stale_after)),
    hysteresis: zone.hysteresis,
    minOnMs: ms(zone.min_on),
    minOffMs: ms(zone.min_off),
    staleAfterMs: ms(zone.stale_after),
    relayTimerMs: ms(zone.relay_timer),
    pollIntervalMs: ms(zone.poll_interval),
    maxJump: zone.max_jump,
    jumpConfirmMs: ms(zone.jump_confirm),
    fallbackDuty: zone.fallback_duty,
    fallbackPeriodMs: ms(zone.fallback_period),
    maxOnMs: ms(zone.max_on),
    maxOnRestMs: ms(zone.max_on_rest),
    maxTemperature: zone.max_temperature,
    frostTemperature: zone.frost_temperature,
    releaseBand: zone.release_band,
    awayTarget: zone.away_target,
    overrideDurationMs: ms(zone.override_duration),
  };
}

function resolveWindow({ delay, stale_after, ...window }: SpecWindow) {
  return {
    ...DEFAULTS.window,
    ...window,
    delayMs: delay === undefined ? undefined : ms(delay),
    staleAfterMs: stale_after === undefined ? undefined : ms(stale_after),
  };
}

function resolveFloor(floor: NonNullable<LabelledZone["floor"]>, zoneStaleAfter: string): FloorConfig {
  const { stale_after } = DEFAULTS.floor;
  return {
    ...resolveSensor(floor, ms(zoneStaleAfter) < ms(stale_after) ? zoneStaleAfter : stale_after),
    max: floor.max,
  };
}

function resolveSensor(sensor: SpecSensor, staleAfter: string): SensorConfig {
  const common = { staleAfterMs: ms(sensor.stale_after ?? staleAfter), offset: sensor.offset };
  if ("topic" in sensor) {
    const { topic, field, path, seen_field: seenField } = sensor;
    return { kind: "plain", topic, field, path, seenField, ...common };
  }
  if ("bthome" in sensor) return { kind: "bthome", shelly: sensor.shelly, bthome: sensor.bthome, ...common };
  const { shelly, channel, poll = channel >= FIRST_ADD_ON_CHANNEL } = sensor;
  return { kind: "shelly", shelly, channel, poll, ...common };
}
