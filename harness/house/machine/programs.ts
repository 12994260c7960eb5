import { build } from "esbuild";
import { bundled } from "../../paths.ts";

const ENTRY_POINTS = {
  supervisor: "harness/house/machine/inside/supervisor.ts",
  companion: "harness/house/machine/inside/companion.ts",
  pipe: "harness/house/machine/inside/pipe.ts",
  watcher: "harness/house/watch/daemon.ts",
} as const;

/** The toolchain's own, which no install may change. */
export const NODE = "/opt/toolchain/bin/node";

/** One of the harness's programs for the house machine, as a single CommonJS file. */
export async function bundleProgram(name: keyof typeof ENTRY_POINTS): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [bundled(ENTRY_POINTS[name])],
    absWorkingDir: bundled(),
    bundle: true,
    platform: "node",
    format: "cjs",
    target: "node20",
    tsconfigRaw: {},
    logLevel: "silent",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}
