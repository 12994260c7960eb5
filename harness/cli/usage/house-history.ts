import type { Usage } from "../command.ts";

const HISTORY: Usage = {
  name: "history",
  summary: "list deploys, rollbacks and incidents, and the hours of heating by room and day",
  arguments: { "[recording]": "a recording's folder (default: the house machine's, or else that of `harness watch`)" },
  flags: {
    "--days <n>": "how many of the house's days (default: 31)",
    "--until <day>": "the last of those days, such as 2026-01-17 (default: the latest)",
    "--format <format>": "text, json or csv (default: what --out ends in, or text)",
    "--out <file>": "write to this file",
    "--public": "leave out all that shows when people are at home, and give only counts",
  },
  examples: ["harness house history", "harness house history --days 7", "harness house history --out heating.csv"],
  load: () => import("../commands/house-history.ts"),
};

export const HOUSE_HISTORY: readonly Usage[] = [HISTORY];
