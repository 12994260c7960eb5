import { existsSync, readdirSync, statSync } from "node:fs";
import { basename } from "node:path";
import { settleAndReconcile } from "../../deploy/deploy.ts";
import { fetchRecording } from "../../deploy/machine/fetch-recording.ts";
import {
  type HouseJournal,
  houseOf,
  peekJournal,
  probationStartOf,
  type Release,
} from "../../deploy/machine/journal.ts";
import { HouseBusy } from "../../deploy/machine/lock.ts";
import { findMachine, type Machine, machineInfo } from "../../deploy/machine/machine.ts";
import { findService } from "../../deploy/machine/services.ts";
import { askStatus } from "../../deploy/machine/status.ts";
import { reconcile } from "../../deploy/reconcile.ts";
import { UsageError } from "../../errors.ts";
import { loadHouse } from "../../house-config/house-file.ts";
import { plural } from "../../text.ts";
import { presentState } from "../../watch/present.ts";
import { probationOf } from "../../watch/probation.ts";
import { filesOf, readRecording } from "../../watch/recording.ts";
import { type CliResult, EXIT } from "../command.ts";
import type { Context } from "../context.ts";
import { deployed, fetchToTemporaryFolder } from "../deployed-house.ts";
import { houseEngine, lock } from "../house-access.ts";
import { type HouseReport, houseResult, noReleaseResult } from "../views/house.ts";

export function run(context: Context, { recording }: { readonly recording?: string }): Promise<CliResult> {
  return recording === undefined ? show(context) : save(context, recording);
}

async function show(context: Context): Promise<CliResult> {
  const machine = await findMachine(await houseEngine(context));
  const journal = machine && (await settledJournal(context, machine));
  const release = journal?.current;
  if (!machine || !release || journal.pending) return noReleaseResult(journal);
  const { docker } = machine;
  const [controller, companion, watcher, answer, { nowMs }, recording] = await Promise.all([
    findService(docker, "controller"),
    findService(docker, "companion"),
    findService(docker, "watcher"),
    askStatus(docker, release, context.secrets.values),
    machineInfo(docker),
    fetchToTemporaryFolder(context, machine),
  ]);
  const period = { sinceMs: probationStartOf(release), nowMs };
  const probation = probationOf(readRecording(recording), houseOf(release).config, period);
  // Each file begins with what still holds, and two are read in case a crash damaged the last one's header.
  const present = presentState(readRecording(recording, filesOf(recording).slice(-2)), period.sinceMs, nowMs);
  const services = { controller, companion, watcher };
  const houseFile = await comparedHouseFile(context, release);
  return houseResult({ journal, release, services, answer, probation, present, houseFile, nowMs });
}

/** Compares the house config in this folder, if there is one, with the one that runs. */
async function comparedHouseFile(context: Context, release: Release): Promise<HouseReport["houseFile"]> {
  const { house: settings } = await context.config();
  if (settings.config === undefined) return undefined;
  const name = basename(settings.config);
  try {
    return { name, differs: loadHouse(settings).digest !== houseOf(release).digest };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { name, differs: true, isInvalid: true };
  }
}

/** Returns the journal, after settling a switch that no harness is working on: it may have left no controller. */
async function settledJournal(context: Context, machine: Machine): Promise<HouseJournal> {
  const journal = await peekJournal(machine);
  if (journal.pending === undefined) {
    await reconcile(context.builds, journal);
    return journal;
  }
  try {
    return (await settleAndReconcile(await lock(context, machine), context.builds)).journal;
  } catch (error) {
    if (!(error instanceof HouseBusy)) throw error;
    context.say(`! ${error.message}`);
    return journal;
  }
}

async function save(context: Context, folder: string): Promise<CliResult> {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new UsageError(`--recording: ${folder} exists, and is not an empty folder. Name a new one.`);
  }
  const files = await fetchRecording((await deployed(context)).machine, folder);
  return {
    exitCode: EXIT.yes,
    json: { folder, files },
    text: `Copied the recording, ${plural(files, "file")}, to ${folder}.`,
  };
}
