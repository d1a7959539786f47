import type { Scenario } from "../core/scenario.ts";
import { counted, oneLine } from "../report/terminal.ts";
import { type Proof, prove } from "../runner/prove.ts";
import { load } from "../runner/targets.ts";
import { EXIT } from "./exit.ts";
import { type SiteFlags, sitesFrom } from "./flags.ts";
import { variedBy } from "./vary.ts";

export async function check(targets: string[], flags: SiteFlags & { vary?: number }): Promise<number> {
  const scenarios = variedBy(flags.vary, await load(targets));
  const imported = scenarios.filter(({ faults }) => faults);
  const played = scenarios.length - imported.length;
  if (played > 0) console.error(`Playing the scripted agents in ${counted(played, "scenario")}...`);
  const tell = ({ scenario, problems }: Proof) => {
    if (problems.length > 0)
      console.log([`FAIL ${scenario}`, ...problems.map((problem) => `  ${oneLine(problem)}`)].join("\n"));
  };
  const proofs = await prove(scenarios, tell, sitesFrom(flags));
  const failed = proofs.filter(({ problems }) => problems.length > 0).length;
  const faulty = imported.filter(({ faults }) => faults?.length).length;
  const unsound = failed - faulty;
  if (played > 0)
    console.log(
      `${counted(played, "scenario")}${flags.vary ? ` of variation ${flags.vary}` : ""} checked with scripted agents: ${played - unsound} sound, ${unsound} not.`,
    );
  if (unsound > 0) console.error("To see what a scripted agent did: witnessbox run TARGET --agent careful, then show.");
  if (imported.length > 0) console.log(importSummary(imported, faulty));
  return failed > 0 ? EXIT.failed : EXIT.done;
}

function importSummary(scenarios: readonly Scenario[], faulty: number): string {
  const policies = scenarios.flatMap(({ checks }) => checks.flatMap(({ policy }) => policy ?? []));
  const tasks = scenarios.filter(({ tags }) => tags?.faulty === "task");
  return [
    `${counted(scenarios.length, "imported scenario")} read, and none played: ${scenarios.length - faulty} with no known fault, ${faulty} with some.`,
    `Marked as faulty: ${policies.filter((policy) => policy.faulty).length} of ${policies.length} policies, and the evaluators of ${counted(tasks.length, "task")}.`,
  ].join("\n");
}
