/** The rooms after `house set`, `house away` or `house home`. */
import type { ReportedZone } from "../../deploy/machine/status.ts";
import type { SteeredRoom } from "../../deploy/steer.ts";
import { EnvironmentFault } from "../../errors.ts";
import { localTime } from "../../judge/format.ts";
import { oneLine, plural } from "../../text.ts";
import { type CliResult, EXIT } from "../command.ts";
import { codeText } from "./house-rooms.ts";
import { lines, paragraphs, table } from "./layout.ts";

const WITH_ZONE = "ccc yyyy-MM-dd HH:mm ZZZZ";

type ConfirmedRoom = Extract<SteeredRoom, { state: ReportedZone }>;

/** Throws an `EnvironmentFault` if the room has not confirmed. */
export function oneRoomResult(room: SteeredRoom, timezone: string): CliResult {
  if ("problem" in room) throw new EnvironmentFault(`${room.problem} \`harness house\` shows its state.`);
  const { label } = room.zone;
  const { override, reason, heating, mode } = room.state;
  const aim = `${aimOf(room.state, timezone)}${override ? "" : ", with no override"}`;
  const isCutShort = override !== null && (room.before.override?.until_ms ?? 0) > override.until_ms;
  const text = lines(
    `✓ ${label} aims at ${aim}. It is ${heating ? "" : "not "}heating (${oneLine(codeText(reason), 64)}).`,
    isCutShort && `! It replaces an override to ${aimOf(room.before, timezone)}, which will not come back.`,
    override !== null && mode === "off" && "! Its mode is off, and an override does not switch it on.",
  );
  return { exitCode: EXIT.yes, json: { ...room.state, label }, text };
}

export function awayResult(rooms: readonly SteeredRoom[], timezone: string): CliResult {
  const confirmed = confirmedOf(rooms);
  const ends = confirmed.flatMap(({ state }) => state.override?.until_ms ?? []);
  const untilMs = ends.length > 0 ? Math.max(...ends) : undefined;
  const heading =
    untilMs === undefined
      ? "Away until you run `harness house home`."
      : `Away until ${localTime(untilMs, timezone, WITH_ZONE)}. The controller ends it by itself.`;
  const warnings = confirmed
    .filter(({ zone }) => [zone, ...zone.schedule].every(({ target }) => target < zone.awayTarget))
    .map(({ zone }) => `! ${zone.label} is kept warmer than usual: its away_target is above its own target.`);
  const { exitCode, json, text } = steeredResult(heading, rooms, timezone);
  const until = untilMs === undefined ? null : new Date(untilMs).toISOString();
  return { exitCode, json: { until, ...json }, text: paragraphs(text, lines(...warnings)) };
}

/** `heading` is shown only if every room has confirmed, since it would otherwise be untrue. */
export function steeredResult(
  heading: string,
  rooms: readonly SteeredRoom[],
  timezone: string,
): CliResult & { readonly json: object } {
  const confirmed = confirmedOf(rooms);
  const unconfirmed = rooms.flatMap((room) =>
    "problem" in room ? { name: room.zone.name, label: room.zone.label, problem: room.problem } : [],
  );
  const rows = confirmed.map((room) => [room.zone.label, aimOf(room.state, timezone), noteOn(room)]);
  const text = paragraphs(
    unconfirmed.length === 0
      ? `✓ ${heading}`
      : `? ${confirmed.length} of ${plural(rooms.length, "room")} confirmed. It is safe to repeat the command.`,
    rows.length > 0 && table([["ROOM", "TARGET"], ...rows]),
    lines(...unconfirmed.map(({ label, problem }) => `? ${label}: ${problem}`)),
  );
  const zones = confirmed.map(({ zone, state }) => ({ ...state, label: zone.label }));
  return { exitCode: unconfirmed.length === 0 ? EXIT.yes : EXIT.noAnswer, json: { zones, unconfirmed }, text };
}

function confirmedOf(rooms: readonly SteeredRoom[]): ConfirmedRoom[] {
  return rooms.filter((room) => "state" in room);
}

function aimOf({ target, override }: ReportedZone, timezone: string): string {
  return `${target} °C${override ? ` until ${localTime(override.until_ms, timezone, WITH_ZONE)}` : ""}`;
}

function noteOn({ before, state }: ConfirmedRoom): string {
  const ended = before.override?.target !== state.override?.target && before.override;
  return [
    state.mode === "off" && "stays off",
    state.mode === "away" && (state.override ? "then away" : "away"),
    ended && `its override to ${ended.target} °C has ended`,
  ]
    .filter(Boolean)
    .join("; ");
}
