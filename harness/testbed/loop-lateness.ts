import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

const SAMPLE_MS = 50;
/** About as many turns of the event loop as a message takes through a device and the broker. */
const TURNS = 8;

/** Measures how late the harness's own event loop runs. There is one loop, so all instances share one sampler. */
export class LoopLateness {
  static readonly #open = new Set<LoopLateness>();
  static #isSampling = false;
  #worstMs = 0;
  #dueMs = performance.now() + SAMPLE_MS;

  constructor() {
    LoopLateness.#open.add(this);
    if (!LoopLateness.#isSampling) void LoopLateness.#sample();
  }

  /** Returns the worst lateness since the last call, including a delay that has only just ended. */
  take(): number {
    const worstMs = Math.max(this.#worstMs, performance.now() - this.#dueMs);
    this.#worstMs = 0;
    this.#dueMs = Math.max(this.#dueMs, performance.now());
    return worstMs;
  }

  stop(): void {
    LoopLateness.#open.delete(this);
  }

  static async #sample(): Promise<void> {
    LoopLateness.#isSampling = true;
    while (LoopLateness.#open.size > 0) {
      await sleep(SAMPLE_MS, undefined, { ref: false });
      for (let turn = 0; turn < TURNS; turn++) await nextTurn();
      const nowMs = performance.now();
      for (const each of LoopLateness.#open) {
        each.#worstMs = Math.max(each.#worstMs, nowMs - each.#dueMs);
        each.#dueMs = nowMs + SAMPLE_MS;
      }
    }
    LoopLateness.#isSampling = false;
  }
}
