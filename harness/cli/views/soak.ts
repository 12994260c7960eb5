import { roundedDuration } from "../../judge/format.ts";
import type { RoomFigures, SoakFinished } from "../../ledger/house-events.ts";
import { duration } from "../../text.ts";
import { paragraphs, table } from "./layout.ts";

const MARKS = { passed: "✓", failed: "✗", undecided: "?" };
const COLUMNS: Record<Exclude<keyof RoomFigures, "room" | "label" | "hottestFloor">, string> = {
  degreeHoursCold: "Too cold, °C·h",
  degreeHoursWarm: "Too warm, °C·h",
  switchesPerHour: "Switches/h",
  hoursHeating: "Heating, h",
};

export function soakText(build: string, soak: SoakFinished): string {
  const { outcome, reason, breaches, rooms, reference, hours = 0, seconds = 0, seed, features = [] } = soak;
  const keys = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];
  const hasFloor = rooms.some(({ hottestFloor }) => hottestFloor !== undefined);
  const head = ["Room", ...Object.values(COLUMNS), ...(hasFloor ? ["Floor at most, °C"] : [])];
  const rows = rooms.map((figures, index) => [
    figures.label ?? figures.room,
    ...[...keys, "hottestFloor" as const].flatMap((key) =>
      figures[key] === undefined ? [] : `${figures[key].toFixed(1)} (${reference?.[index]?.[key]?.toFixed(1) ?? "?"})`,
    ),
  ]);
  const note = `${roundedDuration(hours * 3_600_000)} simulated in ${duration(seconds)}, with seed ${seed}. The reference's figures are in brackets.`;
  return paragraphs(
    hours > 0 && `${table([head, ...rows])}\n${note}`,
    hours > 0 && features.length > 0 && `It covered these features: ${features.join(", ")}.`,
    breaches.length > 1 && breaches.map((breach) => `✗ ${breach}`).join("\n"),
    `${MARKS[outcome]} The soak of ${build} ${outcome === "undecided" ? "is undecided" : outcome}. ${reason}`,
  );
}
