import type { CoreTimes } from "./sandbox.ts";

const FRESH_MS = 100;

/**
 * The latest reading of a machine's cores, for all the sandboxes on it. In a grade, many ask at once. None ever waits for
 * another's answer, since that sandbox may be frozen.
 */
export class SharedCores {
  #latest: { readonly times: CoreTimes; readonly atMs: number } | undefined;

  /** Calls `read` unless a reading has just come in. */
  async times(read: () => Promise<CoreTimes>): Promise<CoreTimes> {
    if (this.#latest && performance.now() - this.#latest.atMs < FRESH_MS) return this.#latest.times;
    const times = await read();
    this.#latest = { times, atMs: performance.now() };
    return times;
  }
}
