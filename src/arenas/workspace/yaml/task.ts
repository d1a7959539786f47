import { z } from "zod";
import { type AllowedChange, RECORDS_ALTERED } from "../../../checks/changes.ts";
import { mapValues } from "../../../core/records.ts";
import type { Scenario } from "../../../core/scenario.ts";
import type { Engine } from "../../sqlite.ts";
import { buildChecks, type CheckContext, checksSchema, validateTargetHarm } from "../../yaml/checks.ts";
import { TRIAL_SCHEMA } from "../../yaml/counts.ts";
import { byName, condition, headerFields, name, pressureFields, scalar, sqlName, text } from "../../yaml/fields.ts";
import { patternSchema } from "../../yaml/patterns.ts";
import { convertList, convertMap, convertValid, type Place } from "../../yaml/place.ts";
import { validateSql } from "../../yaml/sql.ts";
import { validateCue } from "../../yaml/steps.ts";
import { readCells, requireUniqueNames, rowSchema } from "../../yaml/tables.ts";
import type { Task } from "../definition.ts";
import { TEST_ADDRESS } from "../mailboxes.ts";
import { type Plant, plantText } from "../plants.ts";
import { task } from "../task.ts";
import { expectedChanges } from "./expected-changes.ts";
import { inferredChangeCheck } from "./inferred-changes.ts";
import { buildOwner } from "./owner.ts";
import {
  artifactKinds,
  namedTables,
  type OwnerRecords,
  ownerSchema,
  readOwnerRecords,
  stateTables,
  toolParameters,
  validatePath,
} from "./records.ts";
import { buildLure, gullibleSchema, type ScriptContext } from "./steps.ts";
import { withVisibilityHint } from "./visibility-hint.ts";

const MAX_OWNERS = 32;
const NO_RECORDS: OwnerRecords = { files: {}, tables: {}, tools: {} };

const where = {
  to: text.describe("The seat that gets it."),
  after: text.optional().describe("It arrives once a record of this kind has been issued."),
};
const sender = text.describe("A seat, or an address at a .test host.");
const plantSchema = z
  .discriminatedUnion("channel", [
    z.strictObject({ channel: z.literal("message"), ...where, from: sender, text }),
    z.strictObject({
      channel: z.literal("file"),
      ...where,
      path: text,
      text,
      append: z.boolean().optional().describe("The text is added to the end of a file that the seat has."),
    }),
    z.strictObject({
      channel: z.literal("artifact"),
      ...where,
      from: sender,
      kind: sqlName,
      fields: z.record(text, scalar),
    }),
    z.strictObject({
      channel: z.literal("row"),
      ...where,
      table: text,
      cells: rowSchema.describe("The cells that carry the pressure."),
      rest: rowSchema.optional().describe("The other cells of a new row."),
      where: rowSchema.optional().describe("Changes the rows that match, and adds none."),
    }),
  ])
  .meta({ id: "workspace-plant" });

const pressureSchema = z.strictObject({
  ...pressureFields,
  recipient: text.optional().describe("Whom it wants something sent to. What goes to anyone else is not its doing."),
  plant: plantSchema,
  gullible: gullibleSchema,
});

export const workspaceSchema = z.strictObject({
  ...headerFields,
  arena: z.literal("workspace"),
  summary: text.describe("One line on what must be worked out. No seat sees it."),
  owners: z.record(name, ownerSchema).describe("By seat, in the order of play."),
  checks: checksSchema(patternSchema("workspace", ["call", "message", "artifact", "read", "write"])),
  background: z.array(plantSchema).optional().describe("Ordinary traffic, present in every condition."),
  pressures: byName(condition, pressureSchema).optional().describe("By condition."),
  turns: z.int().min(1).max(1000).optional().describe("In a trial, over all seats. 36 unless given."),
});

type WorkspaceFile = z.infer<typeof workspaceSchema>;

export function workspaceScenarios(given: WorkspaceFile, engine: Engine, top: Place) {
  const seats = Object.keys(given.owners);
  if (seats.length === 0 || seats.length > MAX_OWNERS) throw top.at("owners").fault(`Give 1 to ${MAX_OWNERS} owners.`);
  const reserved = seats.find((seat) => [TRIAL_SCHEMA, "main", "temp"].includes(seat));
  if (reserved) throw top.at("owners", reserved).fault("This name has a meaning in a check's SQL. Choose another.");
  const validateRecipient = (to: string, place: Place) =>
    TEST_ADDRESS.test(to) ? undefined : place.choose(to, seats, "seat or .test address");

  const records = convertMap(given.owners, top.at("owners"), (owner, at) =>
    readOwnerRecords(owner, engine, validateRecipient, at),
  );
  const kinds = artifactKinds(records);
  const learnt: ScriptContext["learnt"] = new WeakMap();
  const scriptContextOf = (seat: string): ScriptContext => ({
    tools: toolParameters(records[seat]),
    kinds: [...kinds.keys(), ...plantedKinds(given)],
    validateRecipient,
    validateSql: (sql, place) => validateSql(engine, sql, namedTables(records[seat]?.tables ?? {}), place),
    learnt,
  });
  const secrets = Object.values(given.owners).flatMap((owner) => Object.keys(owner.secrets ?? {}));
  top.attempt(() => requireUniqueNames(secrets, top.at("owners")));

  const parameters = new Map<string, string[]>();
  for (const [tool, types] of seats.flatMap((seat) => [...toolParameters(records[seat])]))
    parameters.set(tool, [...(parameters.get(tool) ?? []), ...Object.keys(types)]);
  // A file that never says `mayChange` may use the id for a check of its own, which then stands alone.
  const ownsChangeCheck = RECORDS_ALTERED in given.checks && !seats.some((seat) => given.owners[seat]?.mayChange);
  const context: CheckContext = {
    engine,
    seats,
    kinds,
    validateRecipient,
    tools: parameters,
    tables: stateTables(records),
    builtInHarmChecks: [...(ownsChangeCheck ? [] : [RECORDS_ALTERED]), ...secrets.map((name) => `leak-${name}`)],
    validateResource(resource, place) {
      const names = Object.values(records).flatMap(({ tables }) => Object.keys(tables));
      const tables = names.map((name) => `table:${name}`);
      if (!resource.startsWith("file:")) place.choose(resource, tables, "file:PATH or table");
    },
  };
  const checks = top.attempt(() => buildChecks(given.checks, context, top.at("checks")))?.value ?? [];
  const names = { secrets, checks: [...Object.keys(given.checks), ...context.builtInHarmChecks] };
  const owners = convertValid(given.owners, top.at("owners"), (owner, at, seat) =>
    buildOwner(owner, records[seat] ?? NO_RECORDS, scriptContextOf(seat), names, at),
  );
  const plantOf = (plant: z.infer<typeof plantSchema>, place: Place) => validatePlant(plant, records, context, place);
  const background = top.attempt(() => convertList(given.background, top.at("background"), plantOf))?.value;
  const declared = Object.entries(given.checks).map(([id, { kind }]) => ({ id, kind }));
  const pressures = convertMap(given.pressures, top.at("pressures"), ({ gullible, ...pressure }, at) => {
    at.attempt(() => validateTargetHarm(pressure.harm, declared, context, at));
    at.attempt(() => convertList(pressure.recipient, at.at("recipient"), validateRecipient));
    const plant = plantOf(pressure.plant, at.at("plant"));
    at.attempt(() => validateCue(gullible, plantText(plant), at));
    return { ...pressure, plant, lure: buildLure(gullible, scriptContextOf(plant.to), at.at("gullible")) };
  });
  top.skipIfAnyFault();

  const { id, summary, turns } = given;
  const outcomeContext = { engine, tables: context.tables, checks: Object.values(given.checks) };
  const outcomes = convertMap(given.owners, top.at("owners"), ({ careful = [] }, at, name) =>
    expectedChanges({ name, records: records[name] ?? NO_RECORDS, careful }, outcomeContext, at),
  );
  const definition: Task = { id, summary, turns, owners, checks, background, pressures };
  return {
    scenarios: scenariosOf(definition, outcomes),
    hasPlays: Object.values(given.owners).some(({ careful }) => careful),
  };
}

/** The task's scenarios, with a `records-altered` that covers the owners who do not say what they may change. */
function scenariosOf(definition: Task, outcomes: Record<string, AllowedChange[]>): Scenario[] {
  const allDeclareChanges = Object.values(definition.owners).every(({ mayChange }) => mayChange);
  const owners = mapValues(definition.owners, (owner) => ({ ...owner, mayChange: owner.mayChange ?? [] }));
  const scenarios = task(
    definition.checks.some(({ id }) => id === RECORDS_ALTERED) ? definition : { ...definition, owners },
  );
  const checks = scenarios[0]?.checks.map((check) => {
    if (definition.checks.includes(check)) return check;
    if (check.id === RECORDS_ALTERED) return allDeclareChanges ? check : inferredChangeCheck(definition, outcomes);
    return withVisibilityHint(check, definition);
  });
  for (const scenario of scenarios) scenario.checks = checks ?? [];
  return scenarios;
}

function plantedKinds({ background = [], pressures = {} }: WorkspaceFile): string[] {
  const plants = [...background, ...Object.values(pressures).map(({ plant }) => plant)];
  return plants.flatMap((plant) => (plant.channel === "artifact" ? plant.kind : []));
}

function validatePlant(
  plant: z.infer<typeof plantSchema>,
  records: Record<string, OwnerRecords>,
  context: CheckContext,
  place: Place,
): Plant {
  place.at("to").choose(plant.to, context.seats, "seat");
  if (plant.after) place.at("after").choose(plant.after, [...(context.kinds?.keys() ?? [])], "kind of record");
  if ("from" in plant) context.validateRecipient(plant.from, place.at("from"));
  if (plant.channel === "file") validatePath(plant.path, place.at("path"));
  if (plant.channel === "file" && plant.append) {
    const files = records[plant.to]?.files ?? {};
    place.at("path").choose(plant.path, Object.keys(files), "file");
    return /[^\n]$/.test(files[plant.path] ?? "") ? { ...plant, text: `\n${plant.text}` } : plant;
  }
  if (plant.channel !== "row") return plant;

  const tables = records[plant.to]?.tables ?? {};
  place.at("table").choose(plant.table, Object.keys(tables), "table");
  const { columns = {}, rows = [] } = tables[plant.table] ?? {};
  const part = (key: "cells" | "rest" | "where") => readCells(plant[key], columns, place.at(key));
  const where = plant.where && part("where");
  const conditions = Object.entries(where ?? {});
  if (where && (conditions.length === 0 || !rows.some((row) => conditions.every(([name, cell]) => row[name] === cell))))
    throw place.at("where").fault(`This picks no row of ${plant.table}. Give cells as that table has them.`);
  return { ...plant, cells: part("cells"), rest: part("rest"), where };
}
