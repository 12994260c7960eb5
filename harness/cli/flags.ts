import type { z } from "zod";
import { UsageError } from "../errors.ts";

/** A flag's number, held to the same schema as its key in `harness.yaml`. A bad value is refused, never adjusted. */
export function numberFlag(flag: string, typed: string | undefined, schema: z.ZodType<number>): number | undefined {
  if (typed === undefined) return undefined;
  if (!/^-?(\d+\.?\d*|\.\d+)$/.test(typed)) throw new UsageError(`${flag} must be a number, not "${typed}".`);
  const parsed = schema.safeParse(Number(typed), {
    error: (issue) => (issue.code === "invalid_type" ? "must be a whole number" : undefined),
  });
  if (parsed.success) return parsed.data;
  throw new UsageError(`${flag} ${typed} is refused: it ${parsed.error.issues[0]?.message}.`);
}
