import { mkdirSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { UsageError } from "../../errors.ts";
import { modelApplies } from "../../grade/suite.ts";
import { loadHouse } from "../../house-config/house-file.ts";
import { loginOf } from "../../house-config/settings.ts";
import { localTime } from "../../judge/format.ts";
import { tryLock } from "../../ledger/lock.ts";
import { plural } from "../../text.ts";
import { alertSettingsOf } from "../../watch/settings.ts";
import { alertSecrets, watch } from "../../watch/watcher.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";

export async function run(context: Context, input: { readonly recording?: string }): Promise<CliResult> {
  const config = await context.config();
  const settings = config.house;
  const { config: house, ca } = loadHouse(settings);
  const login = loginOf(settings, process.env);
  const alerts = alertSettingsOf(settings, process.env);
  context.secrets.add(...alertSecrets(alerts));
  const recordingDir = resolve(input.recording ?? join(context.dir, "recording"));
  if (statSync(recordingDir, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new UsageError(`--recording: ${recordingDir} is not a folder.`);
  }
  mkdirSync(recordingDir, { recursive: true });
  const release = await tryLock(join(recordingDir, "watcher"));
  if (!release) throw new UsageError(`Another watcher records into ${recordingDir}. Stop it, or give --recording.`);
  context.onClose(release);

  context.say(`Recording into ${recordingDir}. Ctrl-C stops.`);
  const counts = await watch({
    house,
    isModelled: modelApplies(config),
    ca,
    login,
    recordingDir,
    maxRecordingBytes: settings.recordingMiB * 2 ** 20,
    ...alerts,
    log: (line) => context.say(`${line} (${localTime(Date.now(), house.timezone)})`),
    signal: context.signal,
  });
  return {
    exitCode: EXIT.interrupted,
    json: { recording: recordingDir, ...counts },
    text: `Heard ${plural(counts.messages, "message")}, with ${plural(counts.incidents, "incident")}.`,
  };
}
