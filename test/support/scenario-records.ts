/** Made-up grades with scenarios in them, for the tests of what reads records. */
import type { Check } from "../../harness/checking/check.ts";
import type { Timeline } from "../../harness/checking/timeline/timeline.ts";
import { assess } from "../../harness/grade/assess.ts";
import { foundCheck } from "../../harness/grade/scenarios.ts";
import type { Suite } from "../../harness/grade/suite.ts";
import type { GradeRecord, RunRecord } from "../../harness/ledger/grade-record.ts";
import type { Scenario } from "../../harness/scenario/format.ts";
import type { Draft } from "./records.ts";

const SUITE = { uncovered: [] } as unknown as Suite;
const WHY = { expected: "by B1, for hall: EVIDENCE that it stays off", seen: "it went on" };

/** A shrunk scenario of three events, of which the second publishes `payload`. */
export function shrunkCheck(payload = "EVIDENCE"): Check {
  const zone = { name: "hall", target: 20, sensors: [{ topic: "hall" }], relay: { shelly: "valve", channel: 0 } };
  const events: Scenario["events"] = [
    { at: 0, do: "read", sensor: "topic:hall", value: 21 },
    { at: 1, do: "publish", topic: "hall", payload },
    { at: 2, do: "fault", device: "valve", fault: "reboots", for: 1 },
  ];
  return foundCheck({ version: 1, house: { zones: [zone] }, clock: "2027-01-13T12:00:00Z", seconds: 8, events });
}

/** Records a grade in which the `failing` scenarios break B1, and the `passing` ones pass. */
export async function scenarioGrade(
  draft: Draft,
  { failing = [], passing = [], ...changes }: Partial<GradeRecord & Record<"failing" | "passing", readonly Check[]>>,
): Promise<GradeRecord> {
  const played = [];
  for (const check of [...failing, ...passing]) {
    const outcome = failing.includes(check) ? "fail" : "pass";
    const timeline = await draft.ledger.blobs.putJson(timelineOf(check.id, outcome === "fail"));
    const why = outcome === "fail" && { reason: `Expected ${WHY.expected}; ${WHY.seen}`, clauses: ["B1"] };
    const run: RunRecord = { outcome, ...why, breaches: [], latenessMs: 3, seconds: 8, timeline };
    played.push({ check, outcome, runs: [run, run, run], voided: [] } as const);
  }
  return draft.grade({ B1: "pass" }, { ...assess(SUITE, played), ...changes });
}

/** Records one failure as `explore` does. */
export function explored(draft: Draft, check: Check, changes: Partial<GradeRecord> = {}): Promise<GradeRecord> {
  return scenarioGrade(draft, { failing: [check], partial: true, explored: 40, ...changes });
}

/** As in a real scenario, it has steps and messages but no `reading` entries. */
function timelineOf(check: string, fails: boolean): Timeline {
  const state = { kind: "mqtt", from: "controller", topic: "heating/hall/state", retain: true } as const;
  return {
    version: 1,
    check,
    seed: 1,
    config: "zones: [hall]",
    zones: ["hall"],
    durationMs: 8000,
    entries: [
      { atMs: 0, kind: "target", zone: "hall", celsius: 20 },
      { atMs: 1000, kind: "step", text: "topic:hall reports 21" },
      { atMs: 1050, ...state, payload: '{"temperature":21}' },
      { atMs: 3000, kind: "step", text: "valve reboots, for 1 s" },
      ...(fails ? [{ atMs: 4200, kind: "relay", zone: "hall", on: true, cause: "the controller" } as const] : []),
    ],
    omitted: { mqtt: 0, output: 0 },
    timing: { graceMs: 100, latenessMs: 3, starved: false },
    failure: fails ? { atMs: 4200, reason: `Expected ${WHY.expected}; ${WHY.seen}`, ...WHY } : undefined,
  };
}
