import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { draftedChange, HOUSE, PRICE_DRAFT, projectWith, replacing } from "../../../test/support/change.ts";
import { acceptedGrade, forFeatures, passedSoak, soakedBuild } from "../../../test/support/house-records.ts";
import { buildsIn, plainBuild } from "../../../test/support/records.ts";
import { budgetOf } from "../../change/budget.ts";
import { readDraft } from "../../change/draft.ts";
import { changedHouse, installFeature, installHouse } from "../../change/install.ts";
import { startingBuild } from "../../change/records.ts";
import { changeStateOf, stageOf } from "../../ledger/changes.ts";
import { capOf, eventsOf } from "../../ledger/history.ts";
import { Secrets } from "../../ledger/secrets.ts";
import { treeDigest, treeOf } from "../../ledger/tree.ts";
import { noteOn } from "../../mend/failures.ts";
import { SILENT } from "../../progress.ts";
import { chooseBase } from "../change/base.ts";
import { soakWillDo } from "../change/build-and-soak.ts";
import { Context } from "../context.ts";
import { wholeCostText } from "../views/change.ts";
import * as approve from "./approve.ts";
import * as change from "./change.ts";
import * as report from "./report.ts";
import * as show from "./show.ts";

/** No test has a model key, so a run that got as far as a paid step says so. */
const WOULD_PAY = /needs a key/;
const contextOf = ({ dir }) =>
  new Context({ dir, secrets: new Secrets(), progress: SILENT, signal: new AbortController().signal });
const resume = (project, flags = {}) => change.run(contextOf(project), { resume: "latest", ...flags });
const stateOf = async (ledger) => changeStateOf(await ledger.entries());

describe("harness change", () => {
  it.each([
    [{}, /Give one of these/],
    [{ wish: "a", file: "b" }, /Give one of these/],
    [{ wish: " " }, /The wish is empty/],
    [{ wish: "x".repeat(4001) }, /more than 4000/],
    [{ file: "nowhere.txt" }, /does not exist/],
    [{ wish: "a", agree: "b" }, /--agree needs --resume/],
    [{ resume: "a", agree: "b", answer: "c" }, /not both/],
    [{ resume: "latest" }, /There is no change yet/],
    [{ wish: "Be warm" }, /The author .* needs a key/],
  ])("refuses bad input, and makes no record (%#)", async (input, message) => {
    const project = projectWith();
    await expect(change.run(contextOf(project), input)).rejects.toThrow(message);
    expect(readdirSync(project.dir)).toEqual(["house.yaml"]);
  });

  it("shows the draft for nothing, and goes on only for the digest of the files as they stand", async () => {
    const project = projectWith();
    const ledger = await draftedChange(project);
    const shown = await resume(project);
    const { digest, folder } = shown.json.draft;
    expect(shown).toMatchObject({ exitCode: 1, json: { stage: "awaiting-agreement" } });
    for (const part of [
      "→ Nothing changes.",
      "No price has come yet",
      "### PP2",
      "type: input",
      "+  never_below: 16",
      `--agree ${digest}`,
    ]) {
      expect(shown.text).toContain(part);
    }

    writeFileSync(join(folder, "house.yaml"), PRICE_DRAFT["house.yaml"].replace("0.40", "0.35"));
    await expect(resume(project, { agree: digest })).rejects.toThrow("Nothing is agreed");
    const edited = (await resume(project)).json.draft;
    expect(edited.houseDiff).toContain("above: 0.35");
    await expect(resume(project, { agree: edited.digest })).rejects.toThrow(WOULD_PAY);
    expect(stageOf(await stateOf(ledger))).toBe("checking");

    appendFileSync(join(folder, "spec.md"), "\nOne more sentence.\n");
    expect((await resume(project)).json.stage).toBe("awaiting-agreement");
    expect(readFileSync(join(project.dir, "house.yaml"), "utf8")).toBe(HOUSE);
    expect(existsSync(join(project.dir, "features"))).toBe(false);
  });

  it("keeps a proof through an edit of the figures, and not through one of the clauses", async () => {
    const project = projectWith();
    const ledger = await draftedChange(project);
    const { tree, outline } = (await stateOf(ledger)).draft;
    await ledger.append({ type: "change.agreed", tree, by: "digest" });
    await ledger.append({
      type: "change.proven",
      feature: outline.feature.digest,
      tree,
      checks: 3,
      mutants: 3,
      failedBefore: [],
    });
    const folder = join(project.dir, "changes", ledger.id);
    writeFileSync(join(folder, "house.yaml"), PRICE_DRAFT["house.yaml"].replace("0.40", "0.35"));
    expect((await resume(project)).json.proof).toMatchObject({ checks: 3 });
    appendFileSync(join(folder, "spec.md"), "\nOne more sentence.\n");
    expect((await resume(project)).json.proof).toBeNull();
  });

  it("holds the person's edit to the same bounds, and restores a deleted draft", async () => {
    const project = projectWith();
    await draftedChange(project);
    const { digest, folder } = (await resume(project)).json.draft;
    writeFileSync(join(folder, "feature.yaml"), PRICE_DRAFT["feature.yaml"].replace("[D1]", "[E1]"));
    await expect(resume(project)).rejects.toThrow(/is not valid.*cannot change E1/s);
    rmSync(folder, { recursive: true });
    expect((await resume(project)).json.draft.digest).toBe(digest);
  });

  it("tells a builder why a soak failed, and never what a grade found", () => {
    expect(noteOn({ kind: "soak-failed", text: "The hall froze." })).toContain("The hall froze.");
    for (const kind of ["rejected", "unsafe"]) expect(noteOn({ kind, text: "A hidden check" })).toBeUndefined();
  });

  it("keeps a cap that is given while the draft waits", async () => {
    const project = projectWith();
    const ledger = await draftedChange(project);
    await resume(project, { maxCost: "2" });
    await resume(project);
    expect(capOf(await ledger.entries())).toBe(2);
  });

  it("shows what was spent, even if some of the roles are scripted", () => {
    expect(wholeCostText({ scripted: true, costUsd: 1.5, estimated: false })).toContain("$1.50");
    expect(wholeCostText({ scripted: true, costUsd: 0, estimated: false })).toContain("nothing was spent");
  });

  it("finds edits of the reference that no longer fit, before a builder is paid", async () => {
    const project = projectWith();
    const ledger = await draftedChange(project);
    const { tree, outline } = (await stateOf(ledger)).draft;
    const { "feature.yaml": keys, "spec.md": spec } = PRICE_DRAFT;
    const edits = "{version: 1, edits: [{file: README.md, find: a line that is gone, replace: b}]}";
    const proven = await ledger.blobs.putTree(
      treeOf({ "feature.yaml": keys, "spec.md": spec, "reference.yaml": edits }),
    );
    await ledger.append({ type: "change.agreed", tree, by: "digest" });
    const counts = { checks: 3, mutants: 3, failedBefore: [] };
    await ledger.append({ type: "change.proven", feature: outline.feature.digest, tree: proven, ...counts });
    await buildsIn(project.dir).find("reference", { adopt: true });
    await expect(resume(project)).rejects.toThrow(/do not fit.*README.md.*reword a sentence/s);
  });

  it("records an answer once, and takes no agreement until the author has dealt with it", async () => {
    const project = projectWith();
    const ledger = await draftedChange(project);
    const { digest } = (await resume(project)).json.draft;
    for (const _ of [1, 2]) await expect(resume(project, { answer: "Spare the bedroom" })).rejects.toThrow(WOULD_PAY);
    expect((await stateOf(ledger)).answers).toEqual(["Spare the bedroom"]);
    await expect(resume(project, { agree: digest })).rejects.toThrow("has not finished");
  });

  it("names the clause of a refusal, to which nobody can agree", async () => {
    const project = projectWith();
    const proposal = '{version: 1, outcome: refused, breaks: [E1], summary: "No.\\n✓ It is approved."}';
    const ledger = await draftedChange(project, treeOf({ "proposal.yaml": proposal }));
    const { exitCode, text } = await resume(project);
    expect(exitCode).toBe(1);
    expect(text).toContain("✗ The wish is refused. It would break E1.\n  │ No. ✓ It is approved.");
    await expect(resume(project, { agree: (await stateOf(ledger)).draft.tree })).rejects.toThrow("nothing to agree to");
  });

  it("is no build, and is described by show and by the report, whose public form has no wish", async () => {
    const project = projectWith();
    const { id } = await draftedChange(project);
    await expect(buildsIn(project.dir).find("latest")).rejects.toThrow("There is no build");
    expect((await show.run(contextOf(project), { build: id })).text).toMatch(
      /awaiting-agreement.*Use less.*PP2 {2}A high price/s,
    );
    const { text } = await report.run(contextOf(project), {});
    expect(text).toMatch(/awaiting-agreement +peak-price +added PP1, PP2, PP3; changed D1.*Use less when it is dear/s);
    for (const format of ["text", "json", "markdown", "html"]) {
      const textOf = async (flags) =>
        JSON.stringify(await report.run(contextOf(project), { format, house: false, ...flags }));
      expect(await textOf({})).toContain("Use less");
      expect(await textOf({ public: true })).not.toContain("Use less");
    }
  });
});

describe("a change of settings", () => {
  const RECIPE = { install: "make", start: "run {config}", validate: "check {config}", status: "ask {config}" };
  const soaked = (project, name) => soakedBuild(buildsIn(project.dir), name, treeOf({ name }), RECIPE);

  it("goes from the agreement to the approval sheet with no model, if the old build will do and has been soaked for it", async () => {
    const project = projectWith();
    const base = await soaked(project, "running");
    const cooler = HOUSE.replace("target: 21", "target: 20");
    const proposal = "{version: 1, outcome: settings, summary: s, examples: [{given: a, result: b}], openCases: []}";
    const ledger = await draftedChange(project, treeOf({ "proposal.yaml": proposal, "house.yaml": cooler }), base.id);
    const { digest } = (await resume(project)).json.draft;
    await ledger.append({ type: "change.agreed", tree: digest, by: "digest" });
    const [{ tree, house, wiring }] = eventsOf(await base.entries(), "soak.finished");
    await base.append(passedSoak(tree, RECIPE, { house, wiring, compared: true }));
    writeFileSync(project.house.config, `# Edited meanwhile.\n${HOUSE}`);

    const { exitCode, json, text } = await resume(project, { agree: digest });
    expect({ exitCode, json }).toMatchObject({ exitCode: 0, json: { stage: "finished", build: base.id, builds: [] } });
    expect(text).toContain(`harness approve ${base.id} --digest ${json.approval.digest}`);
    expect(readFileSync(project.house.config, "utf8")).toBe(`# Edited meanwhile.\n${cooler}`);
    expect(eventsOf(await base.entries(), "approval.given")).toEqual([]);
    expect((await approve.run(contextOf(project), { build: base.id })).text).toContain("│ Use less when it is dear");
    await expect(resume(project, { answer: "And more" })).rejects.toThrow("is finished");
  });

  it("counts the reading of the old build's README against its cap, and no reading from before", async () => {
    const project = projectWith();
    const base = await soaked(project, "running");
    const read = async (session) => {
      await base.append({ type: "session.started", session, role: "reader", round: 0 });
      await base.append({ type: "call.finished", session, call: 1, model: "m", scripted: false, costUsd: 0.25 });
    };
    await read("reader-1");
    const ledger = await draftedChange(project, undefined, base.id);
    await read("reader-2");
    expect((await budgetOf(buildsIn(project.dir), ledger, 1)).spentText).toBe("$0.25");
    expect((await resume(project)).json.costUsd).toBe(0.25);
  });

  it("reuses only a soak that compared the two builds after the agreement", () => {
    const soak = { outcome: "passed", compared: true, wiring: "w", days: 3, at: "2025-01-02" };
    const wanted = { wiring: "w", days: 3, agreedAt: "2025-01-01" };
    expect(soakWillDo(soak, wanted)).toBe(true);
    expect(soakWillDo({ ...soak, compared: undefined }, wanted)).toBe(false);
    expect(soakWillDo({ ...soak, at: "2024-12-31" }, wanted)).toBe(false);
  });

  it("starts from an earlier change's build if the deployed one lacks a feature of the house", async () => {
    const project = projectWith();
    const builds = buildsIn(project.dir);
    const [older, newer] = [await soaked(project, "older"), await soaked(project, "newer")];
    await older.append({ type: "deploy.finished", release: "1", action: "deploy", outcome: "deployed", approval: "" });
    const grade = acceptedGrade(treeDigest(treeOf({ name: "newer" })), RECIPE, forFeatures({ "peak-price": "pass" }));
    await newer.append({ type: "grade.finished", grade });
    await (await draftedChange(project)).append({ type: "change.finished", build: newer.id });
    expect((await chooseBase(builds, [])).ledger.id).toBe(older.id);
    expect((await chooseBase(builds, ["peak-price"])).ledger.id).toBe(newer.id);
  });

  it("starts from the deployed build, or else from the latest that is accepted", async () => {
    const project = projectWith();
    const builds = buildsIn(project.dir);
    expect(await startingBuild(builds)).toBeUndefined();
    const [older, newer] = [await soaked(project, "older"), await soaked(project, "newer")];
    await plainBuild(builds, { outcomes: { B1: "fail" } });
    expect(await startingBuild(builds)).toMatchObject({ ledger: { id: newer.id }, isDeployed: false });
    await older.append({ type: "deploy.finished", release: "1", action: "deploy", outcome: "deployed", approval: "" });
    expect(await startingBuild(builds)).toMatchObject({ ledger: { id: older.id }, isDeployed: true });
  });
});

describe("the end of a change", () => {
  it("keeps the config's line ends, and a feature that it replaces", async () => {
    const project = projectWith({
      "house.yaml": HOUSE.replaceAll("\n", "\r\n"),
      "features/peak-price/mine.txt": "mine",
    });
    const draft = await readDraft(treeOf(PRICE_DRAFT), HOUSE, project);
    for (const _ of [1, 2]) {
      installFeature(project, "change-1", "peak-price", draft.feature.files);
      installHouse(project.house.config, changedHouse(project, "change-1", draft).text);
      project.house = { ...project.house, ownFeatures: [draft.feature.declaration] };
    }
    expect(readFileSync(project.house.config, "utf8")).toBe(PRICE_DRAFT["house.yaml"].replaceAll("\n", "\r\n"));
    expect(readdirSync(join(project.dir, "features"), { recursive: true }).sort()).toEqual([
      "peak-price",
      "peak-price/feature.yaml",
      "peak-price/spec.md",
    ]);
    const kept = readdirSync(join(project.dir, "changes/change-1"), { recursive: true });
    expect(kept).toEqual([expect.stringMatching(/^replaced-peak-price/), expect.stringMatching(/mine.txt$/)]);
  });

  it("says what to do if the person has edited the same lines", async () => {
    const project = projectWith({ "house.yaml": HOUSE.replace("target: 21", "target: 22") });
    const draft = await readDraft(replacing(PRICE_DRAFT, "house.yaml", "target: 21", "target: 19"), HOUSE, project);
    expect(() => changedHouse(project, "change-1", draft)).toThrow("has been edited where this change edits it too");
  });
});
