/** The result of one check against one build, as calibration counts it. */
import type { Check } from "../checking/check.ts";
import type { RunRecord } from "../ledger/grade-record.ts";

export type ResultKind =
  | "pass"
  /** The check's own body met a broken expectation or safety invariant. Only this catches a mutant. */
  | "catch"
  /** The build did not start, went past a limit, or failed before or after the check's body. */
  | "other-failure"
  | "undecided";

export interface CheckResult {
  readonly check: string;
  readonly result: ResultKind;
  readonly reason?: string | undefined;
  /** In a result of the whole corpus, the scenario that decided it. */
  readonly scenario?: string | undefined;
}

/** The checks that have no result among `results`. */
export function lackingIn(results: readonly CheckResult[], checks: readonly Check[]): Check[] {
  return checks.filter(({ id }) => !results.some(({ check }) => check === id));
}

/** Sorts results as their checks are, so that a report does not depend on which of them were reused. */
export function inOrderOf(checks: readonly Check[], results: readonly CheckResult[]): CheckResult[] {
  const ids = checks.map(({ id }) => id);
  return results.toSorted((a, b) => ids.indexOf(a.check) - ids.indexOf(b.check));
}

export type RunSummary = Pick<RunRecord, "outcome" | "failure" | "reason">;

/** How many of three runs must agree. The third run is made only if the first two differ. */
export const MAJORITY = 2;

export function resultKindOf({ outcome, failure }: RunSummary): ResultKind {
  if (outcome !== "fail") return outcome === "pass" ? "pass" : "undecided";
  return failure === "assertion" || failure === "safety" ? "catch" : "other-failure";
}

/** Returns one of the runs that form a majority, if there is a majority. */
export function majorityOf(runs: readonly RunSummary[]): RunSummary | undefined {
  return runs.find((run) => runs.filter((other) => resultKindOf(other) === resultKindOf(run)).length >= MAJORITY);
}

/**
 * Takes the vote on a check's runs. A failure is a catch only if it interrupted the check's body, because the testbed
 * starts the controller and watches the invariants even for a check that does nothing.
 */
export function checkResultOf(check: string, runs: readonly RunSummary[], bodyWasCutShort: boolean): CheckResult {
  const majority = majorityOf(runs);
  if (!majority) {
    const reason = runs.find(({ outcome }) => outcome !== "pass")?.reason ?? "";
    return {
      check,
      result: "undecided",
      reason: `No majority (${runs.map(({ outcome }) => outcome).join(", ")}). ${reason}`,
    };
  }
  const result = resultKindOf(majority);
  if (result === "catch" && !bodyWasCutShort) {
    return { check, result: "other-failure", reason: `It failed outside the check's body. ${majority.reason}` };
  }
  return { check, result, reason: majority.reason };
}
