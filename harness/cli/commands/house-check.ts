import { loadHouse } from "../../house-config/house-file.ts";
import { houseWarnings } from "../../house-config/warnings.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { ungradableWarnings } from "../features-flag.ts";
import { houseCheckText } from "../views/house-check.ts";

/** Reads a house config as `soak` and `deploy` would, with no broker or engine. */
export async function run(context: Context, { file }: { readonly file?: string }): Promise<CliResult> {
  const project = await context.config();
  const { config, ownFeatures } = project.house;
  const path = file ?? config;
  const house = loadHouse({ config: path, ownFeatures });
  const rooms = house.config.zones.map(({ name, label }) => ({ name, label }));
  const warnings = [...houseWarnings(house.config), ...ungradableWarnings(project, house.config.features)];
  return {
    exitCode: EXIT.yes,
    json: { file: path, config: house.specConfig, rooms, features: house.config.features, warnings },
    text: `✓ ${path} is a valid house config.\n\n${houseCheckText(house, warnings)}`,
  };
}
