import { readdir } from "node:fs/promises";
import { createRequire } from "node:module";
import { join, posix, resolve } from "node:path";
import { compileFunction } from "node:vm";
import { build } from "esbuild";
import { z } from "zod";
import { messageOf, UsageError } from "../errors.ts";
import * as api from "./api.ts";
import type { Check } from "./check.ts";

export const API_NAME = "heating-harness/checks";
const NOT_CHECKS = ["reference", "mutants"];

export interface LoadedChecks {
  readonly checks: Check[];
  /** The check files and whatever they import, relative to the folder. */
  readonly files: string[];
}

/** Loads every check file in a folder, wherever it lies: the files are bundled and handed the running API. */
export async function loadChecks(folder: string): Promise<LoadedChecks> {
  const root = resolve(folder);
  const files = await checkFilesIn(root).catch((error: unknown) => {
    throw new UsageError(`The checks folder ${root} cannot be read: ${messageOf(error)}`);
  });
  const { code, inputs } = await bundle(root, files);
  const checks = declaredBy(code, root);
  if (checks.length === 0) {
    throw new UsageError(`${root} holds no check. Declare one in a .ts file with check() from "${API_NAME}".`);
  }
  return { checks, files: [...new Set([...files, ...inputs])].sort() };
}

export async function checkFilesIn(root: string, folder = ""): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
    const path = posix.join(folder, entry.name);
    if (NOT_CHECKS.includes(path) || entry.name === "node_modules" || entry.name.startsWith(".")) continue;
    if (entry.isDirectory()) found.push(...(await checkFilesIn(root, path)));
    else if (/(?<!\.test|\.d)\.ts$/.test(path)) found.push(path);
  }
  return found.sort();
}

/**
 * Makes one bundle of all the files, so that a shared helper runs only once. The bundle exports a function for each
 * file that loads it, so that an error can name its file.
 */
async function bundle(root: string, files: readonly string[]): Promise<{ code: string; inputs: string[] }> {
  const loaders = files.map((file) => `[${JSON.stringify(file)}, () => require(${JSON.stringify(`./${file}`)})]`);
  try {
    const { outputFiles, metafile } = await build({
      stdin: { contents: `module.exports = [${loaders.join(",")}];`, resolveDir: root },
      absWorkingDir: root,
      bundle: true,
      write: false,
      metafile: true,
      platform: "node",
      format: "cjs",
      external: [API_NAME],
      tsconfigRaw: {},
      logLevel: "silent",
    });
    const inputs = Object.keys(metafile.inputs).filter((input) => input !== "<stdin>");
    return { code: outputFiles.map(({ text }) => text).join(""), inputs };
  } catch (error) {
    throw new UsageError(`A check file in ${root} does not load. ${messageOf(error)}`);
  }
}

const checkSchema = z.looseObject({
  id: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "must be lower-case words joined by hyphens"),
  clauses: z.array(z.string().min(1)).min(1, "it names no clause; give the id of at least one"),
  needs: z.array(z.enum(["start", "validate", "status", "test", "source"])).min(1),
  verification: z.string().min(1).optional(),
  expectedSeconds: z.number().positive().optional(),
  play: z.custom((play) => typeof play === "function", "the last argument must be a function"),
});

function declaredBy(code: string, root: string): Check[] {
  const declared: Check[] = [];
  const check = (...args: Parameters<typeof api.check>): Check => {
    const made = api.check(...args);
    declared.push(made);
    return made;
  };
  const builtIn = createRequire(import.meta.url);
  const module = { exports: [] as [file: string, load: () => void][] };
  const require = (name: string): unknown => (name === API_NAME ? { ...api, check } : builtIn(name));
  compileFunction(code, ["module", "require"], { filename: root })(module, require);

  const fileOf = new Map<string, string>();
  for (const [file, load] of module.exports) {
    try {
      load();
    } catch (error) {
      throw new UsageError(`${join(root, file)} does not load: ${messageOf(error)}`);
    }
    for (const made of declared.slice(fileOf.size)) {
      const where = `${join(root, file)}: the check ${JSON.stringify(made.id)}`;
      const [issue] = checkSchema.safeParse(made).error?.issues ?? [];
      if (issue) throw new UsageError(`${where} is not valid (${issue.path.join(".")}): ${issue.message}.`);
      if (fileOf.has(made.id)) throw new UsageError(`${where} is also declared in ${fileOf.get(made.id)}. Rename one.`);
      fileOf.set(made.id, file);
    }
  }
  return declared;
}
