import type { Cancel } from "./clock.ts";
import type { SwitchChange, SwitchTimer } from "./device-events.ts";
import { invalidArgument, type RpcObject, temperatureOf } from "./rpc.ts";
import { FACTORY_SWITCH_CONFIG, patchSwitchConfig, type SwitchConfig } from "./switch-config.ts";

/** What a channel needs of the device that it is part of. */
export type ChannelHost = {
  metered: boolean;
  powered(): boolean;
  now(): number;
  stamp(clockMs: number): number;
  after(durationMs: number, action: () => void): Cancel;
  changed(key: string, delta: RpcObject): Promise<boolean>;
  switched(change: SwitchChange): void;
};

const LOAD = { apower: 46, current: 0.2 };
const NO_LOAD = { apower: 0, current: 0 };

/** One `switch:N` of a relay, with the wall switch on its input. */
export class Channel {
  readonly id: number;
  readonly #host: ChannelHost;
  #config: SwitchConfig;
  #output = false;
  #outputAtPowerLoss = false;
  #input = false;
  #welded = false;
  #source = "init";
  #timer: SwitchTimer | null = null;
  #cancelTimer: Cancel | undefined;
  #ownTemperatureC = 48.5;
  #energyWh = 0;

  constructor(id: number, host: ChannelHost, config: Partial<SwitchConfig> = {}) {
    this.id = id;
    this.#host = host;
    this.#config = patchSwitchConfig(FACTORY_SWITCH_CONFIG, config);
  }

  get output(): boolean {
    return this.#output;
  }

  /** Whether current reaches the load. It differs from `output` only while the contact is welded. */
  get conducts(): boolean {
    return this.#output || (this.#welded && this.#host.powered());
  }

  get timer(): SwitchTimer | null {
    return this.#timer;
  }

  get input(): boolean {
    return this.#input;
  }

  get config(): Readonly<SwitchConfig> {
    return this.#config;
  }

  configure(patch: Partial<SwitchConfig> | RpcObject): void {
    this.#config = patchSwitchConfig(this.#config, patch);
  }

  /** Welds the contact shut, or frees it. The firmware goes on reporting `output` as told, and only a meter shows it. */
  async weld(welded = true): Promise<boolean> {
    const conducted = this.conducts;
    this.#welded = welded;
    return this.#host.metered && conducted !== this.conducts && this.#changed(this.conducts ? LOAD : NO_LOAD);
  }

  /** Switches as a person does at the wall, which cancels a running timer. */
  async wallSwitch(on: boolean): Promise<boolean> {
    this.#input = on;
    if (!this.#host.powered()) return false;
    const sent = this.#host.changed(`input:${this.id}`, { state: on });
    return this.#config.in_mode === "detached" || this.#config.in_locked ? sent : this.set(on, { source: "switch" });
  }

  /** Switches as the app or another program would. Each call replaces the running timer, or cancels it. */
  async set(on: boolean, options: { source?: string; toggleAfterS?: number | undefined } = {}): Promise<boolean> {
    if (!this.#host.powered()) return false;
    const { source = "WS_in", toggleAfterS = this.#autoTimerS(on) } = options;
    const before = { output: this.#output, source: this.#source, timer: this.#timer };
    this.#apply(on, source, toggleAfterS);

    const flipped = on !== before.output;
    const delta = {
      ...(flipped && { output: on }),
      ...((flipped || source !== before.source) && { source }),
      ...(before.timer && { timer_started_at: null, timer_duration: null }),
      ...this.#timerStatus(),
      ...(flipped && !this.conducts && this.#host.metered && NO_LOAD),
    };
    if (flipped && on && this.#host.metered) {
      this.#host.after(1000, () => void (this.#output && this.#changed(LOAD)));
    }
    return Object.keys(delta).length > 0 && this.#changed(delta);
  }

  /** Sends a delta with the temperature of the relay's own electronics, and no `output`. */
  reportsOwnTemperature(tC: number): Promise<boolean> {
    this.#ownTemperatureC = tC;
    return this.#changed({ temperature: temperatureOf(tC) });
  }

  /** Sends the energy delta that a meter sends at each full minute. It has no `output`. */
  reportsEnergy(): Promise<boolean> {
    if (this.conducts) this.#energyWh += LOAD.apower / 60;
    return this.#changed({ aenergy: this.#energy() });
  }

  /** Returns the result of `Switch.GetStatus`. */
  status(): RpcObject {
    const meter = { ...(this.conducts ? LOAD : NO_LOAD), voltage: 230, freq: 50, aenergy: this.#energy() };
    return {
      id: this.id,
      source: this.#source,
      output: this.#output,
      ...this.#timerStatus(),
      ...(this.#host.metered && meter),
      temperature: temperatureOf(this.#ownTemperatureC),
    };
  }

  /** Carries out `Switch.Set`. Throws an `RpcError` for a bad argument. */
  serveSet({ on, toggle_after: toggleAfterS }: RpcObject): { was_on: boolean } {
    if (typeof on !== "boolean") throw invalidArgument("on");
    if (
      toggleAfterS !== undefined &&
      !(typeof toggleAfterS === "number" && toggleAfterS > 0 && toggleAfterS < Infinity)
    ) {
      throw invalidArgument("toggle_after");
    }
    const was_on = this.#output;
    void this.set(on, { source: "MQTT", toggleAfterS });
    return { was_on };
  }

  /** Sets the output as a power loss, a power-up or a reboot of the whole device would. The relay calls it. */
  applyDeviceEvent(event: "power-loss" | "power-up" | "reboot"): void {
    if (event === "power-loss") {
      this.#outputAtPowerLoss = this.#output;
      this.#apply(false, "power_loss");
      return;
    }
    const initial = { off: false, on: true, restore_last: this.#outputAtPowerLoss, match_input: this.#input };
    const on = event === "reboot" ? this.#output : initial[this.#config.initial_state];
    this.#apply(on, "init", this.#autoTimerS(on));
  }

  #apply(output: boolean, source: string, durationS?: number): void {
    const flipped = output !== this.#output;
    const hadTimer = this.#timer !== null;
    this.#cancelTimer?.();
    this.#output = output;
    this.#source = source;
    this.#timer = durationS === undefined ? null : { startedAtMs: this.#host.now(), durationS };
    if (durationS !== undefined) {
      this.#cancelTimer = this.#host.after(durationS * 1000, () => void this.set(!output, { source: "timer" }));
    }
    if (flipped || hadTimer || this.#timer) {
      this.#host.switched({ atMs: performance.now(), channel: this.id, output, flipped, source, timer: this.#timer });
    }
  }

  #autoTimerS(output: boolean): number | undefined {
    const { auto_on, auto_on_delay, auto_off, auto_off_delay } = this.#config;
    if (output) return auto_off ? auto_off_delay : undefined;
    return auto_on ? auto_on_delay : undefined;
  }

  #timerStatus(): RpcObject {
    if (!this.#timer) return {};
    return { timer_started_at: this.#host.stamp(this.#timer.startedAtMs), timer_duration: this.#timer.durationS };
  }

  #energy(): RpcObject {
    const minute_ts = Math.floor(this.#host.stamp(this.#host.now()) / 60) * 60;
    return { total: Number(this.#energyWh.toFixed(3)), minute_ts };
  }

  #changed(delta: RpcObject): Promise<boolean> {
    return this.#host.changed(`switch:${this.id}`, delta);
  }
}
