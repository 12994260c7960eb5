import { bundled } from "../../paths.ts";
import type { InnerSettings } from "./protocol.ts";

/** Bundles the inner end, and returns what makes `node`'s arguments to run it. */
export async function bundleInnerEnd(): Promise<(settings: InnerSettings) => string[]> {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    entryPoints: [bundled("harness/sandbox/tunnel/inner/main.ts")],
    bundle: true,
    minify: true,
    platform: "node",
    target: "node20",
    tsconfigRaw: {},
    write: false,
  });
  const source = outputFiles.map((file) => file.text).join("");
  // No flag of V8's own: any makes Node discard the compiled code in its snapshot.
  return (settings) => ["--v8-pool-size=1", "-e", source, JSON.stringify(settings)];
}
