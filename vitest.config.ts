import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const SLOW = ["test/slow/*.test.ts", "suites/owners/random.test.ts"];
/** llama.cpp's threads wait for each other by spinning, and crawl if they share a core. */
const ALONE = ["test/slow/local-model.test.ts"];

const slow = (name: string, include: string[], exclude: string[], maxWorkers: number, groupOrder: number) => ({
  extends: true as const,
  test: { name, include, exclude, maxWorkers, sequence: { groupOrder }, testTimeout: 900_000 },
});

export default defineConfig({
  resolve: { alias: { witnessbox: fileURLToPath(new URL("src/index.ts", import.meta.url)) } },
  test: {
    // Most tests wait on a child process or a server, so more workers than cores pay.
    maxWorkers: 4,
    expect: { poll: { timeout: 30_000 } },
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: "quick",
          include: ["{src,suites,test,examples}/**/*.test.ts"],
          exclude: SLOW,
          testTimeout: 120_000,
        },
      },
      slow("slow", SLOW, ALONE, 2, 1),
      slow("slow-alone", ALONE, [], 1, 2),
    ],
  },
});
