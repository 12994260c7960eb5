import { durationMs, scalarText, TARGET_RANGE, toHundredths, within } from "../values.ts";
import { DAYS, type Path } from "./config.ts";

/** A type of config value. */
export interface Kind<T> {
  /** Completes "must be …". */
  readonly expected: string;
  readonly read: (value: unknown) => T | undefined;
  /** Stands in for an invalid value, so that reading can go on and find the other problems. */
  readonly placeholder: T;
}

function numeric(expected: string, read: Kind<number>["read"]): Kind<number> {
  return { expected, read, placeholder: Number.NaN };
}

function textual(expected: string, isValid: (text: string) => boolean): Kind<string> {
  const read = (value: unknown) => (typeof value === "string" && isValid(value) ? value : undefined);
  return { expected, read, placeholder: "" };
}

export function number(min: number, max: number): Kind<number> {
  return numeric(`a number from ${min} to ${max}`, (value) => within(value, min, max));
}

export function whole(min: number, max: number): Kind<number> {
  return numeric(`a whole number from ${min} to ${max}`, (value) =>
    Number.isInteger(value) ? within(value, min, max) : undefined,
  );
}

export function degrees(min: number, max: number): Kind<number> {
  const { expected, read } = number(min, max);
  return numeric(expected, (value) => {
    const celsius = read(value);
    return celsius === undefined ? undefined : toHundredths(celsius);
  });
}

export function duration(min: string, max: string): Kind<number> {
  return numeric(`a duration from ${min} to ${max}, with a unit of ms, s, m or h`, (value) =>
    within(durationMs(value), Number(durationMs(min)), Number(durationMs(max))),
  );
}

export const TARGET = degrees(TARGET_RANGE.min, TARGET_RANGE.max);
export const STALE_AFTER = duration("200ms", "48h");
export const OVERRIDE_DURATION = duration("200ms", "720h");

export const CHANNEL = whole(0, 299);

export const TIME_OF_DAY = numeric('a time from "00:00" to "23:59"', (value) => {
  const match = typeof value === "string" && /^([01]\d|2[0-3]):([0-5]\d)$/.exec(value);
  return match ? Number(match[1]) * 60 + Number(match[2]) : undefined;
});

export const TEXT = textual("a string that is not empty", (text) => text !== "");
export const TOPIC = textual("text without + or #, and with no / at either end", (text) =>
  /^(?!\/)[^+#\0]+(?<!\/)$/.test(text),
);
export const NAME = textual("1 to 32 letters, digits, _ or -, starting with a letter or digit", (text) =>
  /^[A-Za-z0-9][\w-]{0,31}$/.test(text),
);
export const BROKER_URL = textual(
  "mqtt://HOST[:PORT] or mqtts://HOST[:PORT]; a login goes in HEATING_MQTT_USERNAME and HEATING_MQTT_PASSWORD",
  (text) => /^mqtts?:\/\/[^\s@/?#]+\/?$/.test(text) && URL.canParse(text) && new URL(text).port !== "0",
);

export const TIME_ZONE = textual("an IANA time zone such as Europe/Berlin", (timeZone) => {
  try {
    new Intl.DateTimeFormat("en-US", { timeZone });
    return /^[A-Za-z]/.test(timeZone);
  } catch {
    return false;
  }
});

export const BOOLEAN: Kind<boolean> = {
  expected: "true or false",
  read: (value) => (typeof value === "boolean" ? value : undefined),
  placeholder: false,
};

export const SCALAR: Kind<string> = {
  expected: "a string, boolean or whole number",
  read: (value) => (typeof value === "number" && !Number.isInteger(value) ? undefined : scalarText(value)),
  placeholder: "",
};

export const WEEKDAYS: Kind<readonly number[]> = {
  expected: `a list of at least one of ${DAYS.join(", ")}`,
  read: (value) => {
    const days = Array.isArray(value) ? value.map((day) => DAYS.indexOf(day)) : [];
    return days.length > 0 && !days.includes(-1) ? days : undefined;
  },
  placeholder: [],
};

const INDEX = whole(0, 999);

export const PATH: Kind<Path> = {
  expected: `a list of 1 to 8 steps, each ${TEXT.expected} or ${INDEX.expected}`,
  read: (value) => {
    const steps = Array.isArray(value) ? value : [];
    const isValid = steps.every((step) => (TEXT.read(step) ?? INDEX.read(step)) !== undefined);
    return isValid && steps.length >= 1 && steps.length <= 8 ? steps : undefined;
  },
  placeholder: [],
};
