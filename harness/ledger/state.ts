import type { Entry } from "./chain.ts";
import type { Ending, Finding } from "./events.ts";
import type { Verdict } from "./grade-record.ts";
import { creationOf, endingOf, eventsOf, standingGrade } from "./history.ts";

export type State =
  /** The loop is running, or its process was killed. */
  | "building"
  /** The loop can be resumed. */
  | "stopped"
  | "broken"
  | "findings-remain"
  /** Waiting for a grade. */
  | "built"
  | Verdict
  | "calibration";

const AFTER: Record<Ending, State> = {
  clean: "built",
  "fix-changed-nothing": "findings-remain",
  "out-of-rounds": "findings-remain",
  broken: "broken",
  refused: "stopped",
  limit: "stopped",
  "gave-up": "stopped",
  fault: "stopped",
  interrupted: "stopped",
};

export function stateOf(entries: readonly Entry[]): State {
  const { origin } = creationOf(entries);
  if (origin.kind === "calibration") return "calibration";
  const verdict = standingGrade(entries)?.verdict;
  if (verdict) return verdict;
  if (origin.kind === "folder") return "built";
  const ending = endingOf(entries)?.ending;
  return ending ? AFTER[ending] : "building";
}

export function isResumable(ending: Ending | undefined): boolean {
  return ending === undefined || AFTER[ending] === "stopped";
}

/** What the last review found. */
export function openFindings(entries: readonly Entry[]): readonly Finding[] {
  return eventsOf(entries, "round.reviewed").at(-1)?.findings ?? [];
}
