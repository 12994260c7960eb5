import type { WindowConfig } from "../house-config/resolve.ts";
import type { RecordedMessage } from "./entries.ts";

/** Whether one window counts as open, by what it has said and when (WT1, WT2). */
export class WindowView {
  readonly config: WindowConfig;
  #open: { readonly sinceMs: number; readonly lastMs: number } | undefined;

  constructor(config: WindowConfig) {
    this.config = config;
  }

  /** Returns whether the message told anything. A broker sends a retained "open" again on every connection. */
  says(isOpen: boolean, { atMs, retained }: RecordedMessage): boolean {
    if (isOpen && retained && this.#open) return false;
    this.#open = isOpen ? { sinceMs: this.#open?.sinceMs ?? atMs, lastMs: atMs } : undefined;
    return true;
  }

  isStale(atMs: number): boolean {
    const { staleAfterMs = Number.POSITIVE_INFINITY } = this.config;
    return this.#open !== undefined && atMs - this.#open.lastMs >= staleAfterMs;
  }

  isOpen(atMs: number): boolean {
    const { delayMs } = this.config;
    return this.#open !== undefined && (!delayMs || atMs - this.#open.sinceMs >= delayMs) && !this.isStale(atMs);
  }
}
