import { type RelayRef, sensorKey } from "../../../sim-devices/index.ts";
import type { SensorConfig, ZoneConfig } from "../../house-config/resolve.ts";
import type { Incident, RecordedMessage } from "../entries.ts";
import { degrees } from "../format.ts";
import type { HouseView } from "../house-view.ts";
import { nameOf, parseObject, type Request } from "../wire.ts";
import { type Condition, type Hearing, keyOf, labelsOf, lackOfHeatIn } from "./condition.ts";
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
}

/** The conditions of the Shellys that hold a relay or a polled probe. A new one is made after each gap. */
export class DeviceConditions {
  readonly #view: HouseView;
  readonly #devices: readonly DeviceView[];
  readonly #troubledAtMs = new Map<string, number>();

  constructor(view: HouseView) {
    const { zones, boiler } = view.house;
    const relays = [...zones, ...(boiler ? [boiler] : [])].map(({ relay }) => relay);
    const probes = zones.flatMap(({ sensors }) => sensors.flatMap((sensor) => polledDeviceOf(sensor) ?? []));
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

  #down(device: DeviceView, { atMs, hearing, isControllerUp, hot }: DeviceMoment): Condition | undefined {
    const { prefix, appearedAtMs } = device;
    const { zones, boiler } = this.#view.house;
    const about = { kind: "device-down", subject: prefix } as const;
    const own = zones.filter(({ relay }) => relay.shelly === prefix);
    const trustsReports = isControllerUp && atMs >= (appearedAtMs ?? 0) + REPORT_LAG_MS;
    const reports = (zone: ZoneConfig, fault: string): boolean =>
      trustsReports && (this.#view.reportOf(zone)?.faults.includes(fault) ?? false);
    const failingSince = ({ shelly, channel }: RelayRef): number | undefined =>
      shelly === prefix ? device.failingSince(channel, hearing.untilMs) : undefined;

    // `online` can stay false while a device works. If the controller has a room on it, it knows better.
    const isWillCurrent = device.offline === "seen" || !isControllerUp || own.length === 0;
    const isOffline = (device.offline && isWillCurrent) || own.some((zone) => reports(zone, "relay_offline"));
    const silentSinceMs = device.silentSince(hearing.untilMs);
    const failing = own.filter((zone) => reports(zone, "relay_unresponsive") || failingSince(zone.relay));
    const boilerSinceMs = boiler ? failingSince(boiler.relay) : undefined;
    if (!isOffline && !silentSinceMs && !boilerSinceMs && failing.length === 0) {
      const isReported = own.some((zone) => this.#view.reportOf(zone)?.faults.some((f) => RELAY_FAULTS.includes(f)));
      return device.hasAnswered && !device.offline && !isReported ? undefined : { ...about, text: undefined };
    }

    const isWhole = Boolean(isOffline) || device.isAwaited;
    const rooms = isWhole ? own : failing;
    const hasBoiler = boiler?.relay.shelly === prefix && (isWhole || boilerSinceMs !== undefined);
    const isOnIt = (sensor: SensorConfig): boolean => sensor.kind === "shelly" && sensor.shelly === prefix;
    const measured = zones.filter(({ sensors }) => sensors.some(isOnIt));
    const explains = [
      ...lackOfHeatIn(hasBoiler ? zones : rooms),
      ...lackOfHeatIn(measured),
      ...measured.flatMap(({ sensors }) => sensors.filter(isOnIt).map((each) => `dead-sensor:${sensorKey(each)}`)),
      ...[...rooms, ...(hasBoiler ? [boiler] : [])].map(({ relay }) => `relay-stuck:${nameOf(relay)}`),
      ...(hasBoiler ? [`no-heat:${nameOf(boiler.relay)}`] : []),
    ];
    const isReconnecting = hearing.followsOutage && appearedAtMs === undefined && atMs < hearing.sinceMs + RECONNECT_MS;
    if (isReconnecting) return { ...about, text: undefined, explains };

    const leftOn = rooms.filter((zone) => {
      const { output, asked } = this.#view.relayOf(zone);
      return output === true && (hot.has(zone) || (!isOffline && asked?.on === false));
    });
    const unmeasured = isWhole ? measured.filter((zone) => !rooms.includes(zone)) : [];
    const state = isOffline ? "is offline" : isWhole ? "does not answer" : "does not carry out requests";
    const text = [
      `The device ${prefix} ${state}.`,
      hasBoiler && "The boiler cannot be switched, so no room can get heat.",
      rooms.length > 0 && `The heating of ${labelsOf(rooms)} cannot be switched.`,
      unmeasured.length > 0 && `It has a sensor of ${labelsOf(unmeasured)}, which cannot be read.`,
      ...leftOn.map((zone) => `The relay of ${zone.label} may be stuck on. ${heatText(zone, hot)}`),
    ];
    return {
      ...about,
      text: text.filter(Boolean).join(" "),
      sinceMs: silentSinceMs ?? boilerSinceMs,
      explains,
      includes: leftOn.map(({ name }) => `too-hot:${name}`),
    };
  }

  #stuck(device: DeviceView, { atMs, hearing, isControllerUp, hot, open }: DeviceMoment): Condition[] {
    const { zones, boiler } = this.#view.house;
    const places = [...zones.map((zone) => ({ zone, ...zone })), ...(boiler ? [{ zone: undefined, ...boiler }] : [])];
    // A stuck relay shows at each poll, so an incident from before a gap waits for as many as it takes to find one.
    const provenAtMs = hearing.sinceMs + 3 * Math.max(...zones.map((zone) => zone.pollIntervalMs));
    return places.flatMap(({ zone, relay }): Condition[] => {
      if (relay.shelly !== device.prefix) return [];
      const about = { kind: "relay-stuck", subject: nameOf(relay) } as const;
      const stuck = device.stuck(relay.channel, hearing.untilMs);
      if (!stuck) {
        const incident = open.find((each) => keyOf(each) === keyOf(about));
        const isUnproven = incident && (!isControllerUp || (incident.atMs < hearing.sinceMs && atMs < provenAtMs));
        return isUnproven ? [{ ...about, text: undefined }] : [];
      }
      const [state, wanted] = stuck.on ? ["on", "off"] : ["off", "on"];
      const cause = `The relay of ${zone?.label ?? "the boiler"} (${about.subject}) is stuck ${state}, or something keeps switching it ${state}, though the controller switches it ${wanted}.`;
      const found = { ...about, text: cause, sinceMs: stuck.sinceMs };
      if (!stuck.on)
        return [{ ...found, explains: [...lackOfHeatIn(zone ? [zone] : zones), `no-heat:${about.subject}`] }];
      return [zone ? { ...found, text: `${cause} ${heatText(zone, hot)}`, includes: [`too-hot:${zone.name}`] } : found];
    });
  }
}

/** The prefix of the mains-powered Shelly that is asked for this sensor's readings, if one is. */
export function polledDeviceOf(sensor: SensorConfig): string | undefined {
  return sensor.kind === "shelly" && sensor.poll ? sensor.shelly : undefined;
}

function heatText(zone: ZoneConfig, hot: DeviceMoment["hot"]): string {
  const celsius = hot.get(zone);
  if (!hot.has(zone)) return `${zone.label} may get too hot.`;
  return `${zone.label} is too hot${celsius === undefined ? "" : `, at ${degrees(celsius)}`}.`;
}
