import { EnvironmentFault } from "../errors.ts";
import type { Sandbox } from "./sandbox.ts";

/** A provider's sandboxes, those still opening included, so that closing the provider leaves none behind. */
export class OpenSandboxes {
  readonly #all = new Set<Promise<Sandbox>>();
  #closed = false;

  /** `start` is given what to call once its sandbox has been disposed of. */
  async open(start: (forget: () => void) => Promise<Sandbox>): Promise<Sandbox> {
    if (this.#closed) throw new EnvironmentFault("No sandbox can be opened: the harness is stopping.");
    const forget = (): void => void this.#all.delete(opening);
    const opening: Promise<Sandbox> = start(forget);
    this.#all.add(opening);
    let sandbox: Sandbox | undefined;
    try {
      sandbox = await opening;
      await sandbox.lateness(); // The first answer shows that the inner end is up, and discards its start-up.
      return sandbox;
    } catch (error) {
      await sandbox?.close();
      forget();
      throw error;
    }
  }

  async closeAll(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled([...this.#all].map(async (opening) => (await opening).close()));
  }
}
