import { once } from "node:events";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../errors.ts";
import { withTimeout } from "../../waiting.ts";
import type { VirtualRequest, VirtualResult } from "./virtual-worker.ts";

/** A scenario takes under a second. A mutant that is wrongly taken for endless is graded, which cannot raise the score. */
const ENDLESS_MS = 15_000;
const HEAP_MB = 512;

/** Plays one scenario at a time in a thread of its own, which is replaced if a mutant loops for ever or crashes it. */
export class VirtualThread {
  #worker: Worker | undefined;

  async play(request: VirtualRequest, signal: AbortSignal, endlessMs = ENDLESS_MS): Promise<VirtualResult> {
    signal.throwIfAborted();
    this.#worker ??= await startWorker();
    try {
      this.#worker.postMessage(request);
      const answer = once(this.#worker, "message", { signal });
      const [result] = await withTimeout(answer, endlessMs, "it never comes to an end");
      return result;
    } catch (error) {
      await this.close();
      signal.throwIfAborted();
      return { kind: "faulty", clauses: [], reason: `It cannot be played: ${messageOf(error)}` };
    }
  }

  async close(): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    await worker?.terminate();
  }
}

async function startWorker(): Promise<Worker> {
  const extension = extname(import.meta.url);
  const url = JSON.stringify(new URL(`virtual-worker${extension}`, import.meta.url));
  // Tests and scripts run the TypeScript itself, and a thread does not inherit their loader.
  const tsx = JSON.stringify(import.meta.resolve("tsx/esm/api"));
  const loading = extension === ".ts" ? `import(${tsx}).then(({ register }) => register())` : "Promise.resolve()";
  const worker = new Worker(`${loading}.then(() => import(${url}));`, {
    eval: true,
    env: {},
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  await once(worker, "message");
  return worker;
}
