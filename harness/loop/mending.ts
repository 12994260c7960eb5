/** What the builder and the reviewer of a mend are told, from its brief alone. */
import { creationOf } from "../ledger/history.ts";
import type { MendBrief, Witness } from "../ledger/mend-brief.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { RunningBuild } from "./options.ts";
import type { Prompts } from "./prompts.ts";

const MOST_FILES_NAMED = 40;

export interface ReviewScope {
  /** What to test, as a part of the reviewer's prompt. */
  readonly text: string;
  /** The clauses that the review must account for. */
  readonly clauseIds: readonly string[];
}

export function failuresText(prompts: Prompts, { clauses, witnesses, unsafe, blocked }: MendBrief): string {
  if (blocked !== undefined) return prompts.fill("mend-blocked", { problem: blocked }).trimEnd();
  const witnessText = ({ scenario, reason }: Witness, index: number): string =>
    `## Witness ${index + 1}\n\n${reason}\n\n\`\`\`yaml\n${scenario}\`\`\``;
  return [
    clauses.length > 0
      ? `The checks found these clauses broken: ${clauses.join(", ")}.`
      : "The checks that failed name no clause. That is so when a controller does not start, crashes, hangs or is unsafe.",
    ...(unsafe ? ["In some run it left a relay or the boiler in a state that the specification calls unsafe."] : []),
    ...(witnesses.length > 0 ? [prompts.fill("mend-witnesses", {}).trimEnd(), ...witnesses.map(witnessText)] : []),
  ].join("\n\n");
}

/** The clauses that a build's reviews must account for: those that a mend failed, and all if it names none. */
export function clausesToReview({ clauses }: Pick<RunningBuild, "clauses">, brief: MendBrief | undefined): string[] {
  const all = clauses.map(({ id }) => id);
  const failed = all.filter((id) => brief?.clauses.includes(id));
  return failed.length > 0 ? failed : all;
}

/** Says what a review of `tree` is to test. For a mend, it puts the rejected source into the sandbox to compare with. */
export async function prepareReview(build: RunningBuild, tree: Tree, sandbox: Sandbox): Promise<ReviewScope> {
  const { ledger, prompts } = build;
  const { origin } = creationOf(await ledger.entries());
  if (origin.kind !== "from" || origin.mend === undefined) {
    return { text: prompts.fill("review-whole", {}).trimEnd(), clauseIds: clausesToReview(build, undefined) };
  }
  const before = await ledger.blobs.tree(origin.tree);
  const beforeDir = `${sandbox.scratchDir}/before`;
  await sandbox.put(before, beforeDir);
  const changed = changedFiles(before, tree);
  const more = changed.length > MOST_FILES_NAMED ? `, and ${changed.length - MOST_FILES_NAMED} more` : "";
  const text = prompts.fill("review-mend", {
    beforeDir,
    changed: `${changed.slice(0, MOST_FILES_NAMED).join(", ") || "none"}${more}`,
    failures: failuresText(prompts, origin.mend),
  });
  return { text: text.trimEnd(), clauseIds: clausesToReview(build, origin.mend) };
}

function changedFiles(before: Tree, after: Tree): string[] {
  const digestIn = (tree: Tree, path: string): string | undefined => {
    const entry = tree.get(path);
    return entry && treeDigest(new Map([[path, entry]]));
  };
  const paths = [...new Set([...before.keys(), ...after.keys()])].sort();
  return paths.filter((path) => digestIn(before, path) !== digestIn(after, path));
}
