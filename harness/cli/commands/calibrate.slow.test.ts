/** Calibrates a user's copy of the bundled spec and reference, with few checks, a short corpus and the legal variants. */
import { appendFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { mutant, mutantsFile } from "../../../test/support/small-suite.ts";
import { writeFolder } from "../../ledger/folder.ts";
import { treeOf } from "../../ledger/tree.ts";

const CHECK = `import { check } from "heating-harness/checks";\n`;
const checkOf = (id, clause) => `check("${id}", ["${clause}"], async ({ bathroom }) => {
  await bathroom.sensor.reports(18);
  await bathroom.heats();
});\n`;

const scenarioOf = (sensor, key) =>
  JSON.stringify({
    version: 1,
    house: { zones: [{ name: "hall", target: 20, sensors: [sensor], relay: { shelly: "valve", channel: 0 } }] },
    clock: "2027-01-13T12:00:00Z",
    seconds: 8,
    events: [{ at: 1, do: "read", sensor: key, value: 18 }],
  });

/** The reference reads a Shelly's temperature wrongly, which a scenario with a topic as its sensor cannot show. */
const misreads = (id, celsius, targets) => ({
  ...mutant(id, "return finiteNumber(tC);", `return ${celsius};`, targets, "src/core/shelly.ts"),
  clauses: ["B1"],
});

it.skipIf(noDocker)(
  "plays the variants and the corpus, and then only what a new clause adds",
  { timeout: 900_000 },
  async () => {
    const dir = folderWith();
    const checks = join(dir, "checks");
    await harness(["init", "--custom", "--dir", dir]);
    for (const name of readdirSync(checks).filter((name) => name.endsWith(".ts"))) rmSync(join(checks, name));
    for (const folder of ["mutants", "scenarios"]) {
      const names = readdirSync(join(checks, folder)).filter((name) => name.endsWith(".yaml"));
      for (const name of names) rmSync(join(checks, folder, name));
    }
    const write = (files) => writeFolder(checks, treeOf(files));
    write({
      "a.ts": CHECK + checkOf("heats", "C1"),
      "scenarios/shelly.yaml": scenarioOf({ shelly: "probe", channel: 0 }, "shelly:probe:0"),
      "scenarios/topic.yaml": scenarioOf({ topic: "hall" }, "topic:hall"),
      "mutants/a.yaml": mutantsFile(
        misreads("by-check", 25, ["heats"]),
        { ...misreads("good-hint", 26, ["corpus"]), tryFirst: "shelly" },
        { ...misreads("stale-hint", 27, ["corpus"]), tryFirst: "topic" },
      ),
    });
    async function calibrate() {
      const { exitCode, stdout, stderr } = await harness(["calibrate", "--features", "none", "--json", "--dir", dir]);
      expect(exitCode, stdout + stderr).toBe(0);
      return JSON.parse(stdout);
    }
    const passingAll = (total) => Array(3).fill({ total, passed: total });

    expect(await calibrate()).toMatchObject({
      reused: 0,
      corpus: { total: 2, passed: 2 },
      variants: passingAll(3),
      visible: { total: 3, caught: 3 },
      warnings: [expect.stringContaining("Give stale-hint `tryFirst: shelly`")],
    });

    appendFileSync(join(checks, "a.ts"), checkOf("heats-again", "C1"));
    write({ "mutants/b.yaml": mutantsFile(misreads("second", 28, ["heats-again"])) });
    // Three results each of the reference and the variants, three of the controls and three of the mutants.
    expect(await calibrate()).toMatchObject({ reused: 18, variants: passingAll(4), visible: { total: 4, caught: 4 } });

    appendFileSync(join(dir, "spec/i-status.md"), "\n### I99 (MUST) A cold room is heated\n\nIts relay goes on.\n");
    appendFileSync(join(checks, "a.ts"), checkOf("heats-by-the-new-clause", "I99"));
    write({ "mutants/c.yaml": mutantsFile(misreads("third", 29, ["heats-by-the-new-clause"])) });
    // The two earlier checks, on the reference, three controls and a mutant each.
    expect(await calibrate()).toMatchObject({
      reused: 10,
      variants: [],
      leftOut: ["good-hint", "stale-hint"],
      visible: { total: 3, caught: 3 },
    });
  },
);
