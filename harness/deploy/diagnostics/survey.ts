import { setTimeout as sleep } from "node:timers/promises";
import type { RelayRef } from "../../../sim-devices/index.ts";
import type { HouseConfig } from "../../house-config/resolve.ts";
import { longestRelayTimerMs } from "../../house-config/switch-settings.ts";
import { parseObject } from "../../judge/wire.ts";
import type { BrokerConnection } from "../machine/broker.ts";
import { type DeviceReply, openCalls, type ReadOnlyMethod, requireConnected } from "./calls.ts";
import { Overheard } from "./overheard.ts";

/** How long the whole broker is heard for names like one that is silent. */
const NAMES_MS = 1000;

/** A device, or with `channel` one of its components. */
type Asked = { readonly shelly: string; readonly channel?: number };
type Question = Asked & { readonly method: ReadOnlyMethod };

/** The devices' replies, and the messages that were heard meanwhile. */
export interface Survey {
  replyTo(method: ReadOnlyMethod, asked: Asked): DeviceReply | undefined;
  readonly heard: Overheard;
}

export function relaysOf(config: HouseConfig): { label: string; relay: RelayRef; relayTimerMs: number }[] {
  const { zones, boiler } = config;
  if (!boiler) return zones;
  return [...zones, { label: "boiler", relay: boiler.relay, relayTimerMs: longestRelayTimerMs(config) }];
}

/** Returns the prefix of each Gen2 device in the house, once. */
export function shellysOf(config: HouseConfig): string[] {
  const parts = [...relaysOf(config).map(({ relay }) => relay), ...shellySensorsOf(config)];
  return [...new Set(parts.map(({ shelly }) => shelly))];
}

/** Returns the plain sensors and the windows, which cannot be asked. */
export function publishersOf({ zones }: HouseConfig): { topic: string; field?: string | undefined }[] {
  return zones.flatMap(({ sensors, windows }) => [...sensors.filter((sensor) => sensor.kind === "plain"), ...windows]);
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
      call(shelly, question.method, question.channel === undefined ? undefined : { id: question.channel }).then(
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
  await broker.subscribe([...new Set(topics)], (topic, payload) => {
    const woke = topic.endsWith("/online") && payload === "true" && heard.last(topic) !== "true";
    heard.take(topic, payload);
    if (woke) ask(topic.slice(0, -"/online".length));
  });
  for (const shelly of shellys) ask(shelly);

  const isComplete = (): boolean =>
    questions.every((question) => replies.has(keyOf(question))) &&
    publishers.every(({ topic, field }) =>
      heard.all(topic).some((payload) => field === undefined || parseObject(payload)?.[field] !== undefined),
    );
  const deadlineMs = performance.now() + timeoutMs;
  while (!isComplete() && broker.connected() && performance.now() < deadlineMs) await sleep(50, undefined, { signal });

  const unheard = [...shellys.map((shelly) => `${shelly}/online`), ...publishers.map(({ topic }) => topic)];
  if (!isComplete() && unheard.some((topic) => heard.last(topic) === undefined)) {
    // A login that may not read everything only goes without the suggestions.
    await broker.subscribeToAll(heard.take).catch(() => {});
    await sleep(NAMES_MS, undefined, { signal });
  }
  requireConnected(broker);
  return { replyTo: (method, asked) => replies.get(keyOf({ ...asked, method })), heard };
}

function shellySensorsOf({ zones }: HouseConfig): RelayRef[] {
  return zones.flatMap(({ sensors }) => sensors.filter((sensor) => sensor.kind === "shelly"));
}

function questionsFor(config: HouseConfig): Question[] {
  const ask = (asked: Asked, ...methods: ReadOnlyMethod[]): Question[] =>
    methods.map((method) => ({ ...asked, method }));
  return [
    ...relaysOf(config).flatMap(({ relay }) => ask(relay, "Switch.GetStatus", "Switch.GetConfig")),
    ...shellySensorsOf(config).flatMap((sensor) => ask(sensor, "Temperature.GetStatus")),
    ...shellysOf(config).flatMap((shelly) => ask({ shelly }, "Mqtt.GetConfig", "Shelly.GetStatus")),
  ];
}

function keyOf({ method, shelly, channel }: Question): string {
  return `${method} ${channel} ${shelly}`;
}
