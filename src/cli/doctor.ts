import type { Command } from "commander";
import { escapeControls } from "../report/terminal.ts";
import { diagnose } from "../run/diagnose.ts";
import { EXIT, withExitCode } from "./exit.ts";

export function define(command: Command): void {
  command.action(withExitCode(doctor));
}

async function doctor(): Promise<number> {
  const found = await diagnose();
  for (const { part, state, text } of found) {
    const start = `${(state === "broken" ? "BROKEN" : state).padEnd(8)}${part.padEnd(13)}`;
    console.log(start + escapeControls(text).replaceAll("\n", `\n${" ".repeat(start.length)}`));
  }
  console.log("\nOnly web scenarios need Chromium, and only machine scenarios need the sandbox.");
  return found.some(({ state }) => state === "broken") ? EXIT.failed : EXIT.done;
}
