import { type Check, clauseOf } from "../checking/check.ts";
import type { Suite } from "../grade/suite.ts";
import type { Tree } from "../ledger/tree.ts";
import { joinResults, type MutantResult, outcomeOf } from "./findings.ts";
import type { MutantRunner } from "./mutant-runner.ts";
import type { Mutant } from "./mutants.ts";
import { fingerprintsOf } from "./mutate.ts";

/** With fewer unspent sealed mutants than this, the score is too rough an estimate of what the checks miss. */
export const ENOUGH_SEALED = 15;

export interface SealedSet {
  readonly unspent: readonly Mutant[];
  /** Copies of a visible mutant or of an earlier sealed one, which are not scored. */
  readonly spent: readonly Mutant[];
}

export function splitSealed(sealed: readonly Mutant[], visible: readonly Mutant[], reference: Tree): SealedSet {
  const seen = new Set(visible.flatMap((mutant) => fingerprintsOf(mutant, reference)));
  const set = { unspent: [] as Mutant[], spent: [] as Mutant[] };
  for (const mutant of sealed) {
    const prints = fingerprintsOf(mutant, reference);
    (prints.some((print) => seen.has(print)) ? set.spent : set.unspent).push(mutant);
    for (const print of prints) seen.add(print);
  }
  return set;
}

/** Runs the checks on each mutant's own clauses, then all the others, then the corpus, until it is caught. */
export async function checkSealed(
  runner: MutantRunner,
  mutants: readonly Mutant[],
  { checks, corpus }: Pick<Suite, "checks" | "corpus">,
): Promise<MutantResult[]> {
  const likeliest = ({ clauses }: Mutant): Check[] =>
    checks.filter((check) => check.clauses.some((id) => clauses.map(clauseOf).includes(clauseOf(id))));
  const scored: MutantResult[] = [];
  for (const mutantResult of await runner.checkEach(mutants, likeliest)) {
    scored.push(
      outcomeOf(mutantResult) === "caught" ? mutantResult : await runner.checkRemaining(mutantResult, checks),
    );
  }
  const missed = scored.filter((tried) => corpus.length > 0 && !tried.obstacle && outcomeOf(tried) !== "caught");
  const byCorpus = await runner.checkByCorpus(
    missed.map(({ mutant }) => mutant),
    corpus,
  );
  return scored.map((tried) => byCorpus.filter(({ mutant }) => mutant === tried.mutant).reduce(joinResults, tried));
}
