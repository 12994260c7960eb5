/** What kept a room cold or made it hot at each moment of a recording. */
import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import { type Interval, isHeard, type RecordingEntry } from "../judge/entries.ts";
import { HouseView, type RoomView } from "../judge/house-view.ts";

const HOUR_MS = 3_600_000;
/** How far outside its hysteresis a room counts as cold, and as hot. A healthy room overshoots more than it falls short. */
const COLD_C = 0.5;
const HOT_C = 1.5;

export const CAUSES = {
  gap: "nothing was recorded",
  controller: "the controller was offline",
  window: "a window was open",
  off: "its mode was off",
  sensor: "it had no fresh reading",
  relay: "its relay was offline",
  boiler: "its valve was open, but the boiler was off",
  heating: "it was being heated",
  rest: "it was resting after its longest run",
  pause: "it was waiting out its minimum off-time",
  unknown: "its relay's state was not known",
  neglect: "it was below its target, and the controller did not heat it",
  satisfied: "its target asked for no heat",
  stuck: "its relay stayed on, although the controller asked for off",
  unattended: "its relay was on while the controller was offline",
  unasked: "its relay was on, and the controller was not seen to ask for that",
  override: "an override raised its target",
  minimum: "its relay was on for its minimum on-time",
  kept: "the controller kept its relay on, although it was above its target",
  idle: "its relay said that it was off",
} as const;
export type Cause = keyof typeof CAUSES;

export type Feel = "cold" | "hot";

export interface CauseInterval extends Interval {
  readonly cause: Cause;
  readonly room?: Pick<RoomView, "temperature" | "target"> & {
    readonly overrideUntilMs: number | undefined;
    readonly feel: Feel | undefined;
  };
}

/** Cuts the period into intervals, wherever the cause, the temperature or the target changes. */
export function causeIntervalsOf(
  entries: Iterable<RecordingEntry>,
  house: HouseConfig,
  zone: ZoneConfig,
  period: Interval,
  deployedAtMs: number,
): CauseInterval[] {
  const view = new HouseView(house);
  const intervals: CauseInterval[] = [];
  const add = (toMs: number, { cause, room }: Omit<CauseInterval, keyof Interval>): void => {
    const last = intervals.at(-1);
    const fromMs = last?.toMs ?? period.fromMs;
    if (toMs <= fromMs) return;
    const same = last?.cause === cause && JSON.stringify(last.room) === JSON.stringify(room);
    if (same) intervals.pop();
    intervals.push({ fromMs: same ? last.fromMs : fromMs, toMs, cause, room });
  };
  const gap = { cause: "gap" } as const;
  let present: Omit<CauseInterval, keyof Interval> = gap;
  let defiedAtMs = Number.NEGATIVE_INFINITY;
  let overheatedSinceMs: number | undefined;
  let warmest = Math.max(zone.target, ...zone.schedule.map((slot) => slot.target));
  // A healthy relay stays on for this long after the target has dropped.
  const followsWithinMs = zone.minOnMs + (house.boiler ? house.boiler.minOnMs + house.boiler.overrunMs : 0) + 60_000;
  for (const entry of entries) {
    const { watched } = view.take(entry);
    if (!isHeard(entry) || entry.atMs < period.fromMs - HOUR_MS) continue;
    if (entry.atMs >= period.toMs) {
      add(period.toMs, watched ? present : gap);
      return intervals;
    }
    add(entry.atMs, watched ? present : gap);
    const configured = view.room(zone, entry.atMs);
    // An earlier config may have had other targets, of which only the controller's own word is on record.
    const earlierTarget = entry.atMs < deployedAtMs ? view.reportOf(zone)?.target : undefined;
    const room = { ...configured, target: earlierTarget ?? configured.target };
    const overrideUntilMs = overrideEnd(room, entry.atMs);
    if (earlierTarget !== undefined && overrideUntilMs === undefined) warmest = Math.max(warmest, earlierTarget);
    const { temperature, target, relay } = room;
    if (relay.on && relay.asked?.on === false && relay.change?.by === "other") defiedAtMs = entry.atMs;
    // A stuck relay may acknowledge each "off", and show as on only when it is next polled.
    const isStuck = relay.asked?.on === false && (relay.on || entry.atMs - defiedAtMs < 2 * zone.pollIntervalMs);
    const isOverheated = (relay.on || isStuck) && isFarAbove(zone, temperature, target);
    overheatedSinceMs = isOverheated ? (overheatedSinceMs ?? entry.atMs) : undefined;
    const feel = entry.atMs - (overheatedSinceMs ?? entry.atMs) > followsWithinMs ? "hot" : feelOf(zone, room, warmest);
    const cause =
      feel === "hot" ? heatCauseOf(view, zone, room, { isStuck, overrideUntilMs }) : causeOf(view, zone, room);
    const seen = { cause, room: { temperature, target, overrideUntilMs, feel } };
    present = entry.kind === "lost" ? gap : seen;
  }
  // A live recording ends a moment before now.
  add(period.toMs, period.toMs - (intervals.at(-1)?.toMs ?? 0) < 60_000 ? present : gap);
  return intervals;
}

function isFarAbove(zone: ZoneConfig, temperature: number | undefined, target: number): boolean {
  return temperature !== undefined && temperature >= target + zone.hysteresis + HOT_C;
}

/** Heat is measured from the warmest configured target, so that a room that cools towards a lower one is not hot. */
function feelOf(zone: ZoneConfig, { temperature, target, relay }: RoomView, warmest: number): Feel | undefined {
  if (temperature === undefined) return undefined;
  if (temperature > zone.maxTemperature) return "hot";
  const isShort = temperature <= target - zone.hysteresis - COLD_C;
  if (isShort && !relay.on) return "cold";
  if (isFarAbove(zone, temperature, warmest)) return "hot";
  return isShort ? "cold" : undefined;
}

function overrideEnd({ commands: { override } }: RoomView, atMs: number): number | undefined {
  return override && atMs < override.untilMs ? override.untilMs : undefined;
}

function heatCauseOf(
  view: HouseView,
  zone: ZoneConfig,
  { relay, temperature, target, reason }: RoomView,
  { isStuck, overrideUntilMs }: { readonly isStuck: boolean; readonly overrideUntilMs: number | undefined },
): Cause {
  if (relay.offline) return "relay";
  if (relay.on && view.controllerOnline === false) return "unattended";
  if (isStuck) return "stuck";
  if (overrideUntilMs !== undefined && !isFarAbove(zone, temperature, target)) return "override";
  if (!relay.on) return relay.output === undefined ? "unknown" : "idle";
  if (relay.asked === undefined) return "unasked";
  return reason === "min_on" ? "minimum" : "kept";
}

function causeOf(view: HouseView, zone: ZoneConfig, room: RoomView): Cause {
  if (view.controllerOnline === false) return "controller";
  if (room.relay.offline) return "relay";
  if (room.windowOpen) return "window";
  if (room.commands.mode === "off") return "off";
  if (room.temperature === undefined) return "sensor";
  if (room.relay.on) return view.boiler?.closed ? "boiler" : "heating";
  if (room.temperature > room.target - zone.hysteresis) return "satisfied";
  if (room.reason === "max_on") return "rest";
  if (room.reason === "min_off") return "pause";
  return room.relay.output === undefined ? "unknown" : "neglect";
}
