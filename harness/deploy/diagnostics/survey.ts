import { setTimeout as sleep } from "node:timers/promises";
import { relaysOf, type ZoneRelay } from "../../../sim-devices/index.ts";
import { type HouseConfig, thermometersIn } from "../../house-config/resolve.ts";
import { longestRelayTimerMs } from "../../house-config/switch-settings.ts";
import { valueAt } from "../../judge/sensor-wire.ts";
import type { BrokerConnection } from "../machine/broker.ts";
import { askForComponents } from "./bluetooth.ts";
import { type DeviceReply, openCalls, type ReadOnlyMethod, requireConnected } from "./calls.ts";
import { Overheard } from "./overheard.ts";
import type { JsonPath } from "./payloads.ts";

/** How long the whole broker is heard for names like one that is silent. */
const NAMES_MS = 1000;

/** A device, or with `channel` one of its components. */
type Asked = { readonly shelly: string; readonly channel?: number };
type Question = Asked & { readonly method: ReadOnlyMethod };

/** The devices' replies, and the messages that were heard meanwhile. */
export interface Survey {
  replyTo(method: ReadOnlyMethod, asked: Asked): DeviceReply | undefined;
  readonly heard: Overheard;
  /** When it ended, in Unix milliseconds. */
  readonly atMs: number;
}

export interface RelayInUse {
  /** Its room's. With several relays in the room, `isOneOfSeveral` is set. */
  readonly label: string;
  readonly isOneOfSeveral?: boolean;
  readonly relay: ZoneRelay;
  readonly relayTimerMs: number;
}

/** Something that cannot be asked, and where in its messages its value is. */
export interface Publisher {
  readonly topic: string;
  readonly field?: string | undefined;
  readonly path?: JsonPath | undefined;
}

export function relaysInUse(config: HouseConfig): RelayInUse[] {
  const { zones, boiler } = config;
  const valves = zones.flatMap(({ label, relayTimerMs, ...zone }) =>
    relaysOf(zone).map((relay, _, all) => ({ label, relay, relayTimerMs, isOneOfSeveral: all.length > 1 })),
  );
  if (!boiler) return valves;
  return [...valves, { label: "boiler", relay: boiler.relay, relayTimerMs: longestRelayTimerMs(config) }];
}

/** Returns the prefix of each Gen2 device in the house, once. */
export function shellysOf(config: HouseConfig): string[] {
  const parts = [
    ...relaysInUse(config).map(({ relay }) => relay),
    ...thermometersIn(config).filter((each) => each.kind !== "plain"),
  ];
  return [...new Set(parts.map(({ shelly }) => shelly))];
}

/** Returns the plain sensors, the windows and the inputs. */
export function publishersOf(config: HouseConfig): Publisher[] {
  const sensors = thermometersIn(config).filter((sensor) => sensor.kind === "plain");
  return [...sensors, ...config.zones.flatMap(({ windows }) => windows), ...config.inputs];
}

/** Returns the last of these messages that holds the publisher's value. */
export function lastWithValue({ field, path }: Publisher, payloads: readonly string[]): string | undefined {
  const steps = field === undefined ? path : [field];
  return payloads.findLast((payload) => !steps || valueAt(payload, steps) !== undefined);
}

/** Returns the retained topics on which the device behind a plain topic may say that it exists. */
export function presenceTopicsOf(topic: string): string[] {
  const gen1 = /^shellies\/[^/]+(?=\/)/.exec(topic)?.[0];
  const tasmota = /^tele\/[^/]+(?=\/)/.exec(topic)?.[0];
  return [`${topic}/availability`, ...(gen1 ? [`${gen1}/online`] : []), ...(tasmota ? [`${tasmota}/LWT`] : [])];
}

/**
 * Asks every relay and Shelly sensor at once, and listens until all the house has been heard or `timeoutMs` is over. A
 * device that wakes meanwhile is asked again.
 */
export async function survey(
  broker: BrokerConnection,
  config: HouseConfig,
  timeoutMs: number,
  signal?: AbortSignal,
): Promise<Survey> {
  const [questions, shellys, publishers] = [questionsFor(config), shellysOf(config), publishersOf(config)];
  const heard = new Overheard();
  const replies = new Map<string, DeviceReply>();
  const call = await openCalls(broker, timeoutMs);
  function ask(shelly: string): void {
    for (const question of questions.filter((each) => each.shelly === shelly && !replies.has(keyOf(each)))) {
      const { method, channel: id } = question;
      const params = id === undefined ? undefined : { id };
      (method === "Shelly.GetComponents" ? askForComponents(call, shelly) : call(shelly, method, params)).then(
        (reply) => reply && replies.set(keyOf(question), reply),
        // A lost broker is noticed below.
        () => {},
      );
    }
  }
  const topics = [
    `${config.baseTopic}/availability`,
    ...shellys.map((shelly) => `${shelly}/online`),
    ...publishers.flatMap(({ topic }) => [topic, ...presenceTopicsOf(topic)]),
  ];
  await broker.subscribe([...new Set(topics)], (topic, payload, retained) => {
    const woke = topic.endsWith("/online") && payload === "true" && heard.last(topic) !== "true";
    heard.take(topic, payload, retained);
    if (woke) ask(topic.slice(0, -"/online".length));
  });
  for (const shelly of shellys) ask(shelly);

  const isComplete = (): boolean =>
    questions.every((question) => replies.has(keyOf(question))) &&
    publishers.every((each) => {
      // A controller ignores a sensor's retained reading (B8), but not a window's state.
      const payloads = "kind" in each ? heard.live(each.topic) : heard.all(each.topic);
      return lastWithValue(each, payloads) !== undefined;
    });
  const deadlineMs = performance.now() + timeoutMs;
  while (!isComplete() && broker.connected() && performance.now() < deadlineMs) await sleep(50, undefined, { signal });

  const unheard = [...shellys.map((shelly) => `${shelly}/online`), ...publishers.map(({ topic }) => topic)];
  if (!isComplete() && unheard.some((topic) => heard.last(topic) === undefined)) {
    // A login that may not read everything only goes without the suggestions.
    await broker.subscribeToAll(heard.take).catch(() => {});
    await sleep(NAMES_MS, undefined, { signal });
  }
  requireConnected(broker);
  return { replyTo: (method, asked) => replies.get(keyOf({ ...asked, method })), heard, atMs: Date.now() };
}

function questionsFor(config: HouseConfig): Question[] {
  const ask = (asked: Asked, ...methods: ReadOnlyMethod[]): Question[] =>
    methods.map((method) => ({ ...asked, method }));
  const gateways = thermometersIn(config).flatMap((sensor) => (sensor.kind === "bthome" ? sensor.shelly : []));
  return [
    ...relaysInUse(config).flatMap(({ relay }) => ask(relay, "Switch.GetStatus", "Switch.GetConfig")),
    ...thermometersIn(config).flatMap((sensor) =>
      sensor.kind === "shelly" ? ask(sensor, "Temperature.GetStatus") : [],
    ),
    ...[...new Set(gateways)].flatMap((shelly) => ask({ shelly }, "Shelly.GetComponents")),
    ...shellysOf(config).flatMap((shelly) => ask({ shelly }, "Mqtt.GetConfig", "Shelly.GetStatus")),
  ];
}

function keyOf({ method, shelly, channel }: Question): string {
  return `${method} ${channel} ${shelly}`;
}
