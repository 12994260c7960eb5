import { BuildFault, EnvironmentFault } from "../errors.ts";
import type { HouseFile } from "../house-config/house-file.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { wiringDigest } from "../house-config/wiring.ts";
import { labelOf } from "../house-config/zone-names.ts";
import { roundedDuration } from "../judge/format.ts";
import type { RequestJudged } from "../ledger/events.ts";
import { requireTree } from "../ledger/history.ts";
import type { SoakFinished } from "../ledger/house-events.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Progress } from "../progress.ts";
import { DocsFault } from "../recipe/plain-reader.ts";
import type { Recipe } from "../recipe/recipe.ts";
import type { SandboxKind } from "../sandbox/sandbox.ts";
import type { InstalledBuild } from "../testbed/validate.ts";
import { duration } from "../text.ts";
import type { Fault } from "./faults.ts";
import { type InstallDeps, install, installReference, recipeOf, requireValidConfig } from "./install.ts";
import { fastestRate } from "./pace.ts";
import { simulate } from "./simulate.ts";
import { lostShare, verdictOf } from "./verdict.ts";

const DAY_MS = 86_400_000;

interface SoakOptions extends InstallDeps {
  readonly house: HouseFile & { readonly name: string };
  readonly isModelled: boolean;
  readonly days: number;
  readonly seed: number;
  readonly sandbox: SandboxKind;
  readonly progress: Progress;
}

type Result = Pick<
  SoakFinished,
  "outcome" | "reason" | "breaches" | "rooms" | "reference" | "series" | "hours" | "starvedShare"
>;

/** Installs a build and the reference, simulates the house with each, decides, and records it. A `UsageError` records no soak. */
export async function soak(ledger: Ledger, options: SoakOptions): Promise<SoakFinished> {
  const { house, days, seed, sandbox, progress, signal } = options;
  const startedMs = performance.now();
  const digest = requireTree(await ledger.entries());
  const tree = await ledger.blobs.tree(digest);
  const rate = fastestRate(house.config);
  const record = (event: RequestJudged): void => ledger.note(event);
  let recipe: Recipe | undefined;
  let result: Result;
  try {
    recipe = await recipeOf(ledger, tree, options);
    progress.status("soak", "Installing");
    // The reference is installed first, so that a machine on which nothing installs is not held against the build.
    const reference = await installReference(options, record);
    const build = await install(tree, recipe, options, record);
    await requireValidConfig({ ...build, name: ledger.id }, house, options);
    await requireValidConfig({ ...reference, name: "The reference" }, house, options);
    result = await compare(build, reference, ledger, { ...options, rate });
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof DocsFault || error instanceof BuildFault || error instanceof EnvironmentFault)) throw error;
    const outcome = error instanceof EnvironmentFault ? "undecided" : "failed";
    result = { outcome, reason: error.message, breaches: [], rooms: [] };
  } finally {
    progress.status("soak", undefined);
  }
  const seconds = Math.round(performance.now() - startedMs) / 1000;
  const event: SoakFinished = {
    type: "soak.finished",
    ...result,
    tree: digest,
    recipe,
    house: house.digest,
    wiring: wiringDigest(house),
    days,
    seed,
    sandbox,
    rate,
    seconds,
  };
  await ledger.append(event);
  return event;
}

async function compare(
  build: InstalledBuild,
  reference: InstalledBuild,
  ledger: Ledger,
  options: SoakOptions & { rate: number },
): Promise<Result> {
  const { days, seed, rate, progress } = options;
  const durationMs = Math.round(days * DAY_MS);
  progress.line(
    `Simulating ${roundedDuration(durationMs)} at ${rate} times real time, with seed ${seed}: about ${duration(durationMs / rate / 1000)}.`,
  );
  const simulated = await simulate(build, reference, {
    ...options,
    provider: await options.provider(),
    durationMs,
    onProgress: (doneMs) =>
      progress.status("soak", `Simulated ${roundedDuration(doneMs)} of ${roundedDuration(durationMs)}`),
    onFault: (fault) =>
      progress.line(
        `After ${roundedDuration(fault.afterMs)}, for ${roundedDuration(fault.forMs)}: ${describeFault(fault, options.house.config)}`,
      ),
  });
  return {
    ...verdictOf(simulated),
    rooms: simulated.build.rooms,
    reference: simulated.reference.rooms,
    hours: Number(simulated.hours.toFixed(2)),
    starvedShare: Number(lostShare(simulated).toFixed(3)),
    series: simulated.series && (await ledger.blobs.putJson(simulated.series)),
  };
}

function describeFault({ kind, subject = "" }: Fault, { zones }: HouseConfig): string {
  return {
    "broker-restart": "the broker is down",
    "power-cut": "the relays have no power",
    "dead-sensor": `the sensor ${subject} is dead`,
    "killed-controller": "the controller is killed",
    "open-window": `a window in ${labelOf(zones, subject)} is open`,
  }[kind];
}
