import { BuildFault, EnvironmentFault, messageOf } from "../errors.ts";
import type { HouseFile } from "../house-config/house-file.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import { wiringDigest } from "../house-config/wiring.ts";
import { labelOf } from "../house-config/zone-names.ts";
import { roundedDuration } from "../judge/format.ts";
import type { RequestJudged } from "../ledger/events.ts";
import { requireTree } from "../ledger/history.ts";
import type { SoakFinished } from "../ledger/house-events.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Tree } from "../ledger/tree.ts";
import type { Progress } from "../progress.ts";
import { DocsFault } from "../recipe/plain-reader.ts";
import type { Recipe } from "../recipe/recipe.ts";
import type { SandboxKind } from "../sandbox/sandbox.ts";
import type { InstalledBuild } from "../testbed/validate.ts";
import { duration, oneLine } from "../text.ts";
import type { Fault } from "./fault-plan.ts";
import { type InstallDeps, install, installReference, recipeOf, requireValidConfig } from "./install.ts";
import { fastestRate } from "./pace.ts";
import {
  featuresHeldTo,
  type ReferenceSources,
  referenceFor,
  requireMadeFor,
  type SoakReference,
} from "./reference.ts";
import { type EarlierBuild, simulate } from "./simulate.ts";
import { lostShare, verdictOf } from "./verdict.ts";

const DAY_MS = 86_400_000;

interface SoakOptions extends InstallDeps {
  readonly house: HouseFile & { readonly name: string };
  readonly project: ReferenceSources;
  readonly isModelled: boolean;
  /** Another build, which heats its own house through the same days. Its lines are in the series, and it decides nothing. */
  readonly before?: SoakedBefore | undefined;
  readonly days: number;
  readonly start?: string | undefined;
  readonly seed: number;
  readonly sandbox: SandboxKind;
  readonly progress: Progress;
}

interface SoakedBefore {
  readonly tree: Tree;
  readonly recipe: Recipe;
  readonly house: HouseFile;
  /** The features that it was graded for. */
  readonly features?: readonly string[];
}

/** The controllers of a soak, ready to start. */
interface Lineup {
  readonly build: InstalledBuild;
  readonly reference: InstalledBuild & SoakReference;
  readonly before: EarlierBuild | undefined;
}

type Result = Pick<
  SoakFinished,
  | "outcome"
  | "reason"
  | "onlyComfort"
  | "breaches"
  | "rooms"
  | "reference"
  | "series"
  | "compared"
  | "hours"
  | "starvedShare"
>;

/** Installs a build and the reference, simulates the house with each, decides, and records it. A `UsageError` records no soak. */
export async function soak(ledger: Ledger, options: SoakOptions): Promise<SoakFinished> {
  const { house, days, seed, sandbox, progress, signal } = options;
  const startedMs = performance.now();
  const entries = await ledger.entries();
  const digest = requireTree(entries);
  requireMadeFor(house, ledger.id, entries, options.project.features);
  const referenced = referenceFor(house, options.project);
  const features = featuresHeldTo(house, entries);
  const tree = await ledger.blobs.tree(digest);
  const rate = fastestRate(house.config);
  const record = (event: RequestJudged): void => ledger.note(event);
  let recipe: Recipe | undefined;
  let result: Result;
  try {
    recipe = await recipeOf(ledger, tree, options);
    progress.status("soak", "Installing");
    // The reference is installed first, so that a machine on which nothing installs is not held against the build.
    const reference = { ...referenced, ...(await installReference(referenced.tree, options, record)) };
    const build = await install(tree, recipe, options, record);
    await requireValidConfig({ ...build, name: ledger.id }, house, options);
    await requireValidConfig(
      { ...reference, name: "The reference" },
      { ...reference.house, name: house.name },
      options,
    );
    const before = options.before && (await installBefore(options.before, options, record));
    result = await compare({ build, reference, before }, ledger, { ...options, rate, features });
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
    features: [...new Set([...house.config.features, ...features])].sort(),
    ownReference: referenced.ownReference,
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

/** The soak goes on without it if it cannot be installed. */
async function installBefore(
  { tree, recipe, house, features = [] }: SoakedBefore,
  options: SoakOptions,
  record: (event: RequestJudged) => void,
): Promise<EarlierBuild | undefined> {
  try {
    return { ...(await install(tree, recipe, options, record)), house, knowsTrips: features.includes("trips") };
  } catch (error) {
    options.signal.throwIfAborted();
    if (!(error instanceof BuildFault || error instanceof EnvironmentFault)) throw error;
    options.progress.line(`The earlier build is left out. ${oneLine(messageOf(error), 200)}`);
    return undefined;
  }
}

async function compare(
  { build, reference, before }: Lineup,
  ledger: Ledger,
  options: SoakOptions & { rate: number; features: readonly string[] },
): Promise<Result> {
  const { days, seed, rate, progress } = options;
  const durationMs = Math.round(days * DAY_MS);
  progress.line(
    `Simulating ${roundedDuration(durationMs)} at ${rate} times real time, with seed ${seed}: about ${duration(durationMs / rate / 1000)}.`,
  );
  const simulated = await simulate(build, reference, {
    ...options,
    before,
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
    ...verdictOf(simulated, reference.uncompared),
    rooms: simulated.build.rooms,
    reference: simulated.reference.rooms,
    hours: Number(simulated.hours.toFixed(2)),
    starvedShare: Number(lostShare(simulated).toFixed(3)),
    compared: simulated.series?.before ? true : undefined,
    series: simulated.series && (await ledger.blobs.putJson(simulated.series)),
  };
}

function describeFault({ kind, subject = "", answers }: Fault, { zones }: HouseConfig): string {
  return {
    "broker-restart": "the broker is down",
    "power-cut": "the relays have no power",
    "dead-sensor": `the sensor ${subject} is dead`,
    "killed-controller": "the controller is killed",
    "open-window": `a window in ${labelOf(zones, subject)} is open`,
    "silent-window": `a window in ${labelOf(zones, subject)} says that it is open, and falls silent`,
    "silent-input": `nothing comes on ${subject}`,
    trip: `${subject === "" ? "the boiler's relay" : `a relay of ${labelOf(zones, subject)}`} is overloaded (${answers})`,
  }[kind];
}
