import { DateTime } from "luxon";
import { DAYS } from "../house-config/normalise.ts";
import type { SlotConfig, ZoneConfig } from "../house-config/resolve.ts";
import { type Json, objectOf } from "./wire.ts";

/** What the people in the house have asked of a room, beyond its config. */
export interface RoomCommands {
  readonly mode: "auto" | "away" | "off";
  readonly override?: { readonly target: number; readonly untilMs: number };
}

export const NO_COMMANDS: RoomCommands = { mode: "auto" };

/** Returns the commands that a zone's object on its state topic shows. */
export function commandsIn(report: Json | undefined): RoomCommands {
  const { target, until_ms: untilMs } = objectOf(report?.override) ?? {};
  return {
    mode: report?.mode === "away" || report?.mode === "off" ? report.mode : "auto",
    ...(typeof target === "number" && typeof untilMs === "number" && { override: { target, untilMs } }),
  };
}

/** Returns the target in force (D1). It is worked out here, so that no controller is judged by its own account. */
export function targetOf(zone: ZoneConfig, timezone: string, atMs: number, commands = NO_COMMANDS): number {
  if (commands.override && atMs < commands.override.untilMs) return commands.override.target;
  if (commands.mode === "away") return zone.awayTarget;
  const local = DateTime.fromMillis(atMs, { zone: timezone });
  return zone.schedule.findLast((slot) => isActive(slot, local))?.target ?? zone.target;
}

function isActive({ days, from, to }: SlotConfig, { weekday, hour, minute }: DateTime): boolean {
  const time = `${String(hour).padStart(2, "0")}:${String(minute).padStart(2, "0")}`;
  const began = (daysAgo: number): boolean => days.some((day) => day === DAYS.at(weekday - 1 - daysAgo));
  if (from < to) return began(0) && time >= from && time < to;
  return (began(0) && time >= from) || (began(1) && time < to);
}
