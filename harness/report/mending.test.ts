import { describe, expect, it } from "vitest";
import { harness } from "../../test/support/cli.ts";
import { folderWith } from "../../test/support/folders.ts";
import { buildsIn, Draft, plainBuild, SETUP } from "../../test/support/records.ts";
import { sayEstimate } from "../cli/estimate.ts";
import { treeOf } from "../ledger/tree.ts";
import { reportCsv } from "./csv.ts";
import { estimateFor } from "./estimate.ts";
import { reportHtml } from "./html/page.ts";
import { readReport } from "./report.ts";

const [PASS, FAIL] = [{ B1: "pass" }, { B1: "fail" }];

async function mendOf(builds, rejected, plan) {
  const witnesses = [{ scenario: "WITNESS", clauses: ["B1"], reason: "WITNESS" }];
  const origin = { kind: "from", build: rejected.ledger.id, tree: rejected.tree, mend: { clauses: ["B1"], witnesses } };
  const draft = await plainBuild(builds, { origin, ...plan });
  await draft.ledger.blobs.putTree(await rejected.ledger.blobs.tree(rejected.tree));
  return draft;
}

/** One build is accepted at once for $1, one after two mends for $3.25 in all, and one never, for $3. */
async function folderOfMends() {
  const dir = folderWith();
  const builds = buildsIn(dir);
  await plainBuild(builds, { id: "lucky", outcomes: PASS });
  const first = await plainBuild(builds, { id: "first", cents: 200, outcomes: FAIL });
  const second = await mendOf(builds, first, { id: "second", cents: 50, outcomes: FAIL });
  await mendOf(builds, second, { id: "third", cents: 75, outcomes: PASS });
  await plainBuild(builds, { id: "lost", cents: 300, outcomes: FAIL });
  return { dir, builds };
}

describe("mends in the records", () => {
  it("are kept out of the first-time rates, and add up to the whole cost", async () => {
    const { builds } = await folderOfMends();
    const report = await readReport(builds);
    expect(report.episodes).toMatchObject([
      {
        builds: 3,
        accepted: 1,
        costPerAcceptedUsd: 6,
        changes: { builds: 0 },
        mends: { builds: 2, accepted: 1 },
        withMends: { builds: 3, accepted: 2, costPerAcceptedUsd: 3.625 },
        verification: [{ met: 1, of: 3 }],
        reviewMisses: { builds: 3 },
      },
    ]);
    const third = reportCsv(report).match(/^one,third,.*/gm);
    expect(third).toEqual([expect.stringMatching(/,second,first,3.25,0$/), expect.stringMatching(/,second,first,,$/)]);
    const page = await reportHtml(report, { builds, isPublic: true });
    for (const words of ["Whole cost per accepted build", "The mend of second", "mends second, $3.25 in all"]) {
      expect(page).toContain(words);
    }
    expect(`${page}${JSON.stringify(report)}`).not.toContain("WITNESS");
  });

  it("are labelled by list and show, which names the next step of a rejection", async () => {
    const { dir } = await folderOfMends();
    const printed = async (...args) => (await harness([...args, "--dir", dir])).stdout;
    expect(await printed("list")).toMatch(/third .* accepted \(mend of second\)/);
    const shown = await printed("show", "second");
    expect(shown).toMatch(/origin +a mend of build first\n +told +that B1 failed, and 1 generated scenario/);
    expect(shown).toMatch(/whole cost +\$2\.50/);
    expect(shown).toContain("Next: harness build --from second --mend");
  });
});

describe("the estimate", () => {
  const run = { kind: "scratch", models: ["model-a"] };

  it("goes by the paid builds that are most alike, and says how many", async () => {
    const { builds } = await folderOfMends();
    await plainBuild(builds, { cents: 9000, scripted: true, episode: "demo" });
    await plainBuild(builds, { cents: 11, ending: "interrupted" });
    const other = { ...SETUP, models: { builder: "model-c", reviewer: "model-c" } };
    await plainBuild(builds, { cents: 1000, setup: other, episode: "two" });

    expect(await estimateFor(builds, { ...run, count: 2, capUsd: 1 })).toBe(
      "Estimate: about $2.00 for a build ($1.00 to $3.00), going by 3 earlier paid runs in 1 episode of this folder. " +
        "That is about $4.00 for all 2. That is above the cap, which would stop it.",
    );
    expect(await estimateFor(builds, { ...run, kind: "mend" })).toContain("($0.50 to $0.75), going by 2 earlier");
    expect(await estimateFor(builds, { ...run, untilAccepted: true })).toMatch(
      /\$1.00 to \$3.25.* 1 of them reached no/,
    );
    expect(await estimateFor(builds, { ...run, models: ["new"] })).toMatch(/4 earlier .* 2 episodes.* other models/);
    expect(await estimateFor(builds, { ...run, kind: "change" })).toContain("None of them was a change");
  });

  it("adds a change's author and checker to its builds", async () => {
    const builds = buildsIn(folderWith());
    const change = await Draft.start(builds, { episode: "change-1", origin: { kind: "change", wish: "Less." } });
    await change.session("author", 0, 40);
    await plainBuild(builds, { episode: "change-1", outcomes: PASS });
    expect(await estimateFor(builds, { ...run, kind: "change" })).toContain("about $1.40 for a change, going by 1");
  });

  it("is not printed before a scripted run, or with nothing paid to go by", async () => {
    const said = [];
    const say = (builds, scripted) =>
      sayEstimate({ builds, say: (line) => said.push(line) }, { builder: { model: "model-a", scripted } }, run);
    const [paid, unpaid] = [(await folderOfMends()).builds, buildsIn(folderWith())];
    await plainBuild(unpaid, { scripted: true });
    await unpaid.adopt("folder", treeOf({ a: "" }));
    await say(paid, true);
    await say(unpaid, false);
    expect(said).toEqual([]);
    await say(paid, false);
    expect(said).toEqual([expect.stringContaining("Estimate: about $2.00")]);
  });
});
