import { UsageError } from "../errors.ts";
import { requireTree } from "../ledger/history.ts";
import { type Ledger, LOG_FILE } from "../ledger/ledger.ts";
import type { Tree } from "../ledger/tree.ts";
import { CHECKS_MARK } from "./loop-options.ts";

const FEATURE_CHECK = /(^|\/)features\/[^/]+\/(scenarios\/.+|mutants|reference|configs)\.yaml$/;

/** Returns the source that a builder may be given. `from` is the build as the user named it. */
export async function sourceToBuildOn(source: Ledger, from: string): Promise<Tree> {
  const tree = await source.blobs.tree(requireTree(await source.entries()));
  const [hidden] =
    [...tree].find(
      ([path, entry]) =>
        path.endsWith(`/${LOG_FILE}`) ||
        FEATURE_CHECK.test(path) ||
        (entry.kind === "file" && entry.content.includes(CHECKS_MARK)),
    ) ?? [];
  if (hidden !== undefined) {
    throw new UsageError(
      `${from} holds checks or their results (${hidden}), which no builder may see. Name the controller's own folder.`,
    );
  }
  return tree;
}
