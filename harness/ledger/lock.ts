import lockfile from "proper-lockfile";
import { codeOf, EnvironmentFault } from "../errors.ts";

/** A lock that its holder has not touched for this long belongs to a dead process, and is taken over. */
export const STALE_MS = 10_000;
const WAIT_MS = 30 * 60_000;

/** Runs `work` while no other process holds the lock named `path`, waiting for it if need be. */
export async function withLock<T>(path: string, work: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + WAIT_MS;
  for (let pauseMs = 5; Date.now() < deadline; pauseMs = Math.min(pauseMs * 2, 500)) {
    const release = await tryLock(path);
    if (release) {
      try {
        return await work();
      } finally {
        await release();
      }
    }
    await new Promise((resolve) => setTimeout(resolve, pauseMs));
  }
  throw new EnvironmentFault(`Another process has held ${path}.lock for ${WAIT_MS / 60_000} minutes.`);
}

/**
 * Takes the lock and returns what releases it, or `undefined` if a live process holds it. `onLost` is called if this
 * process was stopped for so long that another took the lock over.
 */
export async function tryLock(path: string, onLost: () => void = () => {}): Promise<(() => Promise<void>) | undefined> {
  try {
    const release = await lockfile.lock(path, {
      realpath: false,
      stale: STALE_MS,
      update: 2000,
      onCompromised: onLost,
    });
    return () => release().catch(() => {});
  } catch (error) {
    if (codeOf(error) === "ELOCKED") return undefined;
    throw error;
  }
}
