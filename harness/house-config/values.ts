/** The kinds of value in a house config. Each takes what people type, and gives the form that the spec requires. */
import { IANAZone } from "luxon";
import { z } from "zod";
import { oneLine } from "../text.ts";
import { DURATION, parseDuration } from "./duration.ts";
import * as normalise from "./normalise.ts";

/** Rewrites text with `normaliser` before `schema` judges it. Any other value reaches `schema` as it is. */
function typed<Schema extends z.ZodType>(normaliser: (text: string) => unknown, schema: Schema) {
  return z.preprocess((value) => (typeof value === "string" ? normaliser(value.trim()) : value), schema);
}

/** A list. One item may stand for a list of one, and nothing for an empty list. */
export function list<Schema extends z.ZodArray>(schema: Schema) {
  return z.preprocess((value) => (value === undefined ? value : [value ?? []].flat()), schema);
}

export function duration(min: string, max: string) {
  const error = `must be a duration from ${min} to ${max}, with a unit, such as 90s, 10m or 1.5h`;
  const schema = z
    .string({ error })
    .regex(DURATION, { abort: true })
    .refine((text) => parseDuration(text) >= parseDuration(min) && parseDuration(text) <= parseDuration(max), { error })
    .describe(`A duration from ${min} to ${max}`);
  // Zero is the only number that means the same in every unit.
  return z.preprocess((value) => (value === 0 ? "0s" : value), typed(normalise.duration, schema));
}

function numberFrom(min: number, max: number, unit = ""): z.ZodNumber {
  return z
    .number({ error: `must be a number from ${min} to ${max}${unit}` })
    .min(min)
    .max(max);
}

export function celsius(min: number, max: number) {
  return typed(normalise.celsius, numberFrom(min, max, ", in °C"));
}

export function number(min: number, max: number) {
  return typed(normalise.number, numberFrom(min, max));
}

export function whole(min: number, max: number) {
  return typed(
    normalise.number,
    z
      .int({ error: `must be a whole number from ${min} to ${max}` })
      .min(min)
      .max(max),
  );
}

export const target = celsius(5, 30);

export const fraction = typed(normalise.fraction, numberFrom(0, 1));

export const channel = whole(0, 299);

export const flag = typed(normalise.flag, z.boolean({ error: "must be true or false" }));

export const text = z.string({ error: "must be text, and not empty" }).min(1);

const PATH_ERROR = "must be a list of 1 to 8 keys or positions, such as [DS18B20, Temperature]";

/** A key may itself hold a dot or a slash, so text is not split by a guess. */
function pathAdvice(typed: string): string {
  const steps = oneLine(typed, 100).match(/[^./[\]$,\s]+/g);
  return steps ? `is text, and must be a list with one key for each level. Write [${steps.join(", ")}]` : PATH_ERROR;
}

/** The way into nested JSON: a key of an object, or a position in a list, at each step. */
export const path = z
  .array(z.union([z.string().min(1), z.int().min(0).max(999)], "must be a key, or a position from 0 to 999"), {
    error: ({ input }) => (typeof input === "string" ? pathAdvice(input) : PATH_ERROR),
  })
  .min(1, PATH_ERROR)
  .max(8, PATH_ERROR);

/** What people call a room. It is printed in tables and alerts, so it has no line break or control character. */
export const roomName = typed(
  (name) => name.normalize("NFC").replace(/\s+/g, " "),
  z
    .string({ error: "must be a name of 1 to 64 printable characters" })
    .min(1)
    .max(64)
    .refine((name) => !/[\p{Cc}\p{Bidi_Control}]/u.test(name), { error: "must not hold a control character" }),
);

export const topic = z
  .string({ error: "must be a topic: not empty, without + or #, and with no / at either end" })
  .regex(/^(?!\/)[^+#\0]*[^+#\0/]$/);

export const windowValue = z.union([z.string(), z.boolean(), z.int()], "must be text, true, false or a whole number");

const TIME = /^([01]\d|2[0-3]):[0-5]\d$/;

export const startTime = typed(
  normalise.time,
  z.string({ error: "must be a time from 00:00 to 23:59. A day starts at 00:00" }).regex(TIME),
);

/** The spec ends a slot on the next day if `to` is not later than `from`, so `24:00` means the same as `00:00`. */
export const endTime = typed(
  (time) => normalise.time(time).replace("24:00", "00:00"),
  z.string({ error: "must be a time from 00:00 to 24:00" }).regex(TIME),
);

export const days = z.preprocess(
  (value) => [value ?? []].flat().flatMap((each) => (typeof each === "string" ? normalise.days(each) : each)),
  z
    .array(z.enum(normalise.DAYS, "must be a day in English such as mon, a range such as mon-fri, weekdays or weekend"))
    .min(1, "must list at least one day. For every day, leave it out"),
);

const ZONE_ERROR = "must be an IANA time zone, such as Europe/Berlin";

export const timezone = typed(
  normalise.timezone,
  // Newer runtimes also accept an offset such as +01:00, which the spec does not.
  z.string(ZONE_ERROR).refine((name) => /^[A-Za-z]/.test(name) && IANAZone.isValidZone(name), ZONE_ERROR),
);

const URL_ERROR = "must be mqtt://HOST[:PORT] or mqtts://HOST[:PORT], without a login";

export const brokerUrl = typed(
  normalise.brokerUrl,
  z
    .string(URL_ERROR)
    .regex(/^mqtts?:\/\/(\[[0-9A-Fa-f:.]+\]|[^\s:/@?#[\]]+)(:\d+)?$/, { abort: true })
    .refine((url) => URL.canParse(url) && new URL(url).port !== "0", URL_ERROR),
);
