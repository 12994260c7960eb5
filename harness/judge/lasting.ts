/** Which violations of the spec matter in a long run, where a single late message proves nothing. */
import type { Objection, Violation } from "./model/violation.ts";

const REPEATED = { times: 3, withinMs: 3 * 3_600_000 };
/** A request of the wrong form, or with the wrong timer, is no accident of timing. */
const FORM_CLAUSES = ["A1", "E1"];
/** The boiler's timer outlasts its request, so once is enough, though it is measured against the clock. */
const BOILER_TIMER_CLAUSE = "H6";
const LONGEST_SEEN = 200;

export class LastingViolations {
  readonly #moments = new Map<string, number[]>();

  /** Counts a violation, and says whether it lasts or repeats. */
  take(violation: Violation): boolean {
    const clause = clauseOf(violation);
    const moments = [...(this.#moments.get(clause) ?? []), violation.atMs]
      .filter((atMs) => atMs > violation.atMs - REPEATED.withinMs)
      .slice(-REPEATED.times);
    this.#moments.set(clause, moments);
    return isOfForm(violation) || clause === BOILER_TIMER_CLAUSE || moments.length === REPEATED.times;
  }
}

export function isOfForm(objection: Objection): boolean {
  return FORM_CLAUSES.includes(clauseOf(objection));
}

/** The clause under which a violation is counted. */
export function clauseOf({ clauses }: Objection): string {
  return clauses[0] ?? "";
}

export function violationText({ clauses, subject, allowed, seen }: Objection): string {
  const broken = `The controller broke ${clauses.join(", ")} of the spec, for ${subject}.`;
  return `${broken} Allowed: ${allowed}. Seen: ${seen.slice(0, LONGEST_SEEN)}.`;
}
