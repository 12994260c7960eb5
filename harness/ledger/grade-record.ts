import type { Digest, FeatureId, HarnessStamp } from "./events.ts";

export type Verdict = "accepted" | "rejected" | "undecided";
export type CheckOutcome = "pass" | "fail" | "undecided";
export type RunOutcome = "pass" | "fail" | "error";

export interface GradeRecord {
  readonly verdict: Verdict;
  /** The verdict's cause, in one sentence. */
  readonly reason: string;
  readonly seconds: number;
  readonly tree: Digest;
  /** Set by `--rounds`: the tree is an earlier one, as this round left it (0: the builder), not the build's own. */
  readonly round?: number;
  readonly recipe?: Readonly<Record<string, string>>;
  /** The recipe came from `--recipe`, not from the README. */
  readonly recipeGiven: boolean;
  /** Why no check could run. */
  readonly blocked?: Blockage;
  readonly spec: Digest;
  /** Covers the core's checks and the code that decides a verdict. */
  readonly checksDigest: Digest;
  readonly calibrated: boolean;
  /** The features that it was for. Without any, it was for the core alone. */
  readonly features?: readonly GradedFeature[];
  readonly harness: HarnessStamp;
  readonly sandbox: "docker" | "local";
  /** The toolchain image. */
  readonly image: string;
  readonly runsPerCheck: number;
  readonly jobs: number;
  readonly seed: number;
  /** `--only` left checks out. */
  readonly partial: boolean;
  /** Set by `explore`: how many scenarios it played. `checks` then holds only those that failed. */
  readonly explored?: number;
  /** MUST clauses that no check covers. */
  readonly uncovered: readonly string[];
  /** The text of every clause that a check names, as a JSON blob of `Record<id, text>`. */
  readonly clauseTexts: Digest;
  readonly checks: readonly CheckRecord[];
}

export interface GradedFeature extends FeatureId {
  /** Covers the feature's checks and the code that decides a verdict. */
  readonly checksDigest: Digest;
  readonly calibrated: boolean;
  /** Those of the grade's uncovered MUST clauses that are this feature's. */
  readonly uncovered?: readonly string[];
}

export interface Blockage {
  /** `docs`: the README is missing or wrong. `build`: another fault of the build. `environment`: not its fault. */
  readonly cause: "docs" | "build" | "environment";
  readonly detail: string;
}

export interface CheckRecord {
  readonly id: string;
  readonly clauses: readonly string[];
  /** The features that its runs use. Its outcome says nothing of a house that lacks any of them. */
  readonly features?: readonly string[];
  /** It tests a MUST. */
  readonly required: boolean;
  /** The expectation, in words, if the check belongs to the verification set. */
  readonly verification?: string;
  readonly outcome: CheckOutcome;
  /** The scenario file's text, if the check is a scenario and failed. */
  readonly scenario?: string;
  /** Set on a failed scenario that this grade generated, or shrank from one that it generated. */
  readonly generated?: true;
  /** Set on a scenario that this grade shrank, which therefore needs each of its features to fail. */
  readonly shrunk?: true;
  readonly runs: readonly RunRecord[];
  /** Runs that a starved machine made void, and that were repeated. */
  readonly voided: readonly RunRecord[];
}

export interface RunRecord {
  readonly outcome: RunOutcome;
  /** Why it failed, or why there is no answer. */
  readonly reason?: string;
  readonly failure?: FailureKind;
  /** The clauses that the spec model found broken. */
  readonly clauses?: readonly string[];
  /** Safety invariants broken, in words. */
  readonly breaches: readonly string[];
  /** The worst lateness of the harness or the sandbox during the run. */
  readonly latenessMs: number;
  readonly seconds: number;
  /** A JSON blob: the run's `Timeline`. Absent if the run never began. */
  readonly timeline?: Digest;
}

export type FailureKind =
  /** An expectation of the check was not met. */
  | "assertion"
  /** A safety invariant was broken. */
  | "safety"
  /** The controller did not come up, or the build did not install. */
  | "start"
  /** The build went past one of its limits, or impersonated a device. */
  | "limit"
  /** The README is missing, or its commands are. */
  | "docs";
