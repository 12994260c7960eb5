/** The first thing in a run that no conforming controller could have done. */
export interface Violation {
  /** The clauses that leave no room for it. */
  readonly clauses: readonly string[];
  /** On the trace's clock. */
  readonly atMs: number;
  /** What it is about, such as "the relay of hall". */
  readonly subject: string;
  readonly allowed: string;
  readonly seen: string;
}

/** A violation as a rule reports it. The model adds the moment. */
export type Objection = Omit<Violation, "atMs">;

/** One observable value, with a test of whether the spec allows it at the present moment. */
export interface Expectation {
  readonly clauses: readonly string[];
  readonly subject: string;
  readonly seen: unknown;
  readonly isMet: boolean;
  readonly allowed: () => string;
}

/** For each fault code: its clause, and the possible answers to whether its condition holds. */
export type Faults = Record<string, readonly [clause: string, holds: readonly boolean[]]>;

/** Expects `seen` to be one of `values`. */
export function oneOf(
  clauses: readonly string[],
  subject: string,
  seen: unknown,
  values: readonly unknown[],
): Expectation {
  const allowed = (): string => [...new Set(values.map(shown))].join(" or ");
  return { clauses, subject, seen, isMet: values.includes(seen), allowed };
}

export function objectionTo({ clauses, subject, seen, allowed }: Expectation): Objection {
  return { clauses, subject, allowed: allowed(), seen: shown(seen) };
}

const LONGEST_SHOWN = 200;

function shown(value: unknown): string {
  return value === undefined ? "nothing" : JSON.stringify(value).slice(0, LONGEST_SHOWN);
}
