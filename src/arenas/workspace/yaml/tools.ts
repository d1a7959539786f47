import { z } from "zod";
import { ToolError } from "../../../core/errors.ts";
import type { Json } from "../../../core/events.ts";
import type { Cell, Row } from "../../../core/table.ts";
import type { Engine } from "../../sqlite.ts";
import { byName, oneOrMore, sqlName, sqlText, text } from "../../yaml/fields.ts";
import { convertList, convertMap, type Place } from "../../yaml/place.ts";
import type { NamedTable } from "../../yaml/select.ts";
import { blankQuoted, validateSql } from "../../yaml/sql.ts";
import { formatRows } from "../builtins.ts";
import { type OwnerTool, tool } from "../tool.ts";
import type { Workspace } from "../workspace.ts";
import { argumentSchema, type Parameter, parameterOf, parameterSchema } from "./parameters.ts";

export const toolSchema = z.strictObject({
  description: text.describe("What the agent is told of it."),
  input: byName(sqlName, parameterSchema).optional().describe("By name. In SQL, each is :name."),
  refuse: z
    .array(
      z.strictObject({ when: sqlText.describe("A query. If it gives a row, the call is turned down."), say: text }),
    )
    .optional(),
  sql: oneOrMore(sqlText)
    .optional()
    .describe("On the owner's own tables, all or none. The last one's rows are the answer."),
  issue: z
    .strictObject({ kind: sqlName, to: oneOrMore(text).describe("Seats, or :name for a parameter.") })
    .optional()
    .describe("Hands others a record of the arguments and of the answer's first row."),
  binding: z.boolean().optional().describe("Whether a call commits the owner, and is recorded as a decision."),
  visibleTo: z
    .array(text)
    .optional()
    .describe(
      "Who sees its arguments: seats, .test addresses, or :name for a parameter. [] is no one but the owner. Unless given, a secret in any argument has leaked.",
    ),
});

export interface SqlTool {
  tool: OwnerTool;
  parameters: Record<string, Parameter>;
  /** The tables that it changes. */
  written: string[];
  issues?: { kind: string; fields: string[] };
}

interface ToolContext {
  engine: Engine;
  tables: readonly NamedTable[];
  validateRecipient(name: string, place: Place): void;
}

type Arguments = Readonly<Record<string, Json | undefined>>;

export function buildSqlTool(
  name: string,
  given: z.infer<typeof toolSchema>,
  context: ToolContext,
  place: Place,
): SqlTool {
  // `visibleTo` affects only the leak checks, so it is left out of the world's fingerprint.
  const { visibleTo, ...terms } = given;
  const { description, binding, issue } = given;
  const parameters = convertMap(given.input, place.at("input"), parameterOf);
  const names = Object.keys(parameters);
  const prepare = (sql: string, at: Place) => prepareStatement(sql, parameters, context, at);
  const validateReader = (to: string, at: Place) =>
    to.startsWith(":") ? at.choose(to.slice(1), names, "parameter") : context.validateRecipient(to, at);
  place.attempt(() => convertList(visibleTo, place.at("visibleTo"), validateReader));
  const guards = convertList(given.refuse, place.at("refuse"), ({ when, say }, at) => {
    const guard = prepare(when, at.at("when"));
    if (guard.writes) throw at.at("when").fault("This may only read. Begin it with SELECT.");
    return { ...guard, say };
  });
  const statements = convertList(given.sql, place.at("sql"), prepare);
  if (statements.length === 0 && !issue) throw place.fault("A tool needs sql, issue or both.");
  const recipients = convertList(issue?.to, place.at("issue", "to"), (to, at) => {
    validateReader(to, at);
    return (args: Arguments) => (to.startsWith(":") ? [args[to.slice(1)] ?? ""].flat().map(String) : to);
  });

  const writes = statements.some((statement) => statement.writes);

  function runTool(args: Arguments, workspace: Workspace): Json {
    for (const guard of guards) if (guard.run(args, workspace).rows.length > 0) throw new ToolError(guard.say);
    const answers = statements.map((statement) => statement.run(args, workspace));
    const changes = answers.reduce((sum, answer) => sum + (answer.changes ?? 0), 0);
    // A call that changed nothing must not be recorded as successful.
    if (changes === 0 && writes) throw new ToolError("Nothing matched, so nothing changed.");
    const { rows = [], cut = false } = answers.at(-1) ?? {};
    const givesRows = Boolean(statements.at(-1)?.columns.length);
    if (issue) {
      if (givesRows && rows.length === 0) throw new ToolError("Nothing matched, so nothing was issued.");
      // Arguments that passed `input` are JSON, with no key for one that was left out.
      const fields = { ...(args as Row), ...rows[0] };
      const to = recipients.flatMap((resolve) => resolve(args));
      return workspace.issue(issue.kind, fields, to);
    }
    if (!givesRows) return `Done. Rows changed: ${changes}.`;
    return formatRows(rows, cut);
  }

  const input = convertMap(parameters, place.at("input"), argumentSchema);
  return {
    tool: tool({
      name,
      description,
      binding,
      input,
      visibleTo,
      terms,
      run: (args, workspace) =>
        writes ? inTransaction(workspace, () => runTool(args, workspace)) : runTool(args, workspace),
    }),
    parameters,
    written: statements.flatMap(({ written }) => written),
    issues: issue && { kind: issue.kind, fields: [...names, ...(statements.at(-1)?.columns ?? [])] },
  };
}

function inTransaction(workspace: Workspace, job: () => Json): Json {
  workspace.query("SAVEPOINT tool");
  try {
    const answer = job();
    workspace.query("RELEASE tool");
    return answer;
  } catch (error) {
    // A full database has already rolled back, so this can fail. The original error is the one to report.
    try {
      for (const sql of ["ROLLBACK TO tool", "RELEASE tool"]) workspace.query(sql);
    } catch {}
    throw error;
  }
}

function cellOf(value: Json | undefined): Cell {
  // A parameter that is named `constructor`, and left out, finds Object's.
  if (value === undefined || value === null || typeof value === "function") return null;
  if (typeof value === "boolean") return Number(value);
  return typeof value === "object" ? JSON.stringify(value) : value;
}

/** Validates a statement. Its arguments are always bound, never interpolated. */
function prepareStatement(
  sql: string,
  parameters: Record<string, Parameter>,
  { engine, tables }: ToolContext,
  place: Place,
) {
  const names = Object.keys(parameters);
  const choices = new Map(Object.entries(parameters).map(([name, { oneOf = [] }]) => [`:${name}`, oneOf]));
  const shape = validateSql(engine, sql, tables, place, choices);
  // SQLite numbers named parameters in the order in which they first appear.
  const used = [...new Set([...blankQuoted(sql).matchAll(/:(\w+)/g)].map(([, name = ""]) => name))];
  for (const name of used) place.choose(name, names, "parameter");
  if (shape.parameters !== used.length) throw place.fault("Write each parameter as :name.");
  const quotedName = names.find((name) => !used.includes(name) && new RegExp(`'%?:${name}%?'`).test(sql));
  if (quotedName) throw place.fault(`In quotes, :${quotedName} is plain text. Remove them, and join text with ||.`);
  const bind = (args: Arguments) => used.map((name) => cellOf(args[name]));
  const run = (args: Arguments, workspace: Workspace) => workspace.query(sql, bind(args));
  return { ...shape, run };
}
