import { homePlan } from "../../deploy/override.ts";
import type { CliResult } from "../command.ts";
import type { Context } from "../context.ts";
import { steerableHouse } from "../steering.ts";
import { steeredResult } from "../views/steered.ts";

export async function run(context: Context): Promise<CliResult> {
  const { config, steer } = await steerableHouse(context);
  const rooms = await steer(config.zones, homePlan);
  return steeredResult("Home: no room is away, and none has an override.", rooms, config.timezone);
}
