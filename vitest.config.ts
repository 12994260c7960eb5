import { defineConfig } from "vitest/config";

const TESTS = "{harness,sim-devices,checks,scripts,test}/**";
const NOT_OURS = ["**/node_modules/**", "checks/reference/**"];

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    maxWorkers: 3,
    projects: [
      { name: "quick", include: [`${TESTS}/*.test.ts`], exclude: [...NOT_OURS, "**/*.slow.test.ts"] },
      { name: "slow", include: [`${TESTS}/*.slow.test.ts`], exclude: NOT_OURS, fileParallelism: false },
    ].map((project) => ({
      test: { ...project, setupFiles: ["test/support/environment.ts"], testTimeout: 120_000, hookTimeout: 120_000 },
    })),
  },
});
