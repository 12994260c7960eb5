import type { TemperatureSensor } from "./device.ts";
import { type Json, roundToTenth, temperatureOf } from "./rpc.ts";

/** A wired `temperature:N` on a mains device. It reads null until it is given a value. */
export class Probe implements TemperatureSensor {
  readonly id: number;
  readonly #changed: (delta: Json) => Promise<boolean>;
  #tC: unknown = null;

  constructor(id: number, changed: (delta: Json) => Promise<boolean>) {
    this.id = id;
    this.#changed = changed;
  }

  reports(tC: unknown): Promise<boolean> {
    const hadError = this.#tC === null;
    this.#tC = tC;
    const { id: _id, ...reading } = this.status();
    return this.#changed({ ...(hadError && { errors: null }), ...reading });
  }

  failsToRead(): Promise<boolean> {
    return this.reports(null);
  }

  /** Sends nothing: only a controller that asks will learn the new value. */
  async measures(tC: number): Promise<boolean> {
    this.#tC = roundToTenth(tC);
    return false;
  }

  status(): Json {
    return { id: this.id, ...temperatureOf(this.#tC), ...(this.#tC === null && { errors: ["read"] }) };
  }

  config(): Json {
    return { id: this.id, name: null, report_thr_C: 0.5, offset_C: 0 };
  }
}
