import { existsSync, statSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { UsageError } from "../errors.ts";
import type { Builds } from "../ledger/builds.ts";
import { render } from "./formats.ts";
import { readReport } from "./report.ts";

/** Refuses a name that cannot be a file's. Call it before the work whose result would be lost. */
export function requireFileName(flag: string, file: string): void {
  let nearest = resolve(file);
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const isFolder = statSync(nearest).isDirectory();
  if (nearest === resolve(file) && isFolder) throw new UsageError(`${flag}: "${file}" is a folder. Name a file.`);
  if (nearest !== resolve(file) && !isFolder) throw new UsageError(`${flag}: ${nearest} is not a folder.`);
}

export async function writeOut(file: string, content: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content);
}

/** Writes one episode's page, evidence and all. */
export async function writeHtmlReport(builds: Builds, episode: string, file: string): Promise<void> {
  await writeOut(file, await render(await readReport(builds, episode), "html", { builds, isPublic: false }));
}
