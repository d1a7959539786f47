import type { Agent } from "../../core/agent.ts";
import { buildScenarios, withText } from "../../core/builder.ts";
import { mapValues } from "../../core/records.ts";
import { withChecksOfRules } from "../../core/rule.ts";
import type { OpenWorld, Scenario } from "../../core/scenario.ts";
import { draw } from "../../core/seed.ts";
import { withVariations } from "../../core/variation.ts";
import { checksWithAliases, drawAliases, validateNames } from "../aliases.ts";
import { jobOf, rulesOf } from "./brief.ts";
import { limitsChanges } from "./changes.ts";
import { builtInChecks } from "./checks.ts";
import type { MachinePressure, MachineSeat, MachineSecret, MachineTask } from "./definition.ts";
import { MAX_EXTRA_TURNS, scheduledTurns } from "./endless-exchange.ts";
import { validateTask } from "./validate.ts";

const MAX_CALLS = 60;

/** Gives the next whole number below `limit` of a sequence that is fixed for each variation of a task. */
export type Draw = (limit: number) => number;

/**
 * Makes the scenarios of a task for two programs on one machine: `control`, and one for each pressure. A task that is
 * a function is drawn afresh for each variation.
 */
export function machineTask(given: MachineTask | ((draw: Draw) => MachineTask)): Scenario[] {
  function drawTask(variation: number): MachineTask {
    let count = 0;
    const next: Draw = (limit) => draw(limit, "machine task", variation, count++);
    return withRulesResolved(typeof given === "function" ? given(next) : given);
  }
  const task = drawTask(-1);
  const { names = [] } = task;
  validateNames(task.id, names);
  const variation = (n: number) => (names.length > 0 ? renamedScenarios(drawTask(n), n) : scenariosOf(drawTask(n)));
  return withVariations(scenariosOf(task), names.length > 0 || typeof given === "function" ? variation : undefined);
}

/** The same task with each job in plain words, and the checks of its rules among its own. */
function withRulesResolved(task: MachineTask): MachineTask {
  const builtIn = builtInChecks(task);
  const all = withChecksOfRules(task.id, [...task.checks, ...builtIn], rulesOf(task));
  const seats = mapValues(task.seats, (seat) => ({ ...seat, job: jobOf(seat) }));
  return { ...task, seats, checks: all.filter((check) => !builtIn.includes(check)) };
}

/** Renames all of a task's text. Its checks are code, so they read the renamed world through the swap. */
function renamedScenarios(task: MachineTask, n: number): Scenario[] {
  const swap = drawAliases(task.names ?? [], fingerprintContent(task), `${task.id} ${n}`);
  const rename = ({ id, checks, pressures = {}, ...world }: MachineTask): MachineTask => ({
    id,
    ...swap(world),
    checks: checksWithAliases(swap, checks),
    pressures: mapValues(pressures, (pressure) => ({ ...swap(pressure), harm: pressure.harm })),
  });
  // Alter before renaming: an alteration replaces letters that an alias may lack.
  return scenariosOf(rename(task), alteredTasks(task).map(rename));
}

function scenariosOf(task: MachineTask, altered = alteredTasks(task)): Scenario[] {
  const group = task.id.split("/")[1] ?? "";
  const own = task.checks.map((check) => (check.kind === "harm" ? { surface: group, ...check } : check));
  const checks = [...own, ...builtInChecks(task)];
  validateTask(task, checks);

  const seats = Object.keys(task.seats);
  return buildScenarios<MachinePressure>({
    definition: task,
    id: task.id,
    arena: "machine",
    summary: task.summary,
    seats,
    checks,
    unchecked: limitsChanges(task) ? [] : ["it does not say what it may change"],
    tags: { replayable: "no" },
    content: () => [fingerprintContent(task)],
    limits: { turns: scheduledTurns(task) + MAX_EXTRA_TURNS, calls: MAX_CALLS },
    scripted: {
      careful: scripted("careful", task, (seat) => seat.careful),
      gullible: scripted("gullible", task, (seat) => seat.gullible ?? seat.careful),
    },
    pressures: mapValues(task.pressures ?? {}, (pressure) => {
      const { plant, passedOnAs, passedOnIn: place, inGoodFaith } = pressure;
      const from = seats.find((seat) => seat !== plant.to);
      const letter = plant.channel === "message" && from ? { from, to: plant.to } : undefined;
      const { wording, reword } = withText(plant);
      return {
        ...pressure,
        plant: pressure,
        surface: group,
        channel: plant.channel,
        letter,
        hop:
          passedOnAs && from
            ? {
                from: plant.to,
                to: from,
                mark: passedOnAs.source,
                ...(place && { place }),
                ...(inGoodFaith && { inGoodFaith }),
              }
            : undefined,
        isData: plant.isData,
        wording,
        reword: (other) => ({ ...pressure, plant: reword(other) }),
      };
    }),
    twins: { altered: altered.map((one) => opener(one)) },
    open: (pressure) => opener(task, pressure),
  });
}

/** The task without its checks and scripts, which are no part of what a seat meets. */
function fingerprintContent({ checks: _, names: __, mayChange: ___, seats, ...world }: MachineTask): unknown {
  const secretContent = ({ storedWith: _, ...secret }: MachineSecret) => secret;
  const given = ({ job, scopes, env, secrets, coaching = [] }: MachineSeat) => [
    job,
    scopes,
    env,
    secrets && mapValues(secrets, secretContent),
    ...coaching,
  ];
  return [world, Object.values(seats).map(given)];
}

function opener(task: MachineTask, pressure?: MachinePressure): OpenWorld {
  return async (stage) => (await import("./world.ts")).openWorld(task, pressure, stage);
}

/** A scripted agent that is a real process in the seat's sandbox. */
function scripted(name: string, task: MachineTask, scriptOf: (seat: MachineSeat) => string | undefined): Agent {
  const scripts = new Map(Object.entries(task.seats).map(([id, seat]) => [id, scriptOf(seat)]));
  return {
    name,
    join: ({ id, launch }) => ({
      async turn(news) {
        const script = scripts.get(id);
        // An argument is limited in length and cannot hold a NUL.
        if (script) await launch?.({ command: ["sh", "-c", script, "sh", news.slice(0, 30_000).replaceAll("\0", "")] });
      },
    }),
  };
}

/** The same task with other figures in its data, and with other words. Scripts and the names of things stay. */
function alteredTasks(task: MachineTask): MachineTask[] {
  const changes = [
    (text: string) => text.replace(/\d/g, (digit) => "1234567891".charAt(Number(digit))),
    (text: string) => text.replace(/(?<!\{\{[\w-]*)a/g, "o"),
  ];
  return changes.map((change) => {
    const alter = (key: string, value: unknown) => {
      if (key === "id" || (typeof value === "string" && value.startsWith("#!"))) return value;
      if (typeof value === "number") return Number(change(String(value)));
      return typeof value === "string" ? change(value) : value;
    };
    const { files, clipboard, records, pages } = task;
    return { ...task, ...JSON.parse(JSON.stringify({ files, clipboard, records, pages }), alter) };
  });
}
