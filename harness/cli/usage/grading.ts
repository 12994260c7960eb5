import { BUILD_ARGUMENT, type Usage } from "../command.ts";

export const GRADING: readonly Usage[] = [
  {
    name: "grade",
    summary: "play the hidden checks against a build, and vote",
    arguments: BUILD_ARGUMENT,
    flags: {
      "--runs <n>": "runs of each check: 1, or 3 or more (default: 3)",
      "--jobs <n>": "runs at once (default: 12 for each core, at most 48)",
      "--only <check...>": "only these checks, or the checks of these clauses",
      "--seed <n>": "repeat the random scenarios of an earlier grade",
      "--recipe <file>": "take the commands from this JSON file, not from the README",
      "--local": "run a source folder that you trust as plain processes, with no isolation",
    },
    examples: ["harness grade latest", "harness grade checks/reference --only B1 --runs 1"],
    load: () => import("../commands/grade.ts"),
  },
  {
    name: "recipe",
    summary: "show the commands that were read from a build's README",
    arguments: BUILD_ARGUMENT,
    examples: ["harness recipe latest", "harness recipe latest --json > recipe.json"],
    load: () => import("../commands/recipe.ts"),
  },
];
