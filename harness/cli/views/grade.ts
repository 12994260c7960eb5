import { isSplit } from "../../grade/vote.ts";
import { acceptedFeatures, featuresText, namesOf, projected, smallestSets } from "../../ledger/features.ts";
import type { CheckOutcome, CheckRecord, GradeRecord, Verdict } from "../../ledger/grade-record.ts";
import { groupBy } from "../../lists.ts";
import { checkHasProblem, isShrunkFailure, scenarioKindOf } from "../../report/scenario-checks.ts";
import { SHORT_STORY_LINES } from "../../report/scenario-text.ts";
import { doubtsAboutRuns } from "../../standing/grades.ts";
import { duration, oneLine, plural } from "../../text.ts";
import { indented, lines, paragraphs } from "./layout.ts";
import { storyText } from "./story.ts";

/** One fault can fail every scenario, so the rest are only named. */
const MOST_SCENARIOS_TOLD = 3;

export const MARKS: Record<CheckOutcome | Verdict, string> = {
  pass: "✓",
  accepted: "✓",
  fail: "✗",
  rejected: "✗",
  undecided: "?",
};

export function gradeJson(build: string, grade: GradeRecord): object {
  const checks = grade.checks.map(({ runs, voided, ...check }) => ({
    ...check,
    runs: runs.map(({ outcome }) => outcome),
    split: isSplit({ runs }),
    voidRuns: voided.length,
    failure: runs.find(({ failure }) => failure)?.failure,
    reason: runs.find(({ outcome }) => outcome !== "pass")?.reason,
    breaches: breachesOf({ runs, voided }),
  }));
  return { build, ...grade, checks, acceptedFor: (grade.explored === undefined && acceptedFeatures(grade)) || null };
}

/** With `isBarred`, an acceptance is told as what this grade found, and not as what the source is. */
export function gradeText(build: string, grade: GradeRecord, isBarred = false): string {
  const verdict =
    isBarred && grade.verdict === "accepted"
      ? `! This grade accepted ${build}, but its source is barred. ${grade.reason}`
      : `${MARKS[grade.verdict]} ${build} is ${grade.verdict}. ${grade.reason}`;
  if (grade.blocked)
    return [
      verdict,
      ...grade.blocked.detail
        .split("\n")
        .slice(1)
        .map((line) => `  ${line}`),
    ].join("\n");

  const notable = inTellingOrder(grade.checks.filter((check) => check.outcome !== "pass" || checkHasProblem(check)));
  const passed = grade.checks.filter(({ outcome }) => outcome === "pass").length;
  const verification = grade.checks.filter((check) => check.verification);
  const summary = [
    `${passed} of ${plural(grade.checks.length, "check")} pass, in ${plural(grade.runsPerCheck, "run")} each`,
    `${plural(grade.checks.filter(isSplit).length, "split vote")}`,
    `verification set ${verification.filter(({ outcome }) => outcome === "pass").length} of ${verification.length}`,
    `${duration(grade.seconds)}, seed ${grade.seed}`,
  ];
  const round = grade.round === undefined ? "" : ` --round ${grade.round}`;
  return paragraphs(
    checksText(notable),
    [`${summary.join("; ")}.`, ...caveats(grade).map((caveat) => `! ${caveat}`), verdict, ...featureLines(grade)].join(
      "\n",
    ),
    notable[0] && `The evidence: harness show ${build} ${notable[0].id}${round}`,
  );
}

/** Says which features a grade was for, and what a source that fails only in some of them is still accepted for. */
function featureLines(grade: GradeRecord): string[] {
  const names = namesOf(grade.features);
  if (names.length === 0 || grade.partial) return [];
  const accepted = acceptedFeatures(grade);
  if (!accepted || grade.verdict === "accepted") return [`  It was graded for ${featuresText(names)}.`];
  const rest = names.filter((name) => !accepted.includes(name)).join(", ");
  const what = grade.verdict === "rejected" ? "It fails only in features" : "Only features are undecided";
  return [`  ${what}: ${rest}. It is accepted for ${featuresText(accepted)}.`];
}

export function checkHeading(check: CheckRecord): string {
  const notes = [check.clauses.join(", ") || "a scenario", ...(check.required ? [] : ["not required"])];
  const votes = check.runs.map(({ outcome }) => outcome).join(" ");
  return `${MARKS[check.outcome]} ${check.id} (${notes.join("; ")}): ${votes}${isSplit(check) ? ", a split vote" : ""}`;
}

/** Failures come first. Among them, a shrunk one explains the most, and a scenario at its full length the least. */
function inTellingOrder(checks: readonly CheckRecord[]): CheckRecord[] {
  const rank = (check: CheckRecord): number => {
    if (isShrunkFailure(check)) return 0;
    const isRejecting = check.required && check.outcome === "fail";
    return (isRejecting ? 1 : 3) + Number(scenarioKindOf(check) !== undefined);
  };
  return checks.toSorted((a, b) => rank(a) - rank(b));
}

/** Tells each check that is no scenario, and the first few scenarios. */
export function checksText(checks: readonly CheckRecord[]): string {
  const named = checks.filter(scenarioKindOf).slice(MOST_SCENARIOS_TOLD);
  const mark = (check: CheckRecord): string => (check.outcome === "pass" ? "!" : MARKS[check.outcome]);
  return lines(
    ...checks.filter((check) => !named.includes(check)).map(checkText),
    ...groupBy(named, mark).map(
      ([sign, some]) => `${sign} ${plural(some.length, "more scenario")}: ${some.map(({ id }) => id).join(", ")}`,
    ),
  );
}

/** Says why a check did not pass. A shrunk failure is told with its story. */
export function checkText(check: CheckRecord): string {
  const story = isShrunkFailure(check) && check.scenario && storyText(check.scenario, SHORT_STORY_LINES);
  const { reason } =
    check.runs.find(({ outcome }) => outcome === "fail") ?? check.runs.find(({ outcome }) => outcome !== "pass") ?? {};
  const details = lines(
    story,
    reason && oneLine(reason, story ? 1000 : 300),
    ...breachesOf(check)
      .slice(0, 3)
      .map((breach) => oneLine(`Safety: ${breach}`, 300)),
  );
  return lines(checkHeading(check), indented(details, "    "));
}

function breachesOf({ runs, voided }: Pick<CheckRecord, "runs" | "voided">): string[] {
  return [...new Set([...runs, ...voided].flatMap(({ breaches }) => breaches))];
}

function caveats(grade: GradeRecord): string[] {
  const voided = grade.checks.reduce((count, check) => count + check.voided.length, 0);
  const unsafe = grade.checks.filter((check) => breachesOf(check).length > 0);
  const sets = smallestSets(unsafe.map(({ features }) => features));
  const barring = sets.filter((set) => doubtsAboutRuns(projected(grade, set)).length === 0);
  const where = barring[0]?.length ? ` wherever it needs ${barring.map((set) => set.join(" with ")).join(" or ")}` : "";
  return [
    unsafe.length > 0 &&
      `A safety invariant was broken.${barring.length > 0 ? ` That bars approval${where}, whatever the vote.` : ""}`,
    voided > 0 && `The machine starved ${plural(voided, "run")}; each was void, and was repeated with fewer jobs.`,
    grade.uncovered.length > 0 && `No check covers these MUST clauses: ${grade.uncovered.join(", ")}.`,
    !grade.calibrated && "These checks have not been calibrated. `harness calibrate` proves them.",
    ...(grade.features ?? []).map(
      ({ name, calibrated }) =>
        !calibrated &&
        `The checks of ${name} have not been calibrated. \`harness calibrate --features ${name}\` proves them.`,
    ),
    grade.partial && "Only some of the checks were run.",
    grade.sandbox === "local" && "It ran in the local sandbox, with no isolation.",
  ].filter((caveat) => caveat !== false);
}
