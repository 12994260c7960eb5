/** Finds the house's history, for `house history` and for the report's page. */
import { join, resolve } from "node:path";
import { DateTime } from "luxon";
import { z } from "zod";
import { connectHouse, findMachine } from "../deploy/machine/machine.ts";
import { messageOf, UsageError } from "../errors.ts";
import { loadHouse } from "../house-config/house-file.ts";
import type { HouseSettings } from "../house-config/settings.ts";
import { outlineOf } from "../report/house/deploys.ts";
import { type FoundHistory, readHistory, readMachine, type WatchedPlace } from "../report/house/read.ts";
import { scanRecording } from "../report/house/scans.ts";
import { abortable } from "../waiting.ts";
import type { HistoryInput, HouseHistory, HouseOutline } from "../watch/history/history.ts";
import { recordingIn } from "../watch/history/source.ts";
import type { Context } from "./context.ts";
import { numberFlag } from "./flags.ts";

/** A report is mostly about builds, so it does not wait long for a house machine that may be far away. */
const PAGE_CONNECT_MS = 5000;
const DAYS = z.int().min(1, "must be 1 or more").max(3660, "must be at most 3660");

export interface HistoryFlags {
  readonly recording?: string | undefined;
  readonly days?: string;
  readonly until?: string;
}

interface HistoryAnswer extends FoundHistory {
  readonly history: HouseHistory;
  /** The house machine could not be read, and no recording here stands in for it. */
  readonly isUnreachable: boolean;
}

/** Reads the recording that was named, or else the house machine's, or else that of `harness watch`. */
export async function findHistory(context: Context, flags: HistoryFlags, connectMs?: number): Promise<HistoryAnswer> {
  const range = rangeOf(flags);
  const named = flags.recording === undefined ? undefined : await requireRecording(flags.recording);
  const { house: settings } = await context.config();
  if (!named && settings.config === undefined) {
    throw new UsageError("No house is configured. Run `harness house discover`, or name a recording.");
  }
  const problems: string[] = [];
  let configured: HouseOutline | undefined;
  try {
    if (settings.config !== undefined) configured = outlineOf(loadHouse(settings).config);
  } catch (error) {
    // The past does not depend on a file that is being edited.
    if (!(error instanceof UsageError)) throw error;
    problems.push(error.message);
  }

  let place = named;
  try {
    place ??= await askMachine(context, settings, connectMs);
  } catch (error) {
    context.signal.throwIfAborted();
    problems.push(`The house machine cannot be read: ${messageOf(error).replace(/\.?$/, ".")}`);
  }
  const local = place?.events ? undefined : await readFolder(join(context.dir, "recording"));
  if (local && !place) problems.push("The recording of `harness watch` is shown in its place.");
  if (!local && !place?.events) problems.push("No recording was read, so heating and incidents are unknown.");

  const found = await readHistory(context.builds, named ?? local ?? { nowMs: Date.now(), ...place }, configured, range);
  return { ...found, problems: [...problems, ...found.problems], isUnreachable: !place && !local };
}

/** Only a bad flag is an error here. Whatever else is wrong with the house, the page is written and says so. */
export async function findHistoryForPage(context: Context, flags: HistoryFlags): Promise<FoundHistory> {
  rangeOf(flags);
  try {
    return await findHistory(context, flags, PAGE_CONNECT_MS);
  } catch (error) {
    if (!(error instanceof UsageError) || flags.recording !== undefined) throw error;
    return { history: undefined, problems: [error.message] };
  }
}

async function askMachine(context: Context, settings: HouseSettings, connectMs?: number): Promise<WatchedPlace> {
  const { progress, signal } = context;
  progress.status("history", "Reading the house machine's recording");
  try {
    const engine = await abortable(connectHouse(settings, undefined, connectMs), signal);
    context.onClose(() => engine.close());
    const machine = await findMachine(engine);
    return machine ? await abortable(readMachine(machine, engine.host), signal) : {};
  } finally {
    progress.status("history", undefined);
  }
}

async function readFolder(folder: string): Promise<WatchedPlace | undefined> {
  const source = recordingIn(folder);
  return source && { events: await scanRecording(source, resolve(folder)) };
}

async function requireRecording(folder: string): Promise<WatchedPlace> {
  const place = await readFolder(folder);
  if (place) return place;
  throw new UsageError(`${folder} is not a folder with a recording. \`harness house --recording DIR\` fetches one.`);
}

function rangeOf({ days, until }: HistoryFlags): Pick<HistoryInput, "days" | "until"> {
  if (until !== undefined && !DateTime.fromFormat(until, "yyyy-MM-dd", { locale: "en" }).isValid) {
    throw new UsageError(`--until must be a day such as 2026-01-17, not "${until}".`);
  }
  return { days: numberFlag("--days", days, DAYS), until };
}
