import pLimit from "p-limit";
import type { Gate } from "../checking/run.ts";
import type { Image, Sandbox, SandboxProvider } from "../sandbox/sandbox.ts";

const LIFETIME_MS = 60 * 60_000;
/** A sandbox is not used again past this age, so that none expires during a run. */
const RETIREMENT_MS = 45 * 60_000;

/** Keeps sandboxes of one image open between runs, because starting one costs more than a run does. */
export class SandboxPool {
  readonly #open: () => Promise<Sandbox>;
  readonly #inTurn: Gate;
  readonly #idle: { readonly sandbox: Sandbox; readonly retiresAt: number }[] = [];

  /** With `size` sandboxes in use, further runs wait for one, in the order in which they asked. */
  constructor(provider: SandboxProvider, image: Image, gate: Gate, size = Number.POSITIVE_INFINITY) {
    this.#inTurn = pLimit(size);
    this.#open = () => gate(() => provider.open({ mode: "runtime", image, lifetimeMs: LIFETIME_MS }));
  }

  /** Gives `run` a sandbox to itself. The sandbox is used again only if a reset removes every trace of that run. */
  use<T>(run: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    return this.#inTurn(() => this.#lend(run));
  }

  async close(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map(({ sandbox }) => sandbox.close()));
  }

  async #lend<T>(run: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const warm = (await this.#takeIdle()) ?? { retiresAt: Date.now() + RETIREMENT_MS, sandbox: await this.#open() };
    try {
      return await run(warm.sandbox);
    } finally {
      await warm.sandbox.reset().then(
        () => this.#idle.push(warm),
        () => warm.sandbox.close(),
      );
    }
  }

  async #takeIdle(): Promise<{ readonly sandbox: Sandbox; readonly retiresAt: number } | undefined> {
    for (let warm = this.#idle.pop(); warm; warm = this.#idle.pop()) {
      if (Date.now() < warm.retiresAt && !warm.sandbox.lost.aborted) return warm;
      await warm.sandbox.close();
    }
    return undefined;
  }
}
