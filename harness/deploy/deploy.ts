/** A deploy from end to end. A rollback is a deploy of an older approval, from the image that is already there. */
import { randomBytes } from "node:crypto";
import type { Login } from "../../sim-devices/index.ts";
import { BuildFault, EnvironmentFault, messageOf } from "../errors.ts";
import type { Gateway } from "../gateway/gateway.ts";
import { type HouseFile, storedHouseOf } from "../house-config/house-file.ts";
import { controllerConfigText } from "../house-config/write.ts";
import type { Builds } from "../ledger/builds.ts";
import { shortDigest } from "../ledger/digest.ts";
import type { DeployStep, HouseRefused } from "../ledger/house-events.ts";
import { installBuild } from "../recipe/install.ts";
import { findImage } from "../sandbox/engine/engine.ts";
import type { Image, SandboxProvider } from "../sandbox/sandbox.ts";
import { validateConfig } from "../testbed/validate.ts";
import { type Admitted, admit, refuse } from "./approval/gate.ts";
import { probeBrokerAndDevices } from "./diagnostics/examine.ts";
import { awaitHealth } from "./health.ts";
import { clearLeftovers } from "./leftovers.ts";
import { type HouseJournal, probationStartOf, type Release, readJournal } from "./machine/journal.ts";
import { CONTROLLER_PLACE } from "./machine/layout.ts";
import { requireHeld } from "./machine/lock.ts";
import { machineInfo } from "./machine/machine.ts";
import { removeOldReleases, type StagingDeps, stage } from "./machine/release-files.ts";
import { findService } from "./machine/services.ts";
import { hasOnlyNewTargets } from "./new-targets.ts";
import { finished, reconcile } from "./reconcile.ts";
import { type LockedHouse, loginFor, settle, switchTo, switchWatcher, withCtrlCWarning } from "./switch.ts";
import { type VerifiedCheck, verificationProblems } from "./verification.ts";

export interface DeployTarget {
  readonly action: Release["action"];
  readonly admitted: Admitted;
  readonly houseFile: HouseFile;
  readonly login: Login | undefined;
  /** Set for a rollback, and for new targets: the id of the image that the house machine has kept. */
  readonly image?: string;
}

export interface DeployDeps extends StagingDeps {
  readonly builds: Builds;
  /** Opens sandboxes on the house machine. */
  readonly provider: SandboxProvider;
  readonly gateway: () => Promise<Gateway>;
  /** Plays the verification set against an image. */
  readonly verify: (image: Image, build: Admitted) => Promise<readonly VerifiedCheck[]>;
}

export type DeployResult =
  | { readonly outcome: "deployed"; readonly release: Release }
  | { readonly outcome: "unknown"; readonly release: Release; readonly reason: string }
  | {
      readonly outcome: "rolled-back";
      readonly release: Release;
      readonly reason: string;
      /** The release that was put back, and why it is not healthy, if it is not. */
      readonly restored?: { readonly release: Release; readonly problem: string | undefined };
    };

const STEP_TEXTS: Readonly<Record<Exclude<DeployStep, "begun">, string>> = {
  installed: "The image is on the house machine",
  verified: "It passes the verification set there, and accepts the house config",
  staged: "Its config and login are in place",
  "stopped-old": "No controller is running",
  "started-new": "The new controller has started",
};

/** Settles any open switch and updates the records. Returns the journal as it was found, and as it is now. */
export async function settleAndReconcile(
  house: LockedHouse,
  builds: Builds,
): Promise<{ before: HouseJournal; journal: HouseJournal }> {
  const before = await readJournal(house.lock);
  const journal = await withCtrlCWarning(house, () => settle(house, before));
  return { before, journal: await finishSwitch(house, builds, journal) };
}

/** The verification set reads no house config, so other targets for the running image give it nothing new to find. */
export function skipsVerification({ current }: HouseJournal, { admitted, houseFile, image }: DeployTarget): boolean {
  return hasOnlyNewTargets(current, { image, houseFile, recipe: admitted.recipe });
}

/** What a release keeps of its approval, so that the daily commands need no record. */
export function approvedPart({
  admitted: { ledger, recipe, standing },
  houseFile,
}: DeployTarget): Pick<Release, "build" | "recipe" | "house" | "features"> {
  return { build: ledger.id, recipe, house: storedHouseOf(houseFile), features: standing.features };
}

export async function deploy(
  house: LockedHouse,
  journal: HouseJournal,
  target: DeployTarget,
  deps: DeployDeps,
): Promise<DeployResult> {
  const { machine, progress } = house;
  const { ledger, digest: approval } = target.admitted;
  const attempt = { id: randomBytes(4).toString("hex"), action: target.action, approval };
  // The write is not awaited, because a full disk here must not leave the house between two controllers.
  const done = (step: DeployStep, detail?: string): void => {
    ledger.note({ type: "deploy.stepped", release: attempt.id, step, detail });
    if (step !== "begun") progress.line(`✓ ${STEP_TEXTS[step]}${detail ? `: ${detail}` : ""}.`);
  };

  let release: Release;
  try {
    done("begun");
    await checkHouse(house, target);
    const image = await installAndVerify(house, journal, target, deps, done);
    const { memoryMiB, healthSeconds } = deps.settings;
    const { current } = journal;
    const goesOn =
      current && hasOnlyNewTargets(current, { ...target, image: image.id, recipe: target.admitted.recipe });
    const staged = {
      ...attempt,
      ...approvedPart(target),
      ...{ image: image.id, tools: machine.tools, memoryMiB, healthSeconds },
      replaces: current && { id: current.id, build: current.build },
      probationSinceMs: goesOn ? probationStartOf(current) : undefined,
    };
    await stage(machine, staged, deps, target.login);
    done("staged");
    // An install can take long, and a rejection may have been recorded meanwhile.
    await admit(target.action, deps.builds, ledger, target.houseFile);
    release = { ...staged, sinceMs: (await machineInfo(machine.docker)).nowMs };
    await requireHeld(machine, house.lock);
    house.signal.throwIfAborted();
  } catch (error) {
    await ledger.append(finished(attempt, "abandoned", messageOf(error)));
    progress.line("Whatever ran in the house has not been touched.");
    throw error;
  }

  let after: HouseJournal;
  try {
    after = await withCtrlCWarning(house, () => switchTo(house, journal, release, done));
  } catch (error) {
    await ledger.append(finished(release, "unknown", messageOf(error)));
    return { outcome: "unknown", release, reason: messageOf(error) };
  }
  await finishSwitch(house, deps.builds, after);
  if (after.failed === undefined) return { outcome: "deployed", release };
  const restored = after.current && { release: after.current, problem: await problemAfterUndo(house, after.current) };
  return { outcome: "rolled-back", release, reason: after.failed.reason, restored };
}

async function checkHouse({ machine, progress }: LockedHouse, target: DeployTarget): Promise<void> {
  progress.status("deploy", "Asking the house's devices");
  const { probes, obstacle, availability } = await probeBrokerAndDevices(machine, target.houseFile, target.login);
  for (const { probe, detail } of probes.filter(({ ok }) => !ok)) progress.line(`! ${probe}: ${detail}`);
  if (obstacle) throw new EnvironmentFault(`${obstacle} \`harness doctor --house\` asks again.`);
  if (!(await machineInfo(machine.docker)).boundsMemory)
    progress.line("! The house machine's kernel cannot limit memory. docs/deploy.md says how to turn that on.");
  const ours = await findService(machine.docker, "controller");
  if (availability === "online" && (ours === undefined || ours.stopped)) {
    const topic = `${target.houseFile.config.baseTopic}/availability`;
    const reason = `${topic} says online, so a controller runs elsewhere. Stop it; if there is none, clear that retained message.`;
    await refuse(target.admitted.ledger, { action: target.action, reasons: [reason] });
  }
}

async function installAndVerify(
  { machine, progress, signal }: LockedHouse,
  journal: HouseJournal,
  target: DeployTarget,
  { provider, gateway, verify }: DeployDeps,
  done: (step: DeployStep, detail?: string) => void,
): Promise<Image> {
  const { action, admitted, houseFile, image: kept } = target;
  const { ledger, tree, recipe, binding } = admitted;
  const no = (reasons: string[], unsafe?: HouseRefused["unsafe"]) => refuse(ledger, { action, reasons, unsafe });
  try {
    if (kept && !(await findImage(machine.docker, kept)))
      await no([`Its image is no longer on the house machine. \`harness deploy ${ledger.id}\` installs it again.`]);
    if (!kept) progress.status("deploy", "Installing on the house machine");
    const image = kept
      ? { id: kept }
      : await installBuild(tree, recipe, { provider, gateway, signal, record: (event) => ledger.note(event) });
    done("installed", shortDigest(image.id.replace("sha256:", "")));

    const isSkipped = skipsVerification(journal, target);
    if (!isSkipped) {
      progress.status("deploy", "Playing the verification set on the house machine");
      const { reasons, breaches } = verificationProblems(await verify(image, admitted));
      if (reasons.length > 0) await no(reasons, breaches.length > 0 ? { tree: binding.tree, breaches } : undefined);
    }
    const configText = controllerConfigText(houseFile, CONTROLLER_PLACE);
    const complaint = await validateConfig(provider, { image, recipe }, configText, signal);
    if (complaint) await no([complaint]);
    if (isSkipped) done("verified", "only targets or schedules are new, so the set was not played again");
    else done("verified");
    return image;
  } catch (error) {
    if (error instanceof BuildFault) return no([error.message]);
    throw error;
  }
}

/**
 * Updates the records, makes sure of the watcher, and removes old releases and what they left retained. The outcome
 * stands even if any but the first fails, since the next deploy does them again.
 */
async function finishSwitch(house: LockedHouse, builds: Builds, journal: HouseJournal): Promise<HouseJournal> {
  await reconcile(builds, journal);
  await switchWatcher(house, journal.current);
  try {
    await removeOldReleases(house.machine, journal, (await machineInfo(house.machine.docker)).nowMs);
  } catch (error) {
    if (!(error instanceof EnvironmentFault)) throw error;
    house.progress.line(`! Old releases could not be removed from the house machine. ${error.message}`);
  }
  return clearLeftovers(house, journal);
}

async function problemAfterUndo(house: LockedHouse, release: Release): Promise<string | undefined> {
  try {
    return await awaitHealth(house.machine, release, await loginFor(house, release), house.signal);
  } catch (error) {
    if (!(error instanceof EnvironmentFault)) throw error;
    return error.message;
  }
}
