/** Calls to real Gen2 devices, over the house's broker. */
import { type Json, objectOf, parseObject } from "../../judge/wire.ts";
import { oneLine } from "../../text.ts";
import { withTimeout } from "../../waiting.ts";
import { type BrokerConnection, BrokerFault } from "../machine/broker.ts";

export const REPLY_MS = 4000;

export type ReadOnlyMethod =
  | "Shelly.GetDeviceInfo"
  | "Shelly.GetStatus"
  | "Shelly.GetComponents"
  | "Mqtt.GetConfig"
  | "Switch.GetStatus"
  | "Switch.GetConfig"
  | "Temperature.GetStatus"
  | "Temperature.GetConfig";

/** The harness calls these only after a person's yes. */
export type ChangingMethod = "Switch.Set" | "Switch.SetConfig" | "Mqtt.SetConfig" | "Shelly.Reboot";

export interface DeviceReply {
  readonly result?: Json;
  /** The device's message, if it refused the call. */
  readonly error?: string;
}

/** Resolves to `undefined` if the device does not answer in time. Rejects with a `BrokerFault` if the broker is lost. */
export type DeviceCall<Method = ReadOnlyMethod> = (
  shelly: string,
  method: Method,
  params?: Json,
) => Promise<DeviceReply | undefined>;

/** Each call to this has a reply topic of its own. */
let opened = 0;

/** Returns a way to call devices. It takes only read-only methods, unless `Method` says otherwise. */
export async function openCalls<Method extends ReadOnlyMethod | ChangingMethod = ReadOnlyMethod>(
  broker: BrokerConnection,
  replyMs = REPLY_MS,
): Promise<DeviceCall<Method>> {
  const src = `${broker.clientId}-${++opened}`;
  const waiting = new Map<unknown, (frame: Json) => void>();
  let lastId = 0;
  await broker.subscribe([`${src}/rpc`], (_, payload) => {
    const frame = parseObject(payload);
    if (frame) waiting.get(frame.id)?.(frame);
  });
  return async (shelly, method, params) => {
    const id = ++lastId;
    const replied = new Promise<Json>((resolve) => waiting.set(id, resolve));
    await broker.publish(`${shelly}/rpc`, JSON.stringify({ id, src, method, params }));
    const frame = await withTimeout(replied, replyMs).catch(() => requireConnected(broker));
    waiting.delete(id);
    if (!frame) return undefined;
    if (frame.error === undefined) return { result: objectOf(frame.result) };
    const message = objectOf(frame.error)?.message;
    return { error: typeof message === "string" ? oneLine(message, 80) : "an error" };
  };
}

/** Silence says nothing about a device once the broker is lost. */
export function requireConnected(broker: BrokerConnection): undefined {
  if (!broker.connected()) throw new BrokerFault("The connection to the broker was lost");
}

/** Returns the components of one kind in a device's status, such as `switch:0`, by their channel. */
export function componentsIn(status: Json | undefined, kind: string): [channel: number, status: Json][] {
  return Object.entries(status ?? {}).flatMap(([key, value]): [number, Json][] => {
    const [, name, channel] = /^(\w+):([12]?\d?\d)$/.exec(key) ?? [];
    return name === kind ? [[Number(channel), objectOf(value) ?? {}]] : [];
  });
}

/** Returns the longest sleep that a battery device states in its status. */
export function sleepMsIn(status: Json | undefined): number | undefined {
  const seconds = objectOf(status?.sys)?.wakeup_period;
  return typeof seconds === "number" && seconds > 0 && seconds <= 86_400 ? seconds * 1000 : undefined;
}
