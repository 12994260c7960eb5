/** Packs the kit, whose program is in `harness/kit/`, and puts it into a session's sandbox. */
import { stringify } from "yaml";
import type { FeatureDeclaration } from "../features/declaration.ts";
import { FEATURE_FILE, FEATURES_FOLDER } from "../features/folders.ts";
import { lazy } from "../lazy.ts";
import type { ChangeRole } from "../ledger/change-events.ts";
import { readFolder } from "../ledger/folder.ts";
import { type Tree, treeOf } from "../ledger/tree.ts";
import { bundled } from "../paths.ts";
import { bundleWithInputs } from "../sandbox/bundle.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { shellQuote } from "../text.ts";
import type { AgentRole, LoopOptions } from "./options.ts";

const PROGRAM = "lib/kit.cjs";
const ROLES: readonly string[] = ["builder", "reviewer", "fixer"] satisfies AgentRole[];

/** `paths.ts` looks for a package.json above its own file, so the bundle is told where it lies. */
export const bundleKit: () => ReturnType<typeof bundleWithInputs> = lazy(() =>
  bundleWithInputs("harness/kit/main.ts", {
    minify: true,
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  }),
);

/** The kit for a build with these features. Of a feature it holds only the keys, since its folder has checks too. */
export async function packKit(features: readonly FeatureDeclaration[]): Promise<Tree> {
  const declarations = features.map(({ name, isOwn, ...file }) => [
    `lib/${isOwn ? "own/" : ""}${FEATURES_FOLDER}/${name}/${FEATURE_FILE}`,
    stringify(file),
  ]);
  // An example in a folder of its own needs the feature of that name.
  const isPlayable = (path: string): boolean => {
    const needed = /^examples\/(.+)\//.exec(path)?.[1];
    return needed === undefined || features.some(({ name }) => name === needed);
  };
  return new Map([
    ...[...readFolder(bundled("harness/kit/files"))].filter(([path]) => isPlayable(path)),
    ...treeOf({ [PROGRAM]: (await bundleKit()).text, "lib/package.json": "{}\n", ...Object.fromEntries(declarations) }),
  ]);
}

/** Puts the kit beside the repository, and returns what the system prompt says of it: nothing, if the role gets none. */
export async function giveKit(
  { kit, prompts }: Pick<LoopOptions, "kit" | "prompts">,
  role: AgentRole | ChangeRole,
  sandbox: Sandbox,
): Promise<string> {
  if (kit === undefined || !ROLES.includes(role)) return "";
  const isContainer = sandbox.kind === "docker";
  const kitDir = isContainer ? "/kit" : `${sandbox.scratchDir}/kit`;
  const content = Buffer.from(`#!/bin/sh\nexec node ${shellQuote(`${kitDir}/${PROGRAM}`)} "$@"\n`);
  await sandbox.put(kit, kitDir);
  const launcher: Tree = new Map([["kit", { kind: "file", content, executable: true }]]);
  await sandbox.put(launcher, isContainer ? "/usr/local/bin" : kitDir);
  return `\n${prompts.fill("kit", { kitDir, command: isContainer ? "kit" : `${kitDir}/kit` })}`;
}
