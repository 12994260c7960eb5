/** Goes round build, grade and mend under one cap. */

import { setMaxListeners } from "node:events";
import { join } from "node:path";
import { EnvironmentFault, Interrupted, Refusal } from "../errors.ts";
import { Budget } from "../gateway/model/budget.ts";
import { foundAgainst } from "../grade/found.ts";
import { grade } from "../grade/grade.ts";
import type { Builds } from "../ledger/builds.ts";
import { digestOf, shortDigest } from "../ledger/digest.ts";
import { namesOf } from "../ledger/features.ts";
import type { GradeRecord } from "../ledger/grade-record.ts";
import { capOf, creationOf, eventsOf, requireTree } from "../ledger/history.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { STALE_MS, tryLock } from "../ledger/lock.ts";
import { spendText } from "../ledger/sessions.ts";
import { type BuildStart, resumeBuild, startBuild } from "../loop/builds.ts";
import type { LoopOptions } from "../loop/options.ts";
import type { BuildRecord } from "../standing/evidence.ts";
import { dollars } from "../text.ts";
import { type MendOptions, mendStart } from "./brief.ts";
import { nextMove, type SeriesEnding, type SeriesLimits, type SeriesMove, usedUsd } from "./next-move.ts";

export interface SeriesOptions extends MendOptions, SeriesLimits {
  /** Recorded in each of its builds. A later call with the same name goes on from where the records stand. */
  readonly name: string;
  /** Says how the first build starts. It is not called if that build exists. */
  readonly start: () => Promise<BuildStart> | BuildStart;
  /** Its limit on cost is replaced by what is left of `capUsd`, which covers the whole series, earlier calls included. */
  readonly loop: LoopOptions;
  readonly onGrade?: (build: string, grade: GradeRecord) => void;
}

export interface Series {
  readonly ending: SeriesEnding;
  /** Oldest first. If the ending is `accepted`, the last is the accepted build. */
  readonly builds: readonly BuildRecord[];
}

/** The builds of a series, oldest first. A series that took up an existing build is named after it. */
export async function buildsOfSeries(builds: Builds, name: string): Promise<BuildRecord[]> {
  const members: BuildRecord[] = [];
  for (const id of builds.distinctIds()) {
    const ledger = builds.open(id);
    const [created] = eventsOf((await ledger.inspect()).entries, "build.created");
    if (id === name || created?.series === name) members.push({ id, entries: await ledger.entries() });
  }
  return members.sort((a, b) => creationOf(a.entries).at.localeCompare(creationOf(b.entries).at));
}

/** The cap that a series last had: that of its last build, and what the builds before that had used. */
export function capOfSeries(members: readonly BuildRecord[]): number | undefined {
  const records = members.map(({ entries }) => entries);
  const last = records.at(-1);
  const cap = last && capOf(last);
  return cap === undefined ? undefined : cap + usedUsd(records.slice(0, -1));
}

/** Builds, grades and mends until a build is accepted or the series must stop. No finished step is paid for again. */
export async function buildUntilAccepted(options: SeriesOptions): Promise<Series> {
  const { builds, name, loop, grading } = options;
  await builds.makeFolder();
  const taken = new AbortController();
  // Two processes would each mend the same rejection, and each spend what is left of the cap.
  const release = await tryLock(join(builds.folder, `.series-${shortDigest(digestOf(name))}`), {
    waitMs: STALE_MS + 3000,
    signal: loop.signal,
    onWait: () => loop.progress.line("Waiting to see whether another process still runs these builds"),
    onLost: () => taken.abort(new EnvironmentFault("Another process took these builds over.")),
  });
  if (!release) throw new Refusal("Another process is at work on these builds.");
  const signal = AbortSignal.any([loop.signal, taken.signal]);
  setMaxListeners(0, signal);
  return makeMoves({ ...options, loop: { ...loop, signal }, grading: { ...grading, signal } }).finally(release);
}

async function makeMoves(options: SeriesOptions): Promise<Series> {
  for (let last: SeriesMove | undefined; ; ) {
    const builds = await buildsOfSeries(options.builds, options.name);
    const records = builds.map(({ entries }) => entries);
    const next = nextMove(records, { ...options, features: namesOf(options.grading.suite.features) }, last);
    if ("ending" in next) return { ending: next.ending, builds };
    try {
      options.loop.signal.throwIfAborted();
      await makeMove(next.move, builds, options);
    } catch (error) {
      // The caller still needs to know what was made, to say how to go on.
      if (!(options.loop.signal.reason instanceof Interrupted) || builds.length === 0) throw error;
      return { ending: "stopped", builds: await buildsOfSeries(options.builds, options.name) };
    }
    last = next.move;
  }
}

async function makeMove(move: SeriesMove, members: readonly BuildRecord[], options: SeriesOptions): Promise<void> {
  const { builds, name: series, loop, capUsd, mends } = options;
  const records = members.map(({ entries }) => entries);
  const after = (earlier: typeof records): LoopOptions => ({
    ...loop,
    limits: { ...loop.limits, usd: capUsd - usedUsd(earlier) },
  });
  const latest = members.at(-1);
  if (latest === undefined) {
    await startBuild(builds, { ...(await options.start()), series }, after([]));
    return;
  }
  const ledger = builds.open(latest.id);
  if (move === "grade") return gradeLatest(ledger, capUsd - usedUsd(records), options);
  if (move === "resume") {
    await resumeBuild(ledger, after(records.slice(0, -1)));
    return;
  }
  const cost = loop.access.builder.scripted ? "scripted" : `${spendText(...records)} of ${dollars(capUsd)} spent`;
  loop.progress.line(`\nMend ${members.length} of at most ${mends} (${cost})`);
  await startBuild(builds, { ...(await mendStart(ledger, options)), series }, after(records));
}

async function gradeLatest(ledger: Ledger, leftUsd: number, options: SeriesOptions): Promise<void> {
  const { builds, grading, onGrade } = options;
  const digest = requireTree(await ledger.entries());
  const found = grading.suite.isModelled ? await foundAgainst(builds, ledger.id, digest) : [];
  const budget = new Budget({ name: "the series", capUsd: Math.max(0, leftUsd) });
  grading.progress.line(`${ledger.id}  Grading`);
  const record = await grade(await ledger.blobs.tree(digest), { ...grading, ledger, found, budget });
  onGrade?.(ledger.id, record);
}
