import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

const WINDOW_TESTS = "tests/*window*.test.js";

const test = {
  testTimeout: 180_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 20_000, interval: 100 } },
  env: { TZ: "Europe/Berlin", KLAERLISTE_HEADS: `${import.meta.dirname}/target/heads` },
};

export default defineConfig({
  test: {
    projects: [
      {
        plugins: [svelte({ configFile: false })],
        test: {
          ...test,
          name: "headless",
          include: ["tests/**/*.test.js", "ui/src/**/*.test.ts"],
          exclude: [WINDOW_TESTS],
          maxWorkers: 2,
        },
      },
      {
        // Real windows get the machine to themselves, one at a time.
        test: {
          ...test,
          name: "window",
          include: [WINDOW_TESTS],
          maxWorkers: 1,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
