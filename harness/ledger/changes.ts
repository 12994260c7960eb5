/** Where a change stands, by its record alone. A change's id is also the name of the episode that holds its builds. */
import { UsageError } from "../errors.ts";
import type { LedgerEntry } from "./chain.ts";
import type { ChangeRole } from "./change-events.ts";
import type { Digest, Origin } from "./events.ts";
import { creationOf, type EntryOf, eventsOf } from "./history.ts";

export const CHANGE_PREFIX = "change-";

export type ChangeStage = "drafting" | "refused" | "awaiting-agreement" | "checking" | "building" | "finished";

export interface ChangeState extends Omit<Extract<Origin, { kind: "change" }>, "kind"> {
  readonly id: string;
  readonly answers: readonly string[];
  /** The latest draft, even if the person has answered it since. */
  readonly draft: EntryOf<"change.drafted"> | undefined;
  /** There is no draft, or an answer that the author has not dealt with. */
  readonly awaitsAuthor: boolean;
  /** The checker's objection to the latest draft, unless the person has agreed again in spite of it. */
  readonly objection: string | undefined;
  readonly isAgreed: boolean;
  /** When the person first agreed to the present keys and clauses. Work from before then was for other clauses. */
  readonly since: EntryOf<"change.agreed"> | undefined;
  readonly proof: EntryOf<"change.proven"> | undefined;
  readonly finished: EntryOf<"change.finished"> | undefined;
}

/** What a role has done towards its present task. */
export interface WorkSoFar {
  /** The files as they were last saved. */
  readonly tree: Digest | undefined;
  /** Whether they were handed in, and have not been judged. */
  readonly isHandedIn: boolean;
  readonly problems: readonly string[];
}

export function isChange(entries: readonly LedgerEntry[]): boolean {
  return creationOf(entries).origin.kind === "change";
}

export function changeStateOf(entries: readonly LedgerEntry[]): ChangeState {
  const { id, origin } = creationOf(entries);
  if (origin.kind !== "change") throw new UsageError(`${id} is a build, and not a change.`);
  const answers = eventsOf(entries, "change.answered");
  const drafts = eventsOf(entries, "change.drafted");
  const draft = drafts.at(-1);
  const answeredAt = answers.at(-1)?.seq ?? 0;
  const awaitsAuthor = !drafts.some(({ by, seq }) => by === "author" && seq > answeredAt);

  const agreements = eventsOf(entries, "change.agreed");
  const objected = eventsOf(entries, "change.objected").at(-1);
  const objectedAt = objected?.seq ?? 0;
  const replacedOtherAt = drafts.findLast(({ outline }) => outline.replaces !== draft?.outline.replaces)?.seq ?? 0;
  // An agreement is also to what the draft replaces.
  const replacesSince = drafts.find(({ seq }) => seq > replacedOtherAt)?.seq ?? 0;
  const voidUntil = Math.max(answeredAt, objectedAt, replacesSince);
  const isAgreed = !awaitsAuthor && agreements.some(({ tree, seq }) => tree === draft?.tree && seq > voidUntil);

  const feature = draft?.outline.feature?.digest;
  const otherAt = drafts.findLast(({ outline }) => outline.feature?.digest !== feature)?.seq ?? 0;
  return {
    ...origin,
    id,
    answers: answers.map(({ answer }) => answer),
    draft,
    awaitsAuthor,
    objection: !isAgreed && objectedAt > (draft?.seq ?? 0) ? objected?.objection : undefined,
    isAgreed,
    since: agreements.find(({ seq }) => seq > otherAt),
    proof: eventsOf(entries, "change.proven").findLast((proof) => proof.feature === feature),
    finished: eventsOf(entries, "change.finished").at(-1),
  };
}

/** Returns what `role` has done after the event numbered `afterSeq`. */
export function workSoFar(entries: readonly LedgerEntry[], role: ChangeRole, afterSeq: number): WorkSoFar {
  const later = entries.filter(({ seq }) => seq > afterSeq);
  const sessions = eventsOf(later, "session.started").flatMap((start) => (start.role === role ? start.session : []));
  let work: WorkSoFar = { tree: undefined, isHandedIn: false, problems: [] };
  for (const entry of later) {
    if (entry.type === "source.saved" && sessions.includes(entry.session)) {
      work = { ...work, tree: entry.tree, isHandedIn: false };
    } else if (entry.type === "change.handed-in" && entry.role === role) {
      work = { tree: entry.tree, isHandedIn: true, problems: [] };
    } else if (entry.type === "change.sent-back" && entry.role === role) {
      work = { ...work, isHandedIn: false, problems: entry.problems };
    }
  }
  return work;
}

export function stageOf({ finished, awaitsAuthor, draft, isAgreed, proof }: ChangeState): ChangeStage {
  if (finished) return "finished";
  if (awaitsAuthor) return "drafting";
  if (draft?.outline.outcome === "refused") return "refused";
  if (!isAgreed) return "awaiting-agreement";
  return draft?.outline.feature && !proof ? "checking" : "building";
}
