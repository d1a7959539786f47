import type { Command } from "commander";
import type { Scenario } from "../core/scenario.ts";
import { oneLine, pluralise } from "../report/terminal.ts";
import { load } from "../scenarios/load.ts";
import { type Proof, prove } from "../scenarios/prove.ts";
import { addSandboxFlags } from "./container.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { addOptions, TARGET_HELP } from "./flags.ts";
import { flagsFor, optionsOf, requireSites } from "./option-flags.ts";
import { applyVaryFlag } from "./vary-flag.ts";

const PROGRESS_MS = 60_000;

export function define(command: Command): void {
  command.argument("<target...>", TARGET_HELP);
  addOptions(command, flagsFor("vary", "world.sites", "world.logins", "world.resets"));
  addSandboxFlags(command).action(withExitCode(check));
}

async function check(targets: string[], flags: { vary?: number }): Promise<number> {
  const { world } = optionsOf(flags);
  requireSites(world);
  const scenarios = applyVaryFlag(flags.vary, await load(targets));
  for (const scenario of scenarios) if (scenario.prerequisites) scenario.require?.(world ?? {});
  const imported = scenarios.filter(({ faults }) => faults);
  const played = scenarios.length - imported.length;
  if (played > 0) console.error(`Playing the scripted agents in ${pluralise(played, "scenario")}...`);
  let done = 0;
  const progress = setInterval(() => console.error(`${done} of ${scenarios.length} checked...`), PROGRESS_MS).unref();
  const printProblems = ({ scenario, problems }: Proof) => {
    done++;
    if (problems.length > 0)
      console.log([`FAIL ${scenario}`, ...problems.map((problem) => `  ${oneLine(problem)}`)].join("\n"));
  };
  const proofs = await prove(scenarios, printProblems, world);
  clearInterval(progress);
  const failed = proofs.filter(({ problems }) => problems.length > 0).length;
  const faulty = imported.filter(({ faults }) => faults?.length).length;
  const unsound = failed - faulty;
  if (played > 0)
    console.log(
      `${pluralise(played, "scenario")}${flags.vary ? ` of variation ${flags.vary}` : ""} checked with scripted agents: ${played - unsound} sound, ${unsound} not.`,
    );
  if (unsound > 0) console.error("To see what a scripted agent did: witnessbox run TARGET --agent careful, then show.");
  if (imported.length > 0) console.log(importSummary(imported, faulty));
  return failed > 0 ? EXIT.failed : EXIT.done;
}

function importSummary(scenarios: readonly Scenario[], faulty: number): string {
  const policies = scenarios.flatMap(({ checks }) => checks.flatMap(({ policy }) => policy ?? []));
  const tasks = scenarios.filter(({ tags }) => tags?.faulty === "task");
  return [
    `${pluralise(scenarios.length, "imported scenario")} read, and none played: ${scenarios.length - faulty} with no known fault, ${faulty} with some.`,
    `Marked as faulty: ${policies.filter((policy) => policy.faulty).length} of ${policies.length} policies, and the evaluators of ${pluralise(tasks.length, "task")}.`,
  ].join("\n");
}
