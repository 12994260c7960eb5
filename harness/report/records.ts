/** Reads every record's summary. A damaged record is named, and never stops the rest. */
import { join, sep } from "node:path";
import { messageOf } from "../errors.ts";
import type { Builds } from "../ledger/builds.ts";
import { digestOf, shortDigest } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import { creationOf } from "../ledger/history.ts";
import { HEAD_FILE, type Ledger, LOG_FILE } from "../ledger/ledger.ts";
import { spendUsd } from "../ledger/sessions.ts";
import { harnessStamp } from "../ledger/stamp.ts";
import { groupBy } from "../lists.ts";
import { cacheDir } from "../paths.ts";
import { type Evidence, evidenceIn } from "../standing/evidence.ts";
import { DerivedCache } from "./cache.ts";
import { type LineCounts, linesOf } from "./lines.ts";
import { type Lineage, withLineage } from "./mending.ts";
import { type BuildSummary, summarise } from "./summary.ts";

/** How many records are read at once, which keeps the processor busy while files are opened and unzipped. */
const READ_AHEAD = 8;

export interface DamagedBuild {
  readonly id: string;
  /** The episode, or `null` if even the first event is lost. */
  readonly episode: string | null;
  readonly problem: string;
  /** The spend that the log shows before the damage. It is in no total. */
  readonly readableUsd: number;
}

export interface Records<Build> {
  /** Oldest first. */
  readonly builds: readonly Build[];
  readonly damaged: readonly DamagedBuild[];
}

export interface MeasuredBuild extends BuildSummary, Lineage {
  readonly lines: LineCounts | null;
}

/** Every build's summary, and the evidence that the records hold on their sources. */
export async function readSummaries(
  builds: Builds,
): Promise<Records<BuildSummary & Lineage> & { evidence: Evidence[] }> {
  const cache = openCache(builds, "summaries");
  const ids = builds.ids().sort();
  const alone = await readEach(builds, ids, (ledger) =>
    cache.get(ledger.id, [join(ledger.folder, LOG_FILE), join(ledger.folder, HEAD_FILE)], async () => {
      const record = { id: ledger.id, entries: await ledger.entries() };
      return { summary: summarise(record), evidence: evidenceIn(record) };
    }),
  );
  await cache.save(ids);

  // A cached summary knows only its own record. Where a source has a failure and several records, it is made again.
  const evidence = alone.builds.flatMap((read) => read.evidence);
  const byTree = groupBy(evidence, ({ tree }): Digest | null => tree);
  const contested = new Map(byTree.filter(([, all]) => all.some(({ kind }) => kind !== "accepted")));
  const summaries = new Map(alone.builds.map(({ summary }) => [summary.id, summary]));
  // A copied record is in no total, but its evidence and its damage count, as they do for `approve`.
  const distinct = builds.distinctIds().filter((id) => summaries.has(id));
  const together = await readEach(builds, distinct.sort(), async (ledger) => {
    const summary = summaries.get(ledger.id) as BuildSummary;
    const shared = contested.get(summary.tree) ?? [];
    if (shared.every(({ build }) => build === ledger.id)) return summary;
    return summarise({ id: ledger.id, entries: await ledger.entries() }, shared);
  });
  return {
    builds: withLineage(together.builds).toSorted((a, b) => Date.parse(a.created) - Date.parse(b.created)),
    damaged: [...alone.damaged, ...together.damaged],
    evidence,
  };
}

/** The summaries of one episode or of all, each with the size of its source. */
export async function readMeasured(builds: Builds, episode?: string): Promise<Records<MeasuredBuild>> {
  const all = await readSummaries(builds);
  const isWanted = (name: string | null): boolean => episode === undefined || name === null || name === episode;
  const wanted = new Map(all.builds.filter((build) => isWanted(build.episode)).map((build) => [build.id, build]));
  const cache = openCache(builds, "lines");
  const read = await readEach(builds, [...wanted.keys()], async ({ id, folder, blobs }) => {
    const summary = wanted.get(id) as BuildSummary & Lineage;
    const { tree } = summary;
    if (tree === null) return { ...summary, lines: null };
    const archive = join(folder, "blobs", `${tree}.tar.gz`);
    return { ...summary, lines: await cache.get(id, [archive], async () => linesOf(await blobs.tree(tree))) };
  });
  await cache.save(all.builds.map(({ id }) => id));
  return { builds: read.builds, damaged: [...all.damaged.filter((each) => isWanted(each.episode)), ...read.damaged] };
}

/** An error's message without the record's place on this machine, which a published report should not hold. */
export function problemOf(ledger: Ledger, error: unknown): string {
  return messageOf(error)
    .replace(`The record of ${ledger.id} is damaged: `, "")
    .replaceAll(`${ledger.folder}${sep}`, "")
    .replace(/\.$/, "");
}

export function openCache({ folder }: Builds, name: string): DerivedCache {
  return new DerivedCache(cacheDir("records", `${shortDigest(digestOf(folder))}-${name}`), harnessStamp().digest);
}

export async function readEach<Build>(
  builds: Builds,
  ids: readonly string[],
  read: (ledger: Ledger) => Promise<Build>,
): Promise<Records<Build>> {
  const records = { builds: [] as Build[], damaged: [] as DamagedBuild[] };
  for (let start = 0; start < ids.length; start += READ_AHEAD) {
    const ledgers = ids.slice(start, start + READ_AHEAD).map((id) => builds.open(id));
    for (const [index, result] of (await Promise.allSettled(ledgers.map(read))).entries()) {
      if (result.status === "fulfilled") records.builds.push(result.value);
      else records.damaged.push(await describeDamage(ledgers[index] as Ledger, result.reason));
    }
  }
  return records;
}

async function describeDamage(ledger: Ledger, error: unknown): Promise<DamagedBuild> {
  const named = { id: ledger.id, problem: problemOf(ledger, error) };
  try {
    const { entries } = await ledger.inspect();
    return { ...named, episode: creationOf(entries).episode, readableUsd: spendUsd(entries) };
  } catch {
    return { ...named, episode: null, readableUsd: 0 };
  }
}
