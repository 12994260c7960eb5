import { UsageError } from "../errors.ts";
import { parseDuration } from "../house-config/duration.ts";
import * as values from "../house-config/values.ts";

/** Reads a flag's duration in any form that a house config takes, and returns its milliseconds. */
export function durationFlag(flag: string, typed: string, [min, max]: readonly [string, string]): number {
  const { data, error } = values.duration(min, max).safeParse(typed);
  if (error) throw new UsageError(`${flag} ${error.issues[0]?.message}, not "${typed}".`);
  return parseDuration(data);
}
