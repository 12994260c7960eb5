import { randomBytes, randomUUID } from "node:crypto";
import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { codeOf, messageOf, UsageError } from "../errors.ts";
import { type Progress, SILENT } from "../progress.ts";
import type { BuildCreated } from "./events.ts";
import { type Snapshot, snapshotWholeFolder } from "./folder.ts";
import { HEAD_FILE, Ledger, LOG_FILE } from "./ledger.ts";
import { type LeftOut, leftOutText } from "./left-out.ts";
import { REFERENCE, readBundledReference } from "./reference.ts";
import { isUnguessable, type Secrets } from "./secrets.ts";
import { harnessStamp } from "./stamp.ts";
import { type Tree, treeDigest } from "./tree.ts";

/** The episode of builds whose source came from a folder, not from a session. */
export const FOLDER_EPISODE = "folders";

export type NewBuild = Omit<BuildCreated, "type" | "id" | "harness">;

/** The `builds/` folder, which holds one record for each build. */
export class Builds {
  readonly folder: string;
  readonly #secrets: Secrets;
  readonly #progress: Progress;

  constructor(folder: string, secrets: Secrets, progress: Progress = SILENT) {
    this.folder = folder;
    this.#progress = progress;
    this.#secrets = secrets;
  }

  ids(): string[] {
    if (!existsSync(this.folder)) return [];
    return readdirSync(this.folder).filter((id) => !id.startsWith(".") && isRecord(join(this.folder, id)));
  }

  /** One id for each build, for lists and totals. A copied folder is left out with a warning; a renamed one counts. */
  distinctIds(): string[] {
    const folders = this.ids().map((id) => ({ id, createdAs: createdAs(join(this.folder, id)) ?? id }));
    const originals = new Map(folders.filter(({ id, createdAs }) => id === createdAs).map(({ id }) => [id, id]));
    for (const { id, createdAs } of folders) {
      const original = originals.get(createdAs) ?? id;
      originals.set(createdAs, original);
      if (original === id) continue;
      this.#progress.line(
        `! "${id}" is a copy of the record ${original}, and is not counted. Move it out of ${this.folder}.`,
      );
    }
    return [...originals.values()];
  }

  open(id: string): Ledger {
    return new Ledger(join(this.folder, id), this.#secrets);
  }

  async makeFolder(): Promise<void> {
    // Records hold the hidden checks' evidence, so they must not become part of a commit or of a build's source.
    if (await mkdir(this.folder, { recursive: true })) await writeFile(join(this.folder, ".gitignore"), "*\n");
  }

  /** Creates a record, which appears whole or not at all. `describe` may store the blobs that its first event names. */
  async create(
    describe: (draft: Ledger) => Promise<NewBuild> | NewBuild,
    id: string = randomBytes(4).toString("hex"),
  ): Promise<Ledger> {
    await this.makeFolder();
    const draft = this.open(`.draft-${randomUUID()}`);
    await mkdir(draft.folder);
    try {
      await draft.initialise();
      const build = await describe(draft);
      await draft.append({ type: "build.created", id, ...build, harness: harnessStamp() });
      await rename(draft.folder, join(this.folder, id)).catch((error: unknown) => {
        const adoptedMeanwhile = build.origin.kind === "folder" && codeOf(error) === "ENOTEMPTY";
        if (!adoptedMeanwhile) throw error;
      });
    } finally {
      await rm(draft.folder, { recursive: true, force: true });
    }
    return this.open(id);
  }

  /** Returns the record of source that no session wrote, and creates it if need be. Its id follows from the name and content. */
  async adopt(name: string, tree: Tree, leftOut: readonly LeftOut[] = []): Promise<Ledger> {
    const id = folderId(name, tree);
    if (isRecord(join(this.folder, id))) return this.open(id);
    this.#refuseSecrets(name, tree);
    return this.create(async ({ blobs }) => {
      const origin = { kind: "folder", name, tree: await blobs.putTree(tree), leftOut } as const;
      return { episode: FOLDER_EPISODE, scripted: false, origin };
    }, id);
  }

  /**
   * Finds the record that BUILD names: by its id, `latest`, a source folder, `reference` or a unique prefix, in that
   * order. With `adopt`, source that has no record yet gets one.
   */
  async find(build: string, { adopt = false } = {}): Promise<Ledger> {
    const ids = this.ids();
    if (ids.includes(build)) return this.open(build);
    if (build === "latest") return this.#latest();
    if (existsSync(build)) return this.#ofFolder(build, adopt);
    if (build === REFERENCE)
      return this.#ofSource(build, REFERENCE, { tree: readBundledReference(), leftOut: [] }, adopt);
    const matches = build === "" ? [] : ids.filter((id) => id.startsWith(build));
    if (matches.length > 1)
      throw new UsageError(`"${build}" is the start of several builds: ${matches.slice(0, 8).join(", ")}.`);
    if (matches[0] !== undefined) return this.open(matches[0]);
    throw new UsageError(
      `"${build}" is neither a folder nor a build in ${this.folder}. \`harness list\` shows the builds.`,
    );
  }

  /** Source is stored, run and shown to models unchanged, so a secret in it cannot be blanked. */
  #refuseSecrets(name: string, tree: Tree): void {
    const secrets = this.#secrets.values.filter(isUnguessable);
    for (const [path, entry] of tree) {
      if (entry.kind !== "file" || !secrets.some((secret) => entry.content.includes(secret))) continue;
      throw new UsageError(
        `${path} in ${name} holds your model key, broker password or webhook address, which no record may hold. ` +
          "Take it out of the file, or list the file in .gitignore.",
      );
    }
  }

  async #ofFolder(path: string, adopt: boolean): Promise<Ledger> {
    if (!statSync(path).isDirectory())
      throw new UsageError(`${path} is a file. Name the folder that holds the build's source.`);
    const folder = realpathSync(path);
    if (isRecord(folder) && existsSync(this.folder) && dirname(folder) === realpathSync(this.folder))
      return this.open(basename(folder));
    return this.#ofSource(path, basename(resolve(path)), readSource(folder), adopt);
  }

  async #ofSource(build: string, name: string, { tree, leftOut }: Snapshot, adopt: boolean): Promise<Ledger> {
    if (adopt && leftOut.length > 0)
      this.#progress.line(`Left out of the source in ${build}:\n${leftOutText(leftOut)}`);
    if (adopt || isRecord(join(this.folder, folderId(name, tree)))) return this.adopt(name, tree, leftOut);
    throw new UsageError(`${build} has no record as it now stands. \`harness grade ${build}\` makes one.`);
  }

  async #latest(): Promise<Ledger> {
    let latest: { ledger: Ledger; at: string } | undefined;
    for (const ledger of this.distinctIds().map((id) => this.open(id))) {
      const [created] = (await ledger.inspect()).entries;
      if (created?.type !== "build.created" || ["calibration", "change"].includes(created.origin.kind)) continue;
      if (latest === undefined || created.at > latest.at) latest = { ledger, at: created.at };
    }
    if (latest === undefined)
      throw new UsageError(`There is no build in ${this.folder} yet. \`harness build\` makes one.`);
    return latest.ledger;
  }
}

function isRecord(folder: string): boolean {
  return existsSync(join(folder, LOG_FILE)) || existsSync(join(folder, HEAD_FILE));
}

/** Reads the id in a record's first event, without reading the rest of its log. */
function createdAs(folder: string): string | undefined {
  const start = Buffer.alloc(256);
  try {
    const file = openSync(join(folder, LOG_FILE), "r");
    try {
      readSync(file, start);
    } finally {
      closeSync(file);
    }
  } catch {
    return undefined; // Whoever opens the record reports the damage.
  }
  return /"type":"build\.created","id":"([^"]+)"/.exec(start.toString())?.[1];
}

function folderId(name: string, tree: Tree): string {
  const slug =
    name
      .normalize("NFKD")
      .toLowerCase()
      .match(/[a-z0-9]+/g)
      ?.join("-")
      .slice(0, 24) ?? "folder";
  return `${slug}-${treeDigest(tree).slice(0, 12)}`;
}

function readSource(folder: string): Snapshot {
  try {
    return snapshotWholeFolder(folder);
  } catch (error) {
    throw codeOf(error) === "EACCES" ? new UsageError(`The source cannot be read: ${messageOf(error)}`) : error;
  }
}
