import { inspect } from "node:util";
import { type Json, objectOf } from "../judge/wire.ts";

/** Some fields of a zone's object in the status document. */
export interface ZoneState extends Json {
  readonly temperature?: number | null;
  readonly target?: number;
  readonly heating?: boolean;
  readonly relay?: "on" | "off" | "unknown" | "offline";
  readonly reason?: string;
  readonly mode?: string;
  readonly override?: Json | null;
  /** Exactly these, in any order. For less, see `including` and `without`. */
  readonly faults?: readonly string[] | Matcher;
}

/** Stands in a pattern for any value that passes its test. */
export class Matcher {
  readonly text: string;
  readonly test: (value: unknown) => boolean;

  constructor(text: string, test: (value: unknown) => boolean) {
    this.text = text;
    this.test = test;
  }

  [inspect.custom](): string {
    return this.text;
  }
}

export function including(...items: string[]): Matcher {
  const test = (value: unknown) => Array.isArray(value) && items.every((item) => value.includes(item));
  return new Matcher(`including ${items.join(", ")}`, test);
}

export function without(...items: string[]): Matcher {
  const test = (value: unknown) => Array.isArray(value) && !items.some((item) => value.includes(item));
  return new Matcher(`without ${items.join(", ")}`, test);
}

export function between(low: number, high: number): Matcher {
  return new Matcher(`${low} to ${high}`, (value) => typeof value === "number" && value >= low && value <= high);
}

/** An object may have more keys than its pattern. A list of strings may be in any order; other lists may not. */
export function matches(value: unknown, pattern: unknown): boolean {
  if (pattern instanceof Matcher) return pattern.test(value);
  if (Array.isArray(pattern)) {
    if (!Array.isArray(value) || value.length !== pattern.length) return false;
    return pattern.every((item, index) =>
      typeof item === "string" ? value.includes(item) : matches(value[index], item),
    );
  }
  const [fields, object] = [objectOf(pattern), objectOf(value)];
  if (!fields) return value === pattern;
  return object !== undefined && Object.entries(fields).every(([key, item]) => matches(object[key], item));
}

export function describe(value: unknown): string {
  return inspect(value, { depth: 5, breakLength: Number.POSITIVE_INFINITY, compact: true, maxStringLength: 200 });
}
