import { NO_END_ADVICE, parseUntil } from "../../deploy/away-end.ts";
import { type AwayEnd, awayPlan, parseFor } from "../../deploy/override.ts";
import { UsageError } from "../../errors.ts";
import type { CliResult } from "../command.ts";
import type { Context } from "../context.ts";
import { steerableHouse } from "../steering.ts";
import { awayResult } from "../views/steered.ts";

interface Input {
  readonly until?: string;
  readonly for?: string;
}

export async function run(context: Context, { until, for: typedDuration }: Input): Promise<CliResult> {
  if (until !== undefined && typedDuration !== undefined) throw new UsageError("Give --until or --for, not both.");
  const duration = parseFor(typedDuration, NO_END_ADVICE);
  const { config, now, steer } = await steerableHouse(context);
  let end: AwayEnd | undefined;
  if (duration !== undefined) end = { duration };
  if (until !== undefined) end = { atMs: parseUntil(until, config.timezone, now()) };
  return awayResult(await steer(config.zones, awayPlan(end)), config.timezone);
}
