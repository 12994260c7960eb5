import { relaysOf } from "../../../sim-devices/index.ts";
import type { HouseFile } from "../../house-config/house-file.ts";
import { configText, readsAs } from "../../house-config/write.ts";
import { nameOf } from "../../judge/wire.ts";
import { featureKeysText, usedFeaturesText } from "./house-features.ts";
import { indented, lines, paragraphs, table } from "./layout.ts";

/** Lists the rooms. If the harness had to rewrite anything for the controller, it also shows the result. */
export function houseCheckText(house: HouseFile, warnings: readonly string[]): string {
  const { text, config, specConfig } = house;
  const rooms = config.zones.flatMap((zone) => {
    const { label, name, target, sensors, windows, schedule } = zone;
    const counts = [sensors, windows, schedule].map(({ length }) => String(length));
    return relaysOf(zone).map((relay, index) =>
      index === 0 ? [label, name, `${target} °C`, nameOf(relay), ...counts] : ["", "", "", nameOf(relay)],
    );
  });
  const boiler = config.boiler ? [["(the boiler)", "", "", nameOf(config.boiler.relay)]] : [];
  return paragraphs(
    table([["ROOM", "IN TOPICS", "TARGET", "RELAY", "SENSORS", "WINDOWS", "SLOTS"], ...rooms, ...boiler], "  "),
    featureKeysText(house),
    usedFeaturesText(house),
    `Schedules follow the time zone ${config.timezone}.`,
    !readsAs(text, specConfig) && `It is read as:\n\n${indented(configText(specConfig).trimEnd(), "  ")}`,
    lines(...warnings.map((warning) => `! ${warning}`)),
  );
}
