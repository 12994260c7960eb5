/** Putting a controller on a simulated clock. A moment is a value of `performance.now()`. */
import { Clock, type ClockSetting } from "../../sim-devices/index.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";

const TRIES = 4;

/**
 * Yields moments for which to set a simulated clock before a start. The clock must be set
 * before the controller starts, and how long a start takes is unknown. A caller whose start overran the moment takes the
 * next one, which allows twice the time of the last try.
 */
export function* clockDeadlines(firstLeadMs: number): Generator<number> {
  let leadMs = firstLeadMs;
  for (let tries = 0; tries < TRIES; tries++) {
    const beganMs = performance.now();
    yield beganMs + leadMs;
    leadMs = 2 * (performance.now() - beganMs);
  }
}

/** What the harness's system clock reads at a moment. */
export function unixMsAt(atMs: number): number {
  return Date.now() + atMs - performance.now();
}

/** A sandbox's system clock. It can differ from the harness's when the engine is remote or in a virtual machine. */
export class SandboxClock {
  readonly #skewMs: number;

  private constructor(skewMs: number) {
    this.#skewMs = skewMs;
  }

  /** No skew is assumed unless the sandbox's time lies outside the interval in which it was read. */
  static async read(sandbox: Pick<Sandbox, "unixMs">): Promise<SandboxClock> {
    const beforeMs = Date.now();
    const theirsMs = await sandbox.unixMs();
    const afterMs = Date.now();
    return new SandboxClock(theirsMs < beforeMs || theirsMs > afterMs ? theirsMs - (beforeMs + afterMs) / 2 : 0);
  }

  /** What it reads at a moment. */
  unixMsAt(atMs: number): number {
    return Math.round(unixMsAt(atMs) + this.#skewMs);
  }

  /** The value of `HEATING_CLOCK` that puts a controller in the sandbox on a clock of the harness. */
  variableFor(setting: ClockSetting): string {
    return new Clock({ ...setting, realMs: setting.realMs + this.#skewMs }).format();
  }
}
