/** Which features a command is for: those of `--features`, or else the ones that this project needs. */
import type { Config } from "../config.ts";
import { UsageError } from "../errors.ts";
import type { Feature } from "../features/folders.ts";
import { modelApplies } from "../grade/suite.ts";
import { featuresOfHouse } from "../house-config/house-file.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { madeFeatures } from "../ledger/features.ts";
import { ungradableText } from "../standing/features.ts";
import { didYouMean } from "../yaml-file.ts";
import type { Context } from "./context.ts";

type Flag = readonly string[] | undefined;

/** The features with these names, in the project's order. Throws a `UsageError` for a name that none has. */
export function featuresNamed({ features }: Pick<Config, "features">, names: readonly string[]): Feature[] {
  const known = features.map(({ declaration }) => declaration.name);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return features.filter(({ declaration }) => names.includes(declaration.name));
  throw new UsageError(
    `There is no feature "${unknown}".${didYouMean(unknown, known)} \`harness features\` lists them, and --features chooses among them.`,
  );
}

/** By default, the features that the house uses and those that every build has. */
export function chosenFeatures(config: Config, flag?: Flag): Feature[] {
  if (flag === undefined) return featuresNamed(config, [...featuresOfHouse(config.house), ...ofEveryBuild(config)]);
  const set = flag.find((name) => name === "all" || name === "none");
  if (set === undefined) return featuresNamed(config, flag);
  if (flag.length > 1) throw new UsageError(`--features ${set} takes no name beside it.`);
  return set === "all" ? [...config.features] : [];
}

/** By default, a build is judged on what it was made for. Source from a folder was made for nothing in particular. */
export async function featuresToJudge(
  context: Context,
  { build, features: flag }: { readonly build: string; readonly features?: Flag },
): Promise<Feature[]> {
  const config = await context.config();
  if (flag !== undefined) return chosenFeatures(config, flag);
  // Source that has no record yet must not get one here, since the command may still be refused.
  const ledger = await context.builds.find(build).catch((error: unknown) => {
    if (!(error instanceof UsageError)) throw error;
  });
  const made = ledger && madeFeatures(await ledger.entries());
  return made ? featuresNamed(config, made) : chosenFeatures(config);
}

/** Only `none` leaves out the features of every build. By default, a build also keeps those of the one it starts `from`. */
export function featuresToBuild(config: Config, flag?: Flag, from?: readonly LedgerEntry[]): Feature[] {
  const chosen = chosenFeatures(config, flag);
  if (flag?.includes("none")) return chosen;
  const added = [...ofEveryBuild(config), ...((flag === undefined && from && madeFeatures(from)) || [])];
  return config.features.filter((feature) => chosen.includes(feature) || added.includes(feature.declaration.name));
}

/** A warning if a house uses features, and this project can grade none. */
export function ungradableWarnings(config: Config, used: readonly string[]): string[] {
  return used.length > 0 && !modelApplies(config) ? [ungradableText(used)] : [];
}

/** A project with a spec of its own has none, since a feature's checks need the model of the bundled spec. */
function ofEveryBuild(config: Config): string[] {
  if (!modelApplies(config)) return [];
  return config.features.flatMap(({ declaration }) => (declaration.everyBuild ? [declaration.name] : []));
}
