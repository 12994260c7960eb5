import { readFileSync, renameSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, messageOf } from "../command.ts";
import { savedState } from "../core/saved.ts";
import type { Fields } from "../values.ts";

const RETRY_AFTER_MS = 1000;

/** state.json. No trouble with it ever stops the heating. */
export class Store {
  readonly #path: string;
  readonly #log: (line: string) => void;
  #written: string | undefined;
  #writing: Promise<void> | undefined;
  #failedAtMs: number | undefined;

  constructor(stateDir: string, log: (line: string) => void) {
    this.#path = join(stateDir, "state.json");
    this.#log = log;
  }

  load(): Fields {
    try {
      const state = savedState(readFileSync(this.#path, "utf8"));
      if (state) return state;
      renameSync(this.#path, `${this.#path}.damaged`);
      this.#log(`${this.#path} is damaged or of another version; it is kept as state.json.damaged`);
    } catch (error) {
      if (codeOf(error) !== "ENOENT") this.#log(`cannot use ${this.#path}: ${messageOf(error)}`);
    }
    return {};
  }

  /** Starts a write if the text is new and the disk is free. The caller offers the latest text on every tick. */
  offer(text: string): void {
    const pausing = this.#failedAtMs !== undefined && performance.now() - this.#failedAtMs < RETRY_AFTER_MS;
    if (this.#writing || pausing) return;
    this.#writing = this.#write(text).finally(() => {
      this.#writing = undefined;
    });
  }

  async flush(text: string): Promise<void> {
    await this.#writing;
    await this.#write(text);
  }

  async #write(text: string): Promise<void> {
    if (text === this.#written) return;
    const draft = `${this.#path}.new`;
    try {
      await rm(draft, { force: true });
      const file = await open(draft, "w");
      try {
        await file.writeFile(`${text}\n`);
        await file.sync();
      } finally {
        await file.close();
      }
      await rename(draft, this.#path);
      this.#written = text;
      this.#failedAtMs = undefined;
    } catch (error) {
      if (this.#failedAtMs === undefined) this.#log(`cannot write ${this.#path}, will try again: ${messageOf(error)}`);
      this.#failedAtMs = performance.now();
    }
  }
}
