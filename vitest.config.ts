import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{harness,sim-devices,checks,scripts,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "checks/reference/**"],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/environment.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
  },
});
