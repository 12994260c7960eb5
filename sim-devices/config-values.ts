import { IANAZone } from "luxon";
import { z } from "zod";

const DURATION = /^(\d+(?:\.\d+)?)(ms|s|m|h)$/;
const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** The milliseconds of a duration such as `1.5h`, or NaN. */
export function parseDuration(text: string): number {
  const [, amount, unit = ""] = DURATION.exec(text) ?? [];
  // 1.1 × 1000 is not 1100 in floating point.
  return Number((Number(amount) * (UNIT_MS[unit] ?? Number.NaN)).toFixed(6));
}

export function duration(min: string, max: string) {
  const error = `must be a duration from ${min} to ${max}, with a unit of ms, s, m or h`;
  return z
    .string({ error })
    .regex(DURATION, { error })
    .describe(`A duration from ${min} to ${max}`)
    .transform(parseDuration)
    .refine((ms) => ms >= parseDuration(min) && ms <= parseDuration(max), { error });
}

export function number(min: number, max: number) {
  return z
    .number({ error: `must be a number from ${min} to ${max}` })
    .min(min)
    .max(max);
}

export const text = z.string({ error: "must be text, and not empty" }).min(1);

export const flag = z.boolean({ error: "must be true or false" });

export const target = number(5, 30);

export const channel = z.int({ error: "must be a whole number from 0 to 299" }).min(0).max(299);

export const topic = z
  .string({ error: "must be a topic: not empty, without + or #, and with no / at either end" })
  .regex(/^(?!\/)[^+#\0]*[^+#\0/]$/);

export const zoneName = z
  .string({ error: "must be 1 to 32 letters, digits, _ or -, and start with a letter or digit" })
  .regex(/^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$/);

export const timeOfDay = z
  .string({ error: 'must be a time from "00:00" to "23:59"' })
  .regex(/^([01]\d|2[0-3]):[0-5]\d$/);

export const timezone = z
  .string({ error: "must be an IANA time zone, such as Europe/Berlin" })
  // Newer runtimes also take an offset such as +01:00, which is no name.
  .refine((name) => /^[A-Za-z]/.test(name) && IANAZone.isValidZone(name));

const URL_ERROR = "must be mqtt://HOST[:PORT] or mqtts://HOST[:PORT], without a login";

export const brokerUrl = z
  .string({ error: URL_ERROR })
  .regex(/^mqtts?:\/\/(\[[0-9A-Fa-f:.]+\]|[^\s:/@?#[\]]+)(:\d+)?$/, { abort: true })
  .refine((url) => URL.canParse(url) && new URL(url).port !== "0", { error: URL_ERROR });
