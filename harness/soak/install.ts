import { EnvironmentFault, messageOf, UsageError } from "../errors.ts";
import type { Gateway } from "../gateway/gateway.ts";
import type { ModelAccess } from "../gateway/model/config.ts";
import type { HouseFile } from "../house-config/house-file.ts";
import { controllerConfigText } from "../house-config/write.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Tree } from "../ledger/tree.ts";
import { type InstallOptions, installBuild } from "../recipe/install.ts";
import { readmeOf, readRecipePlainly } from "../recipe/plain-reader.ts";
import { readRecipe } from "../recipe/read.ts";
import { type Recipe, recipeSchema } from "../recipe/recipe.ts";
import type { SandboxProvider } from "../sandbox/sandbox.ts";
import { gradedRecipe } from "../standing/grades.ts";
import { type InstalledBuild, validateConfig } from "../testbed/validate.ts";

/** Validate connects to nothing and writes nothing, so any place will do. */
const NOWHERE = { brokerUrl: "mqtt://127.0.0.1:1", stateDir: "state" };

/** What it takes to get from a build's record to its image. */
export interface InstallDeps {
  readonly provider: () => Promise<SandboxProvider>;
  readonly gateway: () => Promise<Gateway>;
  readonly reader: () => Promise<ModelAccess | undefined>;
  readonly signal: AbortSignal;
}

/** Returns the recipe that was graded, because that is what would be deployed. A build with no grade gets its README's. */
export async function recipeOf(ledger: Ledger, tree: Tree, { reader, signal }: InstallDeps): Promise<Recipe> {
  const graded = gradedRecipe(await ledger.entries());
  return graded ? recipeSchema.parse(graded) : readRecipe(tree, { ledger, reader: await reader(), signal });
}

export async function install(
  tree: Tree,
  recipe: Recipe,
  deps: InstallDeps,
  record: InstallOptions["record"],
): Promise<InstalledBuild> {
  const image = await installBuild(tree, recipe, { ...deps, provider: await deps.provider(), record });
  return { recipe, image };
}

/** Any failure is an `EnvironmentFault`, because it says nothing about the build that is soaked. */
export async function installReference(
  tree: Tree,
  deps: InstallDeps,
  record: InstallOptions["record"],
): Promise<InstalledBuild> {
  try {
    return await install(tree, readRecipePlainly(readmeOf(tree)), deps, record);
  } catch (error) {
    throw new EnvironmentFault(`The reference could not be installed. ${messageOf(error)}`);
  }
}

/**
 * Throws a `UsageError` if a build's Validate refuses the house config. Its Start would then exit too, as the spec
 * demands, and that must not be held against the build. The names are for the message.
 */
export async function requireValidConfig(
  build: InstalledBuild & { readonly name: string },
  house: HouseFile & { readonly name: string },
  { provider, signal }: InstallDeps,
): Promise<void> {
  const objection = await validateConfig(await provider(), build, controllerConfigText(house, NOWHERE), signal);
  if (objection === undefined) return;
  const advice = "Nothing was simulated, and nothing is held against the build. Change the config, and try again.";
  throw new UsageError(`${build.name} cannot run with ${house.name}. ${objection}\n${advice}`);
}
