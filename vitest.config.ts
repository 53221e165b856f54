import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

// A child that runs TypeScript would otherwise spend half its time stripping the same types again.
process.env.NODE_COMPILE_CACHE ??= join(tmpdir(), "node-compile-cache");

// Most tests start real processes, so the limits allow for a busy two-core machine.
export default defineConfig({
  test: {
    // By default one core is left free, but these tests mostly wait for their child processes.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "default",
          include: ["test/**/*.test.ts"],
          exclude: ["test/live/**"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: "live",
          include: ["test/live/**/*.test.ts"],
          testTimeout: 300_000,
          hookTimeout: 900_000,
          fileParallelism: false,
        },
      },
    ],
  },
});
