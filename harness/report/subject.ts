/** What an episode was about: the wish, the features, and the clauses that changed. */
import { clauseOf } from "../checking/check.ts";
import type { Builds } from "../ledger/builds.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import { type ChangeStage, changeStateOf, stageOf } from "../ledger/changes.ts";
import { DamagedRecord } from "../ledger/damage.ts";
import { creationOf, gradesOf } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { scenarioKindOf } from "./scenario-checks.ts";
import type { BuildSummary } from "./summary.ts";

export interface ClauseChanges {
  readonly added: readonly string[];
  readonly changed: readonly string[];
  readonly removed: readonly string[];
}

export interface EpisodeSubject {
  /** It is `null` unless the episode is a `harness change`. A public report leaves it out. */
  readonly wish: string | null;
  readonly stage: ChangeStage | null;
  readonly features: readonly string[];
  /** Against the build that the episode started from. It is `null` if there is none, or either has no grade. */
  readonly clauses: ClauseChanges | null;
}

/** `members` are the episode's builds, oldest first. */
export async function subjectOf(builds: Builds, members: readonly BuildSummary[]): Promise<EpisodeSubject> {
  const features = [...new Set(members.flatMap((member) => member.features))].sort();
  const change = members.find(({ origin }) => origin === "change");
  if (change === undefined) {
    const first = members.find(({ origin, mendOf, grade }) => origin === "from" && mendOf === null && grade !== null);
    return { wish: null, stage: null, features, clauses: first ? await againstParent(builds, first.id) : null };
  }
  const state = changeStateOf(await builds.open(change.id).entries());
  const { outcome, clauses = [], touches = [], features: used = [] } = state.draft?.outline ?? {};
  return {
    wish: [state.wish, ...state.answers].join("\n"),
    stage: stageOf(state),
    features: [...new Set([...features, ...used])].sort(),
    clauses: outcome === "feature" ? { added: clauses.map(({ id }) => id), changed: touches, removed: [] } : null,
  };
}

/** A grade stores the text of each clause that it checked, so two grades show how the spec changed between them. */
async function againstParent(builds: Builds, id: string): Promise<ClauseChanges | null> {
  const ledger = builds.open(id);
  try {
    const entries = await ledger.entries();
    const { origin } = creationOf(entries);
    if (origin.kind !== "from" || !builds.ids().includes(origin.build)) return null;
    const parent = builds.open(origin.build);
    const [now, was] = [await checkedClauses(ledger, entries), await checkedClauses(parent, await parent.entries())];
    if (!now || !was) return null;
    return {
      added: [...now.keys()].filter((clause) => !was.has(clause)),
      changed: [...now.keys()].filter((clause) => was.has(clause) && was.get(clause) !== now.get(clause)),
      removed: [...was.keys()].filter((clause) => !now.has(clause)),
    };
  } catch (error) {
    // The report names a damaged record in its own place.
    if (error instanceof DamagedRecord) return null;
    throw error;
  }
}

/** By the build's first whole grade, which is the nearest to the spec that it was made for. */
async function checkedClauses(
  ledger: Ledger,
  entries: readonly LedgerEntry[],
): Promise<Map<string, string> | undefined> {
  const grade = gradesOf(entries).find(
    ({ partial, blocked, explored }) => !partial && !blocked && explored === undefined,
  );
  if (grade === undefined) return undefined;
  const texts = await ledger.blobs.json<Record<string, string>>(grade.clauseTexts);
  // A generated scenario names a clause only when it fails, which says nothing of the spec.
  const directed = grade.checks.filter(
    (check) => scenarioKindOf(check) === undefined || (scenarioKindOf(check) === "corpus" && check.features),
  );
  const named = directed.flatMap(({ clauses }) => clauses.map(clauseOf));
  return new Map(Object.entries(texts).filter(([clause]) => named.includes(clause)));
}

export function clauseChangesText(clauses: ClauseChanges | null): string {
  const parts = Object.entries(clauses ?? {}).filter(([, ids]) => ids.length > 0);
  return parts.map(([how, ids]) => `${how} ${ids.join(", ")}`).join("; ") || (clauses ? "none" : "");
}
