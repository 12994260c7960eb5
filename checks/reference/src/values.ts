/** Readers for values from outside. Each gives undefined for anything that is not exactly what it reads. */

export type Fields = Readonly<Record<string, unknown>>;

/** Hundredths of a degree Celsius. Whole numbers add and compare exactly, where 18.7 − 0.2 does not. */
export type Hundredths = number;

export const TARGET_RANGE = { min: 5, max: 30 } as const;

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/;

export function toHundredths(celsius: number): Hundredths {
  return Math.round(celsius * 100);
}

export function toCelsius(hundredths: Hundredths): number {
  return hundredths / 100;
}

export function fieldsOf(value: unknown): Fields | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : undefined;
}

export function jsonValue(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function jsonFields(text: string): Fields | undefined {
  return fieldsOf(jsonValue(text));
}

export function finiteNumber(value: unknown): number | undefined {
  return typeof value === "number" && Number.isFinite(value) ? value : undefined;
}

export function within(value: unknown, min: number, max: number): number | undefined {
  const number = finiteNumber(value);
  return number !== undefined && number >= min && number <= max ? number : undefined;
}

export function bareNumber(text: string): number | undefined {
  return JSON_NUMBER.test(text) ? finiteNumber(Number(text)) : undefined;
}

export function durationMs(value: unknown): number | undefined {
  const [, amount, unit = ""] = (typeof value === "string" && /^(\d+(?:\.\d+)?)(ms|s|m|h)$/.exec(value)) || [];
  return finiteNumber(Math.round(Number(amount) * Number(UNIT_MS[unit])));
}

/** Reads Unix milliseconds, or an ISO 8601 time with its offset. Without one, a time could be in any zone. */
export function unixMsOf(value: unknown): number | undefined {
  return finiteNumber(typeof value === "string" && ISO_TIME.test(value) ? Date.parse(value) : value);
}

export function targetOf(value: unknown): Hundredths | undefined {
  const celsius = within(value, TARGET_RANGE.min, TARGET_RANGE.max);
  return celsius === undefined ? undefined : toHundredths(celsius);
}

/** The text by which a window's value is compared. */
export function scalarText(value: unknown): string | undefined {
  const isScalar = typeof value === "string" || typeof value === "boolean" || typeof value === "number";
  return isScalar ? String(value) : undefined;
}
