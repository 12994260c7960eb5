import { parse } from "csv-parse/sync";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { folderWith } from "../../test/support/folders.ts";
import { buildsIn, plainBuild } from "../../test/support/records.ts";
import { explored, scenarioGrade, shrunkCheck } from "../../test/support/scenario-records.ts";
import { scenarioCheck } from "../checking/scenario-check.ts";
import { freshChecks } from "../grade/scenarios.ts";
import { digestOf } from "../ledger/digest.ts";
import { parseScenario } from "../scenario/format.ts";
import { FORMATS, render } from "./formats.ts";
import { gradeJunit } from "./junit.ts";
import { readReport } from "./report.ts";
import { changeBetween } from "./rounds.ts";

const PASS = { B1: "pass" };
const SHRUNK = shrunkCheck();
const CORPUS = scenarioCheck("scenario-01", SHRUNK.scenario);
const newBuilds = () => buildsIn(folderWith());
const rendered = async (builds, format, isPublic = false) =>
  render(await readReport(builds), format, { builds, isPublic });
const pageOf = async (builds) => parseHTML(await rendered(builds, "html")).document;
const summaryOf = async (builds) => (await readReport(builds)).episodes[0].byBuild[0];
const texts = (root, selector) => [...root.querySelectorAll(selector)].map(({ textContent }) => textContent);
const failedScreen = (page) => page.querySelector(page.querySelector("a.cell.fail").getAttribute("href"));

describe("a failure that explore found", () => {
  test("turns an accepted build into a rejected one, in the rate, the CSV and the review's misses", async () => {
    const builds = newBuilds();
    const draft = await plainBuild(builds, { outcomes: PASS });
    await explored(draft, SHRUNK);
    expect((await readReport(builds)).episodes[0]).toMatchObject({ builds: 1, accepted: 0 });
    const summary = await summaryOf(builds);
    expect(summary).toMatchObject({ grade: { regraded: false }, review: { missed: ["B1"] }, gradingSeconds: 90 });
    expect(parse(await rendered(builds, "csv"), { columns: true })[0]).toMatchObject({
      state: "rejected",
      counts_as: "rejected",
      remarks: "barred by explore, on B1",
      failed_scenarios: SHRUNK.id,
    });
  });

  test("is on the page with no grade at all, as a story with its chart and a file that reads back", async () => {
    const builds = newBuilds();
    const check = shrunkCheck('<img src="x">\u202e\u0085');
    await explored(await plainBuild(builds), check);
    const page = await pageOf(builds);
    const screen = failedScreen(page);
    expect(screen.textContent).toMatch(/1 zone \(hall\).*2 svalve reboots.*Allowed.*stays off.*Seen.*The clause B1/s);
    expect(texts(screen, "figcaption")).toContain("hall");
    expect(parseScenario(screen.querySelector(".file").textContent)).toEqual(check.scenario);
    expect(page.querySelector("img")).toBeNull();
    expect(await summaryOf(builds)).toMatchObject({ state: "rejected", standing: "ungraded" });
  });

  test("shares one row with the others, and is quoted in no public format", async () => {
    const builds = newBuilds();
    const draft = await plainBuild(builds, { outcomes: PASS });
    for (const check of [SHRUNK, shrunkCheck("other"), SHRUNK]) await explored(draft, check);
    expect(texts(await pageOf(builds), ".grid tbody tr")).toEqual([
      expect.stringMatching(/barred.*as built/),
      expect.stringMatching(/found by explore.*2 failed scenarios✗✗$/),
    ]);
    for (const format of FORMATS) expect(await rendered(builds, format, true)).not.toMatch(/EVIDENCE|reboots/);
  });

  test("does not count if the checks were not calibrated", async () => {
    const builds = newBuilds();
    await explored(await plainBuild(builds, { outcomes: PASS }), SHRUNK, { calibrated: false });
    const caveats = ["explore found a failure that does not bar it"];
    expect(await summaryOf(builds)).toMatchObject({ standing: "accepted", caveats });
  });

  test("stands after a pass by the same checks, and goes after a pass by other checks", async () => {
    const builds = newBuilds();
    const draft = await plainBuild(builds);
    await explored(draft, SHRUNK);
    await scenarioGrade(draft, { passing: [SHRUNK] });
    expect(await summaryOf(builds)).toMatchObject({ standing: "rejected", failedScenarios: [SHRUNK.id] });
    await scenarioGrade(draft, { passing: [SHRUNK], checksDigest: digestOf("mended") });
    expect(await summaryOf(builds)).toMatchObject({ standing: "accepted", failedScenarios: [] });
    expect(await rendered(builds, "html")).not.toContain("cell fail");
  });
});

describe("the scenarios of a grade", () => {
  async function graded(builds, seed, fails) {
    const [first, ...rest] = freshChecks(seed, 8, 1);
    const split = fails ? { failing: [shrunkCheck(`${seed}`), CORPUS, first] } : { passing: [CORPUS, first, ...rest] };
    return scenarioGrade(await plainBuild(builds), { passing: rest, ...split, seed });
  }

  test("have one column for all fresh ones and one for all found ones, whatever the seeds", async () => {
    const builds = newBuilds();
    for (const seed of [1, 2, 3]) await graded(builds, seed, seed < 3);
    const page = await pageOf(builds);
    expect(texts(page, ".grid thead th")).toEqual(["Build", "found", "#01", "fresh"]);
    const rows = [...page.querySelectorAll(".grid tbody tr")].map((row) => texts(row, "td").join("|"));
    expect(rows.sort()).toEqual(["|✓|8", "✗|✗|✗7", "✗|✗|✗7"]);
    expect(texts(page, ".card li")).toContainEqual(expect.stringMatching(/^2 scenarios: scenario-01, fresh-1/));
  });

  test("count as gained or lost only if both grades played the same scenario", async () => {
    const builds = newBuilds();
    const [before, same, other] = [await graded(builds, 1, true), await graded(builds, 1), await graded(builds, 2)];
    expect(changeBetween(before, same)).toEqual({ gained: 2, lost: 0 });
    expect(changeBetween(before, other)).toEqual({ gained: 1, lost: 0 });
    expect(changeBetween(other, before)).toEqual({ gained: 0, lost: 1 });
  });

  test("keep their JUnit names whether they pass or fail, except that a fresh one is named by its seed", async () => {
    const builds = newBuilds();
    const [failed, passed] = [await graded(builds, 1, true), await graded(builds, 2)];
    const [red, green] = [gradeJunit("one", failed), gradeJunit("one", passed)];
    for (const xml of [red, green]) expect(xml).toContain('name="scenario-01" classname="scenario"');
    expect(red).toContain('name="fresh-1" classname="scenario of seed 1"');
    expect(green).toContain('name="fresh-1" classname="scenario of seed 2"');
    expect(red).toMatch(/tests="10" failures="3".*2 s: valve reboots.*harness play.*version: 1/s);
  });
});
