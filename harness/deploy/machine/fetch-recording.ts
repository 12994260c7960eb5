import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join, posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { extract } from "tar-stream";
import { EnvironmentFault, messageOf } from "../../errors.ts";
import type { RecordingFile, RecordingSource } from "../../watch/history/source.ts";
import { execute, exitCodeOf } from "./exec.ts";
import { type HelperContainer, withHelperContainer } from "./helper-container.ts";
import { RECORDING_VOLUME } from "./layout.ts";
import { hasVolume, type Machine } from "./machine.ts";

const MOUNT = { volumes: [`${RECORDING_VOLUME}:/recording:ro`] };

/** Copies the watcher's recording into a folder, and counts its files. */
export async function fetchRecording(machine: Machine, folder: string): Promise<number> {
  await mkdir(folder, { recursive: true });
  if (!(await hasVolume(machine.docker, RECORDING_VOLUME))) return 0;
  let files = 0;
  await withHelperContainer(machine, MOUNT, (helper) =>
    fetchFiles(helper, ["."], async (name, content) => {
      await pipeline(content, createWriteStream(join(folder, name), { flags: "wx" }));
      files += 1;
    }),
  );
  return files;
}

/** Lets `work` read single files of the watcher's recording. Returns `undefined` if the machine has no recording. */
export async function withRecordingOn<T>(
  machine: Machine,
  work: (source: RecordingSource) => Promise<T>,
): Promise<T | undefined> {
  if (!(await hasVolume(machine.docker, RECORDING_VOLUME))) return undefined;
  return withHelperContainer(machine, MOUNT, async (helper) => {
    const listing = await helper.run(
      "find /recording -ignore_readdir_race -maxdepth 1 -type f -printf '%f %i %s %C@\\n' | sort",
    );
    const files = [...listing.matchAll(/^(recording-\d{8}\.jsonl) (.+)$/gm)].map(
      ([, name = "", stamp = ""]): RecordingFile => ({ name, stamp }),
    );
    if (files.length === 0) return undefined;
    return work({
      files,
      async read(names, take) {
        if (names.length > 0)
          await fetchFiles(helper, names, async (name, content) => take(name, await buffer(content)));
      },
    });
  });
}

/** Passes on the files one at a time. One that the watcher has deleted meanwhile is left out. */
async function fetchFiles(
  { container }: HelperContainer,
  paths: readonly string[],
  take: (name: string, content: AsyncIterable<Buffer>) => Promise<void>,
): Promise<void> {
  const command = ["tar", "-c", "-I", "gzip -1", "--ignore-failed-read", "-C", "/recording", ...paths];
  const tar = await execute(container, command);
  const archive = extract();
  async function takeEach(): Promise<void> {
    for await (const entry of archive) {
      const { type, name } = entry.header;
      if (type === "file" && posix.dirname(name) === ".")
        await take(posix.basename(name), entry as AsyncIterable<Buffer>);
      else entry.resume();
    }
  }
  try {
    await Promise.all([pipeline(tar.stdout, createGunzip(), archive), takeEach()]);
    // 1 means that the watcher wrote to a file while it was being read.
    if (((await exitCodeOf(tar)) ?? 2) > 1) throw new Error(tar.stderr());
  } catch (error) {
    throw new EnvironmentFault(`The recording could not be fetched: ${messageOf(error)}`, { cause: error });
  }
}
