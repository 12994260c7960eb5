import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { TARGET_CAP } from "../../../test/support/own-feature.ts";

const CAPPED = TARGET_CAP["features/target-cap/scenarios/capped.yaml"];
const HARMLESS_MUTANT = `
  - id: harmless
    fault: It has none.
    clauses: [TC1]
    targets: [idle]
    edits: [{ file: src/core/zone.ts, find: "cap ?? Infinity", replace: "cap ?? 1e9" }]
`;

describe.skipIf(noDocker)("calibrating the manual's own feature", () => {
  it("proves it, never runs it on the host, and says what is wrong once it is spoilt", {
    timeout: 600_000,
  }, async () => {
    const dir = folderWith(TARGET_CAP);
    const inFeature = (file) => join(dir, "features/target-cap", file);
    const calibrate = (...flags) => harness(["calibrate", "--features", "target-cap", "--dir", dir, ...flags]);
    expect(await calibrate("--local")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("only in a sandbox"),
    });
    expect(await calibrate()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("catch 2 of 2 mutants") });
    expect(existsSync(inFeature("calibration.json"))).toBe(true);

    writeFileSync(inFeature("scenarios/wrong.yaml"), CAPPED.replace("{ target: 19 }", "{ target: 18 }"));
    writeFileSync(inFeature("scenarios/idle.yaml"), CAPPED.replace(/.*do: expect.*\n/g, ""));
    writeFileSync(inFeature("mutants.yaml"), TARGET_CAP["features/target-cap/mutants.yaml"] + HARMLESS_MUTANT);
    const { exitCode, stdout } = await calibrate("--json");
    const [{ reference, mutants, catchNothing }] = JSON.parse(stdout).features;
    expect(exitCode).toBe(1);
    expect(reference.filter(({ result }) => result !== "pass")).toMatchObject([
      { check: "target-cap-wrong", reason: expect.stringContaining("18") },
    ]);
    expect(mutants.map(({ outcome }) => outcome)).toEqual(["caught", "caught", "survived"]);
    expect(catchNothing).toEqual(["target-cap-idle"]);
  });
});
