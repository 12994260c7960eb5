/**
 * The only code that touches a running controller. The journal says `pending` from before the first change until
 * after the last, so wherever a harness dies, the next one finds out and `settle`s it.
 */
import type { Login } from "../../sim-devices/index.ts";
import { EnvironmentFault, messageOf } from "../errors.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import type { DeployStep } from "../ledger/house-events.ts";
import { type Secrets, withoutSecrets } from "../ledger/secrets.ts";
import type { Progress } from "../progress.ts";
import { oneLine } from "../text.ts";
import { awaitHealth, INTERRUPTED } from "./health.ts";
import { leftoversAfter } from "./leftovers.ts";
import type { HelperContainer } from "./machine/helper-container.ts";
import {
  afterFailure,
  afterSuccess,
  type HouseJournal,
  houseOf,
  type Release,
  writeJournal,
} from "./machine/journal.ts";
import { requireHeld } from "./machine/lock.ts";
import type { Machine } from "./machine/machine.ts";
import { copyState, storedLogin } from "./machine/release-files.ts";
import { findService, lastOutputOf, removeService, startService } from "./machine/services.ts";

export interface LockedHouse {
  readonly machine: Machine;
  readonly lock: HelperContainer;
  readonly progress: Progress;
  readonly secrets: Secrets;
  readonly signal: AbortSignal;
}

/** Stops the old, starts the new, and keeps whichever is healthy. If it throws, the outcome is unknown. */
export async function switchTo(
  house: LockedHouse,
  before: HouseJournal,
  release: Release,
  done: (step: DeployStep) => void,
): Promise<HouseJournal> {
  const { machine, lock, progress, signal } = house;
  await writeJournal(lock, { ...before, pending: release });
  try {
    if (before.current) progress.line("Stopping the old controller, which may wait for the boiler's overrun.");
    await stopController(house);
    done("stopped-old");
    if (before.current) await copyState(machine, before.current, release);
    if (!signal.aborted) {
      await switchWatcher(house, release);
      await startController(house, release);
      done("started-new");
    }
  } catch (error) {
    if (!(error instanceof EnvironmentFault)) throw error;
    return undoSwitch(house, before, release, `It could not be started. ${error.message}`);
  }
  return signal.aborted ? undoSwitch(house, before, release, INTERRUPTED) : keepIfHealthy(house, before, release);
}

/** Ends a switch that an earlier harness left open. */
export async function settle(house: LockedHouse, journal: HouseJournal): Promise<HouseJournal> {
  const { pending } = journal;
  if (pending === undefined) return journal;
  house.progress.line(`! The switch to ${pending.build} was cut short. Settling it.`);
  const controller = await findService(house.machine.docker, "controller");
  if (controller?.release === pending.id && controller.running) return keepIfHealthy(house, journal, pending);
  return undoSwitch(house, journal, pending, "The switch was cut short, and the new controller was not running.");
}

/**
 * Runs `work`, and warns if Ctrl-C is pressed meanwhile. A second press exits at once, which in a switch may leave the
 * house with no controller.
 */
export async function withCtrlCWarning<T>({ progress, signal }: LockedHouse, work: () => Promise<T>): Promise<T> {
  const warn = (): void => progress.line("! Undoing the switch. Leaving now may leave the house with no controller.");
  signal.addEventListener("abort", warn);
  try {
    return await work();
  } finally {
    signal.removeEventListener("abort", warn);
  }
}

/**
 * Leaves the watcher of `release` running, or none without a release. A watcher judges by its own release's house
 * config, so it has to change whenever the controller does. A failure is only a warning, since heating matters more.
 */
export async function switchWatcher({ machine, lock, progress }: LockedHouse, release?: Release): Promise<void> {
  try {
    const watcher = await findService(machine.docker, "watcher");
    if (watcher?.running && watcher.release === release?.id) return;
    await requireHeld(machine, lock);
    await removeService(machine.docker, "watcher");
    if (release) await startService(machine.docker, "watcher", release);
  } catch (error) {
    if (!(error instanceof EnvironmentFault)) throw error;
    progress.line(`! The watcher may not be running. ${error.message}`);
  }
}

async function keepIfHealthy(house: LockedHouse, before: HouseJournal, release: Release): Promise<HouseJournal> {
  const { machine, lock, progress, signal } = house;
  progress.status("deploy", "Waiting for the new controller to be steadily healthy");
  const login = await loginFor(house, release);
  const problem = await awaitHealth(machine, release, login, signal);
  if (problem === undefined) {
    const leftovers = leftoversAfter(before.leftovers, configOf(before.current), configOf(release));
    const after = { ...afterSuccess(before, release), leftovers };
    await writeJournal(lock, after);
    return after;
  }
  const output = withoutSecrets(await lastOutputOf(machine.docker, "controller"), [login?.password])
    .split("\n")
    .filter(Boolean);
  const quoted = [...new Set(output)].map((line) => `  │ ${oneLine(line, 200)}`);
  return undoSwitch(house, before, release, [problem, ...quoted].join("\n"));
}

/** Stops the new release and starts the old one. The old state is intact, since the new release had only a copy. */
async function undoSwitch(
  house: LockedHouse,
  before: HouseJournal,
  release: Release,
  reason: string,
): Promise<HouseJournal> {
  const { current } = before;
  house.progress.status("deploy", current ? `Putting ${current.build} back` : "Stopping the new controller");
  try {
    // A running old controller is restarted too, since it may already have had its SIGTERM.
    await stopController(house);
    await switchWatcher(house, current);
    if (current) await startController(house, current);
  } catch (error) {
    throw new EnvironmentFault(`${reason}\nUndoing the switch failed: ${messageOf(error)}`, { cause: error });
  }
  const leftovers = leftoversAfter(before.leftovers, configOf(release), configOf(current));
  const after = { ...afterFailure(before, release, reason), leftovers };
  await writeJournal(house.lock, after);
  return after;
}

function configOf(release: Release | undefined): HouseConfig | undefined {
  return release && houseOf(release).config;
}

export async function loginFor(
  { machine, secrets }: Pick<LockedHouse, "machine" | "secrets">,
  release: Release,
): Promise<Login | undefined> {
  const login = await storedLogin(machine, release);
  secrets.add(login?.password);
  return login;
}

/** Stops the controller and then the companion, which the controller needs to switch the heating off. */
async function stopController({ machine, lock }: LockedHouse): Promise<void> {
  for (const role of ["controller", "companion"] as const) {
    await requireHeld(machine, lock);
    await removeService(machine.docker, role);
  }
}

async function startController({ machine, lock }: LockedHouse, release: Release): Promise<void> {
  for (const role of ["companion", "controller"] as const) {
    await requireHeld(machine, lock);
    await startService(machine.docker, role, release);
  }
}
