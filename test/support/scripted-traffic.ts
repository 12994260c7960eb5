import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { parseHouseConfig } from "../../harness/house-config/house-file.ts";
import { BEAT_SECONDS, type Incident, type RecordingEntry } from "../../harness/judge/entries.ts";
import { type RecorderOptions, WatchRecorder } from "../../harness/watch/recorder.ts";
import { readRecording } from "../../harness/watch/recording.ts";

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
/** A Monday. */
export const MIDNIGHT = Date.parse("2026-01-05T00:00Z");

export const SMALL_HOUSE = `broker: { url: "mqtt://127.0.0.1:1" }
state_dir: ./state
zones:
  - name: study
    target: 20
    sensors: [{ topic: sensors/study }]
    relay: { shelly: relays, channel: 0 }
    windows: [{ topic: windows/study }]
`;

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "house-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Tells a watcher's recorder what it hears, on a clock of the test's own. */
export class ScriptedTraffic {
  readonly folder = scratchFolder();
  readonly sent: Incident[] = [];
  readonly log: string[] = [];
  readonly options: RecorderOptions;
  recorder: WatchRecorder;
  atMs = MIDNIGHT;
  readonly #recorderOptions: RecorderOptions;
  #requests = 0;

  constructor(houseText = SMALL_HOUSE, options: Partial<RecorderOptions> = {}) {
    this.options = {
      house: parseHouseConfig(houseText),
      // The scripted controller sends only what a test needs, which the spec would not allow.
      isModelled: false,
      recordingDir: this.folder,
      maxRecordingBytes: 2 ** 26,
      send: (incident) => this.sent.push(incident),
      log: (line) => this.log.push(line),
      ...options,
    };
    // Nor does it poll, so it would be taken to hang. A test that wants that gives `house` itself.
    const { house } = this.options;
    const zones = house.zones.map((zone) => ({ ...zone, pollIntervalMs: 1000 * HOUR }));
    this.#recorderOptions = { ...this.options, house: options.house ?? { ...house, zones } };
    this.recorder = new WatchRecorder(this.#recorderOptions);
    this.connects();
  }

  get entries(): RecordingEntry[] {
    return [...readRecording(this.folder)];
  }

  connects(): this {
    this.recorder.take({ kind: "connected", atMs: this.atMs });
    return this.hears("heating/availability", "online", true);
  }

  hears(topic: string, content: unknown, retained = false): this {
    const payload = typeof content === "string" ? content : JSON.stringify(content);
    this.recorder.take({ kind: "message", atMs: this.atMs, topic, payload, ...(retained && { retained }) });
    return this;
  }

  /** Time passes with the broker answering pings. */
  waits(ms: number): this {
    for (const untilMs = this.atMs + ms; this.atMs < untilMs; ) {
      this.atMs = Math.min(untilMs, this.atMs + 4 * BEAT_SECONDS * 1000);
      this.recorder.take({ kind: "beat", atMs: this.atMs });
    }
    return this;
  }

  /** The study's sensor sends this every ten minutes. */
  reads(celsius: number, forMs: number): this {
    for (let leftMs = forMs; leftMs > 0; leftMs -= 10 * MINUTE) {
      this.hears("sensors/study", celsius).waits(Math.min(leftMs, 10 * MINUTE));
    }
    return this;
  }

  /** The controller asks, and the device answers. */
  calls(prefix: string, method: string, params: unknown, result: unknown = {}): this {
    const id = ++this.#requests;
    return this.hears(`${prefix}/rpc`, { id, src: "heating/ctl", method, params }).hears("heating/ctl/rpc", {
      id,
      result,
    });
  }

  switches(on: boolean, prefix = "relays"): this {
    return this.calls(prefix, "Switch.Set", { id: 0, on, ...(on && { toggle_after: 900 }) });
  }

  losesBroker(forMs: number): this {
    this.recorder.take({ kind: "lost", atMs: this.atMs, cause: "a test" });
    this.atMs += forMs;
    return this.connects();
  }

  /** The watcher is killed, and a new one finds its folder. */
  restarts(afterMs = MINUTE): this {
    this.atMs += afterMs;
    this.recorder = new WatchRecorder(this.#recorderOptions);
    return this.connects();
  }
}
