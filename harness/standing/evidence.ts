/** What one record says for and against each source in it, and which of that bars a source. */
import type { LedgerEntry } from "../ledger/chain.ts";
import { shortDigest } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import type { EntryOf } from "../ledger/history.ts";
import { oneLine } from "../text.ts";
import { ranRedactedCommands, soakAccident } from "./accidents.ts";
import { doubtsAboutRuns, failedToInstall, shortfallsOf } from "./grades.ts";

export interface BuildRecord {
  readonly id: string;
  readonly entries: readonly LedgerEntry[];
}

/** One thing that a record says of a source. It is plain JSON, and small. */
export interface Evidence {
  readonly kind: "accepted" | "rejected" | "unsafe" | "soak-failed";
  readonly tree: Digest;
  /** The record that holds it. The same source may have several. */
  readonly build: string;
  readonly at: string;
  /** The checks that gave a verdict. */
  readonly checksDigest?: Digest;
  /** A sentence for the user. It may quote hidden checks, so it must not be published. */
  readonly text: string;
  /** Set on a rejection by `explore`: the clauses that its scenario found broken. */
  readonly explored?: readonly string[];
  /** Why it does not count. */
  readonly setAside?: string | undefined;
  /** Set on a rejection that barred the source until other checks accepted it. */
  readonly overturned?: true;
}

type Statement = Omit<Evidence, "build" | "at">;

export function evidenceIn(record: BuildRecord): Evidence[] {
  return record.entries.flatMap((entry) =>
    statementsOf(entry, record).map((statement) => ({ ...statement, build: record.id, at: entry.at })),
  );
}

/** The evidence on one source, oldest first. A rejection is set aside once other checks have accepted the source. */
export function weigh(all: readonly Evidence[], tree: Digest | undefined): Evidence[] {
  const evidence = all.filter((each) => each.tree === tree).sort((a, b) => a.at.localeCompare(b.at));
  return evidence.map((each, index) => {
    if (each.kind !== "rejected" || each.setAside) return each;
    const laterAcceptances = evidence.slice(index).filter(({ kind, setAside }) => kind === "accepted" && !setAside);
    if (laterAcceptances.every(({ checksDigest }) => checksDigest === each.checksDigest)) return each;
    return { ...each, overturned: true, setAside: "Other checks have accepted the source since." };
  });
}

export function isBlocker({ kind, setAside }: Evidence): boolean {
  return kind !== "accepted" && setAside === undefined;
}

function statementsOf(entry: LedgerEntry, record: BuildRecord): Statement[] {
  if (entry.type === "grade.finished") return gradeStatements(entry, record);
  if (entry.type === "house.refused" && entry.unsafe) {
    return breachStatements(entry.unsafe.tree, `a deploy of ${record.id}`, entry.unsafe.breaches);
  }
  if (entry.type !== "soak.finished" || entry.outcome !== "failed") return [];
  const accident = soakAccident(entry, record.entries);
  const text = `This source failed a soak as ${record.id}: ${oneLine(entry.reason, 200)}`;
  return [{ kind: "soak-failed", tree: entry.tree, text, setAside: accident && `That soak ${accident}.` }];
}

function gradeStatements(entry: EntryOf<"grade.finished">, { id, entries }: BuildRecord): Statement[] {
  const { grade } = entry;
  const { tree, verdict, checksDigest } = grade;
  const because = (flaws: readonly string[]): string | undefined =>
    flaws.length > 0 ? `That grade ${flaws.join(", and ")}.` : undefined;

  const breaches = grade.checks.flatMap(({ runs, voided }) => [...runs, ...voided].flatMap((run) => run.breaches));
  const unsafe = breachStatements(tree, `a grade of ${id}`, breaches).map((statement) => ({
    ...statement,
    setAside: because(doubtsAboutRuns(grade)),
  }));
  if (verdict === "undecided") return unsafe;

  const flaws = shortfallsOf(grade);
  // An install can fail by accident, as when the harness is suspended. One that always fails is never accepted anyway.
  if (failedToInstall(grade)) flaws.push("ended before the build was installed");
  if (ranRedactedCommands(entry, entries) && verdict === "rejected") {
    flaws.push("ran commands from which a password had been blanked");
  }
  const explored = grade.explored !== undefined && { explored: grade.checks.flatMap(({ clauses }) => clauses) };
  const by = `${explored ? "`explore`, with " : ""}the checks ${shortDigest(checksDigest)}`;
  const text = `This source was ${verdict} as ${id} by ${by}: ${oneLine(grade.reason, 200)}`;
  return [...unsafe, { kind: verdict, tree, checksDigest, text, ...explored, setAside: because(flaws) }];
}

function breachStatements(tree: Digest, where: string, [first]: readonly string[]): Statement[] {
  if (first === undefined) return [];
  return [{ kind: "unsafe", tree, text: `This source broke a safety invariant in ${where}: ${oneLine(first, 200)}` }];
}
