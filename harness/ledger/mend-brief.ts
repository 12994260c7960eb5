import { plural } from "../text.ts";
import type { LedgerEntry } from "./chain.ts";
import type { Digest } from "./events.ts";

/** The origin of a build that was made with `--from`. */
export interface FromOrigin {
  readonly kind: "from";
  readonly build: string;
  readonly tree: Digest;
  /** A blob. With it, the build is assisted. */
  readonly note?: Digest;
  /** With it, the build is a mend. */
  readonly mend?: MendBrief;
}

/** All that the agents of a mend are told of a rejection. Nothing in it comes from a directed check or a fixed scenario. */
export interface MendBrief {
  /** The ids of the clauses that failed. */
  readonly clauses: readonly string[];
  readonly witnesses: readonly Witness[];
  /** Some run broke a safety invariant. */
  readonly unsafe?: true;
  /** Why no check could run: what is wrong with the README, or how its Install failed. */
  readonly blocked?: string;
}

/** A generated scenario that the rejected source fails. */
export interface Witness {
  /** The scenario file's text. */
  readonly scenario: string;
  readonly clauses: readonly string[];
  /** What was expected in this scenario, and what was seen. */
  readonly reason: string;
}

/** Returns `undefined` for a build that is no mend. */
export function briefOf([first]: readonly LedgerEntry[]): MendBrief | undefined {
  return first?.type === "build.created" && first.origin.kind === "from" ? first.origin.mend : undefined;
}

/** What the builder is told, in a line for the user. */
export function briefText({ clauses, witnesses, blocked }: MendBrief): string {
  if (blocked !== undefined) return "how following the README failed";
  const failed = clauses.length > 0 ? `that ${clauses.join(", ")} failed` : "that checks failed which name no clause";
  return witnesses.length > 0
    ? `${failed}, and ${plural(witnesses.length, "generated scenario")} that it failed`
    : failed;
}
