/**
 * Turns what people type into the spec's form. Each function returns its text unchanged if it is in that form already,
 * or if its meaning is not certain. The schema then accepts or refuses it.
 */
import { IANAZone } from "luxon";
import { DURATION, UNIT_MS } from "./duration.ts";

/** A comma is a decimal comma only before one or two digits, because `1,500` may also mean fifteen hundred. */
const DECIMAL = String.raw`(?:\d*\.\d+|\d+,\d\d?(?!\d)|\d+)`;

export function number(text: string): number | string {
  const signed = text.replace(/^[−–]/, "-");
  return new RegExp(`^[-+]?${DECIMAL}$`).test(signed) ? Number(signed.replace(",", ".")) : text;
}

export function celsius(text: string): number | string {
  return number(text.replace(/\s*([°º]\s*C?|℃|C)$/i, ""));
}

export function fraction(text: string): number | string {
  const amount = number(text.replace(/\s*%$/, ""));
  return typeof amount === "number" && text.endsWith("%") ? rounded(amount / 100) : amount;
}

export function flag(text: string): boolean | string {
  if (/^(true|yes|on)$/i.test(text)) return true;
  return /^(false|no|off)$/i.test(text) ? false : text;
}

/** The spellings of each unit, with the spec's unit that it becomes and how many of those it is. Smallest first. */
const UNITS: readonly (readonly [RegExp, string, number])[] = [
  [/^(ms|msecs?|milliseconds?)$/, "ms", 1],
  [/^(s|secs?|seconds?)$/, "s", 1],
  [/^(m|mins?|minutes?)$/, "m", 1],
  [/^(h|hrs?|hours?)$/, "h", 1],
  [/^(d|days?)$/, "h", 24],
  [/^(w|weeks?)$/, "h", 7 * 24],
];
const DURATION_PART = new RegExp(String.raw`(${DECIMAL})\s*([a-z]+)\s*`, "gy");

/** Gives the duration in the smallest unit that was typed: `10 min` is `10m`, `2d` is `48h`, and `1h 30min` is `90m`. */
export function duration(text: string): string {
  if (DURATION.test(text)) return text;
  const spelt = text.toLowerCase().replace(/^(\d+):(\d\d):(\d\d)$/, "$1h$2m$3s");
  const parts = [...spelt.matchAll(DURATION_PART)];
  if (parts.length === 0 || parts.map(([part]) => part).join("") !== spelt) return text;
  let totalMs = 0;
  let smallest = { unit: "h", ms: Number.POSITIVE_INFINITY };
  for (const [, amount = "", word = ""] of parts) {
    const [, unit = "", count = 0] = UNITS.find(([spellings]) => spellings.test(word)) ?? [];
    const ms = UNIT_MS[unit];
    if (ms === undefined) return text;
    totalMs += Number(number(amount)) * count * ms;
    if (ms < smallest.ms) smallest = { unit, ms };
  }
  return `${rounded(totalMs / smallest.ms)}${smallest.unit}`;
}

/** Gives `HH:MM` for `7`, `7:00`, `7.00`, `07:00:00` or `7 am`. */
export function time(text: string): string {
  const [, hours, minutes = "00", half] = /^(\d\d?)(?:[:.](\d\d)(?::00)?)?(?:\s*([ap])\.?m\.?)?$/i.exec(text) ?? [];
  if (hours === undefined || (half && (Number(hours) < 1 || Number(hours) > 12))) return text;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hours);
  return `${String(hour).padStart(2, "0")}:${minutes}`;
}

export const DAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;
const DAY_NAMES = ["mondays", "tuesdays", "wednesdays", "thursdays", "fridays", "saturdays", "sundays"];

/** Gives the days that a text such as `Wednesday`, `Mon, Tue`, `fri-sun` or `weekdays` names. */
export function days(text: string): string[] {
  return text.split(",").flatMap((part) => {
    const range = part
      .trim()
      .toLowerCase()
      .replace(/^weekdays?$/, "mon-fri")
      .replace(/^weekends?$/, "sat-sun")
      .replace(/^(daily|all|every ?day)$/, "mon-sun");
    const ends = range.split(/\s*[-–]\s*| to /).map(dayIndex);
    const [first = -1, last = first] = ends;
    if (ends.length > 2 || ends.includes(-1) || (ends.length === 2 && first === last)) return [part];
    return [...DAYS, ...DAYS].slice(first, (last < first ? last + 7 : last) + 1);
  });
}

function dayIndex(word: string): number {
  return word.length < 2 ? -1 : DAY_NAMES.findIndex((name) => name.startsWith(word));
}

const CONTINENT = /^(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)\//i;

/** Corrects the case of a time zone's name. Node ignores the case, but Python's and Go's time zone lookups do not. */
export function timezone(text: string): string {
  const name = text.replaceAll(" ", "_");
  if (!IANAZone.isValidZone(name)) return text;
  const known = new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone;
  if (known.toLowerCase() === name.toLowerCase()) return known;
  // Node knows this zone by another name, and that may be an outdated one: Asia/Calcutta for Asia/Kolkata.
  if (!CONTINENT.test(name)) return /(^|\/)[a-z]/.test(name) ? known : name;
  if (/^[A-Z][a-z]+(\/[A-Z][^/]*)+$/.test(name) && !/_[a-z]/.test(name)) return name;
  return name.toLowerCase().replace(/(?<![a-z])[a-z]/g, (initial) => initial.toUpperCase());
}

/** Drops a closing slash, and gives `mqtt` and `mqtts` for the names that other MQTT clients use for them. */
export function brokerUrl(text: string): string {
  return text
    .replace(/^(mqtt|tcp):/i, "mqtt:")
    .replace(/^(mqtts|ssl|tls):/i, "mqtts:")
    .replace(/\/$/, "");
}

function rounded(amount: number): number {
  return Number(amount.toFixed(6));
}
