import type { Command } from "commander";
import { cacheFolder } from "../core/cache.ts";
import { load } from "../scenarios/load.ts";
import { setup } from "../scenarios/setup.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { TARGET_HELP } from "./flags.ts";

const STILL_WORKING_MS = 20_000;

export function define(command: Command): void {
  command
    .argument("<target...>", TARGET_HELP)
    .option("--reseed", "seed again, as after a change to the code that seeds")
    .action(withExitCode(setupCommand));
}

async function setupCommand(targets: string[], { reseed }: { reseed?: boolean }): Promise<number> {
  const { scenarios } = await load(targets);
  const started = Date.now();
  const say = (step: string) => console.error(`[${Math.round((Date.now() - started) / 1000)} s] ${step}...`);
  const timer = setInterval(say, STILL_WORKING_MS, "Still working");
  const names = await setup(scenarios, { reseed, signal: onInterrupt(), onProgress: say }).finally(() =>
    clearInterval(timer),
  );
  console.log(names.length > 0 ? `Ready, in ${cacheFolder()}: ${names.join(", ")}.` : "These scenarios need no setup.");
  return EXIT.done;
}
