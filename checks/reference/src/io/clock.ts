import { Problem } from "../command.ts";
import type { Now } from "../core/now.ts";
import { within } from "../values.ts";

/** A smaller difference between the system's clock and the monotonic one is jitter. */
const SMALLEST_STEP_MS = 1000;

export interface Clock {
  readonly rate: number;
  readonly now: () => Now;
}

export interface TimeSources {
  readonly systemMs: () => number;
  readonly monotonicMs: () => number;
}

const MACHINE: TimeSources = { systemMs: () => Date.now(), monotonicMs: () => performance.now() };

/** The controller's clock for a value of HEATING_CLOCK. */
export function createClock(setting: string | undefined, { systemMs, monotonicMs }: TimeSources = MACHINE): Clock {
  const match = /^(\d+),(\d+),(\d+(?:\.\d+)?)$/.exec(setting || "0,0,1");
  const rate = within(Number(match?.[3]), 1, 300);
  if (!match || rate === undefined) {
    throw new Problem("HEATING_CLOCK must be REAL_MS,VIRTUAL_MS,RATE: two whole numbers and a rate from 1 to 300.");
  }
  const [realOriginMs, virtualOriginMs] = [Number(match[1]), Number(match[2])];
  // The first reading of the monotonic clock loads its module, which would count as an offset.
  monotonicMs();
  const offsetMs = systemMs() - monotonicMs();
  let steppedMs = 0;
  return {
    rate,
    now: () => {
      const realMs = monotonicMs() + offsetMs;
      const differenceMs = systemMs() - realMs;
      if (Math.abs(differenceMs - steppedMs) >= SMALLEST_STEP_MS) steppedMs = differenceMs;
      return { ms: virtualOriginMs + (realMs - realOriginMs) * rate, stepMs: steppedMs * rate, realMs };
    },
  };
}
