import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { draftedChange, PRICE_DRAFT, projectWith } from "../../test/support/change.ts";
import { ownFeatures } from "../features/folders.ts";
import { changeStateOf } from "../ledger/changes.ts";
import { writeFolder } from "../ledger/folder.ts";
import { treeOf } from "../ledger/tree.ts";
import { presentDraft } from "./draft-folder.ts";
import { installFeature } from "./install.ts";

/** An agreed change, after which a feature of its name appears with this spec. */
async function agreedBefore(spec: string) {
  const earlier = projectWith();
  const ledger = await draftedChange(earlier);
  const state = async () => changeStateOf(await ledger.entries());
  const agree = async () => ledger.append({ type: "change.agreed", tree: (await state()).draft.tree, by: "digest" });
  await agree();
  const files = treeOf({ "feature.yaml": PRICE_DRAFT["feature.yaml"], "spec.md": spec });
  writeFolder(join(earlier.dir, "features/peak-price"), files);
  const project = { ...earlier, features: [...earlier.features, ...ownFeatures(earlier.dir)] };
  return { earlier, project, ledger, state, agree };
}

describe("an agreement", () => {
  it("ends once the draft would replace a feature that it did not know of, and can be given again", async () => {
    const { earlier, project, ledger, state, agree } = await agreedBefore(`${PRICE_DRAFT["spec.md"]}\nMore.\n`);
    expect(() => installFeature(earlier, ledger.id, "peak-price", treeOf(PRICE_DRAFT))).toThrow("has appeared");
    await expect(presentDraft(ledger, project)).rejects.toThrow("would replace it");
    expect((await presentDraft(ledger, project)).feature.amends).toBeDefined();
    expect((await state()).isAgreed).toBe(false);
    await agree();
    await presentDraft(ledger, project);
    expect((await state()).isAgreed).toBe(true);
  });

  it("holds if that feature is the draft's own, as after a kill in the last step", async () => {
    const { project, ledger, state } = await agreedBefore(PRICE_DRAFT["spec.md"]);
    await presentDraft(ledger, project);
    expect((await state()).isAgreed).toBe(true);
  });
});
