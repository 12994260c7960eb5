import type { CheckOutcome, CheckRecord, RunOutcome } from "../ledger/grade-record.ts";

/** An outcome wins if more than half of all the runs have it. Errors count as runs, so they cannot tip a vote. */
export function vote(runs: readonly RunOutcome[]): CheckOutcome {
  const hasMajority = (outcome: RunOutcome): boolean => runs.filter((run) => run === outcome).length * 2 > runs.length;
  if (hasMajority("pass")) return "pass";
  return hasMajority("fail") ? "fail" : "undecided";
}

export function isSplit({ runs }: Pick<CheckRecord, "runs">): boolean {
  return new Set(runs.map(({ outcome }) => outcome)).size > 1;
}
