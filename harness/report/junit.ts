import type { CheckRecord, GradeRecord } from "../ledger/grade-record.ts";
import { sum } from "../lists.ts";
import { oneLine } from "../text.ts";
import { type Markup, xml } from "./markup.ts";
import { scenarioKindOf } from "./scenario-checks.ts";
import { copyableFile, storyOfFile } from "./scenario-text.ts";

interface Case {
  readonly name: string;
  readonly group: string;
  readonly seconds: number;
  readonly problem?: { readonly element: "failure" | "error" | "skipped"; readonly message: string } | undefined;
  readonly detail: string;
}

/** A grade as JUnit XML. It holds a failure or an error exactly when the build was not accepted. */
export function gradeJunit(build: string, grade: GradeRecord): string {
  const cases = grade.checks.map((check) => caseOf(check, grade.seed));
  // A verdict need not come from a required check: a clause may be uncovered, or the build may not install.
  const element = grade.verdict === "rejected" ? "failure" : "error";
  if (grade.verdict !== "accepted" && !cases.some(({ problem }) => problem?.element === element)) {
    const problem = { element, message: grade.reason } as const;
    cases.push({ name: "verdict", group: "grade", seconds: 0, problem, detail: grade.reason });
  }
  const having = (element: string): number => cases.filter(({ problem }) => problem?.element === element).length;
  const counts = xml`tests="${cases.length}" failures="${having("failure")}" errors="${having("error")}" time="${grade.seconds.toFixed(3)}"`;
  const { verdict, tree, spec, checksDigest, seed, partial } = grade;
  const properties = Object.entries({ verdict, tree, spec, checksDigest, seed, partial }).map(
    ([name, value]) => xml`      <property name="${name}" value="${String(value)}"/>\n`,
  );
  return xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="harness grade" ${counts}>
  <testsuite name="${build}" ${counts} skipped="${having("skipped")}">
    <properties>
${properties}    </properties>
${cases.map(caseXml)}  </testsuite>
</testsuites>
`.source;
}

/** CI follows a test by its group and name, so a scenario's group stays the same whether it passes or fails. */
function groupOf(check: CheckRecord, seed: number): string {
  const kind = scenarioKindOf(check);
  if (kind === "fresh") return `scenario of seed ${seed}`;
  return kind ? "scenario" : check.clauses.join(" ");
}

function caseOf(check: CheckRecord, seed: number): Case {
  const { id, required, outcome, runs, voided, scenario } = check;
  const reason = runs.find((run) => run.outcome === (outcome === "fail" ? "fail" : "error"))?.reason ?? "No majority.";
  const problem: Case["problem"] = required
    ? { element: outcome === "fail" ? "failure" : "error", message: reason }
    : { element: "skipped", message: `Not required, and did not pass: ${reason}` };
  const detail = [
    ...runs.map((run, index) => `run ${index + 1}: ${run.outcome}${run.reason ? `: ${run.reason}` : ""}`),
    ...[...runs, ...voided].flatMap(({ breaches }) => breaches.map((breach) => `safety: ${breach}`)),
    ...(scenario === undefined ? [] : scenarioLines(scenario)),
  ];
  return {
    name: id,
    group: groupOf(check, seed),
    seconds: sum(runs, ({ seconds }) => seconds),
    problem: outcome === "pass" ? undefined : problem,
    detail: detail.join("\n"),
  };
}

function scenarioLines(scenario: string): string[] {
  const { opening, lines } = storyOfFile(scenario);
  return ["", opening, ...lines, "", "The scenario, for `harness play`:", copyableFile(scenario)];
}

function caseXml({ name, group, seconds, problem, detail }: Case): Markup {
  const body = problem
    ? xml`<${problem.element} message="${oneLine(problem.message, 500)}">${detail}</${problem.element}>`
    : xml`<system-out>${detail}</system-out>`;
  return xml`    <testcase name="${name}" classname="${group}" time="${seconds.toFixed(3)}">${body}</testcase>\n`;
}
