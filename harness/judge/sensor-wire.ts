/** Parses what sensors send beyond a number or a field: nested JSON, a bridge's time, and Bluetooth (MS2 to MS5). */
import { DateTime } from "luxon";
import { type Json, objectOf } from "./wire.ts";

const FIXED_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;
const TIME_WITH_OFFSET = /^[\dW-]{7,10}T[\d:.,]+(Z|[+-]\d\d(:?\d\d)?)$/i;

/** MS2: the value at the end of a path into a payload, or `undefined` if a step finds nothing. */
export function valueAt(payload: string, path: readonly (string | number)[]): unknown {
  const into = (value: unknown, step: string | number): unknown => {
    if (typeof step === "number") return Array.isArray(value) ? value[step] : undefined;
    const object = objectOf(value);
    return object && Object.hasOwn(object, step) ? object[step] : undefined;
  };
  try {
    return path.reduce(into, JSON.parse(payload));
  } catch {
    return undefined;
  }
}

/** MS3: when a bridge last heard its sensor. A controller need understand only the forms that are fixed. */
export function seenTimeIn(payload: string, seenField: string): { atMs: number; isFixedForm: boolean } | undefined {
  const seen = valueAt(payload, [seenField]);
  if (typeof seen === "number") return { atMs: seen, isFixedForm: Number.isFinite(seen) };
  if (typeof seen !== "string" || !TIME_WITH_OFFSET.test(seen)) return undefined;
  const time = DateTime.fromISO(seen.toUpperCase());
  return time.isValid ? { atMs: time.toMillis(), isFixedForm: FIXED_TIME.test(seen) } : undefined;
}

/** MS5: each Bluetooth device among a notification's components, by its id, with its `last_updated_ts`. */
export function deviceStampsIn(components: Json | undefined): [device: number, stamp: number][] {
  return Object.entries(components ?? {}).flatMap(([name, status]): [number, number][] => {
    const [, id] = /^bthomedevice:(\d+)$/.exec(name) ?? [];
    const stamp = objectOf(status)?.last_updated_ts;
    return id !== undefined && typeof stamp === "number" ? [[Number(id), stamp]] : [];
  });
}

/** MS5: the components that a result of `BTHomeDevice.GetKnownObjects` lists, if it has the list. */
export function knownComponentsIn(result: Json | undefined): unknown[] | undefined {
  return Array.isArray(result?.objects) ? result.objects.map((object) => objectOf(object)?.component) : undefined;
}
