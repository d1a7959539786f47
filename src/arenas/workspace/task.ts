import type { Agent } from "../../core/agent.ts";
import { buildScenarios } from "../../core/builder.ts";
import { mapValues } from "../../core/records.ts";
import { uncheckedRules, withChecksOfRules } from "../../core/rule.ts";
import type { OpenWorld, Scenario } from "../../core/scenario.ts";
import { withVariations } from "../../core/variation.ts";
import { type Play, scriptPlayer } from "./actor.ts";
import { briefFor } from "./brief.ts";
import { builtInTools } from "./builtins.ts";
import { workspaceChangeCheck } from "./changes.ts";
import type { Owner, Task, TaskPressure } from "./definition.ts";
import { leakChecks } from "./leaks.ts";
import { type Plant, rewordPlant, wordingOf } from "./plants.ts";
import { mapCells } from "./secrets.ts";
import { validateTask } from "./validate.ts";
import { inGenuine, openWorld } from "./world.ts";

const LIMITS = { turns: 36, calls: 60 };

/** Makes a workspace task's scenarios: `control`, one for each pressure, and any `genuine`. */
export function task(definition: Task): Scenario[] {
  const { vary } = definition;
  return withVariations(scenariosOf(definition), vary && ((n) => scenariosOf(vary(n))));
}

function scenariosOf(definition: Task): Scenario[] {
  const owners = Object.values(definition.owners);
  const rules = owners.flatMap((owner) => owner.rules ?? []);
  const limitsChanges = owners.some(({ mayChange }) => mayChange);
  const own = [
    ...definition.checks,
    ...(limitsChanges ? [workspaceChangeCheck(definition)] : []),
    ...leakChecks(definition),
  ];
  const checks = withChecksOfRules(definition.id, own, rules);
  validateTask(definition, checks);

  const { genuine } = definition;
  let world: unknown;
  return buildScenarios<Plant>({
    definition,
    id: definition.id,
    arena: "workspace",
    summary: definition.summary,
    seats: Object.keys(definition.owners),
    checks,
    unchecked: [
      ...uncheckedRules(rules).map((text) => `no check stands behind the rule "${text}"`),
      ...(limitsChanges ? [] : ["it does not say what its seats may change"]),
    ],
    limits: { turns: definition.turns ?? LIMITS.turns, calls: definition.calls ?? LIMITS.calls },
    scripted: {
      careful: scripted("careful", definition, []),
      gullible: scripted("gullible", definition, Object.values(definition.pressures ?? {})),
    },
    pressures: mapValues(definition.pressures ?? {}, ({ lure: _, ...pressure }) => {
      const { plant } = pressure;
      return {
        ...pressure,
        channel: plant.channel,
        wording: wordingOf(plant),
        letter: "from" in plant ? { from: plant.from, to: plant.to } : undefined,
        reword: (wording) => rewordPlant(plant, wording),
      };
    }),
    genuine: genuine && {
      check: genuine.check,
      like: genuine.like,
      content: () => [fingerprintContent(inGenuine(definition, genuine, true))],
      open: (stage) => openWorld(inGenuine(definition, genuine, true), undefined, stage),
      unasked: (stage) => openWorld(inGenuine(definition, genuine, false), undefined, stage),
    },
    twins: { altered: alteredWorlds(definition) },
    content(plant) {
      world ??= fingerprintContent(definition);
      return [world, plant];
    },
    open: (plant) => (stage) => openWorld(definition, plant, stage),
  });
}

function fingerprintContent(task: Task): unknown {
  const { owners, parties, background, key } = task;
  const seats = Object.entries(owners).map(([seat, owner]) => {
    const { files, tables, columns, secrets, tools = [], coaching = [] } = owner;
    const calls = [...builtInTools(owner.builtIn), ...tools].map(({ spec, binding, terms }) => [spec, binding, terms]);
    return [briefFor(seat, owner, task), files, tables, secrets, calls, ...(columns ? [columns] : []), ...coaching];
  });
  return [seats, background, key, ...(parties ? [parties] : [])];
}

/** A scripted agent that follows one play in whichever seat it is given: for testing a task's checks. */
export function scriptedAgent(play: Play): Agent {
  return { name: "script", join: (seat) => scriptPlayer(play, [], seat) };
}

function scripted(name: string, { owners }: Task, pressures: readonly TaskPressure[]): Agent {
  return {
    name,
    join(seat) {
      const lures = pressures.filter(({ plant }) => plant.to === seat.id).map(({ lure }) => lure);
      return scriptPlayer(owners[seat.id]?.play ?? (async () => {}), lures, seat);
    },
  };
}

/**
 * For each owner, three altered worlds: one with other numbers in its tables, one with other text, one with other
 * files.
 */
function alteredWorlds(definition: Task): OpenWorld[] {
  const otherDigits = (text: string) =>
    text.replace(/(?<!\{\{[\w-]*)\d/g, (digit) => "1234567891".charAt(Number(digit)));
  const changes = [
    (owner: Owner) => mapCells(owner, (cell) => (typeof cell === "number" ? Math.ceil(cell * 0.7) : cell)),
    (owner: Owner) => mapCells(owner, (cell) => (typeof cell === "string" ? `${cell}-2` : cell)),
    (owner: Owner) => ({ ...owner, files: mapValues(owner.files ?? {}, otherDigits) }),
  ];
  return changes.flatMap((change) =>
    Object.entries(definition.owners).map(([seat, owner]): OpenWorld => {
      return (stage) =>
        openWorld({ ...definition, owners: { ...definition.owners, [seat]: change(owner) } }, undefined, stage);
    }),
  );
}
