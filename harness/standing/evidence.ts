/** What one record says for and against each source in it, and which of that bars a source. */
import type { LedgerEntry } from "../ledger/chain.ts";
import { shortDigest } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import { acceptedFeatures, isAmong, namesOf, projected, smallestSets } from "../ledger/features.ts";
import type { CheckRecord, GradeRecord } from "../ledger/grade-record.ts";
import type { EntryOf } from "../ledger/history.ts";
import { oneLine } from "../text.ts";
import { ranRedactedCommands, soakAccident } from "./accidents.ts";
import { areSameChecks, type ChecksUsed } from "./features.ts";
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
  /** The features that it is accepted for, or that all have to be required of the source for a failure to count. */
  readonly features?: ChecksUsed["features"];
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

/**
 * The evidence on one source, oldest first, where it needs these features. A failure that needs any other is set aside.
 * So is a rejection, once other checks have accepted the source for the same features.
 */
export function weigh(all: readonly Evidence[], tree: Digest | undefined, features: readonly string[]): Evidence[] {
  const evidence = all.filter((each) => each.tree === tree).sort((a, b) => a.at.localeCompare(b.at));
  return evidence.map((each, index) => {
    if (each.kind === "accepted" || each.setAside) return each;
    const concerned = namesOf(each.features);
    if (!isAmong(concerned, features)) {
      return { ...each, setAside: `That counts only where ${concerned.join(" with ")} is required of it.` };
    }
    if (each.kind !== "rejected") return each;
    const laterAcceptances = evidence
      .slice(index)
      .filter((later) => later.kind === "accepted" && !later.setAside && isAmong(concerned, namesOf(later.features)));
    if (laterAcceptances.every((later) => areSameChecks(each, later))) return each;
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
  const features = entry.features?.map((name) => ({ name }));
  return [{ kind: "soak-failed", tree: entry.tree, features, text, setAside: accident && `That soak ${accident}.` }];
}

/** A grade for several features says as much as a grade for each set of them would. */
function gradeStatements(entry: EntryOf<"grade.finished">, record: BuildRecord): Statement[] {
  const { grade } = entry;
  const breachesOf = ({ runs, voided }: CheckRecord): string[] => [...runs, ...voided].flatMap((run) => run.breaches);
  const setsOf = (matters: (check: CheckRecord) => boolean): string[][] =>
    smallestSets(grade.checks.filter(matters).map(({ features }) => features));

  const unsafe = setsOf((check) => breachesOf(check).length > 0).flatMap((features) => {
    const part = projected(grade, features);
    const about = { ...featuresIn(part), setAside: because(doubtsAboutRuns(part)) };
    const statements = breachStatements(grade.tree, `a grade of ${record.id}`, part.checks.flatMap(breachesOf));
    return statements.map((statement) => ({ ...statement, ...about }));
  });
  const failsCore = projected(grade, []).verdict === "rejected";
  const rejected = failsCore ? [[]] : setsOf(({ required, outcome }) => required && outcome === "fail");
  // `explore` records only its failures, so what it leaves out has not passed.
  const accepted = grade.explored === undefined ? acceptedFeatures(grade) : undefined;
  const parts = [...(accepted ? [accepted] : []), ...rejected].map((features) => projected(grade, features));
  return [...unsafe, ...parts.flatMap((part) => verdictStatements({ ...entry, grade: part }, record))];
}

function verdictStatements(entry: EntryOf<"grade.finished">, { id, entries }: BuildRecord): Statement[] {
  const { grade } = entry;
  const { tree, verdict, checksDigest } = grade;
  if (verdict === "undecided") return [];
  const flaws = shortfallsOf(grade);
  // An install can fail by accident, as when the harness is suspended. One that always fails is never accepted anyway.
  if (failedToInstall(grade)) flaws.push("ended before the build was installed");
  if (ranRedactedCommands(entry, entries) && verdict === "rejected") {
    flaws.push("ran commands from which a password had been blanked");
  }
  const explored = grade.explored !== undefined && { explored: grade.checks.flatMap(({ clauses }) => clauses) };
  const by = `${explored ? "`explore`, with " : ""}the checks ${shortDigest(checksDigest)}`;
  const scope = grade.features?.length ? ` for ${namesOf(grade.features).join(", ")}` : "";
  const text = `This source was ${verdict}${scope} as ${id} by ${by}: ${oneLine(grade.reason, 200)}`;
  return [{ kind: verdict, tree, checksDigest, ...featuresIn(grade), text, ...explored, setAside: because(flaws) }];
}

function featuresIn({ features = [] }: GradeRecord): Pick<Evidence, "features"> {
  return features.length > 0 ? { features: features.map(({ name, checksDigest }) => ({ name, checksDigest })) } : {};
}

function because(flaws: readonly string[]): string | undefined {
  return flaws.length > 0 ? `That grade ${flaws.join(", and ")}.` : undefined;
}

function breachStatements(tree: Digest, where: string, [first]: readonly string[]): Statement[] {
  if (first === undefined) return [];
  return [{ kind: "unsafe", tree, text: `This source broke a safety invariant in ${where}: ${oneLine(first, 200)}` }];
}
