import type { Usage } from "../command.ts";

export const SETUP: readonly Usage[] = [
  {
    name: "demo",
    summary: "run the whole job with a scripted model: build, review, fix, grade",
    flags: { "--agent <name>": "`native` (the default) or `claude-code`" },
    examples: ["harness demo"],
    load: () => import("../commands/demo.ts"),
  },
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
