import { join } from "node:path";
import { type Check, clauseOf } from "../checking/check.ts";
import { uncoveredMusts } from "../checking/coverage.ts";
import { loadChecks } from "../checking/load.ts";
import { UsageError } from "../errors.ts";
import type { Digest } from "../ledger/events.ts";
import { readFolder } from "../ledger/folder.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { type Clause, readClauses } from "../spec/clauses.ts";
import { didYouMean } from "../yaml-file.ts";
import { digestChecks } from "./digest.ts";
import { corpusFiles, readScenarioCheck } from "./scenarios.ts";

/** A spec, and the checks that judge it. */
export interface Suite {
  readonly spec: Tree;
  readonly specDigest: Digest;
  readonly clauses: readonly Clause[];
  readonly checksFolder: string;
  readonly checks: readonly Check[];
  /** The fixed scenarios that every grade plays. They are read on first use, since that takes a second. */
  readonly corpus: readonly Check[];
  /** Whether the spec model applies: the spec is the bundled one, and the checks folder has a corpus. */
  readonly isModelled: boolean;
  readonly checksDigest: Digest;
  /** MUST clauses that no check covers. */
  readonly uncovered: readonly string[];
}

export async function loadSuite(folders: { readonly spec: string; readonly checks: string }): Promise<Suite> {
  const [clauses, { checks, files }] = await Promise.all([readClauses(folders.spec), loadChecks(folders.checks)]);
  const known = clauseIdsIn(clauses);
  for (const check of checks) {
    const unknown = check.clauses.find((id) => !known.includes(id));
    if (unknown !== undefined) {
      throw new UsageError(`The check ${check.id} names ${unknown}, which the spec in ${folders.spec} does not have.`);
    }
  }
  const spec = readFolder(folders.spec);
  const scenarios = corpusFiles(folders.checks);
  const isModelled = modelApplies(folders);
  const uncovered = uncoveredMusts(clauses, checks);
  let corpus: readonly Check[] | undefined;
  return {
    spec,
    specDigest: treeDigest(spec),
    clauses,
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

/** The checks with these ids, or on these clauses. */
export function selectChecks({ checks, corpus }: Suite, names: readonly string[]): Check[] {
  return selectByName([...checks, ...corpus], names, (name) => `"${name}" is neither a check nor a checked clause.`);
}

/** Selects checks or mutants by id, target or clause. A name that selects nothing is refused, in `refusal`'s words. */
export function selectByName<T extends Pick<Check, "id" | "clauses"> & { readonly targets?: readonly string[] }>(
  items: readonly T[],
  names: readonly string[],
  refusal: (name: string) => string,
): T[] {
  const namesOf = ({ id, targets = [], clauses }: T): string[] => [
    id,
    ...targets,
    ...clauses,
    ...clauses.map(clauseOf),
  ];
  const known = items.flatMap(namesOf);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UsageError(`${refusal(unknown)}${didYouMean(unknown, known)}`);
  return items.filter((item) => namesOf(item).some((name) => names.includes(name)));
}
