import {
  type Heard,
  type Incident,
  isHeard,
  LONGEST_SILENCE_MS,
  openAfter,
  type RecordingEntry,
} from "../judge/entries.ts";
import { roundedDuration } from "../judge/format.ts";
import { DAMAGED_LINE } from "./recording.ts";

/** A breach is over an hour after it stops. One that outlasts its release by this much has gone on under the next. */
const INHERITED_BREACH_MS = 2 * 3_600_000;

/** What the end of a recording says of the house now. */
export interface PresentState {
  readonly open: readonly Incident[];
  /** What is wrong at the moment, whether or not it is an incident yet. */
  readonly troubles: readonly string[];
  /** Why the watcher cannot tell how the house is, if it cannot. */
  readonly blindness: string | undefined;
  /** The destinations that have not taken their last alert. */
  readonly unreached: readonly string[];
}

/** `sinceMs` is when the running build was deployed. */
export function presentState(entries: Iterable<RecordingEntry>, sinceMs: number, nowMs: number): PresentState {
  let open: readonly Incident[] = [];
  let troubles: readonly string[] = [];
  let last: Heard | undefined;
  const unreached = new Set<string>();
  for (const entry of entries) {
    open = openAfter(open, entry);
    troubles = troublesAfter(troubles, entry);
    // A copy that is made while the watcher writes may end in half a line.
    if (isHeard(entry) && !(entry.kind === "lost" && entry.cause === DAMAGED_LINE)) last = entry;
    if (entry.kind === "header") for (const { to } of entry.waiting ?? []) unreached.add(to);
    if (entry.kind === "alert" && entry.atMs >= sinceMs) for (const to of entry.to) unreached.add(to);
    if (entry.kind === "alerted" && (entry.delivered || entry.atMs < sinceMs)) unreached.delete(entry.to);
  }
  open = open.filter((incident) => countsAgainst(incident, sinceMs, nowMs));
  return { open, troubles, blindness: blindnessAfter(last, nowMs), unreached: [...unreached] };
}

/** Whether an incident that is open at `nowMs` concerns the release that was deployed at `sinceMs`. */
export function countsAgainst({ kind, atMs }: Incident, sinceMs: number, nowMs: number): boolean {
  return kind !== "breach" || atMs >= sinceMs || nowMs >= sinceMs + INHERITED_BREACH_MS;
}

/** On each connection, the watcher records anew what is wrong. */
export function troublesAfter(troubles: readonly string[], entry: RecordingEntry): readonly string[] {
  return entry.kind === "trouble" ? entry.texts : entry.kind === "connected" ? [] : troubles;
}

function blindnessAfter(last: Heard | undefined, nowMs: number): string | undefined {
  if (!last) return "The watcher has recorded nothing.";
  if (last.kind === "lost") return `The watcher is not listening to the broker: ${last.cause}.`;
  const silenceMs = nowMs - last.atMs;
  return silenceMs > LONGEST_SILENCE_MS
    ? `The watcher has recorded nothing for ${roundedDuration(silenceMs)}.`
    : undefined;
}
