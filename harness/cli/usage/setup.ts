import type { Usage } from "../command.ts";

export const SETUP: readonly Usage[] = [
  {
    name: "demo",
    summary: "run the whole job with a scripted model: build, review, fix, grade",
    flags: {
      "--agent <name>": "`native` (the default) or `claude-code`",
      "--profile <name>":
        "the service that the scripted model imitates: `anthropic` (the default), `openrouter` or `ollama`",
      "--change": "show `harness change` instead: a wish, its checks, a rejection, its mend and a soak",
      "--rejection":
        "with --serve: the review misses the fault, so that a grade rejects the build and a mend repairs it",
      "--serve": "only serve the scripted model until Ctrl-C, and write a harness.yaml for `harness build` to use it",
    },
    examples: [
      "harness demo",
      "harness demo --change",
      "harness demo --profile openrouter",
      "harness demo --serve --profile ollama --dir trial",
    ],
    load: () => import("../commands/demo.ts"),
  },
  {
    name: "init",
    summary: "write a commented harness.yaml",
    flags: { "--custom": "also copy the spec and the checks here, to edit them or keep them private" },
    examples: ["harness init", "harness init --custom --dir my-house"],
    load: () => import("../commands/init.ts"),
  },
  {
    name: "doctor",
    summary: "check the engine, the image, each model (by one tiny call) and the isolation, and name each fix",
    flags: {
      "--house": "also ask the real devices how they are; without --fix, it only reads",
      "--listen <duration>": "with --house: the longest wait for silent sensors (default: 4s)",
      "--fix": "with --house: show the device settings that are wrong, and change them after a yes",
      "--digest <digest>": "with --fix: change them without being asked, by repeating the digest that was shown",
    },
    examples: ["harness doctor", "harness doctor --house", "harness doctor --house --fix"],
    load: () => import("../commands/doctor.ts"),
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
