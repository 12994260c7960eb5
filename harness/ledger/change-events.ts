/** The events in the record of a `harness change`. The rules in `events.ts` apply here too. */
import type { Digest } from "./events.ts";

export type ChangeEvent =
  | WorkHandedIn
  | WorkSentBack
  | ChangeDrafted
  | ChangeAnswered
  | ChangeAgreed
  | ChangeObjected
  | ChangeProven
  | ChangeFinished;

export type ChangeRole = "author" | "checker";

/** What a draft is about. The draft's files hold the rest. */
export interface ChangeOutline {
  /** `settings`: an edit of the house config is enough. */
  readonly outcome: "feature" | "settings" | "refused";
  /** The feature that it adds or amends, and the digest of its keys and clauses. */
  readonly feature?: { readonly name: string; readonly digest: Digest };
  /** The digest of the keys and clauses of the project's feature of that name, if there is one. */
  readonly replaces?: Digest;
  readonly clauses: readonly { readonly id: string; readonly title: string }[];
  /** The clauses of the core that the feature changes, or that a refused wish would break. */
  readonly touches: readonly string[];
  /** The features that the house uses after the change. */
  readonly features: readonly string[];
}

/** A model ended its turn. Its files are judged next, so a resumed change judges them before it calls a model. */
export interface WorkHandedIn {
  readonly type: "change.handed-in";
  readonly role: ChangeRole;
  readonly tree: Digest;
}

export interface WorkSentBack {
  readonly type: "change.sent-back";
  readonly role: ChangeRole;
  readonly problems: readonly string[];
}

/** A valid draft, as the author left it or as the person edited it. */
export interface ChangeDrafted {
  readonly type: "change.drafted";
  readonly by: "author" | "person";
  /** Its digest is what `--agree` repeats. */
  readonly tree: Digest;
  readonly outline: ChangeOutline;
}

export interface ChangeAnswered {
  readonly type: "change.answered";
  readonly answer: string;
}

export interface ChangeAgreed {
  readonly type: "change.agreed";
  readonly tree: Digest;
  readonly by: "prompt" | "digest";
}

/** The checker holds that the clauses contradict one another or the core. */
export interface ChangeObjected {
  readonly type: "change.objected";
  readonly objection: string;
}

export interface ChangeProven {
  readonly type: "change.proven";
  /** As in the outline. */
  readonly feature: Digest;
  /** The feature's whole folder. */
  readonly tree: Digest;
  readonly checks: number;
  readonly mutants: number;
  /** The checks that the build from before the change fails. */
  readonly failedBefore: readonly string[];
}

/** The build is accepted and soaked, and the house config is edited. */
export interface ChangeFinished {
  readonly type: "change.finished";
  readonly build: string;
}
