/**
 * The events that a ledger holds. Stored events must stay readable, so only add new types and optional fields. Any other
 * change needs a higher `LEDGER_VERSION` and a migration.
 */
import type { CallEvent } from "./call-events.ts";
import type { ChangeEvent } from "./change-events.ts";
import type { GradeRecord } from "./grade-record.ts";
import type { HouseEvent } from "./house-events.ts";
import type { LeftOut } from "./left-out.ts";
import type { FromOrigin } from "./mend-brief.ts";

export const LEDGER_VERSION = 1;

/** A SHA-256, in hex. One that names a tree, a transcript or a timeline is also the name of its blob. */
export type Digest = string;

export const ROLES = ["author", "checker", "builder", "reviewer", "fixer", "reader"] as const;
export type Role = (typeof ROLES)[number];

export type LedgerEvent =
  | BuildCreated
  | BuildResumed
  | PreflightFinished
  | SessionStarted
  | SourceSaved
  | SessionFinished
  | CallEvent
  | RequestJudged
  | ReviewFinished
  | RoundReviewed
  | LoopFinished
  | RecipeRead
  | GradeFinished
  | HouseEvent
  | ChangeEvent
  | TornLineSetAside;

export type EventOf<Type extends LedgerEvent["type"]> = Extract<LedgerEvent, { type: Type }>;

export type Origin =
  | { readonly kind: "scratch" }
  | FromOrigin
  /** Source that no session wrote here, such as the reference. */
  | { readonly kind: "folder"; readonly name: string; readonly tree: Digest; readonly leftOut?: readonly LeftOut[] }
  /** `calibrate --reviewer`: reviews of mutants. It has costs, and no source. */
  | { readonly kind: "calibration" }
  /** `harness change`: a wish, the build to start from, and the house config's text (a blob). It has costs, and no source. */
  | { readonly kind: "change"; readonly wish: string; readonly base: string; readonly house: Digest };

/** A feature, as a record names it. */
export interface FeatureId {
  readonly name: string;
  /** Only for a project's own feature, which is another one once its spec, keys or checks have been edited. */
  readonly digest?: Digest;
}

/** What the sessions that follow are made with. */
export interface Setup {
  readonly agent: string;
  readonly models: Readonly<Partial<Record<Role, string>>>;
  readonly sandbox: "docker" | "local";
  readonly image: string;
  /** Covers the features' texts too. */
  readonly spec: Digest;
  readonly prompts: Digest;
  /** The features that the build is made for. Without any, it is made for the core alone. */
  readonly features?: readonly FeatureId[];
  /** The kit that the sessions are given. It is absent if they get none. */
  readonly kit?: Digest;
}

export interface HarnessStamp {
  readonly version: string;
  readonly digest: Digest;
}

export interface BuildCreated {
  readonly type: "build.created";
  readonly id: string;
  readonly episode: string;
  readonly scripted: boolean;
  readonly origin: Origin;
  readonly harness: HarnessStamp;
  /** Absent for a folder. */
  readonly setup?: Setup;
  /** The cap on the build's cost, which holds for a resumed build too unless the user gives another. */
  readonly capUsd?: number;
  /** Shared by the builds that go round build, grade and mend under one cap. */
  readonly series?: string;
}

export interface BuildResumed {
  readonly type: "build.resumed";
  readonly harness: HarnessStamp;
  readonly setup: Setup;
  readonly capUsd: number;
}

export interface ProbeResult {
  readonly probe: string;
  readonly ok: boolean;
  readonly detail?: string;
}

export interface PreflightFinished {
  readonly type: "preflight.finished";
  readonly ok: boolean;
  readonly probes: readonly ProbeResult[];
}

export interface SessionStarted {
  readonly type: "session.started";
  /** Unique in the build, such as `3-fixer`. */
  readonly session: string;
  readonly role: Role;
  /** 0 for the builder and for grading; a review and its fix share a round, counted from 1. */
  readonly round: number;
  readonly model: string;
  /** The tree that the session was given. */
  readonly tree?: Digest;
}

/** The source of a builder or fixer, saved after a turn that changed it, and again when the session ends. */
export interface SourceSaved {
  readonly type: "source.saved";
  readonly session: string;
  readonly tree: Digest;
  readonly leftOut: readonly LeftOut[];
}

export type SessionOutcome =
  | "finished"
  /** A limit on cost, time or turns ended it. */
  | "limit"
  /** The model refused, or never gave a usable answer. */
  | "gave-up"
  /** It broke its sandbox. */
  | "broken"
  | "fault"
  | "interrupted";

export interface SessionFinished {
  readonly type: "session.finished";
  readonly session: string;
  readonly outcome: SessionOutcome;
  readonly detail?: string;
  readonly seconds: number;
  /** The tree that a builder or fixer left. */
  readonly tree?: Digest;
  /** A JSON blob: `Transcript`. */
  readonly transcript?: Digest;
}

export interface Transcript {
  readonly version: 1;
  readonly steps: readonly Step[];
}

export type Step =
  | { readonly kind: "prompt"; readonly text: string }
  | { readonly kind: "reply"; readonly text: string }
  /** The model's thinking, as far as its service shows it. For Claude models this is a summary. */
  | { readonly kind: "thinking"; readonly text: string }
  /** `output` is what the model was shown. */
  | { readonly kind: "command"; readonly command: string; readonly output: string; readonly failed: boolean }
  | { readonly kind: "tool"; readonly name: string; readonly input: string; readonly output: string }
  /** From the harness: a retry, a shortened context. */
  | { readonly kind: "note"; readonly text: string };

/** Token counts, or US dollars for a million of each. */
export interface ByTokenKind {
  readonly input: number;
  readonly output: number;
  readonly cacheRead: number;
  readonly cacheWrite5m: number;
  readonly cacheWrite1h: number;
}

export interface RequestJudged {
  readonly type: "request.judged";
  /** A session, or `install` or `preflight`. */
  readonly source: string;
  readonly method: string;
  readonly url: string;
  readonly allowed: boolean;
  readonly rule: string;
  /** The upstream status; absent if the request was refused or no answer came. */
  readonly status?: number;
}

export type Severity = "high" | "medium" | "low";

export interface Finding {
  readonly severity: Severity;
  readonly title: string;
  readonly detail: string;
  readonly clauses: readonly string[];
  /** `harness` for a failed install or test run, or a MUST that the review left broken or untested. */
  readonly by: "reviewer" | "harness";
  /** The model's own severity, if the harness raised it. */
  readonly labelled?: Severity;
}

export interface ClauseAccount {
  readonly clause: string;
  readonly verdict: "held" | "broken" | "untested";
  readonly command?: string;
  readonly quote?: string;
  readonly reason?: string;
}

export interface ReviewFinished {
  readonly type: "review.finished";
  readonly session: string;
  readonly round: number;
  readonly tree: Digest;
  readonly clauses: readonly ClauseAccount[];
  readonly findings: readonly Finding[];
  /** How often it was sent back before it was accepted. */
  readonly sentBack: number;
}

/** A round's reviews and the harness's own findings, joined. */
export interface RoundReviewed {
  readonly type: "round.reviewed";
  readonly round: number;
  readonly tree: Digest;
  readonly findings: readonly Finding[];
}

export type LoopEnding =
  | "clean"
  | "fix-changed-nothing"
  | "out-of-rounds"
  | "broken"
  /** A build with this ending or any below can be resumed. */
  | "refused"
  | "limit"
  | "gave-up"
  | "fault"
  | "interrupted";

export interface LoopFinished {
  readonly type: "loop.finished";
  readonly ending: LoopEnding;
  readonly detail?: string;
}

export interface RecipeRead {
  readonly type: "recipe.read";
  readonly tree: Digest;
  /** `plain`, `file` (from `--recipe`), or a model's name. */
  readonly reader: string;
  readonly recipe?: Readonly<Record<string, string>>;
  /** Why there is no recipe. */
  readonly problem?: string;
}

export interface GradeFinished {
  readonly type: "grade.finished";
  readonly grade: GradeRecord;
}

/** A crash left half a line at the end of the log; these are its bytes. */
export interface TornLineSetAside {
  readonly type: "torn-line.set-aside";
  readonly base64: string;
}
