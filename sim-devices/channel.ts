import type { Cancel } from "./clock.ts";
import type { SwitchChange, SwitchTimer } from "./device-events.ts";
import { FAILED_PRECONDITION, invalidArgument, RpcError, type RpcObject, temperatureOf } from "./rpc.ts";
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

/** What a tripped relay does with an "on" while the cause lasts. Which of them a real one does is unverified. */
export const TRIP_ANSWERS = ["drops-again", "refuses", "stays-off"] as const;
export type TripAnswer = (typeof TRIP_ANSWERS)[number];

/** How long a relay that `drops-again` stays closed. */
const DROPS_AFTER_MS = 200;
const NO_TIMER = { timer_started_at: null, timer_duration: null };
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
  /** The energy of the last three minutes in mWh, the latest first. */
  #byMinute = [0, 0, 0];
  #switchOns = 0;
  #onMs = 0;
  #flippedAtMs = 0;
  #errors: string[] = [];
  #overload: { error: string; answers: TripAnswer } | null = null;
  #cancelDrop: Cancel | undefined;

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

  /** The `errors` of its status. */
  get errors(): readonly string[] {
    return this.#errors;
  }

  /** Whether the cause of a trip is still there. */
  get isOverloaded(): boolean {
    return this.#overload !== null;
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

  /** Switches off as the device's protection does, with this error. The cause lasts until `relieve`. */
  async trip(
    error = "overpower",
    { answers = "drops-again" }: { answers?: TripAnswer | undefined } = {},
  ): Promise<boolean> {
    this.#overload = { error, answers };
    return this.#host.powered() && this.#drop(error);
  }

  /** Ends the cause of a trip. Without `clearsErrors`, the errors stay until the next "on" or boot. */
  async relieve({ clearsErrors = true }: { clearsErrors?: boolean } = {}): Promise<boolean> {
    this.#overload = null;
    this.#cancelDrop?.();
    if (!clearsErrors || this.#errors.length === 0) return false;
    this.#errors = [];
    return this.#changed({ errors: null });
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
    if (on && this.#overload && this.#overload.answers !== "drops-again") return this.#drop(this.#overload.error);
    const { source = "WS_in", toggleAfterS = this.#autoTimerS(on) } = options;
    const clearsErrors = on && this.#errors.length > 0;
    if (clearsErrors) this.#errors = [];
    const before = { output: this.#output, source: this.#source, timer: this.#timer };
    this.#apply(on, source, toggleAfterS);

    const flipped = on !== before.output;
    const delta = {
      ...(flipped && { output: on }),
      ...((flipped || source !== before.source) && { source }),
      ...(clearsErrors && { errors: null }),
      ...(before.timer && NO_TIMER),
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
    const usedWh = this.conducts ? LOAD.apower / 60 : 0;
    this.#energyWh += usedWh;
    this.#byMinute = [Number((usedWh * 1000).toFixed(3)), ...this.#byMinute.slice(0, 2)];
    return this.#changed({ aenergy: this.#energy() });
  }

  /** Sends the delta that newer firmware sends at each full minute, even without a meter. It has no `output`. */
  reportsCounts(): Promise<boolean> {
    return this.#changed({ counts: this.#counts() });
  }

  /** Returns the result of `Switch.GetStatus`. */
  status(): RpcObject {
    const meter = { ...(this.conducts ? LOAD : NO_LOAD), voltage: 230, freq: 50, aenergy: this.#energy() };
    return {
      id: this.id,
      source: this.#source,
      tag: null,
      output: this.#output,
      ...this.#timerStatus(),
      ...(this.#host.metered && meter),
      counts: this.#counts(),
      temperature: temperatureOf(this.#ownTemperatureC),
      ...(this.#errors.length > 0 && { errors: this.#errors }),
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
    if (on && this.#overload?.answers === "refuses") {
      throw new RpcError(FAILED_PRECONDITION, `Precondition failed: ${this.#overload.error} condition present!`);
    }
    return { was_on };
  }

  /** Sets the output as a power loss, a power-up or a reboot of the whole device would. The relay calls it. */
  applyDeviceEvent(event: "power-loss" | "power-up" | "reboot"): void {
    this.#errors = [];
    if (event === "power-loss") {
      this.#outputAtPowerLoss = this.#output;
      this.#apply(false, "power_loss");
      return;
    }
    const initial = { off: false, on: true, restore_last: this.#outputAtPowerLoss, match_input: this.#input };
    const on = event === "reboot" ? this.#output : initial[this.#config.initial_state];
    this.#apply(on, "init", this.#autoTimerS(on));
  }

  /** Opens the contact for this error, and notifies whatever that changes. */
  async #drop(error: string): Promise<boolean> {
    const isNew = !this.#errors.includes(error);
    if (!isNew && !this.#output) return false;
    if (isNew) this.#errors = [...this.#errors, error];
    const delta = {
      ...(this.#output && { output: false, ...(this.#host.metered && !this.#welded && NO_LOAD) }),
      source: error,
      errors: this.#errors,
      ...(this.#timer && NO_TIMER),
    };
    this.#apply(false, error);
    return this.#changed(delta);
  }

  #apply(output: boolean, source: string, durationS?: number): void {
    const flipped = output !== this.#output;
    const hadTimer = this.#timer !== null;
    this.#cancelTimer?.();
    if (flipped) this.#count(output);
    this.#output = output;
    if (flipped || source === "init") this.#dropIfOverloaded();
    this.#source = source;
    this.#timer = durationS === undefined ? null : { startedAtMs: this.#host.now(), durationS };
    if (durationS !== undefined) {
      this.#cancelTimer = this.#host.after(durationS * 1000, () => void this.set(!output, { source: "timer" }));
    }
    if (flipped || hadTimer || this.#timer) {
      this.#host.switched({ atMs: performance.now(), channel: this.id, output, flipped, source, timer: this.#timer });
    }
  }

  #dropIfOverloaded(): void {
    this.#cancelDrop?.();
    const error = this.#output ? this.#overload?.error : undefined;
    if (error !== undefined) this.#cancelDrop = this.#host.after(DROPS_AFTER_MS, () => void this.#drop(error));
  }

  #count(output: boolean): void {
    const nowMs = this.#host.now();
    if (output) this.#switchOns++;
    else this.#onMs += nowMs - this.#flippedAtMs;
    this.#flippedAtMs = nowMs;
  }

  #counts(): RpcObject {
    const onMs = this.#onMs + (this.#output ? this.#host.now() - this.#flippedAtMs : 0);
    return { on_time: Math.floor(onMs / 1000), switch_on: this.#switchOns };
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
    return { total: Number(this.#energyWh.toFixed(3)), by_minute: this.#byMinute, minute_ts };
  }

  #changed(delta: RpcObject): Promise<boolean> {
    return this.#host.changed(`switch:${this.id}`, delta);
  }
}
