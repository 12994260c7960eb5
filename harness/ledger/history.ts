/** Pure functions that derive a build's source, grades and costs from its events. */
import { UsageError } from "../errors.ts";
import type { Envelope, LedgerEntry } from "./chain.ts";
import { DamagedRecord } from "./damage.ts";
import type { Digest, EventOf, LedgerEvent } from "./events.ts";
import type { GradeRecord } from "./grade-record.ts";
import type { LeftOut } from "./left-out.ts";

export type EntryOf<Type extends LedgerEvent["type"]> = EventOf<Type> & Envelope;

export function eventsOf<Type extends LedgerEvent["type"]>(
  entries: readonly LedgerEntry[],
  type: Type,
): EntryOf<Type>[] {
  return entries.filter((entry) => entry.type === type) as EntryOf<Type>[];
}

export function creationOf([first]: readonly LedgerEntry[]): EntryOf<"build.created"> {
  if (first?.type !== "build.created") throw new DamagedRecord("The record does not begin with the build's creation.");
  return first;
}

/** Returns the build's source: the last that a builder or fixer saved, even one that was cut short or killed. */
export function currentTree(entries: readonly LedgerEntry[]): Digest | undefined {
  const { origin } = creationOf(entries);
  // What a change's sessions save is a draft, which must never be taken for a controller.
  if (origin.kind === "change") return undefined;
  const written = entries.flatMap((entry) =>
    entry.type === "source.saved" || entry.type === "session.finished" ? (entry.tree ?? []) : [],
  );
  return written.at(-1) ?? ("tree" in origin ? origin.tree : undefined);
}

/** Returns what was left out of this source when it was stored. */
export function leftOutOf(entries: readonly LedgerEntry[], tree: Digest | undefined): readonly LeftOut[] {
  const { origin } = creationOf(entries);
  const saved = eventsOf(entries, "source.saved").findLast((save) => save.tree === tree);
  return saved?.leftOut ?? (origin.kind === "folder" ? origin.leftOut : undefined) ?? [];
}

export function requireTree(entries: readonly LedgerEntry[]): Digest {
  const tree = currentTree(entries);
  if (tree !== undefined) return tree;
  const { id, origin } = creationOf(entries);
  if (origin.kind === "change") throw new UsageError(`${id} is a change. \`harness show ${id}\` names its builds.`);
  throw new UsageError(`Build ${id} has no source yet. \`harness build --resume ${id}\` continues it.`);
}

export interface RoundTree {
  /** 0 for the builder's. */
  readonly round: number;
  readonly tree: Digest;
}

/** Returns the source as the builder left it, and then as each round's fixer did. */
export function treesByRound(entries: readonly LedgerEntry[]): RoundTree[] {
  if (creationOf(entries).origin.kind === "change") return [];
  const roundOf = new Map(eventsOf(entries, "session.started").map(({ session, round }) => [session, round]));
  const trees = new Map<number, Digest>();
  for (const { session, tree } of eventsOf(entries, "session.finished")) {
    if (tree !== undefined) trees.set(roundOf.get(session) ?? 0, tree);
  }
  return [...trees].map(([round, tree]) => ({ round, tree }));
}

export function gradesOf(entries: readonly LedgerEntry[]): GradeRecord[] {
  return eventsOf(entries, "grade.finished").map(({ grade }) => grade);
}

export function capOf(entries: readonly LedgerEntry[]): number | undefined {
  return (eventsOf(entries, "build.resumed").at(-1) ?? creationOf(entries)).capUsd;
}

/** Returns how the loop last ended, or `undefined` if it is running or was killed. */
export function endingOf(entries: readonly LedgerEntry[]): EntryOf<"loop.finished"> | undefined {
  const last = entries.findLast(({ type }) => type === "loop.finished" || type === "build.resumed");
  return last?.type === "loop.finished" ? last : undefined;
}

export interface CallCost {
  readonly session: string;
  readonly costUsd: number;
  readonly estimated: boolean;
  readonly scripted: boolean;
  /** Absent if the harness died during the call. */
  readonly finished?: EntryOf<"call.finished">;
  readonly model: string;
}

/** Returns every model call. One whose end was never recorded costs what was reserved for it. */
export function callsOf(entries: readonly LedgerEntry[]): CallCost[] {
  const calls = new Map<string, CallCost>();
  for (const entry of entries) {
    if (entry.type !== "call.admitted" && entry.type !== "call.finished") continue;
    const { session, model, scripted } = entry;
    const cost =
      entry.type === "call.admitted"
        ? { costUsd: entry.reservedUsd, estimated: true }
        : { costUsd: entry.costUsd, estimated: entry.estimated, finished: entry };
    calls.set(`${session} ${entry.call}`, { session, model, scripted, ...cost });
  }
  return [...calls.values()];
}

export function totalUsd(calls: readonly CallCost[]): number {
  return calls.reduce((sum, { costUsd }) => sum + costUsd, 0);
}
