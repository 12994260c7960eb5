// Lets a checkout run its TypeScript at the speed of an installed package: compiled once for each state of the source.
import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const cache = join(root, ".cache");
/** A command that is still running loads more of its code later, so an old folder is not removed at once. */
const KEEP_MS = 7 * 24 * 3_600_000;

/** @returns {Promise<URL>} the folder that holds the compiled `harness/` */
export async function compiled() {
  const sources = ["harness", "sim-devices"]
    .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((path) => join(root, folder, path)))
    .filter((path) => /(?<!\.test|\.d)\.ts$/.test(path));
  const state = sources.map((path) => `${path} ${statSync(path).ctimeMs}`).join("\n");
  const folder = join(cache, createHash("sha256").update(state).digest("hex").slice(0, 16));
  if (!existsSync(folder)) await compile(sources, folder);
  return pathToFileURL(`${folder}/`);
}

/** @type {(sources: string[], folder: string) => Promise<void>} */
async function compile(sources, folder) {
  const { build } = await import("esbuild");
  mkdirSync(cache, { recursive: true });
  for (const old of readdirSync(cache).map((name) => join(cache, name))) {
    if (statSync(old, { throwIfNoEntry: false })?.mtimeMs < Date.now() - KEEP_MS)
      rmSync(old, { recursive: true, force: true });
  }
  const draft = `${folder}-${randomUUID()}`;
  /** @type {import("esbuild").Plugin} */
  const fileByFile = {
    name: "file-by-file",
    setup: ({ onResolve }) =>
      onResolve({ filter: /./ }, ({ kind, path }) =>
        kind === "entry-point" ? undefined : { path: path.replace(/\.ts$/, ".js"), external: true },
      ),
  };
  try {
    await build({
      entryPoints: sources,
      outbase: root,
      outdir: draft,
      bundle: true,
      format: "esm",
      platform: "node",
      target: "node20",
      plugins: [fileByFile],
    });
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    const compiledMeanwhile = existsSync(folder);
    if (!compiledMeanwhile) throw error;
  }
}
