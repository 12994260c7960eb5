import { withRecordingOn } from "../../deploy/machine/fetch-recording.ts";
import { type HouseJournal, houseOf, peekJournal } from "../../deploy/machine/journal.ts";
import { type Machine, machineInfo } from "../../deploy/machine/machine.ts";
import type { Builds } from "../../ledger/builds.ts";
import { type HistoryInput, type HouseHistory, type HouseOutline, historyOf } from "../../watch/history/history.ts";
import { recordedHouseOf } from "../../watch/history/recorded.ts";
import type { ScannedEvent } from "../../watch/history/scan.ts";
import { outlineOf, readDeploys } from "./deploys.ts";
import { scanRecording } from "./scans.ts";

export interface FoundHistory {
  /** `undefined` if there is no house to read. */
  readonly history: HouseHistory | undefined;
  /** What is missing and why, in sentences. They may name hosts and folders, so they are not for publishing. */
  readonly problems: readonly string[];
}

/** What was found where the watcher runs. */
export interface WatchedPlace {
  /** `undefined` if there is no recording. */
  readonly events?: readonly ScannedEvent[] | undefined;
  readonly journal?: HouseJournal | undefined;
  readonly nowMs?: number | undefined;
}

/** `engine` is the machine's address, by which its scans are kept. */
export async function readMachine(machine: Machine, engine: string): Promise<WatchedPlace> {
  const [events, journal] = await Promise.all([
    withRecordingOn(machine, (source) => scanRecording(source, engine)),
    peekJournal(machine),
  ]);
  return { events, journal, nowMs: (await machineInfo(machine.docker)).nowMs };
}

/** The house is the one that runs, or else `configured`, or else the last that was deployed. */
export async function readHistory(
  builds: Builds,
  { events = [], journal, nowMs }: WatchedPlace,
  configured: HouseOutline | undefined,
  range: Pick<HistoryInput, "days" | "until">,
): Promise<FoundHistory & { readonly history: HouseHistory }> {
  const { deploys, damaged } = await readDeploys(builds, journal);
  const problems = damaged.map(
    ({ id, problem }) => `Build ${id} is damaged, so its deploys may be missing: ${problem}.`,
  );
  const running = journal?.current && outlineOf(houseOf(journal.current).config);
  const known = running ?? configured ?? deploys.findLast(({ outcome }) => outcome === "deployed")?.house;
  if (!known) problems.push("No house config gives the time zone, so days and times are in UTC.");
  const house = known ?? { timezone: "UTC", rooms: [] };
  const names = house.rooms.map(({ name }) => name);
  return {
    history: historyOf({ recorded: recordedHouseOf(events, names), deploys, house, nowMs, ...range }),
    problems,
  };
}
