/** Turns what was heard into relays, sensors and windows. Of any message, only names and temperatures are kept. */
import type { RelayRef } from "../../../sim-devices/index.ts";
import type { SpecSensor, SpecWindow } from "../../house-config/schema.ts";
import { isFactoryHT, knownSleep, LAST_SEEN, LEAST_UNIX_MS, staleAfterFor } from "../../house-config/sleep.ts";
import { isPlausible } from "../../judge/readings.ts";
import { seenTimeIn } from "../../judge/sensor-wire.ts";
import { parseObject } from "../../judge/wire.ts";
import { componentsIn, sleepMsIn } from "../diagnostics/calls.ts";
import type { Overheard } from "../diagnostics/overheard.ts";
import { contactIn, type HeardTemperature, temperaturesIn } from "../diagnostics/payloads.ts";
import type { Heard, ShellyAnswers } from "./listen.ts";
import { givenName, isShowable, isUsableTopic } from "./names.ts";

/** The default `stale_after` allows for a sleep of this length. */
const ORDINARY_SLEEP_MS = 7_200_000;
const GEN2_TRAFFIC = /\/(rpc|announce|status(\/\w+(:\d+)?)?)$/;

export interface FoundRelay {
  readonly relay: RelayRef;
  /** The channel's name, or the device's if it has only this channel. */
  readonly name?: string;
  readonly device: { readonly name?: string; readonly model?: string; readonly channels: number };
  readonly on: boolean;
}

export interface FoundSensor {
  readonly sensor: SpecSensor;
  readonly name?: string;
  /** It is missing if the sensor is asleep, or cannot read its probe. */
  readonly celsius?: number;
  readonly asleep?: true;
}

/** Something that was heard, and that a house config cannot use as it is. */
export interface Unusable {
  readonly address: string;
  readonly reason: string;
}

export interface Inventory {
  readonly relays: readonly FoundRelay[];
  readonly sensors: readonly FoundSensor[];
  readonly windows: readonly SpecWindow[];
  readonly unusable: readonly Unusable[];
}

export function inventoryOf({ messages, shellys }: Heard): Inventory {
  const prefixes = [...shellys.keys()].sort();
  const isGen2 = (topic: string): boolean =>
    GEN2_TRAFFIC.test(topic) && prefixes.some((prefix) => shellys.get(prefix) && topic.startsWith(`${prefix}/`));
  const parts = [
    ...prefixes.map((prefix) => {
      const answers = shellys.get(prefix);
      return answers ? answeringShelly(prefix, answers) : silentShelly(prefix, messages);
    }),
    ...messages.topics
      .filter((topic) => isUsableTopic(topic) && !isGen2(topic))
      .map((topic) => publisher(topic, messages)),
  ];
  return {
    relays: parts.flatMap(({ relays = [] }) => relays),
    sensors: parts.flatMap(({ sensors = [] }) => sensors),
    windows: parts.flatMap(({ windows = [] }) => windows),
    unusable: parts.flatMap(({ unusable = [] }) => unusable),
  };
}

export function relaysIn(shelly: string, { info, status, settings }: ShellyAnswers): FoundRelay[] {
  const switches = componentsIn(status, "switch");
  const device = { name: givenName(info?.name), model: givenName(info?.app), channels: switches.length };
  return switches.map(([channel, { output }]) => ({
    relay: { shelly, channel },
    name: givenName(settings.get(`switch:${channel}`)?.name) ?? (switches.length === 1 ? device.name : undefined),
    device,
    on: output !== false,
  }));
}

function answeringShelly(shelly: string, answers: ShellyAnswers): Partial<Inventory> {
  const { info, status, settings, bluetooth = [] } = answers;
  const probes = componentsIn(status, "temperature").map(([channel, { tC }]) => ({
    sensor: { shelly, channel, ...allowingFor(sleepMsIn(status)) },
    name: givenName(settings.get(`temperature:${channel}`)?.name) ?? givenName(info?.name),
    celsius: typeof tC === "number" ? tC : undefined,
  }));
  const paired = bluetooth
    .filter(({ isTemperature }) => isTemperature)
    .map(({ id, names, value }) => ({
      sensor: { shelly, bthome: id },
      // A sensor's own name may only say what it measures.
      name: names.map(givenName).find((name) => name && !/^temperature?$/i.test(name)),
      celsius: typeof value === "number" ? value : undefined,
    }));
  return { relays: relaysIn(shelly, answers), sensors: [...probes, ...paired] };
}

/** All that a sleeping sensor leaves on the broker is its retained `online`, so its prefix has to tell what it is. */
function silentShelly(shelly: string, messages: Overheard): Partial<Inventory> {
  const unusable = (reason: string): Partial<Inventory> => ({ unusable: [{ address: shelly, reason }] });
  if (isFactoryHT(shelly)) {
    const tC = parseObject(messages.last(`${shelly}/status/temperature:0`) ?? "")?.tC;
    const celsius = typeof tC === "number" ? tC : undefined;
    return { sensors: [{ sensor: { shelly, channel: 0 }, celsius, asleep: true }] };
  }
  const topic = `${shelly}/sensor/temperature`;
  if (messages.last(`${shelly}/relay/0`) !== undefined) return unusable("A Gen1 relay cannot be switched.");
  if (messages.last(topic) !== undefined) return {};
  if (isFactoryHT(topic))
    return { sensors: [{ sensor: { topic, ...allowingFor(knownSleep(topic)?.sleepMs) }, asleep: true }] };
  if (messages.last(`${shelly}/online`) === "false")
    return unusable("It is asleep or offline. Wake it, or plug it in, and discover again.");
  return unusable("It does not answer. It must be a Shelly of Gen2 or later, with RPC over MQTT on.");
}

function publisher(topic: string, messages: Overheard): Partial<Inventory> {
  const payloads = messages.all(topic);
  const device = /^(zigbee2mqtt\/.+)\/availability$/.exec(topic)?.[1];
  if (device !== undefined && messages.last(device) === undefined)
    return {
      unusable: [{ address: device, reason: "It sent nothing. If it is a sensor, wake it and discover again." }],
    };

  const contact = payloads.map((payload) => contactIn(topic, payload)).findLast(Boolean);
  // A contact's thermometer is that of its chip, in the window's frame.
  if (contact) return { windows: [{ topic, ...contact }] };
  const temperatures = payloads.flatMap((payload) =>
    temperaturesIn(topic, payload).map((each) => ({ ...each, payload })),
  );
  const latest = new Map(
    temperatures.filter(({ path }) => path.map(String).every(isShowable)).map((each) => [`${each.path}`, each]),
  );
  const found = [...latest.values()].map((each) => plainSensor(topic, each));
  return {
    sensors: found.filter((each) => "sensor" in each),
    unusable: found.filter((each) => "reason" in each),
  };
}

function plainSensor(
  topic: string,
  { path, value, payload }: HeardTemperature & { payload: string },
): FoundSensor | Unusable {
  const unusable = (reason: string): Unusable => ({ address: topic, reason });
  if (parseObject(payload)?.TempUnit === "F") return unusable("It sends °F. In Tasmota, SetOption8 0 makes that °C.");
  if (typeof value === "string") return unusable(`Its ${path.join(".")} ("${value}") is text, and cannot be read.`);
  if (!isPlausible(value)) return unusable(`It reads ${value}, which is no room's temperature in °C.`);
  const place = path.length > 1 ? { path: [...path] } : path.length === 1 && { field: String(path[0]) };
  const seen = (seenTimeIn(payload, LAST_SEEN)?.atMs ?? 0) > LEAST_UNIX_MS && { seen_field: LAST_SEEN };
  return { sensor: { topic, ...place, ...seen, ...allowingFor(knownSleep(topic)?.sleepMs) }, celsius: value };
}

function allowingFor(sleepMs = 0): { stale_after?: string } {
  return sleepMs > ORDINARY_SLEEP_MS ? { stale_after: staleAfterFor(sleepMs) } : {};
}
