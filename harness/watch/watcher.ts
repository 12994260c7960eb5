import { once, setMaxListeners } from "node:events";
import { DEFAULT_ALERT_AFTER_MS } from "../house-config/alerts.ts";
import type { Incident } from "../judge/entries.ts";
import { isUnguessable } from "../ledger/secrets.ts";
import { Courier } from "./alerts/courier.ts";
import { type Destination, secretsOf } from "./alerts/destinations.ts";
import { heartbeatTo } from "./heartbeat.ts";
import { type ListenOptions, listen } from "./listener.ts";
import { type RecorderOptions, WatchRecorder } from "./recorder.ts";
import type { AlertSettings } from "./settings.ts";
import { isSwitching } from "./switching.ts";
import { deliver } from "./webhook.ts";

interface WatchOptions
  extends Pick<RecorderOptions, "house" | "isModelled" | "recordingDir" | "maxRecordingBytes" | "log">,
    Pick<ListenOptions, "ca" | "login">,
    AlertSettings {
  /** The house machine's journal, if the watcher runs there. */
  readonly journalFile?: string | undefined;
  readonly signal: AbortSignal;
}

/** Listens, records, judges, alerts and calls the heartbeat, until `signal` is aborted. */
export async function watch(options: WatchOptions): Promise<WatchRecorder["counts"]> {
  const { house, login, webhook: url, heartbeat, journalFile, log, signal } = options;
  const { destinations = [], alertAfterMs = DEFAULT_ALERT_AFTER_MS } = options;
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
  const recorder: WatchRecorder = new WatchRecorder({
    ...options,
    send,
    recipients: destinations.map(({ name }) => name),
    secrets: [login?.password, ...alertSecrets(options)],
  });
  for (const incident of recorder.unsent) send?.(incident);
  const couriers = destinations.map((destination) => courierTo(destination, recorder, options));
  const beat = heartbeat === undefined ? undefined : heartbeatTo({ url: heartbeat, alertAfterMs, log, signal });

  const stop = listen({
    ...options,
    alertAfterMs,
    onHeard(heard) {
      recorder.take(heard);
      if (heard.kind === "connected") log(`Listening to ${house.broker.url}.`);
      if (heard.kind === "lost" && !signal.aborted) log(`! Not listening: ${heard.cause}. Trying again.`);
    },
    onTick(atMs) {
      recorder.advance(atMs, journalFile !== undefined && isSwitching(journalFile, house.boiler?.overrunMs ?? 0, atMs));
      for (const courier of couriers) void courier.wake();
      if (recorder.isWell) void beat?.();
    },
  });
  if (!signal.aborted) await once(signal, "abort");
  await stop();
  return recorder.counts;
}

/** All in these settings that must reach no log and no recording. */
export function alertSecrets({ webhook, heartbeat, destinations = [] }: AlertSettings): (string | undefined)[] {
  // No other program knows these, so a short value, such as a header's `1`, could only blank what holds it by chance.
  return [webhook, heartbeat, ...destinations.flatMap(secretsOf).filter((value) => value && isUnguessable(value))];
}

function courierTo(destination: Destination, recorder: WatchRecorder, { house, log, signal }: WatchOptions): Courier {
  const { name } = destination;
  return new Courier({
    ...{ destination, timezone: house.timezone, log, signal },
    next: () => recorder.waiting.find(({ to }) => to === name)?.alert,
    done: (alert, delivered) => recorder.noteAlerted({ to: name, alert }, delivered, Date.now()),
  });
}
