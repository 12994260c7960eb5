import { build } from "esbuild";

export const COMMANDS = ["src/start.ts", "src/validate.ts", "src/status.ts"];

/**
 * The MQTT library loads WebSocket, SOCKS and browser support whether or not they are used, and that would be much
 * of the controller's start-up.
 */
const withoutOtherTransports = {
  name: "without-other-transports",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^(ws|socks|worker-timers)$/ }, ({ path }) => ({ path, namespace: "unused" }));
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "module.exports = {};" }));
  },
};

/** One self-contained file for each entry point: a command loads several times faster than from node_modules. */
export function bundle(entryPoints, outdir) {
  return build({
    entryPoints,
    outdir,
    outExtension: { ".js": ".cjs" },
    bundle: true,
    platform: "node",
    target: "node20",
    alias: { "readable-stream": "node:stream" },
    plugins: [withoutOtherTransports],
    logLevel: "warning",
  });
}
