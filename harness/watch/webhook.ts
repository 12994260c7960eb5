/** `house.webhook`. Each post to it is a new incident, so it gets no reminder, no end and no test. */
import type { Incident } from "../judge/entries.ts";
import { callUntilTaken, jsonCall } from "./http.ts";

/** The pause before each retry. Together they outlast a night without internet. */
const RETRY_PAUSES_MS: readonly number[] = [2, 10, 60, 300, ...Array(12).fill(3600)].map((s) => s * 1000);

interface DeliveryOptions {
  readonly url: string;
  readonly pausesMs?: readonly number[];
  readonly log: (line: string) => void;
  readonly signal: AbortSignal;
}

/** Posts an incident until it is taken or the attempts are used up. Rejects only when `signal` is aborted. */
export function deliver(incident: Incident, options: DeliveryOptions): Promise<boolean> {
  const { url, pausesMs = RETRY_PAUSES_MS, log, signal } = options;
  const { id, kind, subject, text, atMs } = incident;
  const request = jsonCall(url, { version: 1, id, kind, subject, text, at: new Date(atMs).toISOString() });
  return callUntilTaken(request, signal, ({ problem }, attempt) => {
    const pauseMs = pausesMs[attempt];
    log(`! The webhook failed (${problem}). ${pauseMs === undefined ? "Giving up." : "It will be tried again."}`);
    return pauseMs;
  });
}
