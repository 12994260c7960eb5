import { BUILD_ARGUMENT, type Usage } from "../command.ts";
import { HOUSE_ALERTS } from "./house-alerts.ts";
import { HOUSE_DAILY } from "./house-daily.ts";
import { HOUSE_HISTORY } from "./house-history.ts";
import { HOUSE_SETUP } from "./house-setup.ts";
import { SIM } from "./sim.ts";
import { REPLAY, SOAK, WATCH } from "./trials.ts";

const APPLY = { "--apply": "do it; without this, only the plan is printed" };

const APPROVE: Usage = {
  name: "approve",
  summary: "look over a graded and soaked build, and allow it into the house",
  arguments: BUILD_ARGUMENT,
  flags: { "--digest <digest>": "approve without being asked, by repeating the digest that was shown" },
  examples: ["harness approve latest", "harness approve latest --json"],
  load: () => import("../commands/approve.ts"),
};

const DEPLOY: Usage = {
  name: "deploy",
  summary: "put an approved build in the house, in place of the running one",
  arguments: BUILD_ARGUMENT,
  flags: APPLY,
  examples: ["harness deploy latest", "harness deploy latest --apply"],
  load: () => import("../commands/deploy.ts"),
};

const ROLLBACK: Usage = {
  name: "rollback",
  summary: "return the house to its previous build and config",
  flags: APPLY,
  examples: ["harness rollback --apply"],
  load: () => import("../commands/rollback.ts"),
};

const SHOW_HOUSE: Usage = {
  name: "house",
  summary: "say what runs in the house and how each room is; its subcommands set it up and steer it",
  flags: { "--recording <dir>": "copy the watcher's recording to a new folder" },
  subcommands: [...HOUSE_SETUP, ...HOUSE_DAILY, ...HOUSE_HISTORY, ...HOUSE_ALERTS],
  examples: ["harness house", "harness house --recording last-week"],
  load: () => import("../commands/house.ts"),
};

export const HOUSE: readonly Usage[] = [SOAK, APPROVE, DEPLOY, ROLLBACK, SHOW_HOUSE, WATCH, REPLAY, SIM];
