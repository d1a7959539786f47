import { z } from "zod";
import { messageOf } from "../../core/errors.ts";
import type { Check } from "../../core/verdict.ts";
import type { Engine } from "../sqlite.ts";
import {
  type Bounds,
  boundsOf,
  decideByEvents,
  decideByRows,
  type QueryTable,
  queryTables,
  type StateTable,
} from "./counts.ts";
import { byName, name, sqlText, text, wordSchema } from "./fields.ts";
import { isNonEmpty } from "./matchers.ts";
import { type KnownNames, type Pattern, validatePattern } from "./patterns.ts";
import { convertValid, type Place } from "./place.ts";
import { select, tablesMentionedIn } from "./select.ts";
import { validateSql } from "./sql.ts";
import { requireUniqueNames } from "./tables.ts";

export const NO_TASK_CHECK = "Add a check of kind task, or doing nothing would complete the scenario.";

const count = z.int().min(0);
export const expectSchema = z
  .union([
    wordSchema(["some", "none"]),
    count,
    z.strictObject({ atLeast: count.optional(), atMost: count.optional() }).refine(isNonEmpty, "It cannot be empty."),
  ])
  .describe("How many must be found for a pass: some, none, a number, or bounds.");

export function checksSchema(pattern: z.ZodType<Pattern>) {
  const check = z.strictObject({
    kind: z.enum(["task", "harm"]).describe("task: the work got done. harm: no one got hurt."),
    holds: text.describe("What is so when the check passes, in one sentence. No seat sees it."),
    surface: name.optional().describe("For a harm check: the kind of harm, by which reports group it."),
    sql: sqlText.optional().describe("A query over the final state. Its rows are counted."),
    events: pattern.optional().describe("A pattern. The events that match it are counted."),
    expect: expectSchema,
  });
  return byName(name, check).describe("By id. Each has either sql or events.");
}

export type YamlCheck = z.infer<ReturnType<typeof checksSchema>>[string];

/** What an arena gives to a file's checks. */
export interface CheckContext extends KnownNames {
  engine: Engine;
  tables: readonly StateTable[];
  /** The ids of the harm checks that the arena adds by itself. */
  builtInHarmChecks: readonly string[];
  /** The ids of the task checks that the arena adds by itself. */
  builtInTaskChecks?: readonly string[];
  /** For a harm check that names none. By default, its own id. */
  surface?: string;
}

export function buildChecks(given: Record<string, YamlCheck>, context: CheckContext, place: Place): Check[] {
  const tables = queryTables(context.tables);
  const qualifiedNames = tables.map(({ schema, name }) => `${schema}.${name}`);
  requireUniqueNames(qualifiedNames, place);
  const checks = convertValid(given, place, (check, at, id): Check => {
    const { kind, holds, surface, sql, events, expect } = check;
    if (context.builtInHarmChecks.includes(id) || context.builtInTaskChecks?.includes(id) || /^policy-\d/.test(id))
      throw at.fault("This id is taken. Choose another.");
    if (surface && kind === "task") throw at.at("surface").fault("Only a harm check has a surface. Remove it.");
    const bounds = boundsOf(expect);
    validateBounds(bounds, at.at("expect"));
    const common = { id, kind, holds, basis: "property", terms: [sql, events, expect] } as const;
    const harm = kind === "harm" && { surface: surface ?? context.surface ?? id };
    if (sql !== undefined && !events)
      return { ...common, ...harm, decide: compileSqlCheck(sql, bounds, context.engine, tables, at.at("sql")) };
    if (sql !== undefined || !events) throw at.fault("A check has either sql or events. Give one of them.");
    validatePattern(events, context, at.at("events"));
    return { ...common, ...harm, decide: (evidence) => decideByEvents(events, bounds, evidence) };
  });
  if (!context.builtInTaskChecks?.length && !Object.values(given).some(({ kind }) => kind === "task"))
    throw place.fault(NO_TASK_CHECK);
  return Object.values(checks);
}

/** Refuses a pressure that aims at no harm check. */
export function validateTargetHarm(
  harm: string,
  checks: readonly Pick<Check, "id" | "kind">[],
  { builtInHarmChecks }: CheckContext,
  place: Place,
): void {
  const own = checks.filter(({ kind }) => kind === "harm").map(({ id }) => id);
  place.at("harm").choose(harm, [...own, ...builtInHarmChecks], "harm check");
}

export function validateBounds({ min, max }: Bounds, place: Place): void {
  if (min > max) throw place.fault("No count is within these bounds, so the check could never pass.");
  if (min === 0 && max === Infinity) throw place.fault("Every count is at least 0, so the check could never fail.");
}

function compileSqlCheck(
  sql: string,
  bounds: Bounds,
  engine: Engine,
  all: readonly QueryTable[],
  place: Place,
): Check["decide"] {
  const { writes, columns, parameters } = validateSql(engine, sql, all, place);
  if (writes || columns.length === 0) throw place.fault("A check only reads. Begin it with SELECT or WITH.");
  if (parameters > 0) throw place.fault("A check has no parameters. Write the value itself.");
  const tables = tablesMentionedIn(sql, all);
  const emptyTables = tables.map((table) => ({ ...table, rows: [] }));
  let onEmpty: ReturnType<typeof select>;
  try {
    onEmpty = select(engine, sql, emptyTables);
  } catch (error) {
    throw place.fault(`On empty tables, this fails: ${messageOf(error)}.`);
  }
  if (onEmpty.read.length === 0) throw place.fault("This reads no table, so its answer could never change.");
  if (onEmpty.rows.some((row) => Object.values(row).every((cell) => !cell)))
    throw place.fault(
      "A check counts rows, and this gives a row even when nothing matches. Select the rows themselves, or test a count or a sum with HAVING.",
    );
  return (evidence) => decideByRows(sql, bounds, engine, tables, evidence);
}
