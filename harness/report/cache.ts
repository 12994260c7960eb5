import { mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { digestOf } from "../ledger/digest.ts";
import { replaceFile } from "../ledger/durable.ts";

const CACHE_VERSION = 1;
/** Nothing is cached of a younger file. File times can tick as slowly as this, so it could change and keep its time. */
export const SETTLED_MS = 2000;

type Item = readonly [key: string, value: unknown];

/**
 * Keeps values derived from files between commands, since checking and parsing 1,000 ledgers takes seconds. A value is
 * used only while the harness's code and each file's inode, size and change time are the same. No program can set a
 * change time back, so no edit goes unseen.
 */
export class DerivedCache {
  readonly #file: string;
  readonly #codeDigest: string;
  readonly #items: Map<string, Item>;
  #changed = false;

  /** `codeDigest` covers the code that derives the values. */
  constructor(file: string, codeDigest: string) {
    this.#file = file;
    this.#codeDigest = codeDigest;
    this.#items = this.#load();
  }

  async get<T>(name: string, files: readonly string[], derive: () => Promise<T>): Promise<T> {
    const settledBeforeMs = Date.now() - SETTLED_MS;
    const stats = files.map((file) => statSync(file, { bigint: true, throwIfNoEntry: false }));
    const key = stats.map((stat) => stat && `${stat.ino} ${stat.size} ${stat.mtimeNs} ${stat.ctimeNs}`).join();
    const kept = this.find<T>(name, key);
    if (kept !== undefined) return kept;
    const value = await derive();
    if (stats.every((stat) => stat !== undefined && stat.ctimeMs < settledBeforeMs)) this.keep(name, key, value);
    return value;
  }

  /** For a file on another machine. `key` must change whenever that file does. */
  find<T>(name: string, key: string): T | undefined {
    const kept = this.#items.get(name);
    return kept?.[0] === key ? (kept[1] as T) : undefined;
  }

  keep(name: string, key: string, value: unknown): void {
    this.#items.set(name, [key, value]);
    this.#changed = true;
  }

  /** Keeps the values with these names, and forgets the rest. */
  async save(names: readonly string[]): Promise<void> {
    if (!this.#changed) return;
    const wanted = new Set(names);
    const body = JSON.stringify([...this.#items].filter(([name]) => wanted.has(name)));
    try {
      // The house's history is kept here too, and is for this user alone.
      mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 });
      await replaceFile(this.#file, `${this.#heading(body)}\n${body}`);
    } catch {
      // With a read-only home, every command derives its values afresh.
    }
  }

  #load(): Map<string, Item> {
    try {
      const [heading, body = ""] = readFileSync(this.#file, "utf8").split("\n");
      return new Map(heading === this.#heading(body) ? JSON.parse(body) : []);
    } catch {
      return new Map();
    }
  }

  #heading(body: string): string {
    return JSON.stringify({ version: CACHE_VERSION, code: this.#codeDigest, body: digestOf(body) });
  }
}
