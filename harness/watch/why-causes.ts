/** What kept a room cold or made it hot at each moment of a recording. */
import type { HouseConfig, ZoneConfig } from "../house-config/resolve.ts";
import { type Interval, isHeard, type RecordingEntry } from "../judge/entries.ts";
import { degrees } from "../judge/format.ts";
import { HouseView, type RoomView } from "../judge/house-view.ts";
import type { RelayView } from "../judge/relay-view.ts";
import { codesIn, faultsOn, tripErrorsIn } from "../judge/room-report.ts";
import { nameOf } from "../judge/wire.ts";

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
  tripped: "its relay had tripped",
  noFloor: "its floor probe gave no reading, so it was not heated",
  floor: "its floor was at its limit, which held the heating back",
  boilerTripped: "the boiler's relay had tripped",
  loop: "only some of its relays were on",
  staleWindow: "it was being heated, but a window had said open and then fallen silent",
  own: "one of your own features held the heating back",
  boiler: "its valve was open, but the boiler was off",
  heating: "it was being heated",
  rest: "it was resting after its longest run",
  pause: "it was waiting out its minimum off-time",
  unknown: "its relay's state was not known",
  neglect: "it was below its target, and the controller did not heat it",
  satisfied: "its target asked for no heat",
  stuck: "its relay stayed on, although the controller asked for off",
  stuckOpen: "its valve stayed open, although the controller asked to close it",
  fellOpen: "its relay had tripped or was offline, and its valve is open without power",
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
  /** The relay, the error or the controller's reason that the cause is about. */
  readonly detail?: string | undefined;
  readonly room?: Pick<RoomView, "temperature" | "target"> & {
    readonly overrideUntilMs: number | undefined;
    readonly feel: Feel | undefined;
  };
}

type Finding = Pick<CauseInterval, "cause" | "detail">;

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
  const add = (toMs: number, { cause, detail, room }: Omit<CauseInterval, keyof Interval>): void => {
    const last = intervals.at(-1);
    const fromMs = last?.toMs ?? period.fromMs;
    if (toMs <= fromMs) return;
    const same = last?.cause === cause && last.detail === detail && JSON.stringify(last.room) === JSON.stringify(room);
    if (same) intervals.pop();
    intervals.push({ fromMs: same ? last.fromMs : fromMs, toMs, cause, detail, room });
  };
  const gap = { cause: "gap" } as const;
  let present: Omit<CauseInterval, keyof Interval> = gap;
  const defiedAtMs = new Map<string, number>();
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
    const { temperature, target, relay } = room;
    const isReported = earlierTarget !== undefined || view.hasOwnTarget(zone);
    if (isReported && overrideUntilMs === undefined) warmest = Math.max(warmest, target);
    const askedOff = view.relaysOf(zone).filter(({ asked }) => asked?.on === false);
    for (const { on, change, address } of askedOff) {
      if (on && change?.by === "other") defiedAtMs.set(nameOf(address), entry.atMs);
    }
    // A stuck relay may acknowledge each "off", and show as on only when it is next polled.
    const stuck = askedOff.find(
      ({ on, address }) =>
        on || entry.atMs - (defiedAtMs.get(nameOf(address)) ?? Number.NEGATIVE_INFINITY) < 2 * zone.pollIntervalMs,
    );
    const isOverheated = (relay.on || stuck) && isFarAbove(zone, temperature, target);
    overheatedSinceMs = isOverheated ? (overheatedSinceMs ?? entry.atMs) : undefined;
    const feel = entry.atMs - (overheatedSinceMs ?? entry.atMs) > followsWithinMs ? "hot" : feelOf(zone, room, warmest);
    const finding =
      feel === "hot" ? heatCauseOf(view, zone, room, { stuck, overrideUntilMs }) : causeOf(view, zone, room);
    const seen = { ...finding, room: { temperature, target, overrideUntilMs, feel } };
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
  { stuck, overrideUntilMs }: { readonly stuck: RelayView | undefined; readonly overrideUntilMs: number | undefined },
): Finding {
  const relays = view.relaysOf(zone);
  const fallen = relays.find(
    (each) => each.address.inverted && (each.offline || errorsOf(view, zone, each).length > 0),
  );
  if (fallen) return about("fellOpen", relays, fallen);
  if (relay.offline) return about("relay", relays, relay);
  if (relay.on && view.controllerOnline === false) return { cause: "unattended" };
  if (stuck) return about(stuck.address.inverted ? "stuckOpen" : "stuck", relays, stuck);
  if (overrideUntilMs !== undefined && !isFarAbove(zone, temperature, target)) return { cause: "override" };
  if (!relay.on) return { cause: relay.output === undefined ? "unknown" : "idle" };
  if (relay.asked === undefined) return { cause: "unasked" };
  return { cause: reason === "min_on" ? "minimum" : "kept" };
}

function causeOf(view: HouseView, zone: ZoneConfig, room: RoomView): Finding {
  const relays = view.relaysOf(zone);
  const offline = relays.find((relay) => relay.offline);
  if (view.controllerOnline === false) return { cause: "controller" };
  if (offline) return about("relay", relays, offline);
  if (room.windowOpen) return { cause: "window" };
  if (room.commands.mode === "off") return { cause: "off" };
  if (room.temperature === undefined) return { cause: "sensor" };
  const isSatisfied = room.temperature > room.target - zone.hysteresis;
  if (isSatisfied && !room.relay.on) return { cause: "satisfied" };
  if (room.reason === "no_floor_temperature") return { cause: "noFloor" };
  if (room.reason === "floor_limit") return { cause: "floor", detail: zone.floor && degrees(zone.floor.max) };
  for (const relay of relays) {
    const errors = errorsOf(view, zone, relay);
    if (errors.length > 0) return { cause: "tripped", detail: `${nameOf(relay.address)}: ${errors.join(", ")}` };
  }
  if (room.relay.on) return supplyOf(view, zone, room);
  if (room.reason === "max_on") return { cause: "rest" };
  if (room.reason === "min_off") return { cause: "pause" };
  if (view.isPausedByOwnFeature(zone)) return { cause: "own", detail: room.reason };
  return { cause: room.relay.output === undefined ? "unknown" : "neglect" };
}

/** Says what a room lacked although a relay of its own was on, if anything. */
function supplyOf(view: HouseView, zone: ZoneConfig, { staleWindows: [window] }: RoomView): Finding {
  const [relays, boiler] = [view.relaysOf(zone), view.boilerOf(zone)];
  if (boiler?.closed) {
    // Its errors may go long before the controller's pause does.
    const hasTripped = (boiler.erredAtMs ?? Number.NEGATIVE_INFINITY) >= (boiler.change?.atMs ?? 0);
    return hasTripped ? { cause: "boilerTripped", detail: codesIn(boiler.errors).join(", ") } : { cause: "boiler" };
  }
  const closed = relays.find((relay) => relay.closed);
  if (closed) return { cause: "loop", detail: `not ${nameOf(closed.address)}` };
  return window ? { cause: "staleWindow", detail: window.topic } : { cause: "heating" };
}

/** The errors that a relay's device reports, or for which the controller still pauses it. */
function errorsOf(view: HouseView, zone: ZoneConfig, { errors, address }: RelayView): string[] {
  return errors.length > 0 ? codesIn(errors) : tripErrorsIn(faultsOn(view.reportOf(zone), address));
}

/** Names the relay if its room has several. */
function about(cause: Cause, relays: readonly RelayView[], { address }: RelayView): Finding {
  return { cause, detail: relays.length > 1 ? nameOf(address) : undefined };
}

export function causeText({ cause, detail }: Finding): string {
  return detail ? `${CAUSES[cause]} (${detail})` : CAUSES[cause];
}
