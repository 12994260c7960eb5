import { readFileSync } from "node:fs";
import { objectOf, parseObject } from "../judge/wire.ts";

/** A deploy's time for stopping the old controller, beyond the overrun, and for starting the containers. */
const MARGIN_MS = 30_000;

/**
 * Whether the house machine's journal says that a deploy is replacing the controller. A switch that takes longer than
 * it may has been cut short, and excuses nothing. Nor does a journal that cannot be read.
 */
export function isSwitching(journalFile: string, overrunMs: number, atMs: number): boolean {
  try {
    const { sinceMs, healthSeconds } = objectOf(parseObject(readFileSync(journalFile, "utf8"))?.pending) ?? {};
    return atMs < Number(sinceMs) + overrunMs + Number(healthSeconds) * 1000 + MARGIN_MS;
  } catch {
    return false;
  }
}
