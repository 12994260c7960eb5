import { build } from "esbuild";

export const COMMANDS = ["src/start.ts", "src/validate.ts", "src/status.ts"];

/** One self-contained file for each entry point: a command loads several times faster than from node_modules. */
export function bundle(entryPoints, outdir) {
  return build({
    entryPoints,
    outdir,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    target: "node20",
    logLevel: "warning",
  });
}
