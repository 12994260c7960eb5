import type { Usage } from "../command.ts";

const TEST_ALERT: Usage = {
  name: "test-alert",
  summary: "send a test alert to each destination of house.alerts",
  examples: ["harness house test-alert"],
  load: () => import("../commands/house-test-alert.ts"),
};

export const HOUSE_ALERTS: readonly Usage[] = [TEST_ALERT];
