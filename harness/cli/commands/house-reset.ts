import { readStoredTrips } from "../../deploy/machine/stored-trips.ts";
import { resetTargets, resetTrips } from "../../deploy/reset.ts";
import type { CliResult } from "../command.ts";
import type { Context } from "../context.ts";
import { steerableHouse } from "../steering.ts";
import { noTripsResult, resetResult } from "../views/house-reset.ts";

export async function run(context: Context, { room }: { readonly room: string }): Promise<CliResult> {
  const { machine, release, config, connect } = await steerableHouse(context);
  const targets = resetTargets(config, room);
  if (!release.features?.includes("trips")) return noTripsResult(release.build);
  const relays = await connect((broker) => resetTrips(broker, config, targets, () => readStoredTrips(machine.docker)));
  return resetResult(relays, config.timezone);
}
