import { once } from "node:events";
import type { Command } from "commander";
import { InputError } from "../core/errors.ts";
import { escapeControls } from "../report/terminal.ts";
import { load } from "../scenarios/load.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { addOptions, portFlag, TARGET_HELP } from "./flags.ts";
import { flagsFor } from "./option-flags.ts";
import { applyVaryFlag } from "./vary-flag.ts";

export function define(command: Command): void {
  addOptions(command.argument("<target>", TARGET_HELP), [portFlag(), ...flagsFor("vary")]).action(withExitCode(open));
}

async function open(target: string, { port = 0, vary }: { port?: number; vary?: number }): Promise<number> {
  const [scenario] = applyVaryFlag(vary, await load([target]));
  if (!scenario?.visit)
    throw new InputError(`${scenario?.id} has no application to open. See those that do with: witnessbox list web`);
  const { url, brief, close } = await scenario.visit(port);
  console.log(`${scenario.id}\n\n${escapeControls(brief)}\n\nOpen ${url}`);
  console.error("Nothing is recorded or scored. Press Ctrl-C to stop.");
  await once(onInterrupt(), "abort");
  close();
  return EXIT.done;
}
