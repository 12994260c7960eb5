import type { Usage } from "../command.ts";

export const BUILDING: readonly Usage[] = [
  {
    name: "features",
    summary: "list the features, their clauses, and which of them the house uses",
    examples: ["harness features", "harness features --json"],
    load: () => import("../commands/features.ts"),
  },
  {
    name: "build",
    summary: "have an agent write a controller, then review and fix it",
    flags: {
      "--episode <name>": "the group that the build counts in (default: named after the model and setup)",
      "--features <name...>": "these features and trips, `all` or `none` (default: the house's and trips)",
      "--count <n>": "make this many independent builds",
      "--agent <name>": "`native` or `claude-code`",
      "--max-cost <usd>": "the cap for each build, resumed parts included (default: 20, or what it was)",
      "--resume <build>": "go on after Ctrl-C, a kill or a limit",
      "--from <build>": "start from this build's source, to follow a changed spec or mend it",
      "--note <file>": "with --from: your own words for the builder; the build is then labelled assisted",
    },
    examples: ["harness build --episode first --count 3 --max-cost 5", "harness build --resume latest --max-cost 8"],
    load: () => import("../commands/build.ts"),
  },
];
