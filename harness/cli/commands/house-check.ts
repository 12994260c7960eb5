import { loadHouse } from "../../house-config/house-file.ts";
import { sleepWarnings } from "../../house-config/sleep.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { houseCheckText } from "../views/house-check.ts";

/** Reads a house config as `soak` and `deploy` would, with no broker or engine. */
export async function run(context: Context, { file }: { readonly file?: string }): Promise<CliResult> {
  const path = file ?? (await context.config()).house.config;
  const house = loadHouse({ config: path });
  const rooms = house.config.zones.map(({ name, label }) => ({ name, label }));
  const warnings = sleepWarnings(house.config);
  return {
    exitCode: EXIT.yes,
    json: { file: path, config: house.specConfig, rooms, warnings },
    text: `✓ ${path} is a valid house config.\n\n${houseCheckText(house, warnings)}`,
  };
}
