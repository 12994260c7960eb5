/** What one record says for and against each source in it, and which of that bars a source. */
import type { LedgerEntry } from "../ledger/chain.ts";
import { shortDigest } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import { acceptedFeatures, isAmong, namesOf, projected, smallestSets } from "../ledger/features.ts";
import type { CheckRecord, GradeRecord } from "../ledger/grade-record.ts";
import { currentTree, type EntryOf } from "../ledger/history.ts";
import { groupBy } from "../lists.ts";
import { oneLine } from "../text.ts";
import { mayBeOfReference, ranRedactedCommands, soakAccident } from "./accidents.ts";
import { areSameChecks, type ChecksUsed, OF_EVERY_BUILD } from "./features.ts";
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
  /** The features that it is accepted for, or those of the run that failed. */
  readonly features?: ChecksUsed["features"];
  /** Those of them of which any one may have caused a failure. If there are none, the failure needs all its `features`. */
  readonly suspects?: readonly string[];
  /** Set on a failed soak that may be the fault of an own feature's reference. */
  readonly mayBeOfReference?: boolean;
  /** Whether `build --mend` can tell a builder of it, if it starts from the record that holds it. */
  readonly isMendable?: boolean;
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
  const tree = currentTree(record.entries);
  return record.entries.flatMap((entry) =>
    statementsOf(entry, record).map((statement) => ({
      ...statement,
      build: record.id,
      at: entry.at,
      isMendable: statement.tree === tree && entry.type !== "house.refused",
    })),
  );
}

/** Whether a failure counts where these features are required of its source. */
export function countsFor({ features, suspects = [] }: Evidence, required: readonly string[]): boolean {
  return suspects.some((name) => required.includes(name)) || isAmong(namesOf(features), required);
}

/**
 * The evidence on one source, oldest first, where it needs these features. A failure of other features is set aside.
 * So is a rejection, once other checks have accepted the source for the same features.
 */
export function weigh(all: readonly Evidence[], tree: Digest | undefined, features: readonly string[]): Evidence[] {
  const evidence = all.filter((each) => each.tree === tree).sort((a, b) => a.at.localeCompare(b.at));
  return evidence.map((each, index) => {
    if (each.kind === "accepted" || each.setAside) return each;
    const concerned = namesOf(each.features);
    if (!countsFor(each, features)) {
      const needed = each.suspects?.join(" or ") || concerned.join(" with ");
      return { ...each, setAside: `That counts only where ${needed} is required of it.` };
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
  const about = { features, suspects: suspectsAmong(entry.features), mayBeOfReference: mayBeOfReference(entry) };
  return [{ kind: "soak-failed", tree: entry.tree, ...about, text, setAside: accident && `That soak ${accident}.` }];
}

/** Nearly every run has the features of every build, so to suspect them would bar the source from every house. */
function suspectsAmong(features: readonly string[] = []): string[] {
  return features.filter((name) => !OF_EVERY_BUILD.includes(name));
}

/** A grade for several features says as much as a grade for each set of them would. */
function gradeStatements(entry: EntryOf<"grade.finished">, record: BuildRecord): Statement[] {
  const { grade } = entry;
  const failsCore = projected(grade, []).verdict === "rejected";
  const failed = grade.checks.filter(({ required, outcome }) => required && outcome === "fail");
  const rejected = failsCore ? [[]] : smallestSets(failed.map(({ features }) => features));
  // `explore` records only its failures, so what it leaves out has not passed.
  const accepted = grade.explored === undefined ? acceptedFeatures(grade) : undefined;
  const parts = [...(accepted ? [accepted] : []), ...rejected].map((features) => projected(grade, features));
  return [
    ...unsafeStatements(grade, record),
    ...parts.flatMap((part) => verdictStatements({ ...entry, grade: part }, record)),
  ];
}

/** One for each set of features with a breach. A breach of the core, or a shrunk one, explains those of larger sets. */
function unsafeStatements(grade: GradeRecord, { id }: BuildRecord): Statement[] {
  const breachesOf = ({ runs, voided }: CheckRecord): string[] => [...runs, ...voided].flatMap((run) => run.breaches);
  const unsafe = grade.checks.filter((check) => breachesOf(check).length > 0);
  const explaining = unsafe.filter(({ shrunk, features = [] }) => shrunk || features.length === 0);
  const others = unsafe.filter(({ features = [] }) => !explaining.some((each) => isAmong(each.features, features)));
  const checks = groupBy([...explaining, ...others], ({ features = [] }) => features.join()).flatMap(([, same]) =>
    same.slice(0, 1),
  );
  return checks.flatMap((check) => {
    const part = projected(grade, check.features ?? []);
    const suspects = check.shrunk ? [] : suspectsAmong(check.features);
    const about = { ...featuresIn(part), suspects, setAside: because(doubtsAboutRuns(part)) };
    return breachStatements(grade.tree, `a grade of ${id}`, breachesOf(check)).map((each) => ({ ...each, ...about }));
  });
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
