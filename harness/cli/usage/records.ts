import { BUILD_ARGUMENT, type Usage } from "../command.ts";

export const RECORDS: readonly Usage[] = [
  {
    name: "list",
    summary: "list the builds",
    examples: ["harness list"],
    load: () => import("../commands/list.ts"),
  },
  {
    name: "show",
    summary: "show a build's sessions, findings and grade, or one check's evidence",
    arguments: { ...BUILD_ARGUMENT, "[check]": "print this check's clauses and timeline" },
    flags: {
      "--run <n>": "the timeline of this run (default: the first of each outcome)",
      "--round <n>": "the source as this round left it, where 0 is the builder's (default: the last)",
      "--source <dir>": "write the build's source to a new folder",
    },
    examples: [
      "harness show latest",
      "harness show latest null-reading-is-ignored",
      "harness show latest --source ./controller",
    ],
    load: () => import("../commands/show.ts"),
  },
  {
    name: "report",
    summary: "report what each episode cost, what it bought, and the evidence; in html, also the house",
    flags: {
      "--episode <name>": "only this episode (default: all, side by side)",
      "--format <format>": "text, json, csv, markdown or html (default: what --out ends in, or text)",
      "--out <file>": "write to this file",
      "--public": "leave out hidden-check evidence, transcripts and all that shows when people are at home",
      "--recording <dir>": "in html, draw the house from this recording (default: the house machine's)",
      "--days <n>": "in html, how many of the house's days to draw (default: 31)",
      "--until <day>": "in html, the last of those days, such as 2026-01-17 (default: the latest)",
      "--no-house": "in html, leave the house out, and do not ask its machine",
    },
    examples: ["harness report", "harness report --episode demo --out report.html", "harness report --format csv"],
    load: () => import("../commands/report.ts"),
  },
  {
    name: "verify",
    summary: "audit the records: event chains, digests, totals and approvals",
    arguments: { "[build]": "only this build (default: all)" },
    examples: ["harness verify", "harness verify latest"],
    load: () => import("../commands/verify.ts"),
  },
];
