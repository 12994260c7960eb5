/** A recording is a folder of numbered JSON Lines files. */
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { codeOf, UsageError } from "../errors.ts";
import { entrySchema, RECORDING_VERSION, type RecordingEntry, type RecordingEntryOf } from "../judge/entries.ts";
import { parseObject } from "../judge/wire.ts";

const FILE_NAME = /^recording-(\d{8})\.jsonl$/;
const LARGEST_FILE_BYTES = 4 * 2 ** 20;
/** The limit is kept by dropping whole files, so at most this share of it goes at a time. */
const FILE_SHARE = 1 / 8;

export const DAMAGED_LINE = "a line of the recording is damaged";

export function filesOf(folder: string): string[] {
  const names = unlessGone(() => readdirSync(folder)) ?? [];
  return names
    .filter((name) => FILE_NAME.test(name))
    .sort()
    .map((name) => join(folder, name));
}

/** Yields every entry, with one file in memory at a time. A line that cannot be read becomes a gap. */
export function* readRecording(folder: string, files = filesOf(folder)): Generator<RecordingEntry> {
  let atMs = 0;
  for (const file of files) {
    for (const line of unlessGone(() => readFileSync(file, "utf8"))?.split("\n") ?? []) {
      if (line === "") continue;
      const entry = parseLine(line, file);
      atMs = entry?.atMs ?? atMs;
      yield entry ?? { kind: "lost", atMs, cause: DAMAGED_LINE };
    }
  }
}

function parseLine(line: string, file: string): RecordingEntry | undefined {
  const json = parseObject(line);
  if (json?.kind === "header" && json.version !== RECORDING_VERSION) {
    throw new UsageError(
      `${file} has format version ${json.version}, and this harness reads ${RECORDING_VERSION}. Update the harness.`,
    );
  }
  return entrySchema.safeParse(json).data;
}

/** Returns `undefined` for a missing file, since a watcher may delete its oldest while another process reads. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

type CarriedOver = Pick<RecordingEntryOf<"header">, "open" | "unsent" | "waiting" | "standing">;

/** Appends to a recording, and drops its oldest files to stay within a size. */
export class RecordingWriter {
  readonly #folder: string;
  readonly #maxBytes: number;
  readonly #fileBytes: number;
  readonly #carried: () => CarriedOver;
  /** The file being written. It is unset at first and after a failed write, when it may end in a partial line. */
  #file: { readonly path: string; bytes: number } | undefined;

  constructor(folder: string, maxBytes: number, carried: () => CarriedOver) {
    this.#folder = folder;
    this.#maxBytes = maxBytes;
    this.#fileBytes = Math.min(LARGEST_FILE_BYTES, maxBytes * FILE_SHARE);
    this.#carried = carried;
  }

  append(entry: RecordingEntry): void {
    const line = `${JSON.stringify(entry)}\n`;
    const bytes = Buffer.byteLength(line);
    const current = this.#file;
    this.#file = undefined;
    const file = current && current.bytes + bytes <= this.#fileBytes ? current : this.#begin(entry.atMs, bytes);
    appendFileSync(file.path, line);
    file.bytes += bytes;
    this.#file = file;
  }

  #begin(atMs: number, nextBytes: number): { path: string; bytes: number } {
    mkdirSync(this.#folder, { recursive: true });
    const files = filesOf(this.#folder).map((path) => ({ path, bytes: statSync(path).size }));
    const header = `${JSON.stringify({ kind: "header", version: RECORDING_VERSION, atMs, ...this.#carried() })}\n`;
    const bytes = Buffer.byteLength(header);
    const last = files.at(-1);
    // On a full disk, each try would leave one more empty file.
    const number = Number(last?.path.slice(-14, -6) ?? 0) + (last?.bytes === 0 ? 0 : 1);
    let total = files.reduce((sum, file) => sum + file.bytes, Math.max(this.#fileBytes, bytes + nextBytes));
    for (const file of files) {
      if (total <= this.#maxBytes) break;
      rmSync(file.path, { force: true });
      total -= file.bytes;
    }
    const path = join(this.#folder, `recording-${String(number).padStart(8, "0")}.jsonl`);
    appendFileSync(path, header);
    return { path, bytes };
  }
}
