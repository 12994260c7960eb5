#!/usr/bin/env node
await import("../scripts/install-packages.js");
const { register } = await import("tsx/esm/api");
register();
const { main } = await import("../harness/cli/main.ts");
await main(process.argv.slice(2));
