/** What a record says of features: which a build was made for, and what a grade says of a house that has only some. */
import type { LedgerEntry } from "./chain.ts";
import type { FeatureId } from "./events.ts";
import type { GradeRecord } from "./grade-record.ts";
import { creationOf, currentTree, gradesOf } from "./history.ts";
import { decide } from "./verdict.ts";

export function namesOf(features: readonly FeatureId[] = []): string[] {
  return features.map(({ name }) => name);
}

export function featuresText(names: readonly string[]): string {
  return names.length === 0 ? "the core alone" : `the core and ${names.join(", ")}`;
}

export function isAmong(some: readonly string[] | undefined, all: readonly string[]): boolean {
  return (some ?? []).every((name) => all.includes(name));
}

/** The features that a builder was given, or `undefined` for source that came from a folder. */
export function madeFeatures(entries: readonly LedgerEntry[]): string[] | undefined {
  const { setup } = creationOf(entries);
  return setup && namesOf(setup.features);
}

/** The features for which a whole grade has accepted the build's source, in alphabetical order. */
export function gradedFeatures(entries: readonly LedgerEntry[]): string[] {
  return [...new Set(namesOf(gradedVersions(entries)))].sort();
}

/** The same features, once for each grade, and with the digest that an own one then had. */
export function gradedVersions(entries: readonly LedgerEntry[]): FeatureId[] {
  const tree = currentTree(entries);
  const grades = gradesOf(entries).filter((grade) => grade.tree === tree && !grade.partial);
  return grades.flatMap((grade) => projected(grade, acceptedFeatures(grade) ?? []).features ?? []);
}

/**
 * The grade as it would be had it been only for those of its features that are among `features`. A project's own
 * feature need not be calibrated, since it may have no reference to be calibrated on.
 */
export function projected(grade: GradeRecord, features: readonly string[]): GradeRecord {
  if (!grade.features) return grade;
  const kept = grade.features.filter(({ name }) => features.includes(name));
  const calibrated = grade.calibrated && kept.every((feature) => feature.calibrated || feature.digest !== undefined);
  if (kept.length === grade.features.length) return { ...grade, calibrated };
  const notNeeded = grade.features.flatMap((feature) => (kept.includes(feature) ? [] : (feature.uncovered ?? [])));
  const uncovered = grade.uncovered.filter((id) => !notNeeded.includes(id));
  const checks = grade.checks.filter((check) => isAmong(check.features, features));
  const verdict = decide({ checks, uncovered, blocked: grade.blocked });
  return { ...grade, ...verdict, features: kept, calibrated, uncovered, checks };
}

/** Those of these sets of features that hold no other, each once. The core is the empty set. */
export function smallestSets(sets: readonly (readonly string[] | undefined)[]): string[][] {
  const distinct = [...new Map(sets.map((set = []) => [set.toSorted().join(), set.toSorted()])).values()];
  return distinct.filter((set) => !distinct.some((other) => other !== set && isAmong(other, set)));
}

/** The features for which a grade accepts its source all at once, or `undefined` if it does not accept the core. */
export function acceptedFeatures(grade: GradeRecord): string[] | undefined {
  if (projected(grade, []).verdict !== "accepted") return undefined;
  const unmet = grade.checks.filter(({ required, outcome }) => required && outcome !== "pass");
  const unchecked = (grade.features ?? []).filter(({ uncovered = [] }) => uncovered.length > 0);
  const doubted = smallestSets([...unmet.map(({ features }) => features), ...unchecked.map(({ name }) => [name])]);
  return namesOf(grade.features).filter((name) => !doubted.flat().includes(name));
}
