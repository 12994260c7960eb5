// Node 20 cannot run TypeScript, and the tree may be read-only, so the tests are bundled into a temporary folder.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundle, COMMANDS } from "./bundle.js";

const folder = mkdtempSync(join(tmpdir(), "heating-tests-"));
try {
  const tests = readdirSync("test").filter((name) => name.endsWith(".test.ts"));
  const sources = tests.map((name) => `./test/${name}`);
  await Promise.all([bundle(COMMANDS, folder), bundle(sources, folder)]);
  const files = tests.map((name) => join(folder, name.replace(/\.ts$/, ".cjs")));
  const { status } = spawnSync(process.execPath, ["--test", "--test-reporter=spec", ...files], { stdio: "inherit" });
  process.exitCode = status ?? 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}
