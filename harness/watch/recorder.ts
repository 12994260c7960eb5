import { codeOf, messageOf } from "../errors.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { keyOf, keysOf } from "../judge/conditions/condition.ts";
import type { IncidentFinding } from "../judge/conditions/tracker.ts";
import {
  type Alert,
  type Heard,
  type Incident,
  openAfter,
  type RecordingEntry,
  type WaitingAlert,
} from "../judge/entries.ts";
import { IncidentDetector } from "../judge/incidents.ts";
import { Secrets } from "../ledger/secrets.ts";
import { messageWithoutSecrets } from "./message-secrets.ts";
import { filesOf, RecordingWriter, readRecording } from "./recording.ts";
import { recordable } from "./topics.ts";

/** While this many wait for the webhook, or for one destination, a further incident is only recorded. */
const UNSENT_LIMIT = 50;
const REMIND_EVERY_MS = 24 * 3_600_000;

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
  /** The names of the destinations that alerts wait for. */
  readonly recipients?: readonly string[];
  readonly alertAfterMs?: number | undefined;
  readonly log: (line: string) => void;
}

/** Records what is heard, and raises, repeats and ends each incident once, also across restarts. */
export class WatchRecorder {
  readonly counts = { messages: 0, incidents: 0 };
  readonly #options: RecorderOptions;
  readonly #detector: IncidentDetector;
  readonly #writer: RecordingWriter;
  readonly #secrets = new Secrets();
  #open: readonly Incident[] = [];
  #unsent: Incident[] = [];
  #waiting: WaitingAlert[] = [];
  #troubleKeys = "";
  #writeFailed = false;

  constructor(options: RecorderOptions) {
    const { house, recordingDir, maxRecordingBytes, secrets = [] } = options;
    this.#options = options;
    this.#secrets.add(...secrets);
    this.#detector = new IncidentDetector(house, options.isModelled, options.alertAfterMs);
    // Two files are read, in case a crash damaged the last one's header.
    for (const entry of readRecording(recordingDir, filesOf(recordingDir).slice(-2))) {
      this.#apply(entry);
      this.#detector.view.take(entry);
    }
    this.#waiting = this.#waiting.filter(({ to }) => options.recipients?.includes(to));
    this.#writer = new RecordingWriter(recordingDir, maxRecordingBytes, () => ({
      open: [...this.#open],
      unsent: this.#unsent,
      waiting: this.#waiting,
      standing: this.#detector.view.standing,
    }));
  }

  /** The incidents that the webhook has not had yet. */
  get unsent(): readonly Incident[] {
    return this.#unsent;
  }

  /** The alerts that their destinations have not had yet, oldest first. */
  get waiting(): readonly WaitingAlert[] {
    return this.#waiting;
  }

  /** Whether a controller is heard at work, with nothing wrong and no incident open. */
  get isWell(): boolean {
    return this.#detector.seemsWell && this.#open.length === 0;
  }

  take(raw: Heard): void {
    const heard = raw.kind === "message" ? messageWithoutSecrets(raw, this.#options.house, this.#secrets) : raw;
    if (!heard) return;
    const { atMs } = heard;
    if (heard.kind === "message") this.counts.messages += 1;
    const kept = heard.kind === "message" ? recordable(heard) : heard;
    if (kept) this.#record(kept);
    if (heard.kind === "connected") this.#troubleKeys = "";
    this.#follow(this.#detector.take(heard, this.#open), atMs);
  }

  /** Lets time pass with nothing heard. `isSwitching` says that a deploy is replacing the controller. */
  advance(atMs: number, isSwitching = false): void {
    this.#follow(this.#detector.advance(atMs, this.#open, isSwitching), atMs);
  }

  noteAlerted({ to, alert }: WaitingAlert, delivered: boolean, atMs: number): void {
    this.#record({ kind: "alerted", atMs, to, id: alert.incident.id, delivered });
  }

  noteSent({ id }: Incident, delivered: boolean, atMs: number): void {
    this.#record({ kind: "sent", atMs, id, delivered });
  }

  #follow(findings: readonly IncidentFinding[], atMs: number): void {
    const { log } = this.#options;
    const { troubles } = this.#detector;
    const troubleKeys = troubles.map(keyOf).join("\n");
    if (troubleKeys !== this.#troubleKeys) {
      this.#record({ kind: "trouble", atMs, texts: troubles.flatMap(({ text }) => text ?? []) });
      this.#troubleKeys = troubleKeys;
    }
    for (const { text, ...finding } of findings) {
      const open = this.#open.find((each) => keyOf(each) === keyOf(finding));
      if (text !== undefined && !open) this.#raise({ id: `${keyOf(finding)}:${atMs}`, ...finding, text, atMs });
      if (text === undefined && open) {
        this.#record({ kind: "resolved", atMs, id: open.id });
        log(`✓ Over: ${open.text}`);
        this.#alert({ event: "ended", incident: open, atMs });
      }
    }
    for (const incident of this.#open) {
      if (atMs - (incident.remindedAtMs ?? incident.atMs) < REMIND_EVERY_MS) continue;
      const holding = troubles.filter((each) => keysOf(incident).includes(keyOf(each)));
      const text = holding.map((each) => each.text).join(" ") || incident.text;
      log(`✗ Still: ${text}`);
      this.#alert({ event: "lasts", incident: { ...incident, text }, atMs });
    }
  }

  #raise(incident: Incident): void {
    const { send, log } = this.#options;
    const toSend = send !== undefined && this.#unsent.length < UNSENT_LIMIT;
    this.counts.incidents += 1;
    this.#record({ kind: "incident", atMs: incident.atMs, incident, toSend });
    log(`✗ ${incident.text}`);
    this.#alert({ event: "began", incident, atMs: incident.atMs });
    if (toSend) send(incident);
    else if (send) log(`! ${UNSENT_LIMIT} incidents wait for the webhook, so this one is only recorded.`);
  }

  #alert(alert: Alert): void {
    const { recipients = [], log } = this.#options;
    // An end has more room, so that whoever was told of an incident hears that it is over.
    const limit = alert.event === "ended" ? 2 * UNSENT_LIMIT : UNSENT_LIMIT;
    const to = recipients.filter((name) => this.#waiting.filter((each) => each.to === name).length < limit);
    if (to.length < recipients.length) log("! Too many alerts wait for a destination, so it will not get this one.");
    if (to.length > 0 || alert.event === "lasts") this.#record({ kind: "alert", atMs: alert.atMs, alert, to });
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
    this.#open = openAfter(this.#open, entry);
    if (entry.kind === "header") [this.#unsent, this.#waiting] = [entry.unsent, entry.waiting ?? []];
    if (entry.kind === "incident" && entry.toSend) this.#unsent.push(entry.incident);
    if (entry.kind === "sent") this.#unsent = this.#unsent.filter(({ id }) => id !== entry.id);
    if (entry.kind === "alert") this.#waiting.push(...entry.to.map((to) => ({ to, alert: entry.alert })));
    if (entry.kind === "alerted") {
      const oldest = this.#waiting.find(({ to, alert }) => to === entry.to && alert.incident.id === entry.id);
      this.#waiting = this.#waiting.filter((each) => each !== oldest);
    }
  }
}
