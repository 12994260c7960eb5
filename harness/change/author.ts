/** The author's session, which turns a wish and the person's answers into a draft. */
import { featureText, SPEC_FILE } from "../features/files.ts";
import { FEATURE_FILE } from "../features/folders.ts";
import { changeStateOf } from "../ledger/changes.ts";
import { readFolder } from "../ledger/folder.ts";
import { eventsOf } from "../ledger/history.ts";
import { type Tree, treeOf } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { clauseIdsOf, type Draft, HOUSE_COPY, lettersOf, readDraft, textIn } from "./draft.ts";
import { handIn } from "./hand-in.ts";
import { lostComments } from "./house-edit.ts";
import type { Project, RunningChange } from "./options.ts";
import { prompt } from "./prompts.ts";
import { requireSound } from "./unsound.ts";

export async function author(change: RunningChange): Promise<Draft> {
  const { ledger, project } = change;
  const entries = await ledger.entries();
  const { wish, house, answers, draft, objection } = changeStateOf(entries);
  const houseBefore = await ledger.blobs.json<string>(house);
  const tree = new Map([
    ...treeOf({ [HOUSE_COPY]: houseBefore }),
    ...(draft ? await ledger.blobs.tree(draft.tree) : []),
  ]);
  // A comment that the person has taken out of the draft need not come back.
  const givenHouse = textIn(tree, HOUSE_COPY);
  const takenLetters = [...new Set((await clauseIdsOf(project, project.features)).map(lettersOf))].join(", ");
  const addenda = [
    objection !== undefined && prompt("author-objection", { objection }),
    answers.length > 0 &&
      prompt("author-answers", { answers: answers.map((each) => `<answer>${each}</answer>`).join("\n") }),
  ].filter((text) => text !== false);

  return handIn(
    { ...change, spec: authorsLibrary(project) },
    {
      role: "author",
      afterSeq: eventsOf(entries, "change.answered").at(-1)?.seq ?? 0,
      tree,
      prompt: (check) => [prompt("author", { wish, check, takenLetters }), ...addenda].join("\n"),
      async examine(files) {
        const read = await readDraft(files, houseBefore, project);
        const lost = lostComments(houseBefore, read.houseAfter).filter((comment) => givenHouse.includes(comment));
        const amends = read.feature?.amends;
        requireSound([
          ...lost.map((comment) => `${HOUSE_COPY} has lost the owner's comment "${comment}". Put it back.`),
          amends !== undefined &&
            featureText(amends, SPEC_FILE).trim() === textIn(files, SPEC_FILE).trim() &&
            `${SPEC_FILE} is that of ${amends.declaration.name} as it stands, so no check could tell the new build from the old. ` +
              `If the edit of ${HOUSE_COPY} is enough, choose the outcome settings. Otherwise put what changes into ${SPEC_FILE}.`,
        ]);
        return read;
      },
    },
  );
}

/** The core, the keys and clauses of every feature, and a worked example. It holds no check. */
function authorsLibrary({ spec, features }: Project): Tree {
  const offered = features.flatMap((feature) => {
    const folder = `${feature.declaration.isOwn ? "own" : "bundled"}-features/${feature.declaration.name}`;
    return [FEATURE_FILE, SPEC_FILE].map((file) => [`${folder}/${file}`, featureText(feature, file)]);
  });
  const example = [...readFolder(bundled("harness/change/example"))].map(
    ([path, entry]) => [`draft-example/${path}`, entry] as const,
  );
  return new Map([...readFolder(spec), ...treeOf(Object.fromEntries(offered)), ...example]);
}
