import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{harness,sim-devices,checks,scripts,test}/**/*.test.ts"],
    exclude: ["**/node_modules/**", "checks/reference/**"],
    setupFiles: ["test/support/environment.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 3,
  },
});
