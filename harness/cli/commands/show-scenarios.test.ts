import { join } from "node:path";
import { expect, test } from "vitest";
import { harness } from "../../../test/support/cli.ts";
import { folderWith } from "../../../test/support/folders.ts";
import { buildsIn, plainBuild } from "../../../test/support/records.ts";
import { explored, scenarioGrade, shrunkCheck } from "../../../test/support/scenario-records.ts";
import { freshChecks } from "../../grade/scenarios.ts";
import { parseScenario } from "../../scenario/format.ts";
import { gradeText } from "../views/grade.ts";

const STORY = /1 zone \(hall\) and no boiler.*0 s: topic:hall reports 21.*2 s: valve reboots, for 1 s/s;

async function project(plan) {
  const dir = folderWith();
  const run = async (...args) =>
    (await harness([...args, "--dir", dir], { XDG_CACHE_HOME: join(dir, "cache") })).stdout;
  return { run, draft: await plainBuild(buildsIn(dir), { id: "one", ...plan }) };
}

test("list names what explore found, show tells it, and its evidence has the timeline and the file", async () => {
  const { run, draft } = await project({ outcomes: { B1: "pass" } });
  const check = shrunkCheck("\x1b[2J\u202e");
  await explored(draft, check);
  expect(await run("list")).toContain(`rejected (fails ${check.id})`);

  const shown = await run("show", "one");
  expect(shown).toMatch(STORY);
  expect(shown).toMatch(/but its source is barred.*Found by explore.*it stays off.*rejected as one by `explore`/s);
  expect(shown).not.toContain("\x1b");
  const json = JSON.parse(await run("show", "one", "--json"));
  expect(json).toMatchObject({ grade: { verdict: "accepted" }, explored: [{ checks: [{ id: check.id }] }] });

  const [evidence, file] = (await run("show", "one", check.id)).split(`harness play one '${check.id}.yaml'\n`);
  expect(evidence).toMatch(STORY);
  expect(evidence).toMatch(/The clause B1.*hall relay is ON/s);
  expect(parseScenario(file)).toEqual(check.scenario);

  await scenarioGrade(draft, { failing: [check] });
  expect((await run("show", "one")).match(/valve reboots/g)).toHaveLength(1);
});

test("a grade tells the shrunk failure first, and only names most of the other scenarios", async () => {
  const { draft } = await project();
  const check = shrunkCheck();
  const text = gradeText("one", await scenarioGrade(draft, { failing: [...freshChecks(1, 8, 1), check] }));
  expect(text).toMatch(STORY);
  expect(text.match(/^✗ \S+/gm)).toEqual([`✗ ${check.id}`, "✗ fresh-1", "✗ fresh-2", "✗ 6", "✗ one"]);
  expect(text).toContain("6 more scenarios: fresh-3, fresh-4, fresh-5, fresh-6, fresh-7, fresh-8");
  expect(text).toContain(`The evidence: harness show one ${check.id}`);
});

test("a fresh scenario that passes under a later seed does not hide the one that failed", async () => {
  const { run, draft } = await project();
  await scenarioGrade(draft, { failing: freshChecks(5, 1, 1), seed: 5 });
  await scenarioGrade(draft, { passing: freshChecks(6, 1, 1), seed: 6 });
  expect(await run("show", "one", "fresh-1")).toMatch(/^✗ fresh-1.*the grade with seed 5.*What happened/s);
});
