// Installs a checkout's packages if any is missing or out of date. Plain JavaScript, since nothing else can run before it.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const root = new URL("..", import.meta.url);

/** @type {(path: string) => Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (path) =>
  existsSync(new URL(path, root)) ? JSON.parse(readFileSync(new URL(path, root), "utf8")).packages : {};

const installed = packagesIn("node_modules/.package-lock.json");
const lacking = Object.entries(packagesIn("package-lock.json")).some(
  ([path, { version, optional }]) => path !== "" && !optional && installed[path]?.version !== version,
);

if (lacking) {
  console.error("Installing packages with npm ci.");
  const { status } = spawnSync("npm", ["ci", "--include=dev", "--ignore-scripts", "--loglevel=error"], {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) {
    console.error("npm ci failed. Mend what it reports, and run this again.");
    process.exit(3);
  }
}
