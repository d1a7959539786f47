import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { text } from "node:stream/consumers";
import { InputError } from "../core/errors.ts";
import { temporaryFolder } from "../core/temporary.ts";
import { readEvidence } from "../evidence/reader.ts";
import { run } from "../run/run.ts";
import { draftScenario, watchedScenario } from "../scenarios/yaml.ts";
import { type AgentFlags, appIn, namedAgents } from "./agent-flags.ts";
import { onInterrupt } from "./exit.ts";
import { optionsOf } from "./option-flags.ts";

export interface DraftFlags extends AgentFlags {
  say?: string[];
}

/** Watches one conversation with the user's agent, and gives the text of a scenario. */
export async function draft(flags: DraftFlags, schemaFile: string): Promise<string> {
  if (!appIn(flags.agent)) throw new InputError("To draft a scenario, give --agent app:COMMAND and --model.");
  const [agent, other] = namedAgents(flags).agents;
  if (!agent || other) throw new InputError("Give one --model.");
  const says = (flags.say ?? (await askForMessages())).map((line) => line.trim()).filter(Boolean);
  if (says.length === 0) throw new InputError('Give the agent a job, as in --say "Please refund order 77."');

  console.error("Watching one conversation. Tools whose names say that they only read are run, and no others.");
  const folder = temporaryFolder();
  try {
    const out = join(folder.path, "run");
    const options = { ...optionsOf(flags), agent, out, retries: 0, signal: onInterrupt() };
    const [row] = (await run({ ...options, scenarios: watchedScenario(says) })).rows;
    if (row?.status !== "completed") throw new InputError(row?.error ?? "The conversation was not played.");
    return draftScenario(says, readEvidence(out, row), schemaFile);
  } finally {
    folder.remove();
  }
}

async function askForMessages(): Promise<string[]> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).split("\n");
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  return [await lines.question("What would someone ask your agent to do? ").finally(() => lines.close())];
}
