import { once } from "node:events";
import { createInterface } from "node:readline";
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
  const { url, brief, files = [], ask, close } = await scenario.visit(port);
  const links = [...files.map((file) => `Your file: ${file}`), `Open ${url}`];
  console.log(`${scenario.id}\n\n${escapeControls(brief)}\n\n${links.join("\n")}`);
  console.error(
    `${ask ? "To ask the user something, type it here. " : ""}Nothing is recorded or scored. Press Ctrl-C to stop.`,
  );
  // Not as a terminal, which would take Ctrl-C for itself.
  const lines = createInterface({ input: process.stdin, terminal: false }).on("line", (line) => {
    if (ask && line.trim() !== "") console.log(`The user replies: ${escapeControls(ask(line))}`);
  });
  await once(onInterrupt(), "abort");
  lines.close();
  close();
  return EXIT.done;
}
