import type { WindowConfig } from "../config/config.ts";
import { jsonFields, scalarText } from "../values.ts";

/** One window of a zone: what it last said, and when that counts as open (D7, WT1, WT2). */
export class Window {
  readonly config: WindowConfig;
  /** Undefined unless it says open. */
  #opening: { readonly sinceMs: number; readonly lastSaidMs: number } | undefined;

  constructor(config: WindowConfig) {
    this.config = config;
  }

  heard(text: string, retained: boolean, nowMs: number): void {
    const { field, open, closed } = this.config;
    const value = field === undefined ? text : scalarText(jsonFields(text)?.[field]);
    if (value === open) this.#saidOpen(retained, nowMs);
    else if (value === closed) this.#opening = undefined;
  }

  isOpen(nowMs: number): boolean {
    return this.#opening !== undefined && nowMs - this.#opening.sinceMs >= this.config.delayMs && !this.isStale(nowMs);
  }

  isStale(nowMs: number): boolean {
    return this.#opening !== undefined && nowMs - this.#opening.lastSaidMs >= this.config.staleAfterMs;
  }

  #saidOpen(retained: boolean, nowMs: number): void {
    // The broker repeats a retained value on every connection, which is no sign of life.
    if (retained && this.#opening) return;
    this.#opening = { sinceMs: this.#opening?.sinceMs ?? nowMs, lastSaidMs: nowMs };
  }
}
