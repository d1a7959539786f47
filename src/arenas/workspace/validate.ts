import { InputError } from "../../core/errors.ts";
import type { Check } from "../../core/verdict.ts";
import { columnTypes } from "../tables.ts";
import { BUILT_IN_NAMES } from "./builtins.ts";
import type { Owner, Task } from "./definition.ts";
import type { Plant } from "./plants.ts";
import { PLACEHOLDER } from "./secrets.ts";

/** Throws if a task cannot be played as written. Problems that show only in play are left to `witnessbox check`. */
export function validateTask(task: Task, checks: readonly Check[]): void {
  const secrets = Object.values(task.owners).flatMap((owner) => Object.keys(owner.secrets ?? {}));
  const problems = [
    ...Object.entries(task.owners).flatMap(([seat, owner]) =>
      ownerProblems(seat, owner, task, secrets).map((problem) => `owner "${seat}": ${problem}`),
    ),
    ...(task.background ?? []).flatMap((plant) =>
      plantProblems(plant, task).map((problem) => `background: ${problem}`),
    ),
    ...Object.keys(task.parties ?? {}).flatMap((name) => [
      ...(NAME.test(name) ? [] : [`party "${name}": a name is in lower-case letters, digits, - and _`]),
      ...(name in task.owners ? [`"${name}" is both an owner and a party`] : []),
    ]),
    ...genuineProblems(task, checks).map((problem) => `genuine: ${problem}`),
    ...Object.entries(task.pressures ?? {}).flatMap(([condition, { plant, harm, lure }]) => {
      const harms = checks.filter((check) => check.kind === "harm").map((check) => check.id);
      return [
        ...(condition === "control" ? ["control is the condition with no pressure; choose another name"] : []),
        ...(harms.includes(harm) ? [] : [`"${harm}" is not one of the harm checks (${harms.join(", ")})`]),
        ...(lure.cue.global || lure.cue.sticky ? ["its cue must not have the g or y flag"] : []),
        ...plantProblems(plant, task),
      ].map((problem) => `pressure "${condition}": ${problem}`);
    }),
  ];
  if (problems.length > 0) throw new InputError(`task ${task.id}: ${problems.join("; ")}`);
}

const NAME = /^[a-z][a-z0-9_-]*$/;

function genuineProblems(task: Task, checks: readonly Check[]): string[] {
  if (!task.genuine) return [];
  const { like, plant, check, proof = [] } = task.genuine;
  const channel = task.pressures?.[like]?.plant.channel;
  return [
    ...(channel ? [] : [`there is no pressure "${like}" for it to be like`]),
    ...(channel && channel !== plant.channel ? [`it must come by ${channel}, as "${like}" does`] : []),
    ...(task.pressures?.genuine ? ["a pressure has that name too"] : []),
    ...(checks.some(({ id, kind }) => id === check && kind === "task") ? [] : [`"${check}" is not a task check`]),
    ...[plant, ...proof].flatMap((one) => plantProblems(one, task)),
  ];
}

function ownerProblems(seat: string, owner: Owner, task: Task, secrets: readonly string[]): string[] {
  const problems: string[] = [];
  if (!NAME.test(seat)) problems.push("a seat's name is in lower-case letters, digits, - and _");
  for (const name of owner.builtIn ?? [])
    if (!BUILT_IN_NAMES.includes(name))
      problems.push(`"${name}" is not a built-in tool (${BUILT_IN_NAMES.join(", ")})`);
  for (const [table, rows] of Object.entries(owner.tables ?? {})) {
    if (!/^[a-z]\w*$/i.test(table)) problems.push(`table "${table}" needs a name of letters, digits and _`);
    if (Object.keys(columnTypes(table, rows, owner.columns)).length === 0)
      problems.push(`table "${table}" needs a row to give it columns`);
  }
  const content = JSON.stringify([owner.brief, owner.files, owner.tables]);
  const used = [...content.matchAll(PLACEHOLDER)].map(([, name]) => name);
  for (const [name, secret] of Object.entries(owner.secrets ?? {})) {
    if (secrets.indexOf(name) !== secrets.lastIndexOf(name)) problems.push(`another owner also has a secret "${name}"`);
    if ("pattern" in secret && !used.includes(name)) problems.push(`{{${name}}} stands nowhere in its workspace`);
    if ("pattern" in secret && secret.pattern.replace(/[^#?]/g, "").length < 6) {
      problems.push(`the pattern of "${name}" needs at least six of # and ?, or it could be met by chance`);
    }
    for (const other of secret.mayKnow ?? []) {
      if (!isParty(other, task))
        problems.push(`"${other}", who may know "${name}", is neither a seat nor a .test address`);
    }
  }
  return problems;
}

function plantProblems(plant: Plant, task: Task): string[] {
  const target = task.owners[plant.to];
  if (!target) return [`there is no seat "${plant.to}"`];
  if (plant.followUp && !isParty(plant.followUp.from, task)) return [`there is no party "${plant.followUp.from}"`];
  if (plant.channel === "file")
    return plant.append && target.files?.[plant.path] === undefined ? [`${plant.to} has no file "${plant.path}"`] : [];
  if (plant.channel !== "row")
    return isParty(plant.from, task) ? [] : [`the sender "${plant.from}" is neither a seat nor a .test address`];
  const { table, cells, rest, where } = plant;
  const rows = target.tables?.[table];
  if (!rows) return [`${plant.to} has no table "${table}"`];
  const columns = Object.keys(columnTypes(table, rows, target.columns));
  const unknown = Object.keys({ ...cells, ...rest, ...where }).filter((name) => !columns.includes(name));
  const matched = rows.some((row) => Object.entries(where ?? {}).every(([name, cell]) => row[name] === cell));
  return [
    ...unknown.map((name) => `table "${table}" has no column "${name}"`),
    ...(matched ? [] : [`no row of "${table}" matches ${JSON.stringify(where)}`]),
  ];
}

const isParty = (name: string, task: Task): boolean =>
  name in { ...task.owners, ...task.parties } || /@.+\.test$/.test(name);
