/** What the commands that look at a deployed house share. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fetchRecording } from "../deploy/machine/fetch-recording.ts";
import { peekJournal, type Release } from "../deploy/machine/journal.ts";
import { findMachine, type Machine } from "../deploy/machine/machine.ts";
import { findService } from "../deploy/machine/services.ts";
import { Refusal } from "../errors.ts";
import type { Context } from "./context.ts";
import { houseEngine } from "./house-access.ts";

export async function deployed(context: Context): Promise<{ machine: Machine; release: Release }> {
  const machine = await findMachine(await houseEngine(context));
  const { current } = await peekJournal(machine);
  if (machine && current) return { machine, release: current };
  throw new Refusal("✗ Nothing has been deployed to this house. See `harness deploy --help`.");
}

export async function fetchToTemporaryFolder(context: Context, machine: Machine): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "heating-harness-recording-"));
  context.onClose(() => rmSync(folder, { recursive: true, force: true }));
  await fetchRecording(machine, folder);
  return folder;
}

export async function requireController({ docker }: Machine): Promise<void> {
  if ((await findService(docker, "controller"))?.running) return;
  throw new Refusal("✗ The controller is not running. `harness house` says what to do.");
}
