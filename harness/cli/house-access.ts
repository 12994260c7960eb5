/** What `approve`, `deploy`, `rollback` and `house` share. */

import { type Action, type Admitted, admit, refuseOwnFolder } from "../deploy/approval/gate.ts";
import type { DeployDeps } from "../deploy/deploy.ts";
import { lockHouse } from "../deploy/machine/lock.ts";
import { connectHouse, type Machine } from "../deploy/machine/machine.ts";
import type { LockedHouse } from "../deploy/switch.ts";
import { gradedFeature, isCalibrated } from "../grade/calibrated.ts";
import { digestFeature } from "../grade/feature-checks.ts";
import { defaultJobs, playChecks, startUpGate } from "../grade/play.ts";
import { loadSuite } from "../grade/suite.ts";
import { type HouseFile, loadHouse } from "../house-config/house-file.ts";
import type { Engine } from "../sandbox/engine/engine.ts";
import type { PresentChecks } from "../standing/approval.ts";
import type { Context } from "./context.ts";
import { chosenFeatures } from "./features-flag.ts";

const VERIFICATION_RUNS = 3;
/** Fewer than a grade takes, since the machine may be small and is heating a house meanwhile. */
const JOBS_A_CORE = 3;

/** The build, if it may take this step with the house config as it now stands. */
export async function admitBuild(
  context: Context,
  action: Action,
  build: string,
): Promise<{ admitted: Admitted; houseFile: HouseFile; checks: PresentChecks }> {
  refuseOwnFolder(build, context.dir);
  const config = await context.config();
  const { house } = config;
  const suite = await loadSuite(config);
  const features = (await Promise.all(chosenFeatures(config).map(digestFeature))).map(gradedFeature);
  const calibrated = isCalibrated(suite) && features.every((each) => each.calibrated || each.digest !== undefined);
  const checks = { digest: suite.checksDigest, calibrated, features, isCoreOnly: !suite.isModelled };
  // A changed folder gets a record, so that its refusal has a place.
  const ledger = await context.builds.find(build, { adopt: true });
  // With no house configured, what is wrong with the build is still said first.
  if (house.config === undefined) await admit(action, context.builds, ledger, undefined, checks);
  const houseFile = loadHouse(house);
  return { admitted: await admit(action, context.builds, ledger, houseFile, checks), houseFile, checks };
}

export async function houseEngine(context: Context, { start = false } = {}): Promise<Engine> {
  const engine = await connectHouse((await context.config()).house, start ? context.say : undefined);
  context.onClose(() => engine.close());
  return engine;
}

/** The lock is held until the command ends. */
export async function lock(context: Context, machine: Machine): Promise<LockedHouse> {
  const { progress, secrets, signal } = context;
  const held = await lockHouse(machine);
  context.onClose(() => held.close());
  context.onClose(() => progress.status("deploy", undefined));
  return { machine, lock: held, progress, secrets, signal };
}

/** Makes the toolchain image on the house machine if it lacks it, and locks the house. */
export async function prepareDeploy(
  context: Context,
  engine: Engine,
): Promise<{ house: LockedHouse; deps: DeployDeps }> {
  const config = await context.config();
  const { checks, isModelled } = await loadSuite(config);
  const sandboxes = context.sandboxesOn(async () => engine);
  const provider = await sandboxes.provider();
  const house = await lock(context, { docker: engine.docker, tools: provider.toolchain.id });

  const verify: DeployDeps["verify"] = async (image, { tree, recipe, grade }) => {
    const { capacity } = provider;
    const jobs = Math.min(defaultJobs(capacity), JOBS_A_CORE * capacity.cores);
    const played = await playChecks(
      checks.filter(({ verification }) => verification),
      {
        ...{ provider, image, recipe, tree, seed: grade.grade.seed, signal: context.signal },
        ...{ runs: VERIFICATION_RUNS, jobs, gate: startUpGate(capacity) },
      },
    );
    return played.map(({ check, ...tally }) => ({ id: check.id, ...tally }));
  };
  return {
    house,
    deps: { builds: context.builds, settings: config.house, isModelled, provider, gateway: sandboxes.gateway, verify },
  };
}
