#!/usr/bin/env node
import { existsSync } from "node:fs";

/** @returns {Promise<URL>} where the compiled code is. A checkout first installs and compiles what it lacks. */
async function code() {
  if (!existsSync(new URL("../scripts/compile.js", import.meta.url))) return new URL("../dist/", import.meta.url);
  await import("../scripts/install-packages.js");
  return (await import("../scripts/compile.js")).compiled();
}

/** @returns {Promise<{ main: (argv: string[]) => Promise<void> }>} */
async function load() {
  const [major, minor] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19))
    throw new Error(`it needs Node 20.19 or later, and this is ${process.version}.`);
  return import(new URL("harness/cli/main.js", await code()).href);
}

const { main } = await load().catch((error) => {
  console.error(`The harness cannot start: ${error.message}`);
  process.exit(3); // Node's own 1 would read as "rejected".
});
await main(process.argv.slice(2));
