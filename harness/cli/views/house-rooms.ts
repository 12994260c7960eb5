/** The table of rooms in `harness house`. */
import type { ReportedZone, StatusDocument } from "../../deploy/machine/status.ts";
import { tripErrorsIn } from "../../judge/room-report.ts";
import { nameOf } from "../../judge/wire.ts";
import { oneLine } from "../../text.ts";
import { table } from "./layout.ts";

type LabelledRoom = ReportedZone & { readonly label: string };

const CODE_WORDS = new Map([
  ["floor_limit", "floor at its limit"],
  ["no_floor_temperature", "no reading from the floor"],
  ["window_stale", "an open window has fallen silent"],
  ["trip_other", "tripped"],
]);

/** Words a feature's reason or fault. Any other code, as of a project's own feature, is shown as it is. */
export function codeText(code: string): string {
  const [error] = tripErrorsIn([code]);
  return CODE_WORDS.get(code) ?? (error ? `tripped by ${error}` : code);
}

export function roomsText(
  rooms: readonly LabelledRoom[],
  boiler: StatusDocument["boiler"] | undefined,
  when: (atMs: number) => string,
): string {
  const hasFloors = rooms.some(({ floor_temperature }) => floor_temperature !== undefined);
  const floorColumn = (cell: string): string[] => (hasFloors ? [cell] : []);
  const relayRow = (name: string, { relay, faults }: NonNullable<typeof boiler>): string[] => [
    ...[name, "", ...floorColumn(""), ""],
    ...[relay, "", "", faultsText(faults)],
  ];
  const rows = rooms.flatMap((room) => {
    const { label, temperature, floor_temperature, target, override, relay, reason, mode, faults, relays = [] } = room;
    const own = [
      ...[label, celsiusText(temperature), ...floorColumn(celsiusText(floor_temperature))],
      `${target} °C${override ? ` until ${when(override.until_ms)}` : ""}`,
      ...[relay, codeText(reason), mode, faultsText(faults)],
    ];
    return [own, ...relays.map((each) => relayRow(`- ${nameOf(each)}`, each))];
  });
  const cells = [...rows, ...(boiler ? [relayRow("(boiler)", boiler)] : [])].map((row) =>
    row.map((cell) => oneLine(cell, 120)),
  );
  return table([["ROOM", "NOW", ...floorColumn("FLOOR"), "TARGET", "RELAY", "REASON", "MODE", "FAULTS"], ...cells]);
}

function celsiusText(celsius: number | null | undefined): string {
  if (celsius === undefined) return "";
  return celsius === null ? "none" : `${celsius.toFixed(1)} °C`;
}

function faultsText(faults: readonly string[]): string {
  return faults.map(codeText).join(", ");
}
