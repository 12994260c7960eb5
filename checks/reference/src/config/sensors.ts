/** The sensors of a zone, of every kind. */
import { type Address, keyOf, type SensorConfig, type Settings, type Source, type ZoneConfig } from "./config.ts";
import * as kind from "./kinds.ts";
import type { Section } from "./section.ts";

const FIRST_ADD_ON_CHANNEL = 100;
const FLOOR_STALE_AFTER_MS = 15 * 60_000;

export function readSensors(zone: Section, settings: Settings): Pick<ZoneConfig, "sensors" | "floorMax"> {
  const air = zone.list("sensors", 1, (sensor) => readSensor(sensor, "air", settings.staleAfterMs));
  if (!zone.has("floor")) return { sensors: air, floorMax: undefined };
  const { probe, max } = zone.section("floor", (floor) => ({
    probe: readSensor(floor, "floor", Math.min(FLOOR_STALE_AFTER_MS, settings.staleAfterMs)),
    max: floor.required("max", kind.degrees(15, 45)),
  }));
  if (air.some((sensor) => keyOf(sensor) === keyOf(probe))) zone.refuse("floor", "must not also measure the air");
  return { sensors: [...air, probe], floorMax: max };
}

export function readAddress(section: Section): Address {
  return { prefix: section.required("shelly", kind.TOPIC), channel: section.required("channel", kind.CHANNEL) };
}

function readSensor(sensor: Section, measures: SensorConfig["measures"], defaultStaleAfterMs: number): SensorConfig {
  const staleAfterMs = sensor.optional("stale_after", kind.STALE_AFTER) ?? defaultStaleAfterMs;
  const offset = sensor.optional("offset", kind.degrees(-10, 10)) ?? 0;
  return { ...readSource(sensor), measures, staleAfterMs, offset };
}

function readSource(sensor: Section): Source {
  if (sensor.has("shelly") === sensor.has("topic")) sensor.refuse("shelly", "a sensor has either shelly or topic");
  if (sensor.has("topic") && !sensor.has("shelly")) return readPlain(sensor);
  if (sensor.has("bthome")) return readBluetooth(sensor);
  const address = readAddress(sensor);
  const poll = sensor.optional("poll", kind.BOOLEAN) ?? address.channel >= FIRST_ADD_ON_CHANNEL;
  return { kind: "shelly", ...address, poll };
}

function readPlain(sensor: Section): Source {
  const topic = sensor.required("topic", kind.TOPIC);
  const field = sensor.optional("field", kind.TEXT);
  const path = sensor.optional("path", kind.PATH);
  const seenField = sensor.optional("seen_field", kind.TEXT);
  if (path && field !== undefined) sensor.refuse("path", "takes the place of field");
  if (seenField && !path && field === undefined) sensor.refuse("seen_field", "needs field or path");
  return { kind: "plain", topic, field, path, seenField };
}

function readBluetooth(sensor: Section): Source {
  if (sensor.has("channel") || sensor.has("poll")) sensor.refuse("bthome", "takes the place of channel and poll");
  const prefix = sensor.required("shelly", kind.TOPIC);
  return { kind: "bthome", prefix, channel: sensor.required("bthome", kind.whole(200, 299)) };
}
