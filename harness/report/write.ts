import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { Builds } from "../ledger/builds.ts";
import { render } from "./formats.ts";
import { readReport } from "./report.ts";

export async function writeOut(file: string, content: string): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, content);
}

/** Writes one episode's page, evidence and all. */
export async function writeHtmlReport(builds: Builds, episode: string | undefined, file: string): Promise<void> {
  await writeOut(file, await render(await readReport(builds, episode), "html", { builds, isPublic: false }));
}
