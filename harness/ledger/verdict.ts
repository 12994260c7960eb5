/** The verdict that follows from the outcomes of a grade's checks. */
import { plural } from "../text.ts";
import type { Blockage, CheckOutcome, CheckRecord, Verdict } from "./grade-record.ts";

export interface GradeFindings {
  readonly checks: readonly Pick<CheckRecord, "clauses" | "required" | "outcome">[];
  readonly uncovered: readonly string[];
  readonly blocked?: Blockage | undefined;
}

export function decide({ checks, uncovered, blocked }: GradeFindings): { verdict: Verdict; reason: string } {
  if (blocked) {
    const [summary = ""] = blocked.detail.split("\n");
    if (blocked.cause === "environment") return { verdict: "undecided", reason: summary };
    return { verdict: "rejected", reason: blocked.cause === "docs" ? `A failure of its docs. ${summary}` : summary };
  }
  const required = checks.filter((check) => check.required);
  const having = (outcome: CheckOutcome): GradeFindings["checks"] =>
    required.filter((check) => check.outcome === outcome);
  const clausesOf = (some: GradeFindings["checks"]): string =>
    [...new Set(some.flatMap(({ clauses }) => clauses))].join(", ") || "scenarios";
  const [failed, undecided] = [having("fail"), having("undecided")];
  if (failed.length > 0) {
    return {
      verdict: "rejected",
      reason: `It fails ${plural(failed.length, "required check")}, on ${clausesOf(failed)}.`,
    };
  }
  if (undecided.length > 0) {
    return {
      verdict: "undecided",
      reason: `No majority on ${plural(undecided.length, "required check")}, on ${clausesOf(undecided)}.`,
    };
  }
  if (uncovered.length > 0) {
    return { verdict: "undecided", reason: `No check covers these MUST clauses: ${uncovered.join(", ")}.` };
  }
  if (required.length === 0) {
    return checks.every(({ outcome }) => outcome === "pass")
      ? { verdict: "accepted", reason: "It passes the checks that were run, none of which is required." }
      : { verdict: "undecided", reason: "None of the checks that were run is required, and not all pass." };
  }
  return {
    verdict: "accepted",
    reason: `It passes ${required.length} of ${plural(required.length, "required check")}.`,
  };
}
