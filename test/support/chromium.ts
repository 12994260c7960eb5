import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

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
export function launchChromium(): Promise<Browser> {
  if (findChromium() === undefined && canInstall) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    const apt = (...args: string[]) =>
      execFileSync("apt-get", ["-qq", "-o", "DPkg::Lock::Timeout=300", ...args], { env });
    apt("update");
    apt("install", "-y", "--no-install-recommends", "chromium", "fonts-dejavu-core");
  }
  const executablePath = findChromium();
  if (executablePath === undefined) throw new Error("No Chromium is on PATH. Install it, or set CHROMIUM to its path.");
  return chromium.launch({ executablePath, args: FLAGS });
}
