import type { LedgerEntry } from "../../ledger/chain.ts";
import { creationOf, endingOf } from "../../ledger/history.ts";
import { briefOf } from "../../ledger/mend-brief.ts";
import { spendText, spendUsd } from "../../ledger/sessions.ts";
import { isResumable } from "../../ledger/state.ts";
import { sum } from "../../lists.ts";
import { whyNotMendable } from "../../mend/failures.ts";
import type { Series } from "../../mend/series.ts";
import type { BuildRecord } from "../../standing/evidence.ts";
import { standingOf } from "../../standing/standing.ts";
import { plural } from "../../text.ts";
import { endingText } from "./build.ts";
import { lines, table } from "./layout.ts";

/** The step that follows a rejection, if the build can be mended. */
export function mendHint(id: string, entries: readonly LedgerEntry[]): string | false {
  return whyNotMendable(entries) === undefined && `Next: harness build --from ${id} --mend`;
}

export function seriesJson({ ending, builds }: Series): object {
  return {
    ending,
    builds: builds.map(({ id }) => id),
    accepted: ending === "accepted" ? (builds.at(-1)?.id ?? null) : null,
    costUsd: sum(builds, ({ entries }) => spendUsd(entries)),
  };
}

/** One line for each build of a series. */
export function seriesTable({ builds }: Series): string {
  const row = (build: BuildRecord): string[] => {
    const { id, entries } = build;
    const cost = creationOf(entries).scripted && spendUsd(entries) === 0 ? "scripted" : spendText(entries);
    return [id, briefOf(entries) ? "mend" : "build", standingOf(build).state, cost];
  };
  return table(builds.map(row), "  ");
}

/** How a series ended, and the step to take next. `resume` is the command that goes on with it. */
export function seriesEndingText({ ending, builds }: Series, resume?: string): string {
  const last = builds.at(-1);
  if (last === undefined) return "? The cap leaves nothing for a build.";
  const { id, entries } = last;
  const goOn = resume ?? `harness build --resume ${id}`;
  const mends = builds.filter((build) => briefOf(build.entries)).length;
  const advise = `To add your own words: harness build --from ${parentOf(last)} --mend --note FILE`;
  switch (ending) {
    case "accepted":
      return `✓ ${id} is accepted, ${mends === 0 ? "at the first attempt" : `after ${plural(mends, "mend")}`}.`;
    case "unchanged":
      return lines(`✗ ${id} left a source that is already rejected, so it was not graded.`, `  ${advise}`);
    case "out-of-mends":
      return lines(
        `✗ No build is accepted after ${plural(builds.length - 1, "mend")}.`,
        `  To go on, raise loop.mends in harness.yaml, then: ${goOn}`,
      );
    case "cap":
      return lines(
        "? The cap is used up, and no build is accepted.",
        `  To go on, with a higher cap: ${goOn} --max-cost USD`,
      );
    case "no-verdict":
      return lines(
        `? The grade of ${id} gave no verdict, so there is nothing to mend.`,
        `  To grade it again: ${goOn}`,
      );
    case "no-source":
      return endingText(entries);
    case "stopped":
      return isResumable(endingOf(entries)?.ending)
        ? endingText(entries).replace(`harness build --resume ${id}`, () => goOn)
        : lines("? It was interrupted.", `  To go on: ${goOn}`);
  }
}

/** The build that this one was made from, or itself. */
function parentOf({ id, entries }: BuildRecord): string {
  const { origin } = creationOf(entries);
  return origin.kind === "from" ? origin.build : id;
}
