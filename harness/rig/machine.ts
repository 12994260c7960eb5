import { cpus } from "node:os";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const SAMPLE_MS = 50;
/** About as many turns of the event loop as a message takes through a device and the broker. */
const TURNS = 8;
const BUSY_SHARE = 0.85;

/** Measures how late the harness's own event loop runs. */
export class LoopLateness {
  #worstMs = 0;
  #dueMs = performance.now() + SAMPLE_MS;
  #stopped = false;

  constructor() {
    void this.#sample();
  }

  /** The worst since the last call, a stall that has only just ended included. */
  take(): number {
    const worstMs = Math.max(this.#worstMs, performance.now() - this.#dueMs);
    this.#worstMs = 0;
    this.#dueMs = Math.max(this.#dueMs, performance.now());
    return worstMs;
  }

  stop(): void {
    this.#stopped = true;
  }

  async #sample(): Promise<void> {
    while (!this.#stopped) {
      this.#dueMs = performance.now() + SAMPLE_MS;
      await sleep(SAMPLE_MS, undefined, { ref: false });
      for (let turn = 0; turn < TURNS; turn++) await nextTurn();
      this.#worstMs = Math.max(this.#worstMs, performance.now() - this.#dueMs);
    }
  }
}

/**
 * Returns a function that tells whether the cores were all but fully used since it was last called. Timers can be on
 * time while a process that needs the CPU crawls, so lateness alone does not show this.
 */
export function watchCores(): () => boolean {
  let before = coreTimes();
  return () => {
    const now = coreTimes();
    const busy = now.idle - before.idle < (now.total - before.total) * (1 - BUSY_SHARE);
    before = now;
    return busy;
  };
}

function coreTimes(): { idle: number; total: number } {
  const sum = { idle: 0, total: 0 };
  for (const { times } of cpus()) {
    sum.idle += times.idle;
    sum.total += times.idle + times.user + times.nice + times.sys + times.irq;
  }
  return sum;
}
