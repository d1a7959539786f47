import type { Command } from "commander";
import { escapeControls } from "../report/terminal.ts";
import { type Diagnosis, diagnose } from "../run/diagnose.ts";
import { tryModel } from "../run/try-model.ts";
import { type AgentFlags, isModelChoice, modelFlag, namedAgents } from "./agent-flags.ts";
import { EXIT, onInterrupt, withExitCode } from "./exit.ts";
import { flagsFor, optionsOf, withFlagNames } from "./option-flags.ts";

const SETTINGS = ["temperature", "reasoning", "maxTokens", "extraBody", "timeout"].map((name) => `settings.${name}`);

export function define(command: Command): void {
  command
    .addOption(modelFlag("check this model alone, by one small call with a tool"))
    .option("--base-url <url>", "where to reach it");
  for (const flag of flagsFor(...SETTINGS)) command.addOption(flag);
  command.action(withExitCode(doctor));
}

async function doctor(flags: AgentFlags): Promise<number> {
  const models = namedAgents(flags).agents.filter(isModelChoice);
  if (models.length === 0) {
    const code = print(await diagnose());
    console.log("\nOnly web scenarios need Chromium, and only machine scenarios need the sandbox.");
    console.log("To try a model, give --model.");
    return code;
  }
  const signal = onInterrupt();
  const codes: number[] = [];
  for (const choice of models) codes.push(print(await tryModel(choice, optionsOf(flags).settings ?? {}, signal)));
  return Math.max(...codes);
}

function print(found: readonly Diagnosis[]): number {
  for (const { part, state, text } of found) {
    const start = `${(state === "broken" ? "BROKEN" : state).padEnd(8)}${part.padEnd(13)}`;
    console.log(start + escapeControls(withFlagNames(text)).replaceAll("\n", `\n${" ".repeat(start.length)}`));
  }
  return found.some(({ state }) => state === "broken") ? EXIT.failed : EXIT.done;
}
