import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";
import { aptInstall } from "../../harness/sandbox/engine/host-tools.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** Playwright already turns off background networking, sync and updates. */
const FLAGS = ["--disable-gpu", "--disable-quic"];

function onPath(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((file) => existsSync(file));
}

function findChromium(): string | undefined {
  return process.env.CHROMIUM ?? NAMES.map(onPath).find(Boolean);
}

const canInstall = process.getuid?.() === 0 && onPath("apt-get") !== undefined;

/** For `skipIf`. In CI a missing browser fails the tests. */
export const noChromium = findChromium() === undefined && !canInstall && !process.env.CI;

/** The machine's Chromium. As root on Debian, it is installed if it is missing. */
export async function launchChromium(): Promise<Browser> {
  if (findChromium() === undefined && canInstall) await aptInstall(["chromium", "fonts-dejavu-core"], console.error);
  const executablePath = findChromium();
  if (executablePath === undefined) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: FLAGS });
}
