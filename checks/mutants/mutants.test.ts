/** What can be known of the visible mutants without playing them. `harness calibrate` does the rest. */
import { describe, expect, it } from "vitest";
import { readFeatureMutants, readReference, readVisible } from "../../harness/calibrate/mutants.ts";
import { mutationOf } from "../../harness/calibrate/mutate.ts";
import { splitSealed } from "../../harness/calibrate/sealed.ts";
import { uncoveredMusts } from "../../harness/checking/coverage.ts";
import { bundledFeatures } from "../../harness/features/folders.ts";
import { isCalibrated } from "../../harness/grade/calibrated.ts";
import { loadSuite } from "../../harness/grade/suite.ts";
import { bundled } from "../../harness/paths.ts";

const suite = await loadSuite({ spec: bundled("spec"), checks: bundled("checks") }, bundledFeatures());
const reference = readReference(suite.checksFolder);
const mutants = readVisible(suite.checksFolder);

it("every mutant applies to the reference", () => {
  const mutations = mutants.map((mutant) => ({ id: mutant.id, ...mutationOf(mutant, reference, suite) }));
  expect(mutations.filter(({ kind }) => kind === "invalid")).toEqual([]);
});

it("every check is the target of a mutant", () => {
  const targets = mutants.flatMap((mutant) => mutant.targets);
  expect(suite.checks.map(({ id }) => id).filter((id) => !targets.includes(id))).toEqual([]);
});

it("there are at least 60, and no two are the same", () => {
  expect(mutants.length).toBeGreaterThanOrEqual(60);
  expect(splitSealed(mutants, [], reference).spent).toEqual([]);
});

it("the bundled checks ship calibrated (`harness calibrate` records that)", () => {
  expect(isCalibrated(suite)).toBe(true);
});

describe.each(suite.features)("the feature $name", (feature) => {
  const own = readFeatureMutants(feature);

  it("has mutants that apply to the reference, one of which its check of configs is to catch", () => {
    const known = { checks: feature.checks, clauses: suite.clauses };
    const mutations = own.map((mutant) => ({ id: mutant.id, ...mutationOf(mutant, reference, known) }));
    expect(mutations.filter(({ kind }) => kind === "invalid")).toEqual([]);
    expect(own.flatMap(({ targets }) => targets)).toContain(`${feature.name}-configs`);
  });

  it("covers each of its MUST clauses in a grade for it alone", () => {
    const alone = feature.checks.filter(({ features }) => features.length === 1);
    expect(uncoveredMusts(feature.clauses, alone)).toEqual([]);
  });

  it("ships calibrated (`harness calibrate --features all` records that)", () => {
    expect(isCalibrated(feature)).toBe(true);
  });
});
