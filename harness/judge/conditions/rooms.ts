/** The conditions of a room that need no memory: too much heat, and the faults that the controller reports. */
import { sensorKey } from "../../../sim-devices/index.ts";
import type { ZoneConfig } from "../../house-config/resolve.ts";
import { statesOf } from "../../house-config/switch-settings.ts";
import { degrees, roundedDuration } from "../format.ts";
import type { HouseView } from "../house-view.ts";
import type { RelayView } from "../relay-view.ts";
import { tripErrorsIn } from "../room-report.ts";
import { nameOf } from "../wire.ts";
import { type Condition, type Hearing, listed } from "./condition.ts";
import { RELAY_FAULTS, stuckHeating } from "./devices.ts";
import { SENSOR_FAULTS } from "./sensors.ts";

/** These are told as the condition of a device, a sensor or a hot room. */
const TOLD_ELSEWHERE = [...RELAY_FAULTS, ...SENSOR_FAULTS, "over_temperature"];
/** A floor goes on warming for a while after its heating has stopped. */
const FLOOR_OVERSHOOT_C = 3;

export interface RoomWarmth {
  /** The higher of what the sensors and the controller say. */
  readonly celsius: number | undefined;
  readonly isTooHot: boolean;
}

export function warmthOf(view: HouseView, zone: ZoneConfig, hearing: Hearing, isControllerUp: boolean): RoomWarmth {
  const report = isControllerUp ? view.reportOf(zone) : undefined;
  // A reading from before a gap may have been overtaken in it.
  const isRead = zone.sensors.some((sensor) => (view.readings.get(sensorKey(sensor))?.atMs ?? 0) >= hearing.sinceMs);
  const measured = isRead ? view.room(zone, hearing.untilMs).temperature : undefined;
  const known = [measured, report?.temperature].filter((each) => each !== undefined);
  const celsius = known.length > 0 ? Math.max(...known) : undefined;
  const isReported = report?.faults.includes("over_temperature") ?? false;
  return { celsius, isTooHot: isReported || Number(celsius?.toFixed(2)) > zone.maxTemperature };
}

export function tooHot(view: HouseView, zone: ZoneConfig, { celsius, isTooHot }: RoomWarmth): Condition[] {
  const about = { kind: "too-hot", subject: zone.name } as const;
  if (!isTooHot) {
    const hasCooled = celsius !== undefined && celsius <= zone.maxTemperature - zone.releaseBand;
    return hasCooled ? [] : [{ ...about, text: undefined }];
  }
  const now = celsius === undefined ? "" : `, at ${degrees(celsius)}`;
  const text = `${zone.label} is too hot${now}; its limit is ${degrees(zone.maxTemperature)}.`;
  return [withSuspects(view, zone, { ...about, text })];
}

/** A floor at its limit is ordinary control (FL2). One that is well above it is heated by something else. */
export function hotFloor(view: HouseView, zone: ZoneConfig, hearing: Hearing, isControllerUp: boolean): Condition[] {
  const { floor, label, name } = zone;
  if (!floor) return [];
  const about = { kind: "too-hot", subject: `${name}:floor` } as const;
  const isRead = (view.readings.get(sensorKey(floor))?.atMs ?? 0) >= hearing.sinceMs;
  const measured = isRead ? view.room(zone, hearing.untilMs).floorTemperature : undefined;
  const celsius = measured ?? (isControllerUp ? view.reportOf(zone)?.floorTemperature : undefined);
  if (celsius !== undefined && celsius <= floor.max + FLOOR_OVERSHOOT_C - zone.releaseBand) return [];
  if (celsius === undefined || celsius <= floor.max + FLOOR_OVERSHOOT_C) return [{ ...about, text: undefined }];
  const text = `The floor of ${label} is too hot, at ${degrees(celsius)}; its limit is ${degrees(floor.max)}.`;
  return [withSuspects(view, zone, { ...about, text })];
}

/** Adds what each relay that may be heating the room says, or all of them if none is. */
function withSuspects(view: HouseView, zone: ZoneConfig, found: Condition): Condition {
  const relays = view.relaysOf(zone);
  const heating = relays.filter(({ output }) => output !== false);
  // The controller may find out only later that the device does not obey. That is news only if others depend on it.
  const isShared = (shelly: string): boolean =>
    view.relays.some((each) => each.zone !== zone && each.relay.address.shelly === shelly);
  const includes = relays.flatMap(({ address, output }) => [
    `relay-stuck:${nameOf(address)}`,
    ...(output && !isShared(address.shelly) ? [`device-down:${address.shelly}`] : []),
  ]);
  const text = [found.text, ...(heating.length > 0 ? heating : relays).map(suspicionOf)].join(" ");
  return { ...found, text, includes: [...new Set(includes)] };
}

function suspicionOf(view: RelayView): string {
  const { address, output, asked } = view;
  const { heating, resting } = statesOf(address);
  const relay = `Its relay (${nameOf(address)})`;
  if (output === undefined) return `${relay} may be ${stuckHeating(view)}.`;
  if (!output)
    return `${relay} says it is ${resting}, so the relay or the valve may be stuck, or the heat comes from elsewhere.`;
  return asked?.on === false
    ? `${relay} is ${stuckHeating(view)}, though it was told to switch ${resting}.`
    : `${relay} is still ${heating}${address.inverted ? ", with its valve open" : ""}, and may be stuck.`;
}

/** Without a controller at work, its last report still keeps an incident open. */
export function reportedFaults(view: HouseView, zone: ZoneConfig, atMs: number, isControllerUp: boolean): Condition[] {
  const report = view.reportOf(zone);
  const isToldElsewhere = (fault: string): boolean =>
    TOLD_ELSEWHERE.includes(fault) || tripErrorsIn([fault]).length > 0;
  const faults = new Set(report?.faults.filter((fault) => !isToldElsewhere(fault)));
  const textOf = (fault: string): string =>
    fault === "window_stale" ? staleWindowText(view, zone, atMs) : faultText(zone, fault, report?.temperature);
  const reported = [...faults].map(
    (fault): Condition => ({
      kind: "room-fault",
      subject: `${zone.name}:${fault}`,
      text: isControllerUp ? textOf(fault) : undefined,
      explains: fault === "max_on" ? [`no-heat:${zone.name}`] : [],
    }),
  );
  // With its temperature, the controller also drops `frost` (E7), though the room is no warmer.
  const frost: Condition = { kind: "room-fault", subject: `${zone.name}:frost`, text: undefined };
  return report?.temperature === undefined && !faults.has("frost") ? [...reported, frost] : reported;
}

/** The window may have opened before the watcher listened, so it cannot always tell which one is meant. */
function staleWindowText(view: HouseView, zone: ZoneConfig, atMs: number): string {
  const { staleWindows } = view.room(zone, atMs);
  const windows = staleWindows.length > 0 ? staleWindows : zone.windows.filter(({ staleAfterMs }) => staleAfterMs);
  const topics = listed(windows.map(({ topic }) => topic));
  return `A window of ${zone.label} (${topics}) said open and then fell silent, so the room is heated again. Check that it is closed, and check its battery.`;
}

function faultText({ label, frostTemperature, maxOnMs }: ZoneConfig, fault: string, celsius?: number): string {
  const now = celsius === undefined ? "" : `, at ${degrees(celsius)}`;
  if (fault === "frost") return `${label} is in danger of frost${now}; its limit is ${degrees(frostTemperature)}.`;
  if (fault !== "max_on") return `The controller reports the fault ${fault} for ${label}.`;
  return `${label} has called for heat for ${roundedDuration(maxOnMs)} without getting warm, and now rests (max_on)${now}.`;
}
