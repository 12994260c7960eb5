/** What `house set`, `house away` and `house home` ask of each room, in the commands of spec/d-targets.md alone. */
import { UsageError } from "../errors.ts";
import type { ZoneConfig } from "../house-config/resolve.ts";
import * as values from "../house-config/values.ts";
import { findZone, requireZone } from "../house-config/zone-names.ts";
import type { ReportedZone } from "./machine/status.ts";

/** The range of the spec's override command. */
const DURATION = values.duration("200ms", "720h").optional();
/** The word for every room, and a longer one for a house that has a room called "all". */
export const EVERY_ROOM = { name: "all", label: "all-rooms" } as const;

export type OverrideCommand = "clear" | { readonly target: number; readonly duration?: string | undefined };
export type RoomCommand = { readonly override: OverrideCommand } | { readonly mode: "auto" | "away" };

/** Gives the commands for a room in its present state. Each is sent once the one before it is confirmed. */
export type RoomPlan = (zone: ZoneConfig, state: ReportedZone, nowMs: number) => RoomCommand[];

export type AwayEnd = { readonly duration: string } | { readonly atMs: number };

/** Reads a temperature and a duration in any form that a house config takes. Throws a `UsageError` for a bad one. */
export function parseOverride(typed: string, typedDuration: string | undefined): OverrideCommand {
  if (typed === "clear") {
    if (typedDuration === undefined) return "clear";
    throw new UsageError("--for does not go with clear.");
  }
  const target = values.target.safeParse(typed).data;
  if (target === undefined)
    throw new UsageError(`Give a temperature from 5 to 30, such as 21.5, or clear, not "${typed}".`);
  return { target, duration: parseFor(typedDuration) };
}

/** Returns the value of `--for` in the spec's form. Throws a `UsageError`, ending in `advice`, for a bad one. */
export function parseFor(typed: string | undefined, advice = ""): string | undefined {
  const { data, error } = DURATION.safeParse(typed);
  if (error) throw new UsageError(`--for ${error.issues[0]?.message}, not "${typed}". ${advice}`.trimEnd());
  return data;
}

/** Returns the room that a person means, or `undefined` for every room. A room's own name always means that room. */
export function roomMeant(zones: readonly ZoneConfig[], typed: string): ZoneConfig | undefined {
  return findZone([EVERY_ROOM], typed) ? findZone(zones, typed) : requireZone(zones, typed);
}

/**
 * A mode never expires, so a time away with an end is an override to `away_target`, and one without is the mode `away`.
 * A room that is off stays off, since nothing would remember to switch it off again. In both cases the lower target is
 * in force before the other setting is taken back, so that no room heats in between.
 */
export function awayPlan(end: AwayEnd | undefined): RoomPlan {
  return ({ awayTarget: target }, { mode }, nowMs) => {
    if (end === undefined) return [...(mode === "off" ? [] : [{ mode: "away" } as const]), { override: "clear" }];
    const duration = "duration" in end ? end.duration : `${Math.max(1, Math.ceil((end.atMs - nowMs) / 1000))}s`;
    return [{ override: { target, duration } }, ...leaveAwayMode(mode)];
  };
}

/** Ends every override, because nothing tells one that `house away` set from any other. */
export const homePlan: RoomPlan = (_, { mode }) => [...leaveAwayMode(mode), { override: "clear" }];

function leaveAwayMode(mode: string): RoomCommand[] {
  return mode === "away" ? [{ mode: "auto" }] : [];
}
