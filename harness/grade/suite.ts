import { join } from "node:path";
import { type Check, clauseOf } from "../checking/check.ts";
import { uncoveredMusts } from "../checking/coverage.ts";
import { loadChecks } from "../checking/load.ts";
import { UsageError } from "../errors.ts";
import { featureText, SPEC_FILE, specFileOf } from "../features/files.ts";
import type { Feature } from "../features/folders.ts";
import type { Digest } from "../ledger/events.ts";
import { readFolder } from "../ledger/folder.ts";
import { type Tree, treeDigest, treeOf } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import type { Clause } from "../spec/clauses.ts";
import { ungradableText } from "../standing/features.ts";
import { didYouMean } from "../yaml-file.ts";
import { digestChecks } from "./digest.ts";
import { loadFeature, readClausesWith, type SuiteFeature } from "./feature-checks.ts";
import { corpusFiles, featureChecksOf, readScenarioCheck } from "./scenarios.ts";

/** A spec with some features, and the checks that judge it. */
export interface Suite {
  /** What a builder is given: the core, and each feature's clauses as `features/NAME.md`. */
  readonly spec: Tree;
  readonly specDigest: Digest;
  /** The core's, and then the features'. */
  readonly clauses: readonly Clause[];
  readonly features: readonly SuiteFeature[];
  readonly checksFolder: string;
  /** These, the corpus and the digest are the core's alone. */
  readonly checks: readonly Check[];
  /** The fixed scenarios that every grade plays. They are read on first use, since that takes a second. */
  readonly corpus: readonly Check[];
  /** Whether the spec model applies: the spec is the bundled one, and the checks folder has a corpus. */
  readonly isModelled: boolean;
  readonly checksDigest: Digest;
  /** MUST clauses that no check covers, the features' included. */
  readonly uncovered: readonly string[];
}

export async function loadSuite(
  folders: { readonly spec: string; readonly checks: string },
  chosen: readonly Feature[] = [],
): Promise<Suite> {
  const [clauses, { checks, files }] = await Promise.all([
    readClausesWith(folders.spec, chosen),
    loadChecks(folders.checks),
  ]);
  const isModelled = modelApplies(folders);
  if (!isModelled && chosen.length > 0) {
    throw new UsageError(ungradableText(chosen.map(({ declaration }) => declaration.name)));
  }
  const features = await Promise.all(chosen.map((feature) => loadFeature(feature, chosen, clauses)));
  const known = clauseIdsIn(clauses);
  const ids = new Set<string>();
  for (const check of [...checks, ...featureChecksOf({ features })]) {
    if (ids.has(check.id)) throw new UsageError(`Two checks have the id ${check.id}. Rename the feature's scenario.`);
    ids.add(check.id);
    const unknown = check.clauses.find((id) => !known.includes(id));
    if (unknown !== undefined) {
      throw new UsageError(`The check ${check.id} names ${unknown}, which the spec in ${folders.spec} does not have.`);
    }
  }
  const texts = Object.fromEntries(chosen.map((each) => [specFileOf(each).file, featureText(each, SPEC_FILE)]));
  const spec = new Map([...readFolder(folders.spec), ...treeOf(texts)]);
  const scenarios = corpusFiles(folders.checks);
  const ofCore = clauses.filter(({ file }) => !(file in texts));
  const uncovered = [...uncoveredMusts(ofCore, checks), ...features.flatMap((feature) => feature.uncovered)];
  let corpus: readonly Check[] | undefined;
  return {
    spec,
    specDigest: treeDigest(spec),
    clauses,
    features,
    checksFolder: folders.checks,
    checks,
    get corpus() {
      corpus ??= isModelled ? scenarios.map((file) => readScenarioCheck(join(folders.checks, file))) : [];
      return corpus;
    },
    isModelled,
    checksDigest: await digestChecks(folders.checks, isModelled ? [...files, ...scenarios] : files),
    uncovered,
  };
}

/** Whether the spec model applies to a project, without loading its checks. */
export function modelApplies(folders: { readonly spec: string; readonly checks: string }): boolean {
  if (corpusFiles(folders.checks).length === 0) return false;
  return wordsOf(readFolder(folders.spec)) === wordsOf(readFolder(bundled("spec")));
}

/** A spec's text, whatever its line ends. */
function wordsOf(spec: Tree): string {
  const texts = [...spec].map(([path, entry]) => (entry.kind === "file" ? `${path} ${entry.content}` : path));
  return texts.sort().join("\n").replaceAll("\r\n", "\n");
}

/** A check is required if it names a MUST clause. */
export function isRequired(check: Check, { clauses }: Suite): boolean {
  return clauses.some(({ id, level }) => level === "MUST" && check.clauses.map(clauseOf).includes(id));
}

/** Lists the ids that a check or a mutant may name: those of the clauses and of their criteria. */
export function clauseIdsIn(clauses: readonly Clause[]): string[] {
  return clauses.flatMap(({ id, criteria }) => [id, ...criteria.map((criterion) => criterion.id)]);
}

/** The checks with these ids, or on these clauses or features. */
export function selectChecks(suite: Suite, names: readonly string[]): Check[] {
  return selectByName(
    [...suite.checks, ...suite.corpus, ...featureChecksOf(suite)],
    names,
    (name) => `"${name}" is neither a check nor a checked clause.`,
  );
}

/** Selects checks or mutants by id, target, feature or clause. A name that selects nothing is refused, in `refusal`'s words. */
export function selectByName<
  T extends Pick<Check, "id" | "clauses" | "features"> & { readonly targets?: readonly string[] },
>(items: readonly T[], names: readonly string[], refusal: (name: string) => string): T[] {
  const namesOf = ({ id, targets = [], clauses, features = [] }: T): string[] => [
    id,
    ...targets,
    ...features,
    ...clauses,
    ...clauses.map(clauseOf),
  ];
  const known = items.flatMap(namesOf);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UsageError(`${refusal(unknown)}${didYouMean(unknown, known)}`);
  return items.filter((item) => namesOf(item).some((name) => names.includes(name)));
}
