import { setTimeout as sleep } from "node:timers/promises";
import { type Json, objectOf, parseObject } from "../../judge/wire.ts";
import { askForComponents, type BluetoothSensor, bluetoothSensorsIn } from "../diagnostics/bluetooth.ts";
import { componentsIn, type DeviceCall, openCalls, requireConnected, sleepMsIn } from "../diagnostics/calls.ts";
import { Overheard } from "../diagnostics/overheard.ts";
import type { BrokerConnection } from "../machine/broker.ts";
import { isUsableTopic } from "./names.ts";

/** More than any house has. It bounds what a noisy broker can make the harness send. */
const MOST_DEVICES = 500;
const GEN2_TOPIC = /^(.+)\/(online|events\/rpc|status\/(?:switch|temperature):\d+)$/;

/** What a Gen2 device said of itself. */
export interface ShellyAnswers {
  readonly info?: Json;
  readonly status: Json;
  /** The settings of its switches and thermometers, by keys such as `switch:0`. */
  readonly settings: ReadonlyMap<string, Json | undefined>;
  readonly bluetooth?: readonly BluetoothSensor[];
}

export interface Heard {
  readonly messages: Overheard;
  /** Every prefix that may be a Shelly's. One that gave no answer has `undefined`. */
  readonly shellys: ReadonlyMap<string, ShellyAnswers | undefined>;
}

/** Hears the whole broker, and asks each Shelly what it is: at once, and again if it wakes. It sends only questions. */
export async function listenToHouse(broker: BrokerConnection, listenMs: number, signal?: AbortSignal): Promise<Heard> {
  const messages = new Overheard();
  const shellys = new Map<string, ShellyAnswers | undefined>();
  const interviews: Promise<unknown>[] = [];
  const call = await openCalls(broker, Math.min(listenMs, 4000));
  let listening = true;

  await broker.subscribeToAll((topic, payload, retained) => {
    if (!listening) return;
    const woke = topic.endsWith("/online") && payload === "true" && messages.last(topic) !== "true";
    messages.take(topic, payload, retained);
    const [, prefix, suffix] = GEN2_TOPIC.exec(topic) ?? [];
    if (prefix === undefined || !isUsableTopic(prefix)) return;
    if (suffix === "online" && !["true", "false"].includes(payload)) return;
    const isNew = !shellys.has(prefix);
    if (isNew && shellys.size >= MOST_DEVICES) return;
    // A battery device sends its whole status as it wakes, and may be asleep again before a question reaches it.
    shellys.set(prefix, shellys.get(prefix) ?? announcedIn(payload));
    if (shellys.get(prefix)?.info || !(isNew || woke)) return;
    const answered = interview(call, prefix).then((answers) => answers && shellys.set(prefix, answers));
    // A lost broker is noticed below.
    interviews.push(answered.catch(() => {}));
  });
  await sleep(listenMs, undefined, { signal });
  listening = false;
  await Promise.all(interviews);
  requireConnected(broker);
  return { messages, shellys };
}

/** Asks for single components' settings, because the whole config also holds the Wi-Fi's name and the location. */
export async function interview(call: DeviceCall, prefix: string): Promise<ShellyAnswers | undefined> {
  const [info, reply] = await Promise.all([call(prefix, "Shelly.GetDeviceInfo"), call(prefix, "Shelly.GetStatus")]);
  const status = reply?.result;
  if (!status) return undefined;
  const settingsOf = (kind: string, method: "Switch.GetConfig" | "Temperature.GetConfig") =>
    componentsIn(status, kind).map(
      async ([id]) => [`${kind}:${id}`, (await call(prefix, method, { id }))?.result] as const,
    );
  const [components, ...settings] = await Promise.all([
    // A battery device is no gateway, and may be asleep again by now.
    sleepMsIn(status) === undefined ? askForComponents(call, prefix) : undefined,
    ...settingsOf("switch", "Switch.GetConfig"),
    ...settingsOf("temperature", "Temperature.GetConfig"),
  ]);
  return { info: info?.result, status, settings: new Map(settings), bluetooth: bluetoothSensorsIn(components?.result) };
}

function announcedIn(payload: string): ShellyAnswers | undefined {
  const frame = parseObject(payload);
  const status = frame?.method === "NotifyFullStatus" ? objectOf(frame.params) : undefined;
  return status && { status, settings: new Map() };
}
