/** Recognises thermometers and window contacts by what they publish. */
import { bareNumber, type Json, objectOf, parseObject } from "../../judge/wire.ts";

/** It leaves out a device's own temperature, a set point, a lamp's colour and °F. */
const TEMPERATURE_KEY = /^((local|current|room|air)_)?(temp(erature)?(_?c)?|tc)$/i;
const TEMPERATURE_TOPIC = /(^|[/_-])temp(erature)?(_?c)?(\/\d+|\/state)?$/i;
/** Commands, set points, and the temperature of a Gen1 relay's own electronics. */
const NO_SENSOR_TOPIC =
  /\/(set|get|command|cmnd|config|rpc)(\/|$)|(colou?r|target|device|cpu)[_-]temp[^/]*(\/state)?$|^shellies\/(?!shellyht)[^/]+\/temperature$/i;
const DEEPEST_PATH = 4;

export interface HeardTemperature {
  /** The keys that lead to it: none for a bare number, and one for a `field`. */
  readonly path: readonly string[];
  /** A number in quotes is text, which a controller ignores. */
  readonly value: number | string;
}

export interface HeardContact {
  readonly field?: string;
  readonly open: string | boolean;
  readonly closed: string | boolean;
}

export function temperaturesIn(topic: string, payload: string): HeardTemperature[] {
  if (NO_SENSOR_TOPIC.test(topic)) return [];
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

function temperaturesUnder(object: Json, above: readonly string[]): HeardTemperature[] {
  return Object.entries(object).flatMap(([key, value]) => {
    const path = [...above, key];
    const inner = objectOf(value);
    if (inner) return path.length < DEEPEST_PATH ? temperaturesUnder(inner, path) : [];
    const isNumeric = typeof value === "number" || (typeof value === "string" && bareNumber(value) !== undefined);
    return isNumeric && TEMPERATURE_KEY.test(key) ? [{ path, value }] : [];
  });
}
