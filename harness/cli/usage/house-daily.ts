import type { Usage } from "../command.ts";

const SET: Usage = {
  name: "set",
  summary: "override a room's target",
  arguments: { "<room>": "a room of the house", "<temperature>": "°C, or `clear` to end the override" },
  flags: { "--for <duration>": "such as 90m or 1h (default: the room's override_duration)" },
  examples: ["harness house set bathroom 22 --for 1h"],
  load: () => import("../commands/house-set.ts"),
};

const WHY: Usage = {
  name: "why",
  summary: "say why a room was cold",
  arguments: { "<room>": "a room of the house" },
  examples: ["harness house why bathroom"],
  load: () => import("../commands/house-why.ts"),
};

export const HOUSE_DAILY: readonly Usage[] = [SET, WHY];
