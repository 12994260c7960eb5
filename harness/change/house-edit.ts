/** A draft edits a copy of the house config, as text, so that the person's comments and layout stay as they are. */
import { isDeepStrictEqual } from "node:util";
import { diffArrays } from "diff";
import { Lexer } from "yaml";
import { relaysOf } from "../../sim-devices/description.ts";
import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";

/** The lines from `from` up to `to` give way to those that are `added`. */
interface Splice {
  readonly from: number;
  readonly to: number;
  readonly added: readonly string[];
}

/** What keeps a room safe, by the keys that set it. */
const SAFETY_KEYS: Readonly<Record<string, keyof ZoneConfig>> = {
  relay: "relay",
  sensors: "sensors",
  floor: "floor",
  windows: "windows",
  stale_after: "staleAfterMs",
  boiler: "isDirect",
  relay_timer: "relayTimerMs",
  poll_interval: "pollIntervalMs",
  min_on: "minOnMs",
  min_off: "minOffMs",
  max_on: "maxOnMs",
  max_on_rest: "maxOnRestMs",
  max_temperature: "maxTemperature",
  frost_temperature: "frostTemperature",
  release_band: "releaseBand",
  max_jump: "maxJump",
  jump_confirm: "jumpConfirmMs",
  fallback_duty: "fallbackDuty",
  fallback_period: "fallbackPeriodMs",
};

/**
 * Carries the edit from `base` to `edited` over to `present`, which the person may have edited meanwhile. A text that
 * has the edit already stays as it is. Returns `undefined` if both changed the same lines.
 */
export function withEdit(present: string, base: string, edited: string): string | undefined {
  if (present === edited) return edited;
  const theirs = splicesBetween(base, present);
  const ours = splicesBetween(base, edited).filter(
    (splice) => !theirs.some((other) => isDeepStrictEqual(splice, other)),
  );
  const collide = (a: Splice, b: Splice): boolean => a.from === b.from || (a.from < b.to && b.from < a.to);
  if (ours.some((splice) => theirs.some((other) => collide(splice, other)))) return undefined;
  const lines = linesOf(base);
  for (const { from, to, added } of [...theirs, ...ours].sort((a, b) => b.from - a.from)) {
    lines.splice(from, to - from, ...added);
  }
  return `${lines.join("\n")}\n`;
}

/** They go by position, where a patch goes by context, and could land in another room whose lines look the same. */
function splicesBetween(base: string, other: string): Splice[] {
  const splices: Splice[] = [];
  let at = 0;
  for (const { added, removed, value } of diffArrays(linesOf(base), linesOf(other))) {
    if (added || removed) {
      const open = splices.at(-1)?.to === at ? splices.pop() : undefined;
      const to = removed ? at + value.length : at;
      splices.push({ from: open?.from ?? at, to, added: [...(open?.added ?? []), ...(added ? value : [])] });
    }
    if (!added) at += value.length;
  }
  return splices;
}

function linesOf(text: string): string[] {
  return text.replace(/\n$/, "").split("\n");
}

export function lostComments(before: string, after: string): string[] {
  const commentsIn = (text: string): string[] =>
    [...new Lexer().lex(text)].filter((token) => token.startsWith("#")).map((comment) => comment.trim());
  const kept = commentsIn(after);
  return commentsIn(before).filter((comment) => !kept.includes(comment));
}

/** Says what no change may do to a house config, if this edit does it. */
export function forbiddenEdits(before: HouseConfig, after: HouseConfig): string[] {
  const kept = { broker: "broker", state_dir: "stateDir", base_topic: "baseTopic" } as const;
  const moved = Object.entries(kept).filter(([, field]) => !isDeepStrictEqual(before[field], after[field]));
  return moved.map(([key]) => `${key} must stay as it is.`);
}

/** Names each edit that bears on safety. The spec allows them all, but the person should not have to spot them in a diff. */
export function safetyEdits(before: HouseConfig, after: HouseConfig): string[] {
  const rooms = before.zones.flatMap((was) => {
    const is = after.zones.find(({ name }) => name === was.name);
    if (!is) return `${was.label} is no longer heated or protected from frost.`;
    const keys = Object.entries(SAFETY_KEYS).filter(([, field]) => !isDeepStrictEqual(was[field], is[field]));
    return keys.length > 0 ? `It changes what keeps ${was.label} safe: ${keys.map(([key]) => key).join(", ")}.` : [];
  });
  const added = after.zones
    .filter((zone) => !before.zones.some(({ name }) => name === zone.name))
    .map((zone) => {
      const relays = relaysOf(zone).map(({ shelly, channel }) => `${shelly} channel ${channel}`);
      return `It adds the zone ${zone.label}, which will switch ${relays.join(", ")}.`;
    });
  return [
    ...rooms,
    ...added,
    !isDeepStrictEqual(before.boiler, after.boiler) && "It changes how the boiler is run.",
    !isDeepStrictEqual(before.trips, after.trips) && "It changes when a relay that has tripped is tried again.",
  ].filter((warning) => warning !== false);
}
