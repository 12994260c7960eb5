/** Follows mends back to the builds that they began with, and adds up what each whole attempt cost. */
import { groupBy } from "../lists.ts";
import { isExcluded } from "./category.ts";
import type { BuildSummary } from "./summary.ts";
import { type Money, moneyOf } from "./totals.ts";

/** A build that is no mend, and all that mend it or its mends. */
export interface Attempt {
  readonly first: BuildSummary;
  readonly builds: readonly BuildSummary[];
  readonly isAccepted: boolean;
}

export interface Lineage {
  /** The build that its line of mends began with. It is the build itself if that is no mend. */
  readonly firstBuild: string;
  /** The cost of the build and of every build that it mends, directly or not. */
  readonly whole: Money;
}

/** The build and those of `all` that it mends, the newest first. */
function lineOf(build: BuildSummary, all: ReadonlyMap<string, BuildSummary>): BuildSummary[] {
  // A set, since renamed records could name each other.
  const line = new Set([build]);
  for (const { mendOf } of line) {
    const rejected = mendOf === null ? undefined : all.get(mendOf);
    if (rejected) line.add(rejected);
  }
  return [...line];
}

export function withLineage(builds: readonly BuildSummary[]): (BuildSummary & Lineage)[] {
  const all = new Map(builds.map((build) => [build.id, build]));
  return builds.map((build) => {
    const line = lineOf(build, all);
    return { ...build, firstBuild: (line.at(-1) ?? build).id, whole: moneyOf(line) };
  });
}

/** The attempts whose first build counts in a pass rate. A mend of a build that is not among these begins its own. */
export function attemptsOf(builds: readonly BuildSummary[]): Attempt[] {
  const all = new Map(builds.map((build) => [build.id, build]));
  return groupBy(builds, (build) => lineOf(build, all).at(-1) ?? build)
    .filter(([first]) => !isExcluded(first.standing))
    .map(([first, some]) => ({
      first,
      builds: some,
      isAccepted: some.some(({ standing }) => standing === "accepted"),
    }));
}
