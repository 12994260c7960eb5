import type { Usage } from "../command.ts";

const SET: Usage = {
  name: "set",
  summary: "override the target of one room, or of all",
  arguments: { "<room>": "a room of the house, or `all`", "<temperature>": "°C, or `clear` to end the override" },
  flags: { "--for <duration>": "such as 90m or 1h (default: the room's override_duration)" },
  examples: ["harness house set bathroom 22 --for 1h", "harness house set all 12 --for 2d"],
  load: () => import("../commands/house-set.ts"),
};

const AWAY: Usage = {
  name: "away",
  summary: "hold every room at its away_target, until a time or until `harness house home`",
  flags: {
    "--until <date>": 'such as "Sat 15:00" or "2027-01-09 15:00", in the house\'s time zone, within 30 days',
    "--for <duration>": "such as 36h or 7d, and at most 30d",
  },
  examples: ['harness house away --until "Sat 15:00"', "harness house away --for 7d", "harness house away"],
  load: () => import("../commands/house-away.ts"),
};

const HOME: Usage = {
  name: "home",
  summary: "end a time away and every override; a room that is off stays off",
  examples: ["harness house home"],
  load: () => import("../commands/house-home.ts"),
};

const RESET: Usage = {
  name: "reset",
  summary: "end the pause of a relay that has tripped, once its cause is mended",
  arguments: { "<room>": "a room of the house, `boiler` or `all`" },
  examples: ["harness house reset bathroom", "harness house reset boiler"],
  load: () => import("../commands/house-reset.ts"),
};

const APPLY: Usage = {
  name: "apply",
  summary: "put the house config's new targets and schedules into effect, after a diff and a yes",
  flags: { "--digest <digest>": "apply without being asked, by repeating the digest that was shown" },
  examples: ["harness house apply"],
  load: () => import("../commands/house-apply.ts"),
};

const WHY: Usage = {
  name: "why",
  summary: "say why a room was cold or hot",
  arguments: { "<room>": "a room of the house" },
  examples: ["harness house why bathroom"],
  load: () => import("../commands/house-why.ts"),
};

export const HOUSE_DAILY: readonly Usage[] = [SET, AWAY, HOME, RESET, APPLY, WHY];
