import { bundleForNode } from "../bundle.ts";
import type { InnerSettings } from "./protocol.ts";

/**
 * A grade runs dozens of tunnels, each of which does little. V8's optimising compilers, and the collections that it makes
 * when a process falls idle, would cost each of them more than they save. The price is a slower start, because a V8 flag
 * makes Node discard the compiled code in its snapshot.
 */
const NODE_FLAGS = ["--v8-pool-size=1", "--max-opt=1", "--no-memory-reducer"];

/** Bundles the tunnel's inner end, and returns a function that gives `node`'s arguments for running it. */
export async function bundleInnerEnd(): Promise<(settings: InnerSettings) => string[]> {
  const source = await bundleForNode("harness/sandbox/tunnel/inner/main.ts", { minify: true });
  return (settings) => [...NODE_FLAGS, "-e", source, JSON.stringify(settings)];
}
