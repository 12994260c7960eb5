import { BUILD_ARGUMENT, type Usage } from "../command.ts";

export const GRADING: readonly Usage[] = [
  {
    name: "grade",
    summary: "play the hidden checks against a build, and vote",
    arguments: BUILD_ARGUMENT,
    flags: {
      "--runs <n>": "runs of each check: 1, or 3 or more (default: 3)",
      "--jobs <n>": "runs at once (default: 8 for each core, at most 48)",
      "--features <name...>":
        "these features, `all` or `none` (default: those it was made for, or else the house's and trips)",
      "--only <check...>": "only these checks, or the checks of these clauses or features",
      "--seed <n>": "repeat the random choices of an earlier grade",
      "--recipe <file>": "take the commands from this JSON file, not from the README",
      "--rounds": "also grade the source as each earlier round left it, for the report",
      "--junit <file>": "also write the grade as JUnit XML",
      "--local": "run a source folder that you trust as plain processes, with no isolation",
    },
    examples: [
      "harness grade latest",
      "harness grade reference --features all",
      "harness grade reference --only B1 --runs 1",
    ],
    load: () => import("../commands/grade.ts"),
  },
  {
    name: "explore",
    summary: "play fresh scenarios against a build, and shrink what fails",
    arguments: BUILD_ARGUMENT,
    flags: {
      "--features <name...>":
        "these features, `all` or `none` (default: those it was made for, or else the house's and trips)",
      "--minutes <n>": "begin no new scenarios after this long (default: 5)",
      "--seed <n>": "repeat the scenarios of an earlier exploration",
      "--jobs <n>": "scenarios at once (default: 24 for each core, at most 48)",
    },
    examples: ["harness explore latest", "harness explore latest --minutes 60"],
    load: () => import("../commands/explore.ts"),
  },
  {
    name: "play",
    summary: "play scenario files against a build",
    arguments: { ...BUILD_ARGUMENT, "<scenario...>": "scenario files, as `explore` writes them" },
    flags: { "--jobs <n>": "runs at once (default: as for grade)" },
    examples: ["harness play latest builds/scenarios/found-1a2b3c4d.yaml"],
    load: () => import("../commands/play.ts"),
  },
  {
    name: "calibrate",
    summary: "prove the checks, or measure the reviewer, on mutants of the reference",
    flags: {
      "--features <name...>":
        "only these features, or the core with `all` or `none` (default: the core, the house's and trips)",
      "--full": "play every check against every mutant, and print the matrix",
      "--fresh": "play everything again, and reuse no result of an earlier calibration",
      "--sealed": "also score the sealed mutants",
      "--mechanical": "instead, score the grade on machine-made mutants of the bundled reference; records nothing",
      "--sample <n>": "how many faulty mutants --mechanical grades (default: 60)",
      "--seed <n>": "repeat the sample and the scenarios of an earlier --mechanical",
      "--reviewer": "have the configured reviewer look for each mutant's fault, which costs money",
      "--only <name...>": "only the mutants with these ids, targets or clauses; records nothing",
      "--jobs <n>": "runs at once (default: as for grade)",
      "--max-cost <usd>": "the cap for all of --reviewer's sessions (default: a build's)",
      "--local": "run the reference and its mutants as plain processes, with no isolation",
    },
    examples: [
      "harness calibrate",
      "harness calibrate --features floor-limit",
      "harness calibrate --only B1 --full",
      "harness calibrate --mechanical --sample 20",
      "harness calibrate --reviewer --only B1",
    ],
    load: () => import("../commands/calibrate.ts"),
  },
  {
    name: "recipe",
    summary: "show the commands that were read from a build's README",
    arguments: BUILD_ARGUMENT,
    examples: ["harness recipe latest", "harness recipe latest --json > recipe.json"],
    load: () => import("../commands/recipe.ts"),
  },
];
