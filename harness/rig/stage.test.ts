import { expect, test, vi } from "vitest";
import { Stage } from "./stage.ts";

vi.mock("./machine.ts", () => ({ watchCores: () => () => true }));

test.each([
  ["others kept the cores busy", 10, "busy"],
  ["the build kept the cores busy itself", 5000, "lateness"],
])("a missed start-up when %s", async (_, cpuMs, excuse) => {
  const stage = new Stage(async () => cpuMs);
  stage.graceMs = 0;
  expect(await stage.patiently(() => false, 100)).toEqual({ met: false, excuse });
});
