import type { Usage } from "../command.ts";

const CHECK: Usage = {
  name: "check",
  summary: "validate a house config, with no broker or engine",
  arguments: { "[file]": "default: house.config in harness.yaml" },
  examples: ["harness house check house.yaml"],
  load: () => import("../commands/house-check.ts"),
};

export const HOUSE_SETUP: readonly Usage[] = [CHECK];
