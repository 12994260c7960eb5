/** The conditions of a room that need no memory: too much heat, and the faults that the controller reports. */
import { sensorKey } from "../../../sim-devices/index.ts";
import type { ZoneConfig } from "../../house-config/resolve.ts";
import { degrees, roundedDuration } from "../format.ts";
import type { HouseView, RoomReport } from "../house-view.ts";
import { nameOf } from "../wire.ts";
import type { Condition, Hearing } from "./condition.ts";
import { RELAY_FAULTS } from "./devices.ts";
import { SENSOR_FAULTS } from "./sensors.ts";

/** These are told as the condition of a device, a sensor or a hot room. */
const TOLD_ELSEWHERE = [...RELAY_FAULTS, ...SENSOR_FAULTS, "over_temperature"];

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
  const { output, asked } = view.relayOf(zone);
  const relay = `Its relay (${nameOf(zone.relay)})`;
  const cause =
    output === undefined
      ? `${relay} may be stuck on.`
      : !output
        ? `${relay} says it is off, so the relay or the valve may be stuck, or the heat comes from elsewhere.`
        : asked?.on === false
          ? `${relay} is stuck on, though it was told to switch off.`
          : `${relay} is still on, and may be stuck.`;
  const now = celsius === undefined ? "" : `, at ${degrees(celsius)}`;
  const text = `${zone.label} is too hot${now}; its limit is ${degrees(zone.maxTemperature)}. ${cause}`;
  // The controller may find out only later that the device does not obey. That is news only if others depend on it.
  const { zones, boiler } = view.house;
  const isShared = [...zones, boiler].some((each) => each !== zone && each?.relay.shelly === zone.relay.shelly);
  const device = output && !isShared ? [`device-down:${zone.relay.shelly}`] : [];
  return [{ ...about, text, includes: [`relay-stuck:${nameOf(zone.relay)}`, ...device] }];
}

/** Without a controller at work, its last report still keeps an incident open. */
export function reportedFaults(zone: ZoneConfig, report: RoomReport | undefined, isControllerUp: boolean): Condition[] {
  const faults = new Set(report?.faults.filter((fault) => !TOLD_ELSEWHERE.includes(fault)));
  const reported = [...faults].map(
    (fault): Condition => ({
      kind: "room-fault",
      subject: `${zone.name}:${fault}`,
      text: isControllerUp ? faultText(zone, fault, report?.temperature) : undefined,
      explains: fault === "max_on" ? [`no-heat:${zone.name}`] : [],
    }),
  );
  // With its temperature, the controller also drops `frost` (E7), though the room is no warmer.
  const frost: Condition = { kind: "room-fault", subject: `${zone.name}:frost`, text: undefined };
  return report?.temperature === undefined && !faults.has("frost") ? [...reported, frost] : reported;
}

function faultText({ label, frostTemperature, maxOnMs }: ZoneConfig, fault: string, celsius?: number): string {
  const now = celsius === undefined ? "" : `, at ${degrees(celsius)}`;
  if (fault === "frost") return `${label} is in danger of frost${now}; its limit is ${degrees(frostTemperature)}.`;
  if (fault !== "max_on") return `The controller reports the fault ${fault} for ${label}.`;
  return `${label} has called for heat for ${roundedDuration(maxOnMs)} without getting warm, and now rests (max_on)${now}.`;
}
