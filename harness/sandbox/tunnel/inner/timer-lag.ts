/** A stall may read this much too short. Each tick wakes a process in every sandbox, so a finer one slows a grade. */
const TICK_MS = 200;

/** Measures how late a steady timer fires, which is how long this process went without the processor. */
export class TimerLag {
  #lastTick = performance.now();
  #worstMs = 0;

  constructor() {
    setInterval(() => this.#tick(), TICK_MS).unref();
  }

  takeWorstLatenessMs(): number {
    this.#tick();
    const worstMs = this.#worstMs;
    this.#worstMs = 0;
    return worstMs;
  }

  #tick(): void {
    const now = performance.now();
    this.#worstMs = Math.max(this.#worstMs, now - this.#lastTick - TICK_MS);
    this.#lastTick = now;
  }
}
