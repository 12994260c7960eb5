/** Grades and soaks that never ran, for tests of what comes after them. */

import type { Builds } from "../../harness/ledger/builds.ts";
import type { Digest } from "../../harness/ledger/events.ts";
import type { GradeRecord, RunRecord } from "../../harness/ledger/grade-record.ts";
import type { SoakFinished } from "../../harness/ledger/house-events.ts";
import type { Ledger } from "../../harness/ledger/ledger.ts";
import { type Tree, treeDigest } from "../../harness/ledger/tree.ts";
import type { Recipe } from "../../harness/recipe/recipe.ts";

export const PASSED_RUN: RunRecord = { outcome: "pass", breaches: [], latenessMs: 0, seconds: 1 };

export function acceptedGrade(tree: Digest, recipe: Recipe, changes: Partial<GradeRecord> = {}): GradeRecord {
  const runs = [PASSED_RUN, PASSED_RUN, PASSED_RUN];
  return {
    ...{ verdict: "accepted", reason: "Made up by a test.", seconds: 1, tree, recipe, recipeGiven: false },
    ...{ spec: "spec", checksDigest: "checks", calibrated: true, harness: { version: "0", digest: "harness" } },
    ...{ sandbox: "docker", image: "image", runsPerCheck: 3, jobs: 1, seed: 1, partial: false, uncovered: [] },
    clauseTexts: "texts",
    checks: [{ id: "heats", clauses: ["A1"], required: true, outcome: "pass", runs, voided: [] }],
    ...changes,
  };
}

export function passedSoak(tree: Digest, recipe: Recipe, changes: Partial<SoakFinished> = {}): SoakFinished {
  return {
    ...{ type: "soak.finished", outcome: "passed", reason: "Made up by a test.", tree, recipe, house: "house" },
    ...{ days: 3, seed: 1, sandbox: "docker", breaches: [] },
    rooms: [{ room: "cellar", degreeHoursCold: 1.5, degreeHoursWarm: 0, switchesPerHour: 0.5, hoursHeating: 20 }],
    ...changes,
  };
}

/** A build that may be approved. */
export async function soakedBuild(builds: Builds, name: string, tree: Tree, recipe: Recipe): Promise<Ledger> {
  const ledger = await builds.adopt(name, tree);
  await ledger.append({ type: "grade.finished", grade: acceptedGrade(treeDigest(tree), recipe) });
  await ledger.append(passedSoak(treeDigest(tree), recipe));
  return ledger;
}
