import { codeOf, messageOf } from "../errors.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import type { Heard, Incident, RecordingEntry } from "../judge/entries.ts";
import { IncidentDetector } from "../judge/incidents.ts";
import { Secrets } from "../ledger/secrets.ts";
import { messageWithoutSecrets } from "./message-secrets.ts";
import { filesOf, RecordingWriter, readRecording } from "./recording.ts";
import { recordable } from "./topics.ts";

/** While this many incidents wait for the webhook, a further one is only recorded. */
const UNSENT_LIMIT = 50;

export interface RecorderOptions {
  readonly house: HouseConfig;
  /** Whether the spec model judges the controller. */
  readonly isModelled: boolean;
  readonly recordingDir: string;
  readonly maxRecordingBytes: number;
  /** Values that must not be recorded, even if someone publishes them. */
  readonly secrets?: readonly (string | undefined)[];
  /** Sends an incident to the webhook, if there is one. */
  readonly send?: ((incident: Incident) => void) | undefined;
  readonly log: (line: string) => void;
}

/** Records what is heard, and raises each incident once, also across restarts. */
export class WatchRecorder {
  readonly counts = { messages: 0, incidents: 0 };
  readonly #options: RecorderOptions;
  readonly #detector: IncidentDetector;
  readonly #writer: RecordingWriter;
  readonly #secrets = new Secrets();
  #open: Incident[] = [];
  #unsent: Incident[] = [];
  #writeFailed = false;

  constructor(options: RecorderOptions) {
    const { house, recordingDir, maxRecordingBytes, secrets = [] } = options;
    this.#options = options;
    this.#secrets.add(...secrets);
    this.#detector = new IncidentDetector(house, options.isModelled);
    // Two files are read, in case a crash damaged the last one's header.
    for (const entry of readRecording(recordingDir, filesOf(recordingDir).slice(-2))) {
      this.#apply(entry);
      this.#detector.view.take(entry);
    }
    this.#writer = new RecordingWriter(recordingDir, maxRecordingBytes, () => ({
      open: this.#open,
      unsent: this.#unsent,
      standing: this.#detector.view.standing,
    }));
  }

  /** The incidents that the webhook has not had yet. */
  get unsent(): readonly Incident[] {
    return this.#unsent;
  }

  take(raw: Heard): void {
    const heard = raw.kind === "message" ? messageWithoutSecrets(raw, this.#options.house, this.#secrets) : raw;
    if (!heard) return;
    const { atMs } = heard;
    if (heard.kind === "message") this.counts.messages += 1;
    const kept = heard.kind === "message" ? recordable(heard) : heard;
    if (kept) this.#record(kept);
    for (const { kind, subject, text } of this.#detector.take(heard, this.#open)) {
      const open = this.#open.find((each) => each.kind === kind && each.subject === subject);
      if (text !== undefined && !open) this.#raise({ id: `${kind}:${subject}:${atMs}`, kind, subject, text, atMs });
      if (text === undefined && open) {
        this.#record({ kind: "resolved", atMs, id: open.id });
        this.#options.log(`✓ Over: ${open.text}`);
      }
    }
  }

  noteSent({ id }: Incident, delivered: boolean, atMs: number): void {
    this.#record({ kind: "sent", atMs, id, delivered });
  }

  #raise(incident: Incident): void {
    const { send, log } = this.#options;
    const toSend = send !== undefined && this.#unsent.length < UNSENT_LIMIT;
    this.counts.incidents += 1;
    this.#record({ kind: "incident", atMs: incident.atMs, incident, toSend });
    log(`✗ ${incident.text}`);
    if (toSend) send(incident);
    else if (send) log(`! ${UNSENT_LIMIT} incidents wait for the webhook, so this one is only recorded.`);
  }

  /** Appends an entry. A failed write is only logged, because a full disk must not stop the alerts. */
  #record(entry: RecordingEntry): void {
    try {
      if (this.#writeFailed) this.#writer.append({ kind: "lost", atMs: entry.atMs, cause: "a write failed" });
      this.#writer.append(entry);
      this.#writeFailed = false;
    } catch (error) {
      const cause = codeOf(error) ?? messageOf(error);
      if (!this.#writeFailed) this.#options.log(`! The recording cannot be written (${cause}). Judging goes on.`);
      this.#writeFailed = true;
    }
    this.#apply(entry);
  }

  #apply(entry: RecordingEntry): void {
    if (entry.kind === "header") [this.#open, this.#unsent] = [entry.open, entry.unsent];
    if (entry.kind === "incident") this.#open.push(entry.incident);
    if (entry.kind === "incident" && entry.toSend) this.#unsent.push(entry.incident);
    if (entry.kind === "resolved") this.#open = this.#open.filter(({ id }) => id !== entry.id);
    if (entry.kind === "sent") this.#unsent = this.#unsent.filter(({ id }) => id !== entry.id);
  }
}
