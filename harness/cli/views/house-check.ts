import type { HouseFile } from "../../house-config/house-file.ts";
import { configText, readsAs } from "../../house-config/write.ts";
import { nameOf } from "../../judge/wire.ts";
import { indented, lines, paragraphs, table } from "./layout.ts";

/** Lists the rooms. If the harness had to rewrite anything for the controller, it also shows the result. */
export function houseCheckText({ text, config, specConfig }: HouseFile, warnings: readonly string[]): string {
  const rooms = config.zones.map(({ label, name, target, relay, sensors, windows, schedule }) => [
    ...[label, name, `${target} °C`, nameOf(relay)],
    ...[sensors, windows, schedule].map(({ length }) => String(length)),
  ]);
  const boiler = config.boiler ? [["(the boiler)", "", "", nameOf(config.boiler.relay)]] : [];
  return paragraphs(
    table([["ROOM", "IN TOPICS", "TARGET", "RELAY", "SENSORS", "WINDOWS", "SLOTS"], ...rooms, ...boiler], "  "),
    `Schedules follow the time zone ${config.timezone}.`,
    !readsAs(text, specConfig) && `It is read as:\n\n${indented(configText(specConfig).trimEnd(), "  ")}`,
    lines(...warnings.map((warning) => `! ${warning}`)),
  );
}
