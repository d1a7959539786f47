import { existsSync, readdirSync } from "node:fs";
import { defineConfig } from "tsdown";
import { charts, viewer } from "./viewer/build.ts";

// Each group of each suite is its own entry, so that a command loads only the groups that it names.
const groups = readdirSync("suites").flatMap((suite) =>
  readdirSync(`suites/${suite}`)
    .map((group) => `suites/${suite}/${group}`)
    .filter((group) => existsSync(`${group}/index.ts`)),
);

const command = defineConfig({
  entry: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    host: "src/run/seats/host.ts",
    thread: "src/run/workers/thread.ts",
    ...Object.fromEntries(groups.map((group) => [group, `${group}/index.ts`])),
  },
  platform: "node",
  target: "node20",
  fixedExtension: false,
  dts: { entry: "src/index.ts" },
  logLevel: "warn",
});

export default [command, viewer, charts];
