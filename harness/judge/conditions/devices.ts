import { sensorKey, thermometersOf } from "../../../sim-devices/index.ts";
import { type SensorConfig, thermometersIn, type ZoneConfig } from "../../house-config/resolve.ts";
import type { Incident, RecordedMessage } from "../entries.ts";
import { degrees } from "../format.ts";
import type { HouseView } from "../house-view.ts";
import type { RelayView } from "../relay-view.ts";
import { faultsOn } from "../room-report.ts";
import { nameOf, parseObject, type Request } from "../wire.ts";
import {
  boilerEffect,
  type Condition,
  excessOfHeatIn,
  type Hearing,
  keyOf,
  labelsOf,
  lackOfHeatIn,
  listed,
  roomsOnBoiler,
} from "./condition.ts";
import { DeviceView } from "./device-view.ts";

/** After the broker's return, a Shelly has this long to connect again. */
const RECONNECT_MS = 60_000;
/** The controller goes on reporting a fault until it has repeated its request (A5). */
const REPORT_LAG_MS = 4000;

export const RELAY_FAULTS: readonly string[] = ["relay_offline", "relay_unresponsive"];

interface DeviceMoment {
  readonly atMs: number;
  readonly hearing: Hearing;
  readonly isControllerUp: boolean;
  /** The rooms that are too hot, with their temperatures. */
  readonly hot: ReadonlyMap<ZoneConfig, number | undefined>;
  readonly open: readonly Incident[];
  readonly tripped: ReadonlySet<RelayView>;
}

interface RoomRelay {
  readonly zone: ZoneConfig;
  readonly relay: RelayView;
}

/** The conditions of the Shellys that hold a relay, a polled probe or a Bluetooth sensor. A new one is made after each gap. */
export class DeviceConditions {
  readonly #view: HouseView;
  readonly #devices: readonly DeviceView[];
  readonly #troubledAtMs = new Map<string, number>();

  constructor(view: HouseView) {
    const { zones } = view.house;
    const relays = view.relays.map(({ relay }) => relay.address);
    const probes = thermometersIn(view.house).flatMap((sensor) => polledDeviceOf(sensor) ?? []);
    const longestPollMs = Math.max(...zones.map((zone) => zone.pollIntervalMs));
    this.#view = view;
    this.#devices = [...new Set([...relays.map(({ shelly }) => shelly), ...probes])].map((prefix) => {
      const channels = relays.filter(({ shelly }) => shelly === prefix).map(({ channel }) => channel);
      return new DeviceView(prefix, channels, longestPollMs);
    });
  }

  /** When a device was last found out of order. */
  troubledAtMs(prefix: string): number {
    return this.#troubledAtMs.get(prefix) ?? Number.NEGATIVE_INFINITY;
  }

  requested(request: Request, atMs: number): void {
    for (const device of this.#devices) device.requested(request, atMs);
  }

  heard(message: RecordedMessage): void {
    const frame = parseObject(message.payload);
    for (const device of this.#devices) device.heard(message, frame);
  }

  conditions(moment: DeviceMoment): Condition[] {
    return this.#devices.flatMap((device) => {
      const down = this.#down(device, moment);
      if (down?.explains) this.#troubledAtMs.set(device.prefix, moment.atMs);
      return [...(down ? [down] : []), ...this.#stuck(device, moment)];
    });
  }

  #down(device: DeviceView, { atMs, hearing, isControllerUp, hot, tripped }: DeviceMoment): Condition | undefined {
    const { prefix, appearedAtMs } = device;
    const { house, boiler } = this.#view;
    const about = { kind: "device-down", subject: prefix } as const;
    const own = this.#view.relays.flatMap(({ zone, relay }) =>
      zone && relay.address.shelly === prefix ? { zone, relay } : [],
    );
    const trustsReports = isControllerUp && atMs >= (appearedAtMs ?? 0) + REPORT_LAG_MS;
    // A relay that has tripped may refuse to be switched, which says nothing of its device.
    const faultsOf = ({ zone, relay }: RoomRelay): readonly string[] =>
      faultsOn(this.#view.reportOf(zone), relay.address).filter(
        (fault) => fault !== "relay_unresponsive" || !tripped.has(relay),
      );
    const reports = (each: RoomRelay, fault: string): boolean => trustsReports && faultsOf(each).includes(fault);
    const failingSince = (relay: RelayView): number | undefined =>
      relay.address.shelly === prefix && !tripped.has(relay)
        ? device.failingSince(relay.address.channel, hearing.untilMs)
        : undefined;

    // `online` can stay false while a device works. If the controller has a room on it, it knows better.
    const isWillCurrent = device.offline === "seen" || !isControllerUp || own.length === 0;
    const isOffline = (device.offline && isWillCurrent) || own.some((each) => reports(each, "relay_offline"));
    const silentSinceMs = device.silentSince(hearing.untilMs);
    const failing = own.filter((each) => reports(each, "relay_unresponsive") || failingSince(each.relay));
    const boilerSinceMs = boiler && failingSince(boiler);
    if (!isOffline && !silentSinceMs && !boilerSinceMs && failing.length === 0) {
      const isReported = own.some((each) => faultsOf(each).some((fault) => RELAY_FAULTS.includes(fault)));
      return device.hasAnswered && !device.offline && !isReported ? undefined : { ...about, text: undefined };
    }

    const isWhole = Boolean(isOffline) || device.isAwaited;
    const lost = isWhole ? own : failing;
    const rooms = lost.map(({ zone }) => zone);
    const hasBoiler = boiler?.address.shelly === prefix && (isWhole || boilerSinceMs !== undefined);
    const sensorsOnIt = (zone: ZoneConfig): SensorConfig[] =>
      thermometersOf<SensorConfig>(zone).filter((sensor) => sensor.kind !== "plain" && sensor.shelly === prefix);
    const measured = house.zones.filter((zone) => sensorsOnIt(zone).length > 0);
    const explains = [
      ...lackOfHeatIn([...rooms, ...measured, ...(hasBoiler ? roomsOnBoiler(house) : [])]),
      ...measured.flatMap(sensorsOnIt).map((each) => `dead-sensor:${sensorKey(each)}`),
      ...lost.map(({ relay }) => `relay-stuck:${nameOf(relay.address)}`),
      ...(hasBoiler ? [`relay-stuck:${nameOf(boiler.address)}`, `no-heat:${nameOf(boiler.address)}`] : []),
    ];
    const isReconnecting = hearing.followsOutage && appearedAtMs === undefined && atMs < hearing.sinceMs + RECONNECT_MS;
    if (isReconnecting) return { ...about, text: undefined, explains };

    const leftOn = lost.filter(
      ({ zone, relay: { output, asked } }) => output === true && (hot.has(zone) || (!isOffline && asked?.on === false)),
    );
    const fallenOpen = isOffline ? lost.filter(({ relay }) => relay.address.inverted).map(({ zone }) => zone) : [];
    const unmeasured = isWhole ? measured.filter((zone) => !rooms.includes(zone)) : [];
    const state = isOffline ? "is offline" : isWhole ? "does not answer" : "does not carry out requests";
    const text = [
      `The device ${prefix} ${state}.`,
      hasBoiler && `The boiler cannot be switched, so ${boilerEffect(house)}.`,
      lost.length > 0 && `The heating of ${listed(lost.map((each) => this.#placeOf(each)))} cannot be switched.`,
      fallenOpen.length > 0 && `If it has lost its power, the valve of ${labelsOf(fallenOpen)} is open.`,
      unmeasured.length > 0 && `It has a sensor of ${labelsOf(unmeasured)}, which cannot be read.`,
      ...leftOn.map(
        (each) => `The relay of ${this.#placeOf(each)} may be ${stuckHeating(each.relay)}. ${heatText(each.zone, hot)}`,
      ),
    ];
    return {
      ...about,
      text: text.filter(Boolean).join(" "),
      sinceMs: silentSinceMs ?? boilerSinceMs,
      explains,
      includes: [...new Set(leftOn.flatMap(({ zone }) => excessOfHeatIn(zone)))],
    };
  }

  #placeOf({ zone, relay }: RoomRelay): string {
    return this.#view.relaysOf(zone).length > 1 ? `${zone.label} (${nameOf(relay.address)})` : zone.label;
  }

  #stuck(device: DeviceView, { atMs, hearing, isControllerUp, hot, open }: DeviceMoment): Condition[] {
    const { house, relays } = this.#view;
    // A stuck relay shows at each poll, so an incident from before a gap waits for as many as it takes to find one.
    const provenAtMs = hearing.sinceMs + 3 * Math.max(...house.zones.map((zone) => zone.pollIntervalMs));
    return relays.flatMap(({ zone, relay: { address } }): Condition[] => {
      if (address.shelly !== device.prefix) return [];
      const about = { kind: "relay-stuck", subject: nameOf(address) } as const;
      const stuck = device.stuck(address.channel, hearing.untilMs);
      if (!stuck) {
        const incident = open.find((each) => keyOf(each) === keyOf(about));
        const isUnproven = incident && (!isControllerUp || (incident.atMs < hearing.sinceMs && atMs < provenAtMs));
        return isUnproven ? [{ ...about, text: undefined }] : [];
      }
      const [state, wanted] = stuck.on ? ["on", "off"] : ["off", "on"];
      const heats = stuck.on === !address.inverted;
      const valve = address.inverted ? ` So its valve stays ${heats ? "open" : "closed"}.` : "";
      const cause = `The relay of ${zone?.label ?? "the boiler"} (${about.subject}) is stuck ${state}, or something keeps switching it ${state}, though the controller switches it ${wanted}.${valve}`;
      const found = { ...about, text: cause, sinceMs: stuck.sinceMs };
      const cold = lackOfHeatIn(zone ? [zone] : roomsOnBoiler(house));
      if (!heats) return [{ ...found, explains: [...cold, `no-heat:${about.subject}`] }];
      return [zone ? { ...found, text: `${cause} ${heatText(zone, hot)}`, includes: excessOfHeatIn(zone) } : found];
    });
  }
}

/** Words a relay that stays in the state in which its room is heated. */
export function stuckHeating({ address }: RelayView): string {
  return address.inverted ? "stuck off, with its valve open" : "stuck on";
}

/** The prefix of the mains-powered Shelly that is asked for this sensor's readings, if one is. */
export function polledDeviceOf(sensor: SensorConfig): string | undefined {
  return sensor.kind === "bthome" || (sensor.kind === "shelly" && sensor.poll) ? sensor.shelly : undefined;
}

function heatText(zone: ZoneConfig, hot: DeviceMoment["hot"]): string {
  const celsius = hot.get(zone);
  if (!hot.has(zone)) return `${zone.label} may get too hot.`;
  return `${zone.label} is too hot${celsius === undefined ? "" : `, at ${degrees(celsius)}`}.`;
}
