/** What a build is compared with, and for which features it is soaked. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { UsageError } from "../errors.ts";
import { featureId } from "../features/files.ts";
import type { Feature } from "../features/folders.ts";
import { hasReference, referenceWith } from "../features/reference.ts";
import type { HouseFile } from "../house-config/house-file.ts";
import { ownKeysIn } from "../house-config/own-keys.ts";
import type { HouseConfig } from "../house-config/resolve.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { digestOf } from "../ledger/digest.ts";
import type { Digest, FeatureId } from "../ledger/events.ts";
import { gradedVersions, namesOf } from "../ledger/features.ts";
import { readFolder } from "../ledger/folder.ts";
import { creationOf } from "../ledger/history.ts";
import { REFERENCE, readBundledReference } from "../ledger/reference.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { featuresOption, OF_EVERY_BUILD, requiredFeatures } from "../standing/features.ts";

/** The part of a project's config that decides its reference. */
export interface ReferenceSources {
  readonly checks: string;
  readonly features: readonly Feature[];
}

export interface SoakReference {
  readonly tree: Tree;
  /** The house without the keys that this reference does not know. */
  readonly house: HouseFile;
  /** The rooms in which those keys apply. A build is meant to differ from the reference there. */
  readonly uncompared: readonly string[];
  /** Its version, if the house has own features. Their clauses and checks do not change how it heats. */
  readonly ownReference: Digest | undefined;
}

type OwnKeys = HouseConfig["ownKeys"];

/** Returns the reference of the project's checks, or else the bundled one, with the edits of the house's own features. */
export function referenceFor(house: HouseFile, { checks, features }: ReferenceSources): SoakReference {
  const folder = join(checks, REFERENCE);
  const base = checks !== bundled("checks") && existsSync(folder) ? readFolder(folder) : readBundledReference();
  const { ownKeys, zones } = house.config;
  const known = features.filter((each) => house.config.features.includes(each.declaration.name) && hasReference(each));
  const unknown = ownKeys.filter(({ feature }) => !known.some(({ declaration }) => declaration.name === feature));
  const tree = referenceWith(known, base);
  return {
    tree,
    ownReference: house.ownFeatures && digestOf(JSON.stringify([treeDigest(tree), house.ownFeatures])),
    house: { ...house, specConfig: without(house.specConfig, unknown) },
    uncompared: roomsUnder(unknown, zones),
  };
}

/** Returns the names of the rooms in which any of these keys applies. */
export function roomsUnder(ownKeys: OwnKeys, zones: HouseConfig["zones"]): string[] {
  return zones.filter((zone) => ownKeysIn(zone, { ownKeys, zones }).length > 0).map(({ name }) => name);
}

/**
 * Throws a `UsageError` if the house uses a feature, or a version of an own one, that the build was neither made nor graded
 * for. Nothing records what source from a folder was made for, so until it has a grade only its Validate can tell.
 */
export function requireMadeFor(
  house: HouseFile & { readonly name: string },
  build: string,
  entries: readonly LedgerEntry[],
  features: readonly Feature[],
): void {
  const used = house.config.features;
  const refusal = (what: string, advice: string): UsageError =>
    new UsageError(
      `${build} was ${what}, which ${house.name} uses. Nothing was simulated, and nothing is held against the build.\n` +
        `${advice} it extended: \`harness build --from ${build}\`.`,
    );
  const lacking = used.filter((name) => !namesOf(versionsOf(entries)).includes(name));
  if (creationOf(entries).setup && lacking.length > 0) throw refusal(`not built for ${lacking.join(", ")}`, "Have");

  const edited = editedSince(entries, house, features);
  if (edited.length === 0) return;
  const option = featuresOption(
    requiredFeatures(
      entries,
      used.map((name) => ({ name })),
    ),
  );
  throw refusal(
    `built or graded only for another version of ${edited.join(", ")}`,
    `If the edit asks nothing new of it, run \`harness grade ${build}${option}\`. Otherwise have`,
  );
}

/** The names of the house's features for which the build was made or graded, but never as they now are. */
export function editedSince(entries: readonly LedgerEntry[], house: HouseFile, features: readonly Feature[]): string[] {
  const has = versionsOf(entries).filter(({ name }) => house.config.features.includes(name));
  const present = features.filter(({ declaration }) => namesOf(has).includes(declaration.name)).map(featureId);
  return namesOf(
    present.filter(({ name, digest }) => !has.some((each) => each.name === name && each.digest === digest)),
  );
}

function versionsOf(entries: readonly LedgerEntry[]): FeatureId[] {
  return [...(creationOf(entries).setup?.features ?? []), ...gradedVersions(entries)];
}

/** Those features of every build that an approval for this house would require, whether or not a grade has come first. */
export function featuresHeldTo({ config }: HouseFile, entries: readonly LedgerEntry[]): string[] {
  const used = config.features.map((name) => ({ name }));
  return namesOf(requiredFeatures(entries, used)).filter((name) => OF_EVERY_BUILD.includes(name));
}

function without<Config extends object>(config: Config, keys: OwnKeys): Config {
  const copy = structuredClone(config);
  for (const { path } of keys) {
    const parent = path.slice(0, -1).reduce<object>((value, step) => Reflect.get(value, step), copy);
    Reflect.deleteProperty(parent, path.at(-1) ?? "");
  }
  return copy;
}
