import type { BuildOptions } from "esbuild";
import { bundled } from "../paths.ts";

/** Bundles one of the harness's own programs as a single CommonJS file, for the Node of a container. */
export async function bundleForNode(entryPoint: string, { minify = false } = {}): Promise<string> {
  return (await bundleWithInputs(entryPoint, { minify })).text;
}

/** Also lists every file that went into the bundle, from the package's root. */
export async function bundleWithInputs(
  entryPoint: string,
  options: Pick<BuildOptions, "minify" | "define" | "banner">,
): Promise<{ text: string; inputs: string[] }> {
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [bundled(entryPoint)],
    absWorkingDir: bundled(),
    bundle: true,
    metafile: true,
    platform: "node",
    format: "cjs",
    target: "node20",
    tsconfigRaw: {},
    logLevel: "silent",
    write: false,
  });
  return { text: outputFiles.map((file) => file.text).join(""), inputs: Object.keys(metafile.inputs) };
}
