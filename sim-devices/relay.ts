import { BluGateway, type BluSensor } from "./blu.ts";
import { Channel, type ChannelHost } from "./channel.ts";
import type { Cancel } from "./clock.ts";
import type { Command } from "./device-events.ts";
import { Probe } from "./probe.ts";
import {
  componentOf,
  INVALID_ARGUMENT,
  invalidArgument,
  isObject,
  parseSwitchCommand,
  type RpcObject,
  type RpcRequest,
} from "./rpc.ts";
import type { Message } from "./session.ts";
import { type Methods, type RpcOutcome, Shelly, type ShellyOptions } from "./shelly.ts";
import type { SwitchConfig } from "./switch-config.ts";

export type RelayOptions = ShellyOptions & {
  /** How many switches it has, numbered from 0. Default: 1. */
  channels?: number;
  /** The ids of its temperature probes. An add-on's start at 100. */
  probes?: number[];
  /** The `N` of each `bthomesensor:N` that is the temperature of a BLU H&T, for which it is the gateway. */
  blu?: number[];
  /** Without a meter, it sends `counts` at each full minute, as newer firmware does. */
  sendsCounts?: boolean;
  /** A power meter adds deltas a second after switching on and at each full minute. */
  metered?: boolean;
  /** Where every channel's settings differ from the factory's. */
  config?: Partial<SwitchConfig>;
};

export type RebootOptions = {
  downMs?: number;
  willAfterMs?: number;
  /** Whether it sends `NotifyFullStatus` on its return. Default: it does. */
  fullStatus?: boolean;
};

const MODEL = { name: "shellypro4pm", code: "SPSW-104PE16EU", app: "Pro4PM", gen: 2 };
const RESET_REASON = { powerOn: 1, software: 3 };
const MINUTE_MS = 60_000;

/** A mains-powered Gen2+ Shelly with any number of switches, probes and Bluetooth sensors. */
export class ShellyRelay extends Shelly {
  readonly channels: ReadonlyMap<number, Channel>;
  readonly probes: ReadonlyMap<number, Probe>;
  /** Picks the methods that it answers with an error. */
  refuses: (method: string) => boolean = () => false;
  /** Whether `Shelly.GetStatus` and `NotifyFullStatus` have its Bluetooth components. */
  statusHasBlu = false;
  readonly #gateway: BluGateway;
  readonly #metered: boolean;
  readonly #sendsCounts: boolean;
  #resetReason = RESET_REASON.powerOn;
  #statusIsWrong = false;
  #stopMeter: Cancel | undefined;

  constructor(options: RelayOptions) {
    const ids = Array.from({ length: options.channels ?? 1 }, (_, id) => id);
    super(
      options,
      MODEL,
      ids.map((id) => `${options.prefix}/command/switch:${id}`),
    );
    this.#metered = options.metered ?? false;
    this.#sendsCounts = options.sendsCounts ?? false;
    this.#gateway = new BluGateway(options.blu ?? [], {
      powered: () => this.powered,
      stamp: () => this.stamp(),
      changed: (deltas) => this.changedTogether(deltas),
    });
    const host: ChannelHost = {
      metered: this.#metered,
      powered: () => this.powered,
      now: () => this.clock.now(),
      stamp: (clockMs) => this.stamp(clockMs),
      after: (durationMs, action) => this.after(durationMs, action),
      changed: (key, delta) => this.#changed(key, delta),
      switched: (change) => this.emit("switch", change),
    };
    this.channels = new Map(ids.map((id) => [id, new Channel(id, host, options.config)]));
    this.probes = new Map(
      options.probes?.map((id) => [id, new Probe(id, this.clock, (delta) => this.changed(`temperature:${id}`, delta))]),
    );
  }

  channel(id = 0): Channel {
    const channel = this.channels.get(id);
    if (!channel) throw new RangeError(`${this.prefix} has no switch:${id}.`);
    return channel;
  }

  probe(id = 100): Probe {
    const probe = this.probes.get(id);
    if (!probe) throw new RangeError(`${this.prefix} has no temperature:${id}.`);
    return probe;
  }

  /** Returns the BLU H&T whose temperature is `bthomesensor:<id>`. */
  blu(id: number): BluSensor {
    const sensor = this.#gateway.sensors.get(id);
    if (!sensor) throw new RangeError(`${this.prefix} has no temperature at bthomesensor:${id}.`);
    return sensor;
  }

  get isGateway(): boolean {
    return this.#gateway.neighbour !== null;
  }

  /** A BLU H&T that this gateway also hears, and that no room uses. */
  get neighbourBlu(): BluSensor {
    if (!this.#gateway.neighbour) throw new RangeError(`${this.prefix} is the gateway of no Bluetooth sensor.`);
    return this.#gateway.neighbour;
  }

  /** Restarts, keeping the outputs and losing the timers. Resolves when it is back, `downMs` later on its clock. */
  async reboot({ downMs = 7000, willAfterMs = 0, fullStatus = true }: RebootOptions = {}): Promise<boolean> {
    await this.event("scheduled_restart", { time_ms: 1000 });
    if (!this.powered) return false;
    const gone = this.disconnect({ willAfterMs });
    this.#boot("reboot");
    this.skipsFullStatus = !fullStatus;
    await gone;
    await this.pause(downMs);
    return this.reconnect();
  }

  /**
   * Until cancelled, publishes the wrong `output` on `status/switch:N` after each switch, even with `status_ntf` off.
   * Replies and notifications stay right. This imitates a firmware bug.
   */
  contradictStatus(): Cancel {
    this.#statusIsWrong = true;
    return () => {
      this.#statusIsWrong = false;
    };
  }

  protected override components(): Record<string, RpcObject> {
    return { ...this.#builtIn(), ...(this.statusHasBlu && this.#gateway.statuses()) };
  }

  protected override system(): RpcObject {
    return { reset_reason: this.#resetReason };
  }

  protected override methods(): Methods {
    const channel = (params: RpcObject): Channel => componentOf(this.channels, params);
    const configOf = ({ id, config }: Channel): RpcObject => ({ id, ...config });
    const configs = (): Record<string, RpcObject> =>
      Object.fromEntries([
        ["mqtt", this.mqttConfig()],
        ...[...this.channels.values()].map((each) => [`switch:${each.id}`, configOf(each)]),
        ...[...this.probes.values()].map((probe) => [`temperature:${probe.id}`, probe.config()]),
      ]);
    return {
      ...this.#gateway.methods(() =>
        Object.entries(this.#builtIn()).map(([key, status]) => ({ key, status, config: configs()[key] ?? {} })),
      ),
      "Switch.Set": (params) => channel(params).serveSet(params),
      "Switch.Toggle": (params) => channel(params).serveSet({ on: !channel(params).output }),
      "Switch.GetStatus": (params) => channel(params).status(),
      "Switch.GetConfig": (params) => configOf(channel(params)),
      "Switch.SetConfig": (params) => {
        const target = channel(params);
        if (!isObject(params.config)) throw invalidArgument("config");
        target.configure(params.config);
        return { restart_required: false };
      },
      "Temperature.GetStatus": (params) => componentOf(this.probes, params).status(),
      "Temperature.GetConfig": (params) => componentOf(this.probes, params).config(),
      "Shelly.GetConfig": configs,
      "Shelly.Reboot": () => {
        void this.reboot();
        return null;
      },
    };
  }

  protected override serve(
    request: RpcRequest,
    via: Command["via"],
    cause: Message,
    answer: (outcome: RpcOutcome) => Message[],
  ): void {
    if (this.refuses(request.method)) void this.send(answer({ error: { code: INVALID_ARGUMENT, message: "Refused" } }));
    else super.serve(request, via, cause, answer);
  }

  protected override receive(message: Message): void {
    const id = [...this.channels.keys()].find((each) => message.topic === `${this.prefix}/command/switch:${each}`);
    if (id === undefined) {
      super.receive(message);
      return;
    }
    const text = message.payload.toString();
    const request = parseSwitchCommand(id, text) ?? { method: "(bad command)", params: { id, text } };
    this.serve(request, "topic", message, (outcome) => {
      if ("error" in outcome) return [this.message(`error/switch:${id}`, outcome.error)];
      return text === "status_update" ? [this.statusOf(`switch:${id}`)] : [];
    });
  }

  protected override statusOf(key: string): Message {
    const status = this.components()[key] ?? this.#gateway.statuses()[key];
    const wrongOutput = this.#statusIsWrong && key.startsWith("switch:") && { output: !status?.output };
    return this.message(`status/${key}`, { ...status, ...wrongOutput });
  }

  protected override poweredUp(): void {
    this.#boot("power-up");
    if (!this.#metered && !this.#sendsCounts) return;
    this.#stopMeter = this.clock.every(MINUTE_MS, () => {
      for (const channel of this.channels.values())
        void (this.#metered ? channel.reportsEnergy() : channel.reportsCounts());
    });
  }

  protected override poweredDown(): void {
    this.#stopMeter?.();
    for (const channel of this.channels.values()) channel.applyDeviceEvent("power-loss");
  }

  #builtIn(): Record<string, RpcObject> {
    const channels = [...this.channels.values()];
    return Object.fromEntries([
      ...channels.map(({ id, input }) => [`input:${id}`, { id, state: input }]),
      ...channels.map((channel) => [`switch:${channel.id}`, channel.status()]),
      ...[...this.probes.values()].map((probe) => [`temperature:${probe.id}`, probe.status()]),
    ]);
  }

  #boot(cause: "power-up" | "reboot"): void {
    this.bootedAtMs = this.clock.now();
    this.loadSettings();
    this.#resetReason = cause === "reboot" ? RESET_REASON.software : RESET_REASON.powerOn;
    for (const channel of this.channels.values()) channel.applyDeviceEvent(cause);
  }

  async #changed(key: string, delta: RpcObject): Promise<boolean> {
    const sent = this.changed(key, delta);
    if (this.#statusIsWrong && !this.options.statusNotifications && "output" in delta) {
      await this.send([this.statusOf(key)]);
    }
    return sent;
  }
}
