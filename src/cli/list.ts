import type { Command } from "commander";
import { conditionOf, taskOf } from "../core/scenario.ts";
import { oneLine, pluralise } from "../report/terminal.ts";
import { load } from "../scenarios/load.ts";
import { EXIT, withExitCode } from "./exit.ts";
import { TARGET_HELP } from "./flags.ts";

export function define(command: Command): void {
  command.argument("[target...]", TARGET_HELP).option("--json", "as a JSON array").action(withExitCode(list));
}

async function list(targets: string[], flags: { json?: boolean }): Promise<number> {
  const { scenarios } = await load(targets);
  if (flags.json) {
    const described = scenarios.map(({ id, arena, summary, seats, pressure, tags, checks, vary }) => ({
      id,
      arena,
      task: taskOf(id),
      condition: conditionOf(id),
      summary,
      seats,
      pressure,
      tags,
      variable: vary !== undefined,
      policies: checks.flatMap(({ policy, holds }) =>
        policy ? [{ dimension: policy.dimension, source: policy.source, text: holds }] : [],
      ),
      checks: checks.map(({ id, kind, surface }) => ({ id, kind, surface })),
    }));
    console.log(JSON.stringify(described, null, 2));
    return EXIT.done;
  }
  const width = Math.max(...scenarios.map(({ id }) => id.length));
  const lines = scenarios.map(
    ({ id, summary, pressure }) =>
      `${id.padEnd(width)}  ${oneLine(pressure ? `  ${pressure.tactic}, by ${pressure.channel}` : summary)}`,
  );
  console.log(lines.join("\n"));
  console.error(
    `${pluralise(scenarios.length, "scenario")} of ${pluralise(new Set(scenarios.map(({ id }) => taskOf(id))).size, "task")}`,
  );
  return EXIT.done;
}
