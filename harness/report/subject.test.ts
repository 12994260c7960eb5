import { describe, expect, it } from "vitest";
import { newChange, projectWith } from "../../test/support/change.ts";
import { folderWith } from "../../test/support/folders.ts";
import { passedSoak } from "../../test/support/house-records.ts";
import { buildsIn, plainBuild } from "../../test/support/records.ts";
import { differencesIn } from "../soak/differences.ts";
import { render } from "./formats.ts";
import { readReport } from "./report.ts";

const room = (target: number[], celsius = target, heating = target.map(() => 1)) => ({
  room: "hall",
  target,
  celsius,
  heating,
});
const SERIES = {
  ...{ version: 1, fromMs: Date.parse("2025-01-17T16:00Z"), stepMs: 1_800_000, timezone: "Europe/Berlin" },
  before: [room([20, 20, 20, 20, 20, 20])],
  // The last step differs alone, as at the end of a slot.
  build: [
    room([20, 18, 18, 18, 20, 21], [20, 19.5, 19, 18.4, 19, 20.2], [1, 0, 0, 0.5, 1, 1]),
    { ...room([5]), room: "new" },
  ],
  inputs: [{ topic: "energy/price", afterMs: 1_800_000, payload: "<b>0.45" }],
};

describe("what an episode was about", () => {
  it("is, for a build from another, the clauses that differ between their grades", async () => {
    const builds = buildsIn(folderWith());
    const first = await plainBuild(builds, { episode: "first", outcomes: { A1: "pass", B1: "pass", B2: "pass" } });
    const origin = { kind: "from", build: first.ledger.id, tree: first.tree };
    const second = await plainBuild(builds, { episode: "second", origin });
    const texts = await first.ledger.blobs.json((await first.ledger.entries()).at(-1).grade.clauseTexts);
    const clauseTexts = await second.ledger.blobs.putJson({ A1: texts.A1, B1: "It ignores more.", J1: "It is new." });
    await second.grade({ A1: "pass", B1: "pass", J1: "pass" }, { clauseTexts });

    const report = await readReport(builds);
    expect(report.episodes.map(({ subject }) => subject.clauses)).toEqual([
      null,
      { added: ["J1"], changed: ["B1"], removed: ["B2"] },
    ]);
    expect(await render(report, "text", { builds, isPublic: false })).toMatch(
      /second +added J1; changed B1; removed B2 +\$1.00/,
    );
  });

  it("is, for a change, its wish and its whole cost, with a chart that a public page leaves out", async () => {
    const project = projectWith();
    const builds = buildsIn(project.dir);
    const change = await newChange(project, "change-1", "<script>Less");
    await plainBuild(builds, { episode: change.id, outcomes: { B1: "fail" } });
    const { ledger, tree } = await plainBuild(builds, { episode: change.id, cents: 50, outcomes: { B1: "pass" } });
    await ledger.append(passedSoak(tree, {}, { series: await ledger.blobs.putJson(SERIES), compared: true }));

    const report = await readReport(builds);
    expect(report.episodes).toMatchObject([{ subject: { wish: "<script>Less" }, costUsd: 1.5 }]);
    const page = await render(report, "html", { builds, isPublic: false });
    for (const part of ['<path class="earlier-target"', "Hour 0 is Friday 17:00", "Friday 17:30", "1.5 h", "Less"]) {
      expect(page).toContain(part);
    }
    expect(page).not.toMatch(/<script>|<b>0.45/);
    expect(await render(report, "html", { builds, isPublic: true })).not.toContain("did differently");
  });
});

it("sums up how each room fared against the earlier build", () => {
  expect(differencesIn(SERIES)).toEqual([
    {
      ...{ room: "hall", label: "hall", hoursTargetLower: 1.5, hoursTargetHigher: 0 },
      ...{ hoursHeatingBefore: 3, hoursHeating: 1.8, mostCoolerC: 1.6, mostWarmerC: 0.2 },
    },
  ]);
  expect(differencesIn({ ...SERIES, before: undefined })).toEqual([]);
});
