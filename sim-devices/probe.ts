import type { Clock } from "./clock.ts";
import type { TemperatureSensor } from "./device.ts";
import { isReportDue, type ReportRule, type SensorReport } from "./report-rule.ts";
import { type RpcObject, roundToTenth, temperatureOf } from "./rpc.ts";

/** A wired `temperature:N` on a mains device. It reads null until it is given a value. */
export class Probe implements TemperatureSensor {
  readonly id: number;
  /** The name that its owner gave it. */
  name: string | null = null;
  /** Decides when `measures` sends a delta. Without a rule it sends none, and a controller has to poll. */
  reportRule: ReportRule | null = null;
  readonly #clock: Clock;
  readonly #changed: (delta: RpcObject) => Promise<boolean>;
  #tC: unknown = null;
  #last: SensorReport | null = null;

  constructor(id: number, clock: Clock, changed: (delta: RpcObject) => Promise<boolean>) {
    this.id = id;
    this.#clock = clock;
    this.#changed = changed;
  }

  reports(tC: unknown): Promise<boolean> {
    const hadError = this.#tC === null;
    this.#tC = tC;
    this.#last = { tC, atMs: this.#clock.now() };
    const { id: _id, ...reading } = this.status();
    return this.#changed({ ...(hadError && { errors: null }), ...reading });
  }

  failsToRead(): Promise<boolean> {
    return this.reports(null);
  }

  async measures(tC: number): Promise<boolean> {
    const reading = roundToTenth(tC);
    if (this.reportRule && isReportDue(this.reportRule, this.#last, reading, this.#clock.now())) {
      return this.reports(reading);
    }
    this.#tC = reading;
    return false;
  }

  status(): RpcObject {
    return { id: this.id, ...temperatureOf(this.#tC), ...(this.#tC === null && { errors: ["read"] }) };
  }

  config(): RpcObject {
    return { id: this.id, name: this.name, report_thr_C: 0.5, offset_C: 0 };
  }
}
