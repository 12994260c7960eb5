import { expect, test } from "vitest";
import { readVisible } from "../harness/calibrate/mutants.ts";
import { playVirtually } from "../harness/calibrate/virtual/play.ts";
import { loadSuite } from "../harness/grade/suite.ts";
import { bundled } from "../harness/paths.ts";
import { mutatedCore } from "../test/support/mutated-core.ts";

const { checks, corpus } = await loadSuite({ spec: bundled("spec"), checks: bundled("checks") });
const covered = checks.filter(({ coveredByCorpus }) => coveredByCorpus).map(({ id }) => id);
const mutants = readVisible(bundled("checks")).filter(({ targets }) => targets.some((id) => covered.includes(id)));

/** A mutant of section H shows only in a house with a boiler, and most others in the large houses, which come first. */
async function isCaught({ edits, clauses }) {
  const core = mutatedCore(edits);
  for (const { scenario } of corpus.filter(({ scenario }) => scenario.house.boiler || !clauses[0].startsWith("H"))) {
    if ((await playVirtually(scenario, { core, tickMs: 200 })).violation) return true;
  }
  return false;
}

test.each(mutants)("the corpus catches $id, whose check a grade leaves out", async (mutant) => {
  expect(await isCaught(mutant)).toBe(true);
});
