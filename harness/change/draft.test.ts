import { describe, expect, it } from "vitest";
import { HOUSE, PRICE_DRAFT, projectWith, replacing } from "../../test/support/change.ts";
import { readFolder } from "../ledger/folder.ts";
import { treeOf } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { readDraft, textIn } from "./draft.ts";
import { lostComments, withEdit } from "./house-edit.ts";

const SETTINGS = "{version: 1, outcome: settings, summary: s, examples: [{given: a, result: b}], openCases: []}";
const read = (tree, project = projectWith()) => readDraft(tree, HOUSE, project);
const withHouse = (find, replace) =>
  replacing({ "proposal.yaml": SETTINGS, "house.yaml": HOUSE }, "house.yaml", find, replace);

describe("a draft", () => {
  it("is outlined by its feature and clauses, and loses every other file", async () => {
    const { outline, files, warnings } = await read(treeOf({ ...PRICE_DRAFT, "scenarios/a.yaml": "", "spec.md~": "" }));
    expect(outline).toMatchObject({ feature: { name: "peak-price" }, touches: ["D1"], features: ["peak-price"] });
    expect(outline.clauses.map(({ id }) => id)).toEqual(["PP1", "PP2", "PP3"]);
    expect([...files.keys()].sort()).toEqual(Object.keys(PRICE_DRAFT).sort());
    expect(warnings).toEqual([]);
  });

  it("that the author is shown as an example holds", async () => {
    const example = readFolder(bundled("harness/change/example"));
    const before = textIn(example, "house.yaml").replace(/nobody_home:\n( .*\n)+/, "");
    expect((await readDraft(example, before, projectWith())).outline.features).toEqual(["nobody-home"]);
  });

  it.each([
    ["feature.yaml", "changes: [D1]", "changes: [D1, E1]", /cannot change E1, but only/],
    ["proposal.yaml", "name: peak-price", "name: trips", /trips is taken/],
    ["proposal.yaml", "name: peak-price", "name: ../up", /line 3: name: must be lower-case/],
    [
      "spec.md",
      "### PP3 (MUST) The keys are checked\n\nF1 and F2 apply to `peak_price`.\n\n- **PP3",
      "### E1 (MUST) No timer\n\n- **E1",
      /the letters E belong/,
    ],
    ["spec.md", "Criteria assume", "- **E1.AC9** No timer is sent.\n\nCriteria assume", /criterion of E1/],
    ["spec.md", "PP3 (MUST)", "PP3 (SHOULD)", /PP3 must be a MUST/],
    ["spec.md", "- **PP3.AC1**", "", /PP3 has no acceptance criterion/],
    ["spec.md", "### PP3 (MUST)", "### PP3 must", /^spec.md, line \d+: write a clause's heading/],
    ["feature.yaml", "  house:", "  sensor:", /keys.sensor: a drafted key stands in/],
    [
      "feature.yaml",
      "type: time, required",
      "type: relay, required",
      /^feature.yaml, line \d+: .*only a bundled feature can add a relay/,
    ],
    [
      "feature.yaml",
      "  house:",
      "  setting:\n    relay_timer: { type: boolean }\n  house:",
      /relay_timer, which the harness has already/,
    ],
    ["feature.yaml", "type: time, required", "type: topic, required", /keys.house.peak_price.* must be an input/],
    ["feature.yaml", "every: 1h", "every: 59s", /every must be a minute or more/],
    ["house.yaml", "lower_by: 2", "lower_by: 20", /^house.yaml, line \d+: peak_price.lower_by/],
    ["house.yaml", "127.0.0.1", "broker.example", /broker must stay/],
    ["house.yaml", "energy/price", "zigbee2mqtt/bedroom", /cannot be an input/],
    ["house.yaml", "energy/price", "shellypro4pm-0001/rpc", /cannot be an input/],
    ["house.yaml", "energy/price", "heating/bedroom/set/target", /cannot be an input/],
    ["house.yaml", PRICE_DRAFT["house.yaml"], HOUSE, /sets no key of peak-price/],
  ])("is unsound with a fault in %s (%#)", async (file, find, replace, problem) => {
    await expect(read(replacing(PRICE_DRAFT, file, find, replace))).rejects.toMatchObject({
      problems: expect.arrayContaining([expect.stringMatching(problem)]),
    });
  });

  it("cannot be a link to a file of the host", async () => {
    const linked = new Map([...treeOf(PRICE_DRAFT), ["spec.md", { kind: "link", target: "../spec.md" }]]);
    await expect(read(linked)).rejects.toThrow("There is no spec.md.");
  });

  it("may amend an own feature, as long as the house that runs now stays valid", async () => {
    const installed = {
      "features/peak-price/feature.yaml": PRICE_DRAFT["feature.yaml"],
      "features/peak-price/spec.md": PRICE_DRAFT["spec.md"],
    };
    const [project, running] = [projectWith(installed), PRICE_DRAFT["house.yaml"]];
    const amended = await readDraft(replacing(PRICE_DRAFT, "spec.md", "is not lowered", "stays"), running, project);
    expect(amended.feature.amends.declaration.name).toBe("peak-price");
    const renamed = { ...PRICE_DRAFT, "house.yaml": running.replace("lower_by", "by") };
    await expect(readDraft(replacing(renamed, "feature.yaml", "lower_by", "by"), running, project)).rejects.toThrow(
      /the house as it runs now.*lower_by/,
    );
    await expect(read(replacing(PRICE_DRAFT, "proposal.yaml", "peak-price", "second"), project)).rejects.toThrow(
      "the letters PP belong",
    );
  });

  it("that amends a feature names those that build on it", async () => {
    const project = projectWith({
      "features/peak-price/feature.yaml": PRICE_DRAFT["feature.yaml"],
      "features/peak-price/spec.md": PRICE_DRAFT["spec.md"],
      "features/later/feature.yaml": "{version: 1, title: t, keys: {house: {later: {type: boolean}}}}",
      "features/later/spec.md": "# Later\n\n### LA1 (MUST) Later\n\nIt holds.\n\n- **LA1.AC1** It holds.\n",
      "features/later/reference.yaml": "{version: 1, after: [peak-price], edits: [{file: src/a.ts, replace: a}]}",
    });
    const { warnings } = await read(replacing(PRICE_DRAFT, "spec.md", "is not lowered", "stays"), project);
    expect(warnings).toEqual([expect.stringContaining("Your feature later builds on peak-price")]);
  });

  it("may only edit settings, and then warns of those that keep a room safe", async () => {
    expect(await read(withHouse("target: 21", "target: 20"))).toMatchObject({ feature: undefined, warnings: [] });
    const { warnings } = await read(withHouse("target: 21", "target: 21\n    fallback_duty: 1\n    relay_timer: 24h"));
    expect(warnings).toEqual(["It changes what keeps living-room safe: relay_timer, fallback_duty."]);
    await expect(read(withHouse("21", "21"))).rejects.toThrow("the house would not change");
  });

  it("warns of a new zone, and of an edit of windows, the fallback's period or trips", async () => {
    const pump = "  - { name: pump, target: 30, sensors: [{ topic: pool }], relay: { shelly: plug-1, channel: 0 } }";
    const warningsOf = async (find, added) => (await read(withHouse(find, `${find}\n${added}`))).warnings;
    expect(await warningsOf("zones:", pump)).toEqual(["It adds the zone pump, which will switch plug-1 channel 0."]);
    expect(await warningsOf("target: 21", "    fallback_period: 2h\n    windows: [{ topic: door }]")).toEqual([
      "It changes what keeps living-room safe: windows, fallback_period.",
    ]);
    expect(await warningsOf("state_dir: ./state", "trip_pause: 7s")).toEqual([expect.stringContaining("has tripped")]);
  });

  it.each(["min_on", "min_off", "poll_interval"])("warns of an edit of %s", async (key) => {
    const { warnings } = await read(withHouse("target: 21", `target: 21\n    ${key}: 24h`));
    expect(warnings).toContain(`It changes what keeps living-room safe: ${key}.`);
  });

  it("shows the house's warnings that its edit causes, and no earlier one", async () => {
    const probed = withHouse("target: 21", "target: 21\n    floor: { topic: floor, max: 27, stale_after: 2h }");
    expect((await read(probed)).warnings).toContainEqual(expect.stringMatching(/floor probe floor: .*overheat/));
    const before = textIn(probed, "house.yaml").replace("target: 21", "target: 20");
    expect((await readDraft(probed, before, projectWith())).warnings).toEqual([]);
  });

  it("may refuse the wish, by clauses that exist", async () => {
    const refusal = (id) =>
      treeOf({ "proposal.yaml": `{version: 1, outcome: refused, summary: No., breaks: [${id}]}` });
    expect((await read(refusal("E1"))).outline).toMatchObject({ outcome: "refused", touches: ["E1"] });
    await expect(read(refusal("E99"))).rejects.toThrow("no clause E99");
  });
});

describe("the edit of the house config", () => {
  const edited = PRICE_DRAFT["house.yaml"];
  const warmer = (text) => text.replace("target: 21", "target: 22");

  it("is carried over to a config that the person has edited elsewhere, and only once", () => {
    expect(withEdit(warmer(HOUSE), HOUSE, edited)).toBe(warmer(edited));
    expect(withEdit(warmer(edited), HOUSE, edited)).toBe(warmer(edited));
  });

  it("is carried over if it only removes a line", () => {
    const shorter = (text) => text.replace("timezone: Europe/Berlin\n", "");
    expect(withEdit(warmer(HOUSE), HOUSE, shorter(HOUSE))).toBe(warmer(shorter(HOUSE)));
  });

  it("gives way to an edit of the same line", () => {
    expect(withEdit(warmer(HOUSE), HOUSE, HOUSE.replace("target: 21", "target: 19"))).toBeUndefined();
  });

  it("never lands in another room whose lines look the same", () => {
    const room = (name, target = 20) => `  - name: ${name}\n    min_on: 1m\n    target: ${target}\n    min_off: 1m\n`;
    expect(withEdit(room("a", 21) + room("b"), room("a") + room("b"), room("a", 18) + room("b"))).toBeUndefined();
  });

  it("is seen to lose a comment, and a # in a string is none", () => {
    expect(lostComments('a: "x # y" # why\n# kept\n', "# kept\na: z\n")).toEqual(["# why"]);
  });
});
