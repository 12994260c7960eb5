import { UsageError } from "../errors.ts";
import type { Builds } from "../ledger/builds.ts";
import { groupBy } from "../lists.ts";
import { type Episode, episodeOf } from "./episode.ts";
import { type DamagedBuild, readMeasured, readSummaries } from "./records.ts";
import { subjectOf } from "./subject.ts";
import { FACETS, type Facet } from "./summary.ts";
import { totalOf, type UsageTotals } from "./totals.ts";

const REPORT_VERSION = 1;

/** The figures behind every format. The JSON report is this object. */
export interface Report {
  readonly version: typeof REPORT_VERSION;
  /** In the order in which they began. */
  readonly episodes: readonly Episode[];
  readonly total: UsageTotals;
  /** What is not the same in every episode. */
  readonly differences: readonly Facet[];
  readonly damaged: readonly DamagedBuild[];
}

export async function readReport(builds: Builds, episode?: string): Promise<Report> {
  const { builds: measured, damaged } = await readMeasured(builds, episode);
  if (episode !== undefined && measured.length + damaged.length === 0) {
    const known = new Set((await readSummaries(builds)).builds.map((build) => build.episode));
    throw new UsageError(`There is no episode "${episode}". The episodes: ${[...known].join(", ") || "none yet"}.`);
  }
  const episodes: Episode[] = [];
  for (const [name, members] of groupBy(measured, ({ episode }) => episode)) {
    episodes.push(episodeOf(name, members, await subjectOf(builds, members)));
  }
  const differs = (facet: Facet): boolean =>
    new Set(episodes.map(({ madeWith }) => madeWith[facet].join()).filter(Boolean)).size > 1;
  return { version: REPORT_VERSION, episodes, total: totalOf(episodes), differences: FACETS.filter(differs), damaged };
}

/** A wish may say when people are at home. */
export function withoutWishes(report: Report): Report {
  const episodes = report.episodes.map((episode) => ({ ...episode, subject: { ...episode.subject, wish: null } }));
  return { ...report, episodes };
}
