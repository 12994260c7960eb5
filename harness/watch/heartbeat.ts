import { call } from "./http.ts";

const LONGEST_PAUSE_MS = 60_000;

interface HeartbeatOptions {
  readonly url: string;
  readonly alertAfterMs: number;
  readonly log: (line: string) => void;
  readonly signal: AbortSignal;
}

/**
 * Returns a function to call whenever all is seen to be well. It calls the address twice in each `alertAfter`, and at
 * least once a minute. It has no timer of its own, so a watcher that stops judging stops its heartbeat too.
 */
export function heartbeatTo({ url, alertAfterMs, log, signal }: HeartbeatOptions): () => Promise<void> {
  const pauseMs = Math.min(LONGEST_PAUSE_MS, alertAfterMs / 2);
  let dueMs = 0;
  let isBusy = false;
  let told: string | undefined;
  return async () => {
    if (isBusy || performance.now() < dueMs) return;
    [isBusy, dueMs] = [true, performance.now() + pauseMs];
    const problem = (await call({ url }, signal))?.problem;
    if (problem !== undefined && problem !== told && !signal.aborted) log(`! The heartbeat failed (${problem}).`);
    [isBusy, told] = [false, problem];
  };
}
