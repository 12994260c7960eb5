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
      "--mend": "with --from: tell the builder which clauses failed, and show it generated scenarios that fail",
      "--until-accepted": "go round build, grade and mend, all under the one cap",
      "--note <file>": "with --from: your own words for the builder; the build is then labelled assisted",
    },
    examples: [
      "harness build --episode first --count 3 --max-cost 5",
      "harness build --resume latest --max-cost 8",
      "harness build --from latest --mend",
      "harness build --until-accepted --max-cost 15",
    ],
    load: () => import("../commands/build.ts"),
  },
  {
    name: "change",
    summary: "turn a wish into clauses that you agree to, and those into a checked build that waits for your approval",
    arguments: { "[wish]": "what the heating should do differently, in your own words" },
    flags: {
      "--file <file>": "read the wish from this file",
      "--from <build>": "the build to start from (default: the deployed one, else the latest accepted one)",
      "--max-cost <usd>": "the cap for the whole change, its builds included (default: 20, or what it was)",
      "--resume <change>": "go on with a change, or with the `latest`",
      "--agree <digest>": "with --resume: agree to the draft, by repeating the digest that was shown",
      "--answer <text>": "with --resume: tell the author what to do differently",
      "--days <n>": "how many days the soak simulates (default: 3)",
    },
    examples: [
      'harness change "Lower every target by 2 degrees while the price on energy/price is above 0.40"',
      'harness change --resume latest --answer "Leave the bathroom out of it"',
    ],
    load: () => import("../commands/change.ts"),
  },
];
