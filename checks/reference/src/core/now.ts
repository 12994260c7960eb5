/** One moment. The core never reads a clock: it is told the time. */
export interface Now {
  /** The controller's clock, without any step that the system's clock has made since the start. For durations. */
  readonly ms: number;
  /** The sum of those steps. `ms + stepMs` is the date and time, for schedules and whatever is shown or stored. */
  readonly stepMs: number;
  /** Real time from any origin, whatever HEATING_CLOCK says. For time-outs. */
  readonly realMs: number;
}

export const LONG_AGO = Number.NEGATIVE_INFINITY;

export function toUnixMs(ms: number, now: Now): number {
  return Math.round(ms + now.stepMs);
}
