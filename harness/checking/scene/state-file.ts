import { type Json, parseObject } from "../../judge/wire.ts";
import { REACTION_MS } from "../../testbed/bounds.ts";
import { describe, matches } from "../../testbed/match.ts";
import type { SceneDeps } from "./deps.ts";

/** A file in a sandbox sends no events, so it is polled. */
const POLL_MS = 50;

export class StateFile {
  readonly path: string;
  readonly #deps: SceneDeps;

  constructor(folder: string, deps: SceneDeps) {
    this.path = `${folder}/state.json`;
    this.#deps = deps;
  }

  read(): Promise<Buffer | undefined> {
    return this.#deps.testbed.sandbox.readFile(this.path);
  }

  async isReplacedBy(content: Json | string | Buffer): Promise<void> {
    const bytes = typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content);
    const text = `state.json is replaced by ${Buffer.isBuffer(bytes) ? "binary junk" : bytes || "an empty file"}`;
    await this.#deps.expectations.step(text, () => this.#deps.testbed.sandbox.writeFile(this.path, bytes));
  }

  /** Expects the file to match within the reaction bound. */
  async holds(pattern: Json): Promise<void> {
    const { testbed, expectations } = this.#deps;
    const deadline = performance.now() + REACTION_MS + testbed.load.graceMs;
    for (;;) {
      const lastChance = performance.now() >= deadline;
      const text = (await this.read())?.toString();
      const met = text !== undefined && matches(parseObject(text), pattern);
      if (met || lastChance)
        return expectations.expect(`state.json holds ${describe(pattern)}`, met, text ?? "no file", { timing: true });
      await testbed.sleepUntil(performance.now() + POLL_MS);
    }
  }
}
