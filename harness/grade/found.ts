import type { Check } from "../checking/check.ts";
import type { Builds } from "../ledger/builds.ts";
import type { LedgerEntry } from "../ledger/chain.ts";
import type { Digest } from "../ledger/events.ts";
import { eventsOf, gradesOf } from "../ledger/history.ts";
import { briefOf } from "../ledger/mend-brief.ts";
import { parseScenario } from "../scenario/format.ts";
import { foundCheck, isFound } from "./scenarios.ts";

/** The scenarios that a source, or a build that it was made from, has failed in any record. Every later grade plays them. */
export async function foundAgainst(builds: Builds, build: string, tree: Digest): Promise<Check[]> {
  const records = new Map<string, readonly LedgerEntry[]>();
  for (const id of builds.ids()) records.set(id, (await builds.open(id).inspect()).entries);
  const lineage = new Set([build]);
  for (const id of lineage) {
    const origin = eventsOf(records.get(id) ?? [], "build.created")[0]?.origin;
    if (origin?.kind === "from") lineage.add(origin.build);
    // A folder may be an edited copy of any build's source.
    if (origin?.kind === "folder") for (const other of records.keys()) lineage.add(other);
  }
  const texts = [...records]
    .flatMap(([id, entries]) => gradesOf(entries).filter((grade) => lineage.has(id) || grade.tree === tree))
    .flatMap(({ checks }) => checks.filter(isFound).flatMap(({ scenario }) => scenario ?? []));
  const witnesses = [...lineage].flatMap((id) => briefOf(records.get(id) ?? [])?.witnesses ?? []);
  return [...new Set([...texts, ...witnesses.map(({ scenario }) => scenario)])].map((text) =>
    foundCheck(parseScenario(text)),
  );
}
