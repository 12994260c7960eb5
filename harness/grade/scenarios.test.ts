import { appendFileSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { harness } from "../../test/support/cli.ts";
import { folderWith } from "../../test/support/folders.ts";
import { assess } from "./assess.ts";
import { checksOfGrade, isFresh } from "./scenarios.ts";
import { loadSuite } from "./suite.ts";

async function customProject() {
  const dir = folderWith();
  await harness(["init", "--custom", "--dir", dir]);
  return { dir, load: () => loadSuite({ spec: join(dir, "spec"), checks: join(dir, "checks") }) };
}

describe("the spec model and the corpus", () => {
  it("apply to a copy of the bundled spec, whatever its line ends, and a scenario is part of the digest", async () => {
    const { dir, load } = await customProject();
    const file = join(dir, "spec/c-control.md");
    writeFileSync(file, readFileSync(file, "utf8").replaceAll("\n", "\r\n"));
    const suite = await load();
    expect([suite.isModelled, suite.corpus.length]).toEqual([true, 10]);
    rmSync(join(dir, "checks/scenarios/scenario-01.yaml"));
    expect((await load()).checksDigest).not.toBe(suite.checksDigest);
  });

  it("bring fresh scenarios into a grade, which follow from its seed", async () => {
    const suite = await (await customProject()).load();
    const freshOf = (seed, of = suite) =>
      checksOfGrade(of, seed)
        .filter(isFresh)
        .map(({ scenario }) => scenario);
    expect(freshOf(1)).toHaveLength(2);
    expect(freshOf(1)).toEqual(freshOf(1));
    expect(freshOf(2)).not.toEqual(freshOf(1));
    expect(freshOf(1, { ...suite, isModelled: false })).toEqual([]);
  });

  it("take the place of the checks that they cover, unless they do not apply", async () => {
    const suite = await (await customProject()).load();
    const covered = (of) => checksOfGrade(of, 1).filter(({ coveredByCorpus }) => coveredByCorpus);
    expect(covered(suite)).toEqual([]);
    expect(covered({ ...suite, isModelled: false }).length).toBeGreaterThan(0);
  });

  it("do not apply to a spec that the user has changed", async () => {
    const { dir, load } = await customProject();
    appendFileSync(join(dir, "spec/c-control.md"), "\nThe band is twice as wide at night.\n");
    expect(await load()).toMatchObject({ isModelled: false, corpus: [] });
    expect(await harness(["explore", "reference", "--dir", dir])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("a model of the bundled spec"),
    });
  });

  it("make a failed check of a SHOULD required only if most of its runs show a violation", async () => {
    const suite = await (await customProject()).load();
    const check = suite.checks.find(({ clauses }) => clauses.join().startsWith("C9"));
    const own = { outcome: "fail", breaches: [], latenessMs: 0, seconds: 1 };
    const violation = { ...own, clauses: ["H3"] };
    const isRequired = (...runs) => assess(suite, [{ check, outcome: "fail", runs, voided: [] }]).checks[0].required;
    expect([isRequired(own, own, violation), isRequired(own, violation, violation)]).toEqual([false, true]);
  });

  it("reject a build on the clauses that the model names, and keep the scenario", async () => {
    const suite = await (await customProject()).load();
    const run = { outcome: "fail", clauses: ["H3"], breaches: [], latenessMs: 0, seconds: 30 };
    const played = { check: suite.corpus[0], outcome: "fail", runs: [run, run, run], voided: [] };
    expect(assess(suite, [played])).toMatchObject({
      verdict: "rejected",
      reason: "It fails 1 required check, on H3.",
      checks: [{ clauses: ["H3"], required: true, scenario: expect.stringContaining("events:") }],
    });
  });
});
