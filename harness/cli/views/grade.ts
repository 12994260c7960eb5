import { isSplit } from "../../grade/vote.ts";
import type { CheckOutcome, CheckRecord, GradeRecord, Verdict } from "../../ledger/grade-record.ts";
import { doubtsAboutRuns } from "../../standing/grades.ts";
import { duration, oneLine, plural } from "../../text.ts";
import { indented, paragraphs } from "./layout.ts";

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
  return { build, ...grade, checks };
}

/** With `isBarred`, an acceptance is told as what this grade found, and not as what the source is. */
export function gradeText(build: string, grade: GradeRecord, isBarred = false): string {
  const verdict =
    isBarred && grade.verdict === "accepted"
      ? `! This grade found no fault, but other evidence bars ${build}.`
      : `${MARKS[grade.verdict]} ${build} is ${grade.verdict}. ${grade.reason}`;
  if (grade.blocked)
    return [
      verdict,
      ...grade.blocked.detail
        .split("\n")
        .slice(1)
        .map((line) => `  ${line}`),
    ].join("\n");

  const notable = grade.checks.filter(
    (check) => check.outcome !== "pass" || isSplit(check) || breachesOf(check).length > 0,
  );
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
    notable.map(checkText).join("\n"),
    [`${summary.join("; ")}.`, ...caveats(grade).map((caveat) => `! ${caveat}`), verdict].join("\n"),
    notable[0] && `The evidence: harness show ${build} ${notable[0].id}${round}`,
  );
}

export function checkHeading(check: CheckRecord): string {
  const notes = [check.clauses.join(", ") || "a scenario", ...(check.required ? [] : ["not required"])];
  const votes = check.runs.map(({ outcome }) => outcome).join(" ");
  return `${MARKS[check.outcome]} ${check.id} (${notes.join("; ")}): ${votes}${isSplit(check) ? ", a split vote" : ""}`;
}

export function checkText(check: CheckRecord): string {
  const reason = check.runs.find(({ outcome }) => outcome !== "pass")?.reason;
  const details = [
    ...(reason ? [reason] : []),
    ...breachesOf(check)
      .map((breach) => `Safety: ${breach}`)
      .slice(0, 3),
  ];
  return [checkHeading(check), ...details.map((detail) => indented(oneLine(detail, 300), "    "))].join("\n");
}

function breachesOf({ runs, voided }: Pick<CheckRecord, "runs" | "voided">): string[] {
  return [...new Set([...runs, ...voided].flatMap(({ breaches }) => breaches))];
}

function caveats(grade: GradeRecord): string[] {
  const voided = grade.checks.reduce((count, check) => count + check.voided.length, 0);
  return [
    grade.checks.some((check) => breachesOf(check).length > 0) &&
      `A safety invariant was broken.${doubtsAboutRuns(grade).length === 0 ? " That bars approval, whatever the vote." : ""}`,
    voided > 0 && `The machine starved ${plural(voided, "run")}; each was void, and was repeated with fewer jobs.`,
    grade.uncovered.length > 0 && `No check covers these MUST clauses: ${grade.uncovered.join(", ")}.`,
    !grade.calibrated && "These checks have not been calibrated. `harness calibrate` proves them.",
    grade.partial && "Only some of the checks were run.",
    grade.sandbox === "local" && "It ran in the local sandbox, with no isolation.",
  ].filter((caveat) => caveat !== false);
}
