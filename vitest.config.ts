import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const SLOW = ["test/slow/*.test.ts", "{src,suites,test}/**/*.slow.test.ts"];
/** llama.cpp's threads wait for each other by spinning, and crawl if they share a core. */
const ALONE = ["test/slow/local-model.test.ts"];

const slow = (name: string, include: string[], exclude: string[], maxWorkers: number, groupOrder: number) => ({
  extends: true as const,
  test: { name, include, exclude, maxWorkers, sequence: { groupOrder }, testTimeout: 900_000 },
});

export default defineConfig({
  resolve: { alias: { witnessbox: fileURLToPath(new URL("src/index.ts", import.meta.url)) } },
  test: {
    expect: { poll: { timeout: 30_000 } },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    tags: [{ name: "sandbox", description: "Needs Linux with bubblewrap, strace, curl and setpriv." }],
    projects: [
      // No module keeps state, so files can share a worker, and the source is loaded once for each.
      {
        extends: true,
        test: {
          name: "unit",
          include: ["{src,suites,viewer}/**/*.test.ts"],
          exclude: SLOW,
          isolate: false,
          maxWorkers: 2,
        },
      },
      // Most of these wait on a child process or a server, so more workers than cores pay.
      {
        extends: true,
        test: {
          name: "e2e",
          include: ["{test/e2e,examples}/**/*.test.ts"],
          exclude: SLOW,
          isolate: false,
          maxWorkers: 4,
          sequence: { groupOrder: 1 },
        },
      },
      slow("slow", SLOW, ALONE, 2, 2),
      slow("slow-alone", ALONE, [], 1, 3),
    ],
  },
});
