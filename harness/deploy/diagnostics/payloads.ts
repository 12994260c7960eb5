/** Recognises thermometers and window contacts by what they publish. */
import { bareNumber, type Json, objectOf, parseObject } from "../../judge/wire.ts";

/** It leaves out a device's own temperature, a set point, a lamp's colour and °F. */
const TEMPERATURE_KEY = /^((local|current|room|air)_)?(temp(erature)?(_?c)?|tc)$/i;
const TEMPERATURE_TOPIC = /(^|[/_-])temp(erature)?(_?c)?(\/\d+|\/state)?$/i;
/** Commands, set points, and the temperature of a Gen1 relay's own electronics. */
const NO_SENSOR_TOPIC =
  /\/(set|get|command|cmnd|config|rpc)(\/|$)|(colou?r|target|device|cpu)[_-]temp[^/]*(\/state)?$|^shellies\/(?!shellyht)[^/]+\/temperature$/i;
/** A relay's status and Tasmota's answers to a question, which no controller can count on. */
const NO_REPORT_TOPIC = /\/status(\/(?!temperature:)\w+:\d+)$|^stat\/.+\/STATUS\d*$|^shellies\/[^/]+\/info$/;
/** The keys under which devices give the temperature of their own electronics. */
const ELECTRONICS_KEY = /^(ESP32|ENERGY|(switch|cover|light):\d+)$/;
const DEEPEST_PATH = 4;
/** A longer list is a forecast or a log, and not a device's probes. */
const LONGEST_LIST = 8;

export type JsonPath = readonly (string | number)[];

export interface HeardTemperature {
  /** The keys that lead to it: none for a bare number, and one for a `field`. */
  readonly path: JsonPath;
  /** A number in quotes is text, which a controller ignores. */
  readonly value: number | string;
}

export interface HeardContact {
  readonly field?: string;
  readonly open: string | boolean;
  readonly closed: string | boolean;
}

export function temperaturesIn(topic: string, payload: string): HeardTemperature[] {
  if (NO_SENSOR_TOPIC.test(topic) || NO_REPORT_TOPIC.test(topic)) return [];
  const object = parseObject(payload);
  if (object) return isZoneState(object) ? [] : temperaturesUnder(object, []);
  const value = bareNumber(payload.trim());
  return value !== undefined && TEMPERATURE_TOPIC.test(topic) ? [{ path: [], value }] : [];
}

export function contactIn(topic: string, payload: string): HeardContact | undefined {
  if (NO_SENSOR_TOPIC.test(topic)) return undefined;
  if (typeof parseObject(payload)?.contact === "boolean") return { field: "contact", open: false, closed: true };
  if (!["open", "close", "closed"].includes(payload.trim())) return undefined;
  if (/^shellies\/[^/]+\/sensor\/state$/.test(topic)) return { open: "open", closed: "close" };
  return payload.trim() === "close" || /\/(roller|valve|cover)\b/.test(topic)
    ? undefined
    : { open: "open", closed: "closed" };
}

/** A controller publishes each room's temperature, and must never be fed with it. */
function isZoneState(object: Json): boolean {
  return "target" in object && "reason" in object;
}

function temperaturesUnder(parent: Json | readonly unknown[], above: JsonPath): HeardTemperature[] {
  return Object.entries(parent).flatMap(([key, value]) => {
    const path = [...above, Array.isArray(parent) ? Number(key) : key];
    const inner = Array.isArray(value) && value.length <= LONGEST_LIST ? value : objectOf(value);
    if (inner) return path.length < DEEPEST_PATH && !ELECTRONICS_KEY.test(key) ? temperaturesUnder(inner, path) : [];
    const isNumeric = typeof value === "number" || (typeof value === "string" && bareNumber(value) !== undefined);
    return isNumeric && TEMPERATURE_KEY.test(key) ? [{ path, value }] : [];
  });
}
