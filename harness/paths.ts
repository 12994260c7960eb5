import { existsSync } from "node:fs";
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
