import { once, setMaxListeners } from "node:events";
import type { Incident } from "../judge/entries.ts";
import { type ListenOptions, listen } from "./listener.ts";
import { type RecorderOptions, WatchRecorder } from "./recorder.ts";
import { deliver } from "./webhook.ts";

interface WatchOptions
  extends Pick<RecorderOptions, "house" | "isModelled" | "recordingDir" | "maxRecordingBytes" | "log">,
    Pick<ListenOptions, "ca" | "login"> {
  readonly webhook?: string | undefined;
  readonly signal: AbortSignal;
}

/** Listens, records, judges and calls the webhook, until `signal` is aborted. */
export async function watch(options: WatchOptions): Promise<WatchRecorder["counts"]> {
  const { house, login, webhook: url, log, signal } = options;
  setMaxListeners(0, signal);
  const send =
    url === undefined
      ? undefined
      : (incident: Incident): void => {
          deliver(incident, { url, log, signal }).then(
            (delivered) => recorder.noteSent(incident, delivered, Date.now()),
            // Stopped meanwhile. It stays unsent in the recording, for the next watcher.
            () => {},
          );
        };
  const recorder: WatchRecorder = new WatchRecorder({ ...options, send, secrets: [login?.password, url] });
  for (const incident of recorder.unsent) send?.(incident);

  const stop = listen({
    ...options,
    onHeard(heard) {
      recorder.take(heard);
      if (heard.kind === "connected") log(`Listening to ${house.broker.url}.`);
      if (heard.kind === "lost" && !signal.aborted) log(`! Not listening: ${heard.cause}. Trying again.`);
    },
  });
  if (!signal.aborted) await once(signal, "abort");
  await stop();
  return recorder.counts;
}
