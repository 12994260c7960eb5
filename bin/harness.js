#!/usr/bin/env node
import { existsSync } from "node:fs";

/** @returns {Promise<URL>} where the compiled code is. A checkout first installs and compiles what it lacks. */
async function code() {
  if (!existsSync(new URL("../scripts/compile.js", import.meta.url))) return new URL("../dist/", import.meta.url);
  await import("../scripts/install-packages.js");
  return (await import("../scripts/compile.js")).compiled();
}

const { main } = await import(new URL("harness/cli/main.js", await code()).href);
await main(process.argv.slice(2));
