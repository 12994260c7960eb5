/** A build's record, opened for the HTML page. */
import { lazy } from "../../lazy.ts";
import type { LedgerEntry } from "../../ledger/chain.ts";
import type { GradeRecord } from "../../ledger/grade-record.ts";
import { currentTree, treesByRound } from "../../ledger/history.ts";
import type { Ledger } from "../../ledger/ledger.ts";
import { groupBy } from "../../lists.ts";
import { bestGrades, gradeOfTree } from "../../standing/grades.ts";
import { html, type Markup } from "../markup.ts";
import { type MeasuredBuild, problemOf } from "../records.ts";
import { earlierRounds } from "../rounds.ts";
import { explorationsOf, shrunkFailuresIn } from "../scenario-checks.ts";

/** A graded version of a build's source, or what `explore` found in it: one row of the grid. */
export interface GradedVersion {
  /** The row's id in the page. It is made of numbers, so that no text from a record reaches a URL. */
  readonly anchor: string;
  readonly label: string;
  readonly grade: GradeRecord;
  /** The text of each clause, by its id. It is read once, for all of the grade's checks. */
  readonly clauseTexts: () => Promise<Readonly<Record<string, string>>>;
}

export class OpenedBuild {
  readonly anchor: string;
  readonly build: MeasuredBuild;
  readonly ledger: Ledger;
  readonly entries: readonly LedgerEntry[];
  readonly versions: readonly GradedVersion[];
  /** What could not be read while the page was made. */
  readonly problems = new Set<string>();

  constructor(number: number, build: MeasuredBuild, ledger: Ledger, entries: readonly LedgerEntry[]) {
    this.anchor = `b${number}`;
    this.build = build;
    this.ledger = ledger;
    this.entries = entries;
    this.versions = [...versionsOf(entries), ...explorationRows(entries)].map(({ label, grade, parts }, index) => ({
      anchor: `${this.anchor}v${index}`,
      label,
      grade,
      clauseTexts: lazy(async () => {
        const reading = (parts ?? [grade]).map(({ clauseTexts }) => ledger.blobs.json<object>(clauseTexts));
        return Object.assign({}, ...(await Promise.all(reading)));
      }),
    }));
  }

  /** The word for a version's badge. A grade that accepted the build's source does not show so once that is in doubt. */
  verdictOf({ grade }: GradedVersion): string {
    if (grade.verdict !== "accepted" || grade.tree !== this.build.tree) return grade.verdict;
    if (this.build.grade?.regraded) return "regraded";
    return this.build.barred ? "barred" : "accepted";
  }

  /** Makes one part of the page. If a blob that it needs is damaged, a warning takes its place and the rest goes on. */
  async part(make: () => Promise<Markup>): Promise<Markup> {
    try {
      return await make();
    } catch (error) {
      const problem = problemOf(this.ledger, error);
      this.problems.add(problem);
      return html`<p class="warning">This cannot be shown: ${problem}.</p>`;
    }
  }
}

export function cellAnchor(version: GradedVersion, checkIndex: number): string {
  return `${version.anchor}c${checkIndex}`;
}

interface RowOfGrades extends Pick<GradedVersion, "label" | "grade"> {
  /** The recorded grades, if `grade` was put together from several. */
  readonly parts?: readonly GradeRecord[];
}

/** `explore` records each failure as a grade of its own. Those by the same checks share one row. */
function explorationRows(entries: readonly LedgerEntry[]): RowOfGrades[] {
  return groupBy(explorationsOf(entries, currentTree(entries)), ({ checksDigest }) => checksDigest).map(([, parts]) => {
    return { label: "found by explore", grade: { ...parts[0], checks: shrunkFailuresIn(parts) }, parts };
  });
}

function versionsOf(entries: readonly LedgerEntry[]): RowOfGrades[] {
  const earlier = earlierRounds(entries).flatMap(({ round, tree }) => {
    const grade = gradeOfTree(entries, tree);
    return grade ? [{ label: round === 0 ? "first version" : `after round ${round}`, grade }] : [];
  });
  const grades = bestGrades(entries, currentTree(entries));
  const grade = grades.at(-1);
  if (grade === undefined) return earlier;
  const rejection = grades.find(({ verdict }) => verdict === "rejected");
  const other = rejection && grade.verdict === "accepted" ? [{ label: "another grade", grade: rejection }] : [];
  return [...earlier, ...other, { label: treesByRound(entries).length > 1 ? "final version" : "as built", grade }];
}
