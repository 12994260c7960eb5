/** Grades and soaks that never ran, for tests of what comes after them. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { houseFileOf } from "../../harness/house-config/house-file.ts";
import { wiringDigest } from "../../harness/house-config/wiring.ts";
import type { Builds } from "../../harness/ledger/builds.ts";
import type { LedgerEntry } from "../../harness/ledger/chain.ts";
import type { Digest } from "../../harness/ledger/events.ts";
import type {
  CheckOutcome,
  CheckRecord,
  GradedFeature,
  GradeRecord,
  RunRecord,
} from "../../harness/ledger/grade-record.ts";
import { creationOf, eventsOf, gradesOf } from "../../harness/ledger/history.ts";
import type { SoakFinished } from "../../harness/ledger/house-events.ts";
import type { Ledger } from "../../harness/ledger/ledger.ts";
import { type Tree, treeDigest } from "../../harness/ledger/tree.ts";
import { decide } from "../../harness/ledger/verdict.ts";
import type { Recipe } from "../../harness/recipe/recipe.ts";
import { type State, standingOf } from "../../harness/standing/standing.ts";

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

/**
 * What makes a grade one for features. Each key of `outcomes` is a check, and names the features that it uses, joined by
 * `+`. The core's is `core`. An `unsafe` check passes, but breaks an invariant.
 */
export function forFeatures(
  outcomes: Readonly<Record<string, CheckOutcome | "unsafe">>,
  changes: Partial<GradedFeature> = {},
): Partial<GradeRecord> {
  const checks = Object.entries<CheckOutcome | "unsafe">({ core: "pass", ...outcomes }).map(
    ([id, found]): CheckRecord => {
      const outcome = found === "unsafe" ? "pass" : found;
      const breaches = found === "unsafe" ? ["on with no timer"] : [];
      const run = { ...PASSED_RUN, outcome: outcome === "undecided" ? "error" : outcome, breaches } as const;
      const features = id === "core" ? undefined : id.split("+");
      return { id, clauses: ["A1"], features, required: true, outcome, runs: [run, run, run], voided: [] };
    },
  );
  const names = [...new Set(checks.flatMap(({ features = [] }) => features))];
  const features = names.map((name) => ({ name, checksDigest: name, calibrated: true, ...changes }));
  return { ...decide({ checks, uncovered: [] }), checks, features };
}

export function passedSoak(tree: Digest, recipe: Recipe, changes: Partial<SoakFinished> = {}): SoakFinished {
  return {
    ...{ type: "soak.finished", outcome: "passed", reason: "Made up by a test.", tree, recipe, house: "house" },
    ...{ days: 3, seed: 1, sandbox: "docker", breaches: [] },
    rooms: [{ room: "cellar", degreeHoursCold: 1.5, degreeHoursWarm: 0, switchesPerHour: 0.5, hoursHeating: 20 }],
    ...changes,
  };
}

/** A build that may be approved for the `house.yaml` that lies beside its `builds/` folder. */
export async function soakedBuild(builds: Builds, name: string, tree: Tree, recipe: Recipe): Promise<Ledger> {
  const ledger = await builds.adopt(name, tree);
  await ledger.append({ type: "grade.finished", grade: acceptedGrade(treeDigest(tree), recipe) });
  await ensureSoak(ledger);
  return ledger;
}

/** Adds a passed soak of the project's `house.yaml` as it now stands, unless the build has one of that wiring. */
export async function ensureSoak(ledger: Ledger): Promise<void> {
  const entries = await ledger.entries();
  const house = houseFileOf(readFileSync(join(ledger.folder, "../../house.yaml"), "utf8"), "house.yaml");
  const wiring = wiringDigest(house);
  if (eventsOf(entries, "soak.finished").some((soak) => soak.wiring === wiring)) return;
  const { tree, recipe } = gradesOf(entries).at(-1) as GradeRecord;
  await ledger.append(passedSoak(tree, recipe as Recipe, { house: house.digest, wiring }));
}

export function stateOf(entries: readonly LedgerEntry[]): State {
  return standingOf({ id: creationOf(entries).id, entries }).state;
}
