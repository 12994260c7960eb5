import type { Usage } from "../command.ts";

export const SETUP: readonly Usage[] = [
  {
    name: "engine",
    summary: "start or stop the private Docker engine, or free its disk space",
    arguments: {
      "<action>":
        "`start` (and make the sandbox image), `stop`, or `prune` (remove installed builds that nothing uses)",
    },
    examples: ["harness engine stop"],
    load: () => import("../commands/engine.ts"),
  },
];
