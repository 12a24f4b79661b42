import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.js", "ui/src/**/*.test.ts"],
    // Real windows and servers get the machine to themselves, one at a time.
    fileParallelism: false,
    testTimeout: 180_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 100 } },
    env: { TZ: "Europe/Berlin", KLAERLISTE_HEADS: `${import.meta.dirname}/target/heads` },
  },
});
