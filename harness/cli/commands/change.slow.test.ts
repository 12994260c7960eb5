import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { HOUSE, PRICE_DRAFT } from "../../../test/support/change.ts";
import { harness, startHarness } from "../../../test/support/cli.ts";
import { noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { serveScriptedModel } from "../../agents/scripted.ts";
import { changeScript, PRICE_WISH } from "../../demo/change-script.ts";
import { withRejection } from "../../demo/rejection.ts";
import { writeFolder } from "../../ledger/folder.ts";
import { readBundledReference } from "../../ledger/reference.ts";
import { bundled } from "../../paths.ts";
import { readClauses } from "../../spec/clauses.ts";

/** One check stands in for the core's, which have tests of their own and would take most of the time. */
async function smallChecks() {
  const ids = (await readClauses(bundled("spec"))).map(({ id }) => id);
  const zone = "{name: hall, target: 20, sensors: [{topic: air}], relay: {shelly: valve, channel: 0}}";
  return {
    "checks/a.ts": `import { check } from "heating-harness/checks";
      check("a-cold-room-is-heated", ${JSON.stringify(ids)}, async ({ bathroom }) => {
        await bathroom.sensor.reports(18);
        await bathroom.shows({ heating: true });
      });`,
    "checks/scenarios/idle.yaml": `{version: 1, house: {zones: [${zone}]}, clock: "2025-01-17T12:00:00Z", events: [], seconds: 1}`,
    "checks/mutants/rebuild.json": readFileSync(bundled("checks/mutants/rebuild.json")),
  };
}

describe.skipIf(noDocker)("harness change", () => {
  it("goes from a wish to a changed house, and pays for nothing twice after a kill", {
    timeout: 1_500_000,
  }, async () => {
    // The soak begins at 07:00, so the dear hours are moved there. Only the reviews of the rejection's script are used.
    const morning = (text) => text.replace('"17:00"\n', '"07:10"\n');
    const [script, reviewer] = [changeScript(), withRejection(changeScript())];
    const model = await serveScriptedModel(async (situation) => {
      const move = await (situation.prompts[0].startsWith("Review") ? reviewer : script)(situation);
      return move.run ? { ...move, run: morning(move.run) } : move;
    });
    onTestFinished(() => model.close());
    const settings = { ...model.settings, checks: "checks", grade: { runs: 1 } };
    const dir = folderWith({ "harness.yaml": JSON.stringify(settings), "house.yaml": HOUSE, ...(await smallChecks()) });
    writeFolder(join(dir, "checks/reference"), readBundledReference());
    const env = { [model.access.keyEnv]: model.access.apiKey };
    const run = async (...args) => {
      const { exitCode, stdout, stderr } = await harness([...args, "--dir", dir, "--json"], env);
      return { exitCode, stderr, ...JSON.parse(stdout) };
    };
    const houseText = () => readFileSync(join(dir, "house.yaml"), "utf8");

    const drafted = await run("change", PRICE_WISH);
    expect(drafted).toMatchObject({ exitCode: 1, stage: "awaiting-agreement" });

    const resume = ["change", "--resume", drafted.id, "--days", "0.05"];
    const { child, finished } = startHarness([...resume, "--agree", drafted.draft.digest, "--dir", dir], env);
    child.stderr.on("data", (text) => text.includes("  Grading") && child.kill("SIGKILL"));
    const killed = await finished;
    expect(killed.stderr).toContain("The build from before the change fails 2 of 2 scenarios");
    expect(killed).toMatchObject({ exitCode: null });
    expect([houseText(), existsSync(join(dir, "features"))]).toEqual([HOUSE, false]);
    const { calls } = model.bill();
    const asked = model.requests.map(({ body }) => JSON.stringify(body));
    const ofBuilders = asked.filter((body) => /"(Build|Review) the controller/.test(body));
    expect(ofBuilders.join()).not.toMatch(/never below 16|raises-a-low-target|peak-price-lowers/);

    const done = await run(...resume);
    expect(done, done.stderr).toMatchObject({
      stage: "finished",
      builds: [{ state: "accepted" }],
      proof: { mutants: 3 },
    });
    expect(model.bill().calls).toBe(calls);
    // Neither these checks nor so short a soak are enough for an approval.
    expect(done).toMatchObject({
      exitCode: 1,
      approval: null,
      reason: expect.stringContaining("of the 3 that are needed"),
    });
    expect(done.reason).not.toMatch(/peak-price,|last edit|other wiring/);
    expect(done.differences.map(({ room, hoursTargetLower }) => [room, hoursTargetLower > 0.3])).toEqual([
      ["living-room", true],
      ["bedroom", true],
    ]);
    expect(readFileSync(done.report, "utf8")).toContain('<path class="earlier-target"');
    expect(houseText()).toBe(morning(PRICE_DRAFT["house.yaml"]));
    expect(await run("house", "check")).toMatchObject({ exitCode: 0 });
    expect(await run("verify")).toMatchObject({ exitCode: 0 });
    const graded = (await run("show", done.build)).grade;
    expect(graded.features).toContainEqual(expect.objectContaining({ name: "peak-price", calibrated: true }));
  });
});
