/** The events of soaks, approvals and deploys. The rules in `events.ts` apply here too. */
import type { Digest, HarnessStamp } from "./events.ts";

export type HouseEvent = SoakFinished | ApprovalGiven | HouseRefused | DeployStepped | DeployFinished | DeployRetired;

export type SoakOutcome = "passed" | "failed" | "undecided";

export interface RoomFigures {
  readonly room: string;
  /** What people call the room. Older records have none. */
  readonly label?: string;
  readonly degreeHoursCold: number;
  readonly degreeHoursWarm: number;
  readonly switchesPerHour: number;
  readonly hoursHeating: number;
  /** The highest temperature of a floor that has a probe. */
  readonly hottestFloor?: number;
}

export interface SoakFinished {
  readonly type: "soak.finished";
  readonly outcome: SoakOutcome;
  /** The outcome's cause, in one sentence. */
  readonly reason: string;
  readonly tree: Digest;
  /** Absent if the README gave none. */
  readonly recipe?: Readonly<Record<string, string>>;
  /** The digest of the house config that was simulated. */
  readonly house: Digest;
  /** The digest of that house without its targets and schedules. Absent in a soak by version 0.1.0. */
  readonly wiring?: Digest;
  /** The features that the house used or the build was held to. */
  readonly features?: readonly string[];
  /** Set in a house with own features: the digest of their declarations, and of the reference with their edits. */
  readonly ownReference?: Digest;
  /** Set if it failed for nothing but heating the rooms otherwise than the reference did. */
  readonly onlyComfort?: true;
  /** Simulated. */
  readonly days: number;
  readonly seed: number;
  readonly sandbox: "docker" | "local";
  /** Safety invariants broken, in words. */
  readonly breaches: readonly string[];
  readonly rooms: readonly RoomFigures[];
  /** The reference controller's figures, with the same weather and faults. */
  readonly reference?: readonly RoomFigures[];
  /** Simulated. Less than `days` if the soak ended early. */
  readonly hours?: number;
  readonly rate?: number;
  readonly seconds?: number;
  /** The share of the time in which the machine stood still. */
  readonly starvedShare?: number;
  /** A JSON blob, for plots. Absent if the soak never began. */
  readonly series?: Digest;
  /** Set if the series also has the lines of the build from before a change. */
  readonly compared?: true;
}

/** What an approval binds. Its own digest is taken over these, and is what `--digest` repeats. */
export interface Binding {
  readonly tree: Digest;
  readonly recipe: Digest;
  /** The hashes of the `grade.finished` and `soak.finished` entries. */
  readonly grade: Digest;
  readonly soak: Digest;
  readonly house: Digest;
}

export interface ApprovalGiven {
  readonly type: "approval.given";
  readonly digest: Digest;
  readonly binding: Binding;
  /** The house config, as a JSON blob of `{text, ca?}`. */
  readonly houseFile: Digest;
  /** The features for which the grade had to accept the source. */
  readonly features?: readonly string[];
  /** In a house with a boiler: the digest of what each relay is taken for, which the person confirmed. */
  readonly relays?: Digest;
  /** `config`: the build was approved before, and only the house config is new. */
  readonly scope: "build" | "config";
  /** An answer at a terminal, or `--digest`. */
  readonly by: "prompt" | "digest";
  readonly harness: HarnessStamp;
  /** Made from `digest` with a key that only the approving user has. */
  readonly seal: string;
}

export interface HouseRefused {
  readonly type: "house.refused";
  readonly action: "approve" | "deploy" | "rollback";
  readonly reasons: readonly string[];
  /** Safety invariants that this source broke in the verification set on the house machine. */
  readonly unsafe?: { readonly tree: Digest; readonly breaches: readonly string[] };
}

export type DeployStep = "begun" | "installed" | "verified" | "staged" | "stopped-old" | "started-new";

/** Written once the step is done. */
export interface DeployStepped {
  readonly type: "deploy.stepped";
  /** Names this attempt, and the release that it makes on the house machine. */
  readonly release: string;
  readonly step: DeployStep;
  readonly detail?: string;
}

export type DeployOutcome =
  | "deployed"
  /** It stopped before the running controller was touched. */
  | "abandoned"
  /** It was not healthy in time, and what ran before was put back. */
  | "rolled-back"
  /** Contact with the house machine was lost during the switch. A later event of the same release gives the outcome. */
  | "unknown";

export interface DeployFinished {
  readonly type: "deploy.finished";
  readonly release: string;
  readonly action: "deploy" | "rollback";
  readonly outcome: DeployOutcome;
  readonly detail?: string;
  readonly approval: Digest;
  /** The image's id on the house machine. */
  readonly image?: string;
}

/** Another release replaced this one. */
export interface DeployRetired {
  readonly type: "deploy.retired";
  readonly release: string;
  readonly successor: string;
}
