import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { noDocker } from "../../../test/support/docker.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { passedSoak } from "../../../test/support/house-records.ts";
import { buildsIn, plainBuild } from "../../../test/support/records.ts";
import { running, SMALL_README, smallProject, smallStory, write } from "../../../test/support/small-job.ts";
import { checksFile } from "../../../test/support/small-suite.ts";
import { serveScriptedModel } from "../../agents/scripted.ts";
import { startingPoint } from "./build.ts";

it.each([
  [["--mend"], "--mend needs --from"],
  [["--resume", "latest", "--mend"], "takes no --mend"],
  [["--from", "latest", "--mend"], "has not been graded"],
])("build %j is refused before a key is asked for", async (args, message) => {
  const dir = folderWith();
  await plainBuild(buildsIn(dir));
  expect(await harness(["build", ...args, "--dir", dir])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(message),
  });
});

it("build --mend after a failed soak gives the builder its reason, beside the person's note", async () => {
  const dir = folderWith({ "note.txt": "Mind the hall." });
  const builds = buildsIn(dir);
  const { ledger, tree } = await plainBuild(builds, { outcomes: { B1: "pass" } });
  await ledger.append(passedSoak(tree, {}, { outcome: "failed", reason: "The hall froze." }));
  const { stderr } = await harness(["build", "--from", "latest", "--mend", "--dir", dir]);
  expect(stderr).toMatch(/API_KEY/);
  const { note } = await startingPoint({ builds }, { from: "latest", mend: true, note: join(dir, "note.txt") });
  expect(note).toMatch(/The hall froze\.\s+Mind the hall\.$/);
  expect((await startingPoint({ builds }, { from: "latest" })).note).toBeUndefined();
});

it.skipIf(noDocker)("builds, is rejected, and when resumed mends until it is accepted", async () => {
  const readme = SMALL_README.replace("## Validate\n\n```sh\nsh greet", "## Validate\n\n```sh\nsh validate");
  const story = smallStory({
    builder: running(`${write("README.md", readme)}\necho 'echo hello' > greet; touch validate`),
    fixer: running("echo 'echo cold; exit 1' > validate"),
  });
  const prompts = [];
  const model = await serveScriptedModel((situation) => {
    prompts.push(...situation.prompts);
    return story(situation);
  });
  onTestFinished(() => model.close());
  const checks = checksFile({ "marker-that-no-model-may-see": `await commands.validateReports("cold", ["cold"]);` });
  const dir = folderWith({ ...smallProject(model, { loop: { mends: 0 } }), "checks/a.ts": checks });
  const build = (...args) => harness(["build", ...args, "--dir", dir], { MODEL_KEY: model.access.apiKey });

  expect(await build("--until-accepted", "--max-cost", "7")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("raise loop.mends"),
  });
  writeFileSync(join(dir, "harness.yaml"), smallProject(model)["harness.yaml"]);
  const resumed = await build("--resume", "latest", "--json");
  expect(resumed).toMatchObject({ exitCode: 0, stderr: expect.stringContaining("The cap is $7.00") });
  const { builds, series } = JSON.parse(resumed.stdout);
  expect(builds).toMatchObject([
    { state: "rejected", mendOf: null },
    { state: "accepted", mendOf: builds[0].id },
  ]);
  expect(series).toMatchObject([{ ending: "accepted", accepted: builds[1].id, costUsd: 0 }]);
  expect(prompts.join()).not.toMatch(/marker-that|cold/);
});
