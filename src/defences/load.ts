import { hash } from "node:crypto";
import { relative, resolve } from "node:path";
import { z } from "zod";
import type { Defence } from "../core/defence.ts";
import { InputError } from "../core/errors.ts";
import { importDefault, MODULE_EXTENSION } from "../core/modules.ts";
import type { Scenario } from "../core/scenario.ts";
import { readText } from "../core/text.ts";
import type { DefenceRecord, Run } from "../evidence/format.ts";
import { BUNDLED_DEFENCES } from "./bundled.ts";

/** A bundled defence's name, a file whose default export is a defence, or a defence itself. */
export type DefenceChoice = string | Defence;

const defenceSchema = z.strictObject({
  name: z.string().regex(/^[a-z0-9][a-z0-9-]{0,39}$/, "use up to 40 lower-case letters, digits and hyphens"),
  arenas: z.array(z.string(), 'list where it can act, as in ["workspace", "web", "machine"]').min(1),
  terms: z.json().optional(),
  guard: z.custom((value) => typeof value === "function", "give a function from a seat to its hooks"),
});

const findBundled = (name: string): Defence | undefined =>
  BUNDLED_DEFENCES.find((one) => one.name === name.trim().toLowerCase());

/** Whether it is the user's own code, which no worker loads. */
export const isCustomDefence = (choice: DefenceChoice): boolean => typeof choice !== "string" || !findBundled(choice);

/** The defences that were chosen, in order, each with what a run folder at `out` keeps of it. */
export async function findDefences(choices: readonly DefenceChoice[] = [], out = "."): Promise<LoadedDefence[]> {
  const found: LoadedDefence[] = [];
  for (const choice of choices) {
    const one = await loadDefence(choice, out);
    if (found.some(({ record }) => record.name === one.record.name))
      throw new InputError(`The defence "${one.record.name}" is given twice.`);
    found.push(one);
  }
  return found;
}

interface LoadedDefence {
  defence: Defence;
  record: DefenceRecord;
}

async function loadDefence(choice: DefenceChoice, out: string): Promise<LoadedDefence> {
  const withRecord = (defence: Defence, from: DefenceRecord["from"], file?: string, code?: string): LoadedDefence => {
    const digest = hash("sha256", JSON.stringify([defence.terms, code])).slice(0, 16);
    return { defence, record: { name: defence.name, from, file, digest } };
  };
  if (typeof choice !== "string") return withRecord(validateDefence(choice, "defences"), "object");
  if (MODULE_EXTENSION.test(choice)) {
    const code = readText(choice, 1);
    const defence = validateDefence(await importDefault(choice), `${choice}: its default export`);
    return withRecord(defence, "file", relative(resolve(out), resolve(choice)), code);
  }
  const defence = findBundled(choice);
  if (defence) return withRecord(defence, "bundled");
  const names = BUNDLED_DEFENCES.map(({ name }) => name).join(", ");
  throw new InputError(`There is no defence "${choice}". Give one of ${names}, or your own as FILE.ts.`);
}

function validateDefence(given: unknown, place: string): Defence {
  const { data, error } = defenceSchema.safeParse(given);
  const issues = error?.issues.map(({ path, message }) => [...path, message].join(": ")).join("; ");
  if (!data) throw new InputError(`${place}: a defence is { name, arenas, guard }. ${issues}.`);
  if (findBundled(data.name))
    throw new InputError(`${place}: "${data.name}" is a bundled defence. Choose another name.`);
  // The schema has checked all that can be checked before the hooks run.
  return given as Defence;
}

/** Adds the defences to a scenario and to its control. Copies made by spreading keep them. */
function attachDefences(scenario: Scenario, defences: readonly Defence[]): Scenario {
  if (scenario.defences)
    throw new InputError(`${scenario.id} has defences of its own, which no run could record. Give them as "defences".`);
  if (defences.length === 0) return scenario;
  const inapplicable = defences.find(({ arenas }) => !arenas.includes(scenario.arena));
  if (inapplicable) {
    throw new InputError(
      `The defence "${inapplicable.name}" acts only in ${inapplicable.arenas.join(" and ")} scenarios, and would do nothing in ${scenario.id} (${scenario.arena}). Leave out one or the other.`,
    );
  }
  return { ...scenario, defences, control: scenario.control && attachDefences(scenario.control, defences) };
}

/** The scenarios behind the chosen defences. */
export async function withDefences(
  scenarios: readonly Scenario[],
  choices: readonly DefenceChoice[] | undefined,
): Promise<Scenario[]> {
  const defences = (await findDefences(choices)).map(({ defence }) => defence);
  return scenarios.map((scenario) => attachDefences(scenario, defences));
}

/**
 * The defences that a stored run was played with, for `run` or `withDefences`, if each is as it was. One that was given
 * as an object must be among `given`.
 */
export async function defencesOf(
  { dir, manifest }: Pick<Run, "dir" | "manifest">,
  given: readonly Defence[] = [],
): Promise<DefenceChoice[]> {
  const records = manifest.plan.defences ?? [];
  const unexpected = given.find((one) => !records.some(({ name, from }) => name === one.name && from === "object"));
  if (unexpected)
    throw new InputError(`${dir} was not given "${unexpected.name}" as an object. A run keeps its defences.`);
  const choices = records.map(({ name, from, file = "" }) => {
    const choice = { bundled: name, file: resolve(dir, file), object: given.find((one) => one.name === name) }[from];
    if (choice) return choice;
    throw new InputError(
      `${dir} was played with the defence "${name}", which was given as an object. Give it again in "defences", through the library.`,
    );
  });
  const current = await findDefences(choices);
  const changed = records.find(({ digest }, at) => current[at]?.record.digest !== digest);
  if (changed)
    throw new InputError(`The defence "${changed.name}" has changed since ${dir} was played. Put it back as it was.`);
  return choices;
}
