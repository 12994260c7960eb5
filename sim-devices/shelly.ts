import { createHash } from "node:crypto";
import { Device, type DeviceOptions } from "./device.ts";
import type { Command } from "./device-events.ts";
import {
  invalidArgument,
  isObject,
  NO_HANDLER,
  parseRequest,
  RpcError,
  type RpcObject,
  type RpcRequest,
} from "./rpc.ts";
import type { Message } from "./session.ts";

export type ShellyOptions = DeviceOptions & {
  prefix: string;
  /** The client id, and the `src` of every frame. Default: the prefix if it looks like an id, else a made-up one. */
  deviceId?: string;
  /** `status_ntf`: also publish `status/<component>` on each change. Default: off. */
  statusNotifications?: boolean;
  /** `rpc_ntf`: publish on `events/rpc`. Default: on. */
  rpcNotifications?: boolean;
  /** Serves `Mqtt.SetConfig` for `rpc_ntf`, which takes effect at the next boot. Default: the method is unknown. */
  mqttConfigurable?: boolean;
  /** Older firmware repeats the component's `id` inside a delta. */
  idInDeltas?: boolean;
};

export type Methods = Record<string, (params: RpcObject) => unknown>;
export type RpcOutcome = { result: unknown } | { error: { code: number; message: string } };
type Model = { name: string; code: string; app: string; gen: number };

/** The protocol that all Gen2+ devices share: RPC, notifications, and the device-wide command topics. */
export abstract class Shelly extends Device {
  readonly prefix: string;
  readonly deviceId: string;
  /** The name that its owner gave it. */
  name: string | null = null;
  protected readonly options: ShellyOptions;
  protected bootedAtMs = 0;
  /** Makes the next connection begin without `NotifyFullStatus`. */
  protected skipsFullStatus = false;
  readonly #model: Model;
  readonly #mac: string;
  #clockErrorMs = 0;
  #answering = true;
  #rpcNotifications: { saved: boolean; inEffect: boolean };
  /** While a request runs, the notifications that have to wait for its reply. */
  #held: Message[] | null = null;

  constructor(options: ShellyOptions, model: Model, moreTopics: string[] = []) {
    const { prefix } = options;
    const mac = createHash("sha256").update(prefix).digest("hex").slice(0, 12);
    const clientId = options.deviceId ?? (/^shelly\w+-[0-9a-f]{12}$/.test(prefix) ? prefix : `${model.name}-${mac}`);
    const topics = [`${prefix}/rpc`, `${prefix}/command`, "shellies/command", ...moreTopics];
    super(options, { clientId, will: { topic: `${prefix}/online`, payload: "false" } }, topics);
    this.prefix = prefix;
    this.deviceId = clientId;
    this.options = options;
    this.#model = model;
    const { rpcNotifications = true } = options;
    this.#rpcNotifications = { saved: rpcNotifications, inEffect: rpcNotifications };
    this.#mac = (/[0-9a-f]{12}$/.exec(clientId)?.[0] ?? mac).toUpperCase();
  }

  /** Shifts every `ts`, and every other time that the device states, by `errorMs`. Timers are not affected. */
  skewClock(errorMs: number): void {
    this.#clockErrorMs = errorMs;
  }

  /** Stays online and keeps its timers and notifications, but carries out and answers no request. */
  stopAnswering(): void {
    this.#answering = false;
  }

  resumeAnswering(): void {
    this.#answering = true;
  }

  /** Returns the result of `Shelly.GetStatus`. */
  status(): RpcObject {
    const uptime = Math.floor((this.clock.now() - this.bootedAtMs) / 1000);
    const restart_required = this.#restartRequired();
    return {
      ble: {},
      cloud: { connected: false },
      mqtt: { connected: true },
      ...this.components(),
      sys: { mac: this.#mac, restart_required, unixtime: Math.floor(this.stamp()), uptime, ...this.system() },
      wifi: { sta_ip: "192.0.2.10", status: "got ip", ssid: "house", rssi: -58 },
    };
  }

  /** Sends a `NotifyStatus` with any content, such as `{ "switch:0": { apower: 3 } }`. No state changes. */
  notify(delta: RpcObject): Promise<boolean> {
    return this.send(this.#notification("NotifyStatus", delta));
  }

  protected abstract components(): Record<string, RpcObject>;
  protected abstract system(): RpcObject;
  protected abstract methods(): Methods;

  protected override greeting(): Message[] {
    const fullStatus = this.skipsFullStatus ? [] : this.#notification("NotifyFullStatus", this.status());
    this.skipsFullStatus = false;
    return [
      { topic: `${this.prefix}/online`, payload: "true", retain: true },
      ...fullStatus,
      ...this.#notification("NotifyStatus", { mqtt: { connected: true } }),
      ...(this.options.statusNotifications ? Object.keys(this.components()).map((key) => this.statusOf(key)) : []),
    ];
  }

  protected override receive(message: Message): void {
    const text = message.payload.toString();
    if (message.topic === `${this.prefix}/rpc`) {
      const request = parseRequest(text);
      if (request) this.serve(request, "rpc", message, (outcome) => this.#reply(request, outcome));
    } else if (text === "status_update") {
      this.serve({ method: "Shelly.GetStatus", params: {} }, "topic", message, () => [
        this.message("status", this.status()),
      ]);
    } else if (text === "announce") {
      this.serve({ method: "Shelly.GetDeviceInfo", params: {} }, "topic", message, () => {
        const announcement = this.message("announce", this.#info());
        return [announcement, { ...announcement, topic: "shellies/announce" }];
      });
    }
  }

  /** Carries out a request. Its answer goes out first, then the notifications that it caused. */
  protected serve(
    request: RpcRequest,
    via: Command["via"],
    cause: Message,
    answer: (outcome: RpcOutcome) => Message[],
  ): void {
    const methods: Methods = {
      "Shelly.GetStatus": () => this.status(),
      "Shelly.GetDeviceInfo": () => this.#info(),
      "Sys.GetStatus": () => this.status().sys,
      "Mqtt.GetStatus": () => this.status().mqtt,
      "Mqtt.GetConfig": () => this.mqttConfig(),
      ...(this.options.mqttConfigurable && { "Mqtt.SetConfig": (params) => this.#setMqttConfig(params) }),
      ...this.methods(),
    };
    const [method, handler] = Object.entries(methods).find(
      ([name]) => name.toLowerCase() === request.method.toLowerCase(),
    ) ?? [request.method];
    const { params } = request;
    const command = { via, method, params, retained: cause.retain ?? false, ignored: !this.#answering };
    this.emit("command", { atMs: performance.now(), ...command });
    if (command.ignored) return;

    const held: Message[] = [];
    this.#held = held;
    let outcome: RpcOutcome;
    try {
      if (!handler) throw new RpcError(NO_HANDLER, `No handler for ${method}`);
      outcome = { result: handler(params) };
    } catch (error) {
      if (!(error instanceof RpcError)) throw error;
      outcome = { error: { code: error.code, message: error.message } };
    } finally {
      this.#held = null;
    }
    void this.send([...answer(outcome), ...held]);
  }

  /** Publishes a change of one component, in each way that is enabled. */
  protected changed(key: string, delta: RpcObject): Promise<boolean> {
    return this.changedTogether({ [key]: delta });
  }

  /** Like `changed`, for several components in one notification. */
  protected changedTogether(deltas: Record<string, RpcObject>): Promise<boolean> {
    const idOf = (key: string): RpcObject => (this.options.idInDeltas ? { id: Number(key.split(":")[1]) } : {});
    const params = Object.entries(deltas).map(([key, delta]) => [key, { ...idOf(key), ...delta }]);
    return this.send([
      ...this.#notification("NotifyStatus", Object.fromEntries(params)),
      ...(this.options.statusNotifications ? Object.keys(deltas).map((key) => this.statusOf(key)) : []),
    ]);
  }

  protected event(event: string, details: RpcObject = {}): Promise<boolean> {
    const events = [{ component: "sys", event, ts: this.stamp(), ...details }];
    return this.send(this.#notification("NotifyEvent", { events }));
  }

  protected async send(messages: Message[]): Promise<boolean> {
    if (this.#held) {
      this.#held.push(...messages);
      return false;
    }
    return (await Promise.all(messages.map((message) => this.link.publish(message)))).includes(true);
  }

  protected statusOf(key: string): Message {
    return this.message(`status/${key}`, this.components()[key]);
  }

  protected message(suffix: string, content: unknown): Message {
    return { topic: `${this.prefix}/${suffix}`, payload: JSON.stringify(content) };
  }

  /** Returns a time on the clock as this device would state it: in Unix seconds, with its skew. */
  protected stamp(clockMs: number = this.clock.now()): number {
    return Math.round((clockMs + this.#clockErrorMs) / 10) / 100;
  }

  protected mqttConfig(): RpcObject {
    return {
      enable: true,
      client_id: this.deviceId,
      topic_prefix: this.prefix,
      rpc_ntf: this.#rpcNotifications.saved,
      status_ntf: this.options.statusNotifications ?? false,
      enable_rpc: true,
      enable_control: true,
    };
  }

  /** Puts the saved settings into effect, as a boot does. */
  protected loadSettings(): void {
    this.#rpcNotifications.inEffect = this.#rpcNotifications.saved;
  }

  #setMqttConfig({ config }: RpcObject): RpcObject {
    if (!isObject(config) || typeof config.rpc_ntf !== "boolean") throw invalidArgument("config");
    this.#rpcNotifications.saved = config.rpc_ntf;
    return { restart_required: this.#restartRequired() };
  }

  #restartRequired(): boolean {
    return this.#rpcNotifications.saved !== this.#rpcNotifications.inEffect;
  }

  #notification(method: string, params: RpcObject): Message[] {
    if (!this.#rpcNotifications.inEffect) return [];
    const frame = { src: this.deviceId, dst: `${this.prefix}/events`, method, params: { ts: this.stamp(), ...params } };
    return [this.message("events/rpc", frame)];
  }

  #reply({ id, src }: RpcRequest, outcome: RpcOutcome): Message[] {
    if (src === undefined) return [];
    return [{ topic: `${src}/rpc`, payload: JSON.stringify({ id, src: this.deviceId, dst: src, ...outcome }) }];
  }

  #info(): RpcObject {
    const { code: model, gen, app } = this.#model;
    const firmware = { fw_id: "20250101-000000/1.7.1-simulated", ver: "1.7.1", auth_en: false, auth_domain: null };
    return { name: this.name, id: this.deviceId, mac: this.#mac, slot: 0, model, gen, app, ...firmware };
  }
}
