import { edited, type Mutation, type SourceEdit } from "../features/edits.ts";
import { clauseIdsIn, type Suite } from "../grade/suite.ts";
import { digestOf } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import { fileIn, type Tree, treeDigest } from "../ledger/tree.ts";
import { didYouMean } from "../yaml-file.ts";
import { CORPUS } from "./corpus-target.ts";
import type { Mutant } from "./mutants.ts";

/** Makes the mutant's source. It is invalid if an edit does not apply, or it names an unknown check or clause. */
export function mutationOf(mutant: Mutant, reference: Tree, suite: Pick<Suite, "checks" | "clauses">): Mutation {
  const checks = [...suite.checks.map(({ id }) => id), CORPUS];
  const target = mutant.targets.find((id) => !checks.includes(id));
  if (target !== undefined) return invalid(`Its target ${target} is no check.${didYouMean(target, checks)}`);
  const clauses = clauseIdsIn(suite.clauses);
  const clause = mutant.clauses.find((id) => !clauses.includes(id));
  if (clause !== undefined) return invalid(`It names ${clause}, which the spec does not have.`);
  return applyEdits(mutant.edits, reference);
}

export function applyEdits(edits: readonly SourceEdit[], reference: Tree): Mutation {
  const mutation = edited(reference, edits);
  const isSame = mutation.kind === "applied" && treeDigest(mutation.tree) === treeDigest(reference);
  return isSame ? invalid("It leaves the reference's digest unchanged.") : mutation;
}

/**
 * Returns digests that two copies of one mutant share, whatever their names, order of edits or white space. One is of
 * the edits. The other is of the edited files, which are the same however much context an edit quotes.
 */
export function fingerprintsOf({ edits }: Pick<Mutant, "edits">, reference: Tree): Digest[] {
  const print = (rows: string[][]): Digest =>
    digestOf(JSON.stringify(rows.map((row) => row.map((text) => text.replace(/\s+/g, ""))).sort()));
  const ofEdits = print(edits.map(({ file, find, replace }) => [file, find, replace]));
  const mutation = applyEdits(edits, reference);
  if (mutation.kind === "invalid") return [ofEdits];
  const files = [...new Set(edits.map(({ file }) => file))];
  return [ofEdits, print(files.map((file) => [file, String(fileIn(mutation.tree, file))]))];
}

function invalid(reason: string): Mutation {
  return { kind: "invalid", reason };
}
