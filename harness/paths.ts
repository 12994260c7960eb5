import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

function findPackageRoot(folder: string): string {
  return existsSync(join(folder, "package.json")) ? folder : findPackageRoot(dirname(folder));
}

const packageRoot = findPackageRoot(dirname(fileURLToPath(import.meta.url)));

/** A file that ships with the harness, whether it runs from a checkout or from an installed package. */
export function bundled(...path: string[]): string {
  return join(packageRoot, ...path);
}

/** For what can be made again at any time. */
export function cacheDir(...path: string[]): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "heating-harness", ...path);
}
