import type { LoopOptions } from "../loop/options.ts";
import { estimateFor, type PlannedRun } from "../report/estimate.ts";
import type { Context } from "./context.ts";

/** Prints what a paid run is likely to cost, if earlier ones allow an estimate. A scripted run gets none. */
export async function sayEstimate(
  context: Context,
  access: LoopOptions["access"],
  run: Omit<PlannedRun, "models">,
): Promise<void> {
  const roles = Object.values(access);
  if (roles.some(({ scripted }) => scripted)) return;
  const estimate = await estimateFor(context.builds, { ...run, models: roles.map(({ model }) => model) });
  if (estimate !== undefined) context.say(estimate);
}
