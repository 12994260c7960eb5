/** The report as titled tables of plain text, which the text, Markdown and HTML formats each lay out. */
import { duration, plural } from "../text.ts";
import { EXCLUSIONS } from "./category.ts";
import type { Episode, Gain } from "./episode.ts";
import type { MeasuredBuild } from "./records.ts";
import type { Report } from "./report.ts";
import { clauseChangesText } from "./subject.ts";
import { FACETS } from "./summary.ts";
import type { UsageTotals } from "./totals.ts";
import { categoryText, count, episodeName, moneyText, perAcceptedText, perDollarText, shareText } from "./words.ts";

export interface ReportTable {
  readonly title: string;
  readonly columns: readonly string[];
  /** How many columns, from the left, hold words. The rest hold figures. */
  readonly wordColumns: number;
  readonly rows: readonly (readonly string[])[];
  readonly notes?: readonly string[];
}

const USAGE_COLUMNS = ["Calls", "Input", "Output", "Cache read", "Write 5 min", "Write 1 h", "Time", "Cost"];

function usageCells(usage: UsageTotals): string[] {
  const { input, output, cacheRead, cacheWrite5m, cacheWrite1h } = usage.tokens;
  const counts = [usage.calls, input, output, cacheRead, cacheWrite5m, cacheWrite1h];
  return [...counts.map(count), duration(usage.seconds), moneyText(usage)];
}

export function hasContent({ rows, notes = [] }: ReportTable): boolean {
  return rows.length + notes.length > 0;
}

export function episodesTable({ episodes }: Report): ReportTable {
  const withChanges = episodes.some(({ changes }) => changes.builds > 0);
  return {
    title: "Episodes",
    columns: [
      "Episode",
      "Accepted (95 % interval)",
      "Per accepted build",
      ...(withChanges ? ["Changes accepted", "Per accepted change"] : []),
      "Apart",
      "Cost",
    ],
    wordColumns: 1,
    rows: episodes.map((episode) => [
      episodeName(episode),
      ...[episode, ...(withChanges ? [episode.changes] : [])].flatMap((rate) => [
        shareText(rate.accepted, rate.builds, rate.interval),
        perAcceptedText(rate),
      ]),
      count(episode.apart.flatMap(({ builds }) => builds).length),
      moneyText(episode),
    ]),
  };
}

/** An episode of plain builds from the spec has no row, since "Made with" says all that there is to say of it. */
export function subjectsTable({ episodes }: Report): ReportTable {
  const told = episodes.filter(({ subject }) => subject.stage !== null || subject.clauses !== null);
  return {
    title: "What it was about",
    columns: ["Episode", "Stage", "Features", "Clauses", "Whole cost"],
    wordColumns: 4,
    rows: told.map((episode) => {
      const { stage, features, clauses } = episode.subject;
      return [episodeName(episode), stage ?? "", features.join(", "), clauseChangesText(clauses), moneyText(episode)];
    }),
    notes: told.flatMap(({ name, subject: { wish } }) => (wish === null ? [] : `The wish of ${name}: ${wish}`)),
  };
}

/** The tables that set the episodes side by side, after `episodesTable`. */
export function comparisonTables(report: Report): ReportTable[] {
  const counting = report.episodes.filter(({ byChecks }) => byChecks.length > 0);
  return [
    mendsTable(report),
    apartTable(report),
    differencesTable(report),
    verificationTable(counting),
    missesTable(counting),
    fixLoopTable(counting),
  ].filter(hasContent);
}

function mendsTable({ episodes }: Report): ReportTable {
  const mended = episodes.filter(({ byBuild }) => byBuild.some(({ mendOf }) => mendOf !== null));
  return {
    title: "With mends",
    columns: ["Episode", "Mends accepted", "Accepted in the end (95 % interval)", "Whole cost per accepted build"],
    wordColumns: 1,
    rows: mended.map(({ mends, withMends, ...episode }) => [
      episodeName(episode),
      `${mends.accepted} of ${mends.builds}`,
      shareText(withMends.accepted, withMends.builds, withMends.interval),
      perAcceptedText(withMends),
    ]),
    notes: mended.length > 0 ? ["Here a build and its mends count as one. Every other rate is of first attempts."] : [],
  };
}

function apartTable({ episodes }: Report): ReportTable {
  return {
    title: "Kept out of the rates",
    columns: ["Episode", "Why", "Builds", "Cost"],
    wordColumns: 3,
    rows: episodes.flatMap((episode) =>
      episode.apart.map((group) => [
        episodeName(episode),
        EXCLUSIONS[group.reason],
        firstFew(group.builds),
        moneyText(group),
      ]),
    ),
  };
}

function differencesTable({ episodes, differences }: Report): ReportTable {
  const facets = episodes.length === 1 ? FACETS.filter((facet) => episodes[0]?.madeWith[facet].length) : differences;
  const same = FACETS.filter(
    (facet) => !facets.includes(facet) && episodes.filter(({ madeWith }) => madeWith[facet].length > 0).length > 1,
  );
  const valuesOf = ({ madeWith }: Episode): string[] => facets.map((facet) => madeWith[facet].join(", "));
  return {
    title: episodes.length === 1 ? "Made with" : "What differed",
    columns: ["Episode", ...facets.map((facet) => facet.replace(/^./, (first) => first.toUpperCase()))],
    wordColumns: facets.length + 1,
    rows: facets.length === 0 ? [] : episodes.map((episode) => [episodeName(episode), ...valuesOf(episode)]),
    notes: episodes.length > 1 && same.length > 0 ? [`The same wherever it applies: ${same.join(", ")}.`] : [],
  };
}

function verificationTable(episodes: readonly Episode[]): ReportTable {
  const expectations = new Set(episodes.flatMap(({ verification }) => verification.map((row) => row.expectation)));
  return {
    title: "Verification set",
    columns: ["Expectation", ...episodes.map(episodeName)],
    wordColumns: 1,
    rows: [...expectations].map((expectation) => [
      expectation,
      ...episodes.map(({ verification }) => {
        const row = verification.find((each) => each.expectation === expectation);
        return row ? `${row.met} of ${row.of}` : "";
      }),
    ]),
  };
}

function missesTable(episodes: readonly Episode[]): ReportTable {
  const compared = episodes.filter(({ reviewMisses }) => reviewMisses.builds > 0);
  return {
    title: "How often does a review miss a bug?",
    columns: ["Episode", "Builds with a miss", "Broken clauses called held", "Called broken", "Left untested"],
    wordColumns: 1,
    rows: compared.map(({ reviewMisses: misses, ...episode }) => [
      episodeName(episode),
      `${misses.buildsWithMiss} of ${misses.builds}`,
      misses.broken === 0 ? "none was broken" : shareText(misses.missed, misses.broken, misses.interval),
      count(misses.caught),
      count(misses.untested),
    ]),
    notes: compared.flatMap(({ name, reviewMisses: { missedClauses } }) => {
      const clauses = missedClauses.map(({ clause, builds }) => `${clause} (${plural(builds, "build")})`);
      return clauses.length === 0 ? [] : [`Missed in ${name}: ${firstFew(clauses, 12)}.`];
    }),
  };
}

function fixLoopTable(episodes: readonly Episode[]): ReportTable {
  const row = (episode: Episode, round: string, gain: Gain): string[] => [
    episodeName(episode),
    round,
    ...[gain.builds, gain.gained, gain.lost].map(count),
    moneyText(gain),
    ...[gain.gained, gain.lost].map((checks) => perDollarText(checks, gain)),
  ];
  const unmeasured = episodes.flatMap(({ fixLoop }) => fixLoop.unmeasured);
  return {
    title: "Does the fix loop pay?",
    columns: ["Episode", "Round", "Builds", "Checks gained", "Lost", "Review and fix", "Gained per $", "Lost per $"],
    wordColumns: 2,
    rows: episodes.flatMap((episode) => [
      ...episode.fixLoop.byRound.map((gain) => row(episode, String(gain.round), gain)),
      ...(episode.fixLoop.byRound.length > 1 ? [row(episode, "all", episode.fixLoop)] : []),
    ]),
    notes: unmeasured.length === 0 ? [] : [`Not measured: ${firstFew(unmeasured)}. Run: harness grade BUILD --rounds`],
  };
}

export function buildsTable(episode: Episode): ReportTable {
  const { byBuild, meanLines, gradingSeconds } = episode;
  const remarksOn = ({ grade, caveats, mendOf, whole }: MeasuredBuild): string =>
    [
      ...(mendOf === null ? [] : [`mends ${mendOf}, ${moneyText(whole)} in all`]),
      ...(grade?.failedClauses.length ? [`fails ${firstFew(grade.failedClauses)}`] : []),
      ...caveats,
    ].join("; ");
  return {
    title: `Builds of ${episodeName(episode)}`,
    columns: ["Build", "Counts as", "Remarks", "Checks passed", "Lines of code", "Of tests", "Cost"],
    wordColumns: 3,
    rows: byBuild.map((build) => [
      build.id,
      `${categoryText(build)}${build.origin === "from" ? ` (a ${build.mendOf === null ? "change" : "mend"})` : ""}`,
      remarksOn(build),
      build.grade ? `${build.grade.passed} of ${build.grade.checks}` : "",
      ...(build.lines ? [build.lines.code, build.lines.tests].map(count) : ["", ""]),
      moneyText(build),
    ]),
    notes: [
      meanLines !== null &&
        byBuild.length > 1 &&
        `The mean of those that count: ${count(meanLines.code)} lines of code, ${count(meanLines.tests)} of tests.`,
      gradingSeconds > 0 && `Grading took ${duration(gradingSeconds)}.`,
    ].filter((note) => note !== false),
  };
}

export function costTable(episode: Episode): ReportTable {
  const rowsBy = <T extends UsageTotals>(by: string, parts: readonly T[], nameOf: (part: T) => string): string[][] =>
    parts.map((part, index) => [index === 0 ? by : "", nameOf(part), ...usageCells(part)]);
  const rows = [
    ...rowsBy("role", episode.byRole, ({ role }) => role),
    ...rowsBy("round", episode.byRound, ({ round }) => String(round)),
    ...rowsBy("model", episode.byModel, ({ model }) => model),
    ...rowsBy("build", episode.byBuild, ({ id }) => id),
    ["total", "", ...usageCells(episode)],
  ];
  return {
    title: `Cost and tokens of ${episodeName(episode)}`,
    columns: ["By", "Name", ...USAGE_COLUMNS],
    wordColumns: 2,
    rows: episode.byRole.length === 0 ? [] : rows,
  };
}

export function allTables(report: Report): ReportTable[] {
  const byEpisode = report.episodes.flatMap((episode) => [buildsTable(episode), costTable(episode)]);
  return [episodesTable(report), subjectsTable(report), ...comparisonTables(report), ...byEpisode].filter(hasContent);
}

/** Lists the first few names, and says how many more there are. */
function firstFew(names: readonly string[], most = 6): string {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return `${names.slice(0, most).join(", ")}${more}`;
}
