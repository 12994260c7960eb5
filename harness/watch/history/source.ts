import { statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { codeOf } from "../../errors.ts";
import { filesOf } from "../recording.ts";

export interface RecordingFile {
  readonly name: string;
  /** It changes whenever the file does. */
  readonly stamp: string;
}

/** A recording whose files can be read one by one, here or on the house machine. */
export interface RecordingSource {
  /** Oldest first. */
  readonly files: readonly RecordingFile[];
  /** Calls `take` for each of these files that the watcher has not deleted meanwhile. */
  read(names: readonly string[], take: (name: string, bytes: Buffer) => void): Promise<void>;
}

/** Returns `undefined` unless the folder holds a recording. */
export function recordingIn(folder: string): RecordingSource | undefined {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return undefined;
  const files = filesOf(folder).flatMap((path) => {
    const stat = statSync(path, { bigint: true, throwIfNoEntry: false });
    return stat ? { name: basename(path), stamp: `${stat.ino} ${stat.size} ${stat.ctimeNs}` } : [];
  });
  if (files.length === 0) return undefined;
  return {
    files,
    async read(names, take) {
      for (const name of names) {
        try {
          take(name, await readFile(join(folder, name)));
        } catch (error) {
          if (codeOf(error) !== "ENOENT") throw error;
        }
      }
    },
  };
}
