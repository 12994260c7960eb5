/**
 * The checks' digest names the code that decides a verdict. It is taken of compiled code, so that comments, types, layout
 * and line ends do not count. package.json pins esbuild, because another version may print the same code otherwise.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin, transform } from "esbuild";
import { EnvironmentFault, messageOf } from "../errors.ts";
import { lazy } from "../lazy.ts";
import { digestOf } from "../ledger/digest.ts";
import type { Digest } from "../ledger/events.ts";
import { bundled } from "../paths.ts";

const CODE_ONLY = { minifyWhitespace: true, legalComments: "none", tsconfigRaw: {}, logLevel: "silent" } as const;

/**
 * Drops a file whole if none of its exports is used, as when it is reached only through an index of re-exports. A file
 * that is imported for its effects alone is kept.
 */
const dropUnusedFiles: Plugin = {
  name: "drop-unused-files",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^\./ }, ({ path, importer, resolveDir }) => ({
      path: join(resolveDir, path),
      sideEffects: readFileSync(importer, "utf8").includes(`import "${path}"`),
    })),
};

/** Takes the digest of the check files, which are named relative to `folder`, and of the harness's verdict code. */
export async function digestChecks(folder: string, files: readonly string[]): Promise<Digest> {
  try {
    const checks = files.map(async (file) => [file, await codeIn(join(folder, file))]);
    return digestOf(JSON.stringify(await Promise.all([runningVerdictCode(), ...checks])));
  } catch (error) {
    throw new EnvironmentFault(`The checks' digest cannot be taken: ${messageOf(error)}`, { cause: error });
  }
}

const runningVerdictCode = lazy(() => verdictCode());

export function verdictCode(root: string = bundled()): Promise<string> {
  return compiledCode("harness/grade/verdict-code.ts", root);
}

/** Bundles a file of the harness at `root` with just the declarations that it needs, libraries excepted. */
export async function compiledCode(file: string, root: string): Promise<string> {
  const { outputFiles } = await build({
    ...CODE_ONLY,
    entryPoints: [join(root, file)],
    absWorkingDir: root,
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    plugins: [dropUnusedFiles],
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

/** A check file is compiled by itself, because a bundle's text depends on the package.json above the folder. */
async function codeIn(file: string): Promise<string> {
  const text = readFileSync(file, "utf8");
  if (!/\.[cm]?[jt]s$/.test(file)) return text.replaceAll("\r\n", "\n");
  return (await transform(text, { ...CODE_ONLY, loader: "ts" })).code;
}
