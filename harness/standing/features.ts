/** The features that a source is judged on, and what to do about one that it lacks. */
import type { LedgerEntry } from "../ledger/chain.ts";
import type { Digest, FeatureId } from "../ledger/events.ts";
import { acceptedFeatures, gradedFeatures, madeFeatures } from "../ledger/features.ts";
import type { GradeRecord } from "../ledger/grade-record.ts";
import { currentTree } from "../ledger/history.ts";
import { gradeOfTree } from "./grades.ts";

/** These matter in every house, but a build that was neither made nor accepted for them may run without them. */
export const OF_EVERY_BUILD: readonly string[] = ["trips"];

/** The core's checks and some features', each by its digest. */
export interface ChecksUsed {
  readonly checksDigest?: Digest | undefined;
  readonly features?: readonly { readonly name: string; readonly checksDigest?: Digest }[] | undefined;
}

/** The features of a build: those that it was made for, or those for which a source from a folder is accepted. */
export function featuresOfBuild(entries: readonly LedgerEntry[]): string[] {
  const made = madeFeatures(entries);
  const grade = made ? undefined : gradeOfTree(entries, currentTree(entries));
  return made ?? (grade && acceptedFeatures(grade)) ?? [];
}

/**
 * What a build must be accepted for, to run in a house that uses these features. With no house, it is all that it has.
 * `acceptedElsewhere` are those for which other records accept its source, so that a copy is held to no less.
 */
export function requiredFeatures(
  entries: readonly LedgerEntry[],
  used: readonly FeatureId[] | undefined,
  acceptedElsewhere: readonly string[] = [],
): FeatureId[] {
  if (used === undefined) return featuresOfBuild(entries).map((name) => ({ name }));
  const claimed = [...(madeFeatures(entries) ?? []), ...gradedFeatures(entries), ...acceptedElsewhere];
  const added = OF_EVERY_BUILD.filter((name) => claimed.includes(name) && !used.some((each) => each.name === name));
  return [...used, ...added.map((name) => ({ name }))];
}

/** Whether the checks that rejected a source are the same among `others`. */
export function areSameChecks(rejecting: ChecksUsed, others: ChecksUsed): boolean {
  const isSame = ({ name, checksDigest }: NonNullable<ChecksUsed["features"]>[number]): boolean =>
    others.features?.some((other) => other.name === name && other.checksDigest === checksDigest) === true;
  return rejecting.checksDigest === others.checksDigest && (rejecting.features ?? []).every(isSame);
}

/** Why a grade says nothing of some of these features. */
export function featureFlaws(grade: GradeRecord, required: readonly FeatureId[]): string[] {
  const gradedAs = ({ name }: FeatureId): FeatureId | undefined => grade.features?.find((each) => each.name === name);
  const missing = required.filter((feature) => !gradedAs(feature));
  const edited = required.filter(
    (feature) => feature.digest !== undefined && gradedAs(feature) && gradedAs(feature)?.digest !== feature.digest,
  );
  const listed = (some: readonly FeatureId[]): string => some.map(({ name }) => name).join(", ");
  return [
    missing.length > 0 && `was not for ${listed(missing)}`,
    edited.length > 0 && `was before the last edit of ${listed(edited)}`,
  ].filter((flaw) => flaw !== false);
}

/** What to tell a project to which the spec model does not apply, since the checks of every feature need it. */
export function ungradableText(names: readonly string[]): string {
  return (
    `No grade for ${names.join(", ")} is possible here, since this project's spec differs from the bundled one, or its ` +
    "checks have no scenarios. No build can be approved here for a house that uses a feature, or if it was made for one. " +
    "Use the bundled spec and checks, with your own rules as a feature (docs/features.md), or else take the features' " +
    "keys out of the house config, and build and grade with --features none."
  );
}

/** What a command needs to be for these features, with its leading space. */
export function featuresOption(features: readonly Pick<FeatureId, "name">[]): string {
  return features.length > 0 ? ` --features ${features.map(({ name }) => name).join(" ")}` : "";
}
