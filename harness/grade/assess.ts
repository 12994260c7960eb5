import type { Check } from "../checking/check.ts";
import { BuildFault, EnvironmentFault } from "../errors.ts";
import type { Blockage, CheckRecord, GradeRecord, RunRecord } from "../ledger/grade-record.ts";
import { decide } from "../ledger/verdict.ts";
import { DocsFault } from "../recipe/plain-reader.ts";
import { scenarioText } from "../scenario/format.ts";
import { oneLine } from "../text.ts";
import type { CheckRuns } from "./play.ts";
import { brokenClauses } from "./scenarios.ts";
import { isRequired, type Suite } from "./suite.ts";
import { vote } from "./vote.ts";

export type Assessment = Pick<GradeRecord, "verdict" | "reason" | "blocked" | "checks">;

/** Turns the runs of each check into a verdict. `blocked` is what kept the checks from running, if anything did. */
export function assess(suite: Suite, played: readonly CheckRuns[], blocked?: Blockage): Assessment {
  const checks = played.map(({ check, ...runs }): CheckRecord => {
    const { id, scenario, verification, features } = check;
    const hasFailed = runs.outcome === "fail";
    const isViolation = vote(runs.runs.map((run) => (run.clauses ? "fail" : "pass"))) === "fail";
    const clauses = [...new Set([...check.clauses, ...(isViolation ? brokenClauses(runs) : [])])];
    // The spec model judges only MUSTs, so a violation that most runs show counts even in a check of a SHOULD.
    const required = scenario !== undefined || isRequired({ ...check, clauses }, suite);
    return {
      id,
      clauses,
      ...(features?.length && { features }),
      required,
      verification,
      ...runs,
      ...(scenario && hasFailed && { scenario: scenarioText(scenario) }),
    };
  });
  return { ...decide({ checks, uncovered: suite.uncovered, blocked }), blocked, checks };
}

/**
 * Gives the verdict on a build whose checks could not run because of `error`. Every run fails if the build was at
 * fault, and is an error if the environment was. Any other error is a bug, and is thrown again.
 */
export function assessBlocked(
  suite: Suite,
  checks: readonly Check[],
  runsPerCheck: number,
  error: unknown,
): Assessment {
  const blocked = blockageOf(error);
  const outcome = blocked.cause === "environment" ? "error" : "fail";
  const failure = ({ docs: "docs", build: "start", environment: undefined } as const)[blocked.cause];
  const reason = oneLine(blocked.detail, 160);
  const run: RunRecord = { outcome, failure, reason, breaches: [], latenessMs: 0, seconds: 0 };
  const runs = Array.from({ length: runsPerCheck }, () => run);
  const played = checks.map((check) => ({ check, outcome: vote([outcome]), runs, voided: [] }));
  return assess(suite, played, blocked);
}

function blockageOf(error: unknown): Blockage {
  if (error instanceof DocsFault) return { cause: "docs", detail: error.message };
  if (error instanceof BuildFault) return { cause: "build", detail: error.message };
  if (error instanceof EnvironmentFault) return { cause: "environment", detail: error.message };
  throw error;
}
