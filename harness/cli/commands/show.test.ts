import { join } from "node:path";
import { expect, test } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { buildsIn, fixedBuild } from "../../../test/support/records.ts";

async function project() {
  const dir = folderWith({ "notes.txt": "mine" });
  const show = (...args) => harness(["show", "latest", ...args, "--dir", dir]);
  return { dir, show, draft: await fixedBuild(buildsIn(dir)) };
}

test("an earlier round shows its whole grade, not a later one of a few checks", async () => {
  const { show, draft } = await project();
  const { tree } = JSON.parse((await show("--round", "0", "--json")).stdout);
  await draft.grade({ A1: "pass" }, { tree, round: 0, partial: true });
  const { grade } = JSON.parse((await show("--round", "0", "--json")).stdout);
  expect(grade).toMatchObject({ verdict: "rejected", partial: false });
});

test("a check's evidence names a breach in a void run, which bars approval too", async () => {
  const { show, draft } = await project();
  const [check] = (await draft.grade({ B1: "pass" })).checks;
  const voided = [{ ...check.runs[0], outcome: "error", reason: "starved", breaches: ["the boiler ran dry"] }];
  await draft.grade({ B1: "pass" }, { checks: [{ ...check, voided }] });
  expect((await show(check.id)).stdout).toContain("Safety, in a void run: the boiler ran dry");
});

test.each([
  [".", "is not empty"],
  ["notes.txt", "is not a folder"],
  ["notes.txt/source", "is not a folder"],
])("--source %s is bad usage", async (name, message) => {
  const { dir, show } = await project();
  const refusal = { exitCode: 2, stderr: expect.stringContaining(message) };
  expect(await show("--source", join(dir, name))).toMatchObject(refusal);
});
