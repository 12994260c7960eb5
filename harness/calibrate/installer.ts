import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { BuildFault } from "../errors.ts";
import { type Tree, treeDigest } from "../ledger/tree.ts";
import { type InstallOptions, installBuild } from "../recipe/install.ts";
import { readmeOf, readRecipePlainly } from "../recipe/plain-reader.ts";
import { type Recipe, scriptFor } from "../recipe/recipe.ts";
import type { Image } from "../sandbox/sandbox.ts";
import { lastLines } from "../text.ts";
import { readYamlFile } from "../yaml-file.ts";
import { MUTANTS_FOLDER } from "./mutants.ts";

const REBUILD_MS = 10 * 60_000;

const rebuildSchema = z.strictObject({
  version: z.literal(1),
  folders: z.array(z.string().regex(/^[^/].*[^/]$|^[^/]$/, "must have no / at either end")),
  command: z.string().min(1, "must not be empty"),
});

/** After a change inside `folders` alone, `command` brings the installed reference up to date. */
export type Rebuild = z.infer<typeof rebuildSchema>;

export function readRebuild(checksFolder: string): Rebuild | undefined {
  const file = join(checksFolder, MUTANTS_FOLDER, "rebuild.json");
  return existsSync(file) ? readYamlFile(rebuildSchema, file) : undefined;
}

export interface InstalledBuild {
  readonly tree: Tree;
  readonly recipe: Recipe;
  readonly image: Image;
}

export function recipeOf(tree: Tree): Recipe {
  return readRecipePlainly(readmeOf(tree));
}

/** Makes the images of one calibration. Only `cached` returns a shared image; the caller may remove any other. */
export class Installer {
  readonly #reference: Tree;
  readonly #rebuild: Rebuild | undefined;
  readonly #options: InstallOptions;
  /** The install of the reference that is under way, which all that are laid over it wait for. */
  #base: Promise<InstalledBuild> | undefined;

  constructor(reference: Tree, rebuild: Rebuild | undefined, options: Omit<InstallOptions, "record">) {
    this.#reference = reference;
    this.#rebuild = rebuild;
    // A calibration has no record in which to note the install's requests.
    this.#options = { ...options, record: () => {} };
  }

  /** All that decides what `fromReference` installs for this tree. */
  identityOf(tree: Tree): unknown {
    return [treeDigest(tree), treeDigest(this.#reference), this.#rebuild];
  }

  /** Installs a build as a grade does, so that its image serves later calibrations too. */
  async cached(tree: Tree): Promise<InstalledBuild> {
    const recipe = recipeOf(tree);
    return { tree, recipe, image: await installBuild(tree, recipe, this.#options) };
  }

  /** Installs the reference or a mutant of it. The reference is rebuilt too, so that a wrong rebuild command shows. */
  async fromReference(tree: Tree): Promise<InstalledBuild> {
    const recipe = recipeOf(tree);
    const rebuild = this.#rebuild;
    const isRebuilt = (path: string): boolean => rebuild?.folders.some((name) => path.startsWith(`${name}/`)) === true;
    const changed: Tree = new Map([...tree].filter(([path, entry]) => this.#reference.get(path) !== entry));
    if (!rebuild || ![...changed.keys()].every(isRebuilt)) return this.fromScratch(tree, recipe);
    return { tree, recipe, image: await this.#rebuilt(changed, rebuild.command, treeDigest(tree)) };
  }

  async fromScratch(tree: Tree, recipe: Recipe): Promise<InstalledBuild> {
    // The comment makes the command unique, so that no cached image is found.
    const install = `${recipe.install}\n# ${randomUUID()}`;
    return { tree, recipe, image: await installBuild(tree, { ...recipe, install }, this.#options) };
  }

  async #rebuilt(changed: Tree, command: string, digest: string): Promise<Image> {
    const { provider, signal } = this.#options;
    this.#base ??= this.cached(this.#reference).finally(() => {
      this.#base = undefined;
    });
    const { image } = await this.#base;
    const sandbox = await provider.open({ mode: "writable", image, lifetimeMs: 2 * REBUILD_MS });
    try {
      if (changed.size > 0) await sandbox.put(changed);
      const script = `exec 2>&1\n${scriptFor(command)}`;
      const { exitCode, stdout } = await sandbox.exec(script, { timeoutMs: REBUILD_MS, signal });
      if (exitCode !== 0)
        throw new BuildFault(`The rebuild ended with exit code ${exitCode}.\n${lastLines(stdout, 20)}`);
      return await provider.commit(sandbox, `${digest} ${randomUUID()}`);
    } finally {
      await sandbox.close();
    }
  }
}
