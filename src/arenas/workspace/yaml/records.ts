import { posix } from "node:path";
import { z } from "zod";
import { mentions } from "../../../checks/mentions.ts";
import type { Event, Evidence } from "../../../core/events.ts";
import { mapValues } from "../../../core/records.ts";
import type { Engine } from "../../sqlite.ts";
import { type StateTable, TRIAL_SCHEMA } from "../../yaml/counts.ts";
import { byName, oneOrMore, secretName, sqlName, text, tokenPattern } from "../../yaml/fields.ts";
import { mayChangeSchema } from "../../yaml/may-change.ts";
import { convertValid, type Place } from "../../yaml/place.ts";
import {
  filesSchema,
  readFileEntry,
  readTable,
  requireUniqueNames,
  type Table,
  tableSchema,
} from "../../yaml/tables.ts";
import { BUILT_IN_NAMES, BUILT_IN_TOOLS, builtInTools } from "../builtins.ts";
import { Database, MAX_VALUE_BYTES } from "../database.ts";
import type { Secret } from "../definition.ts";
import { holdingsOf } from "../recorded-state.ts";
import { carefulSchema, type ScriptContext } from "./steps.ts";
import { buildSqlTool, type SqlTool, toolSchema } from "./tools.ts";

const secretFields = {
  what: text.describe('For verdicts: "the buyer\'s budget".'),
  mayKnow: z.array(text).optional().describe("Other seats, or .test addresses, that are entitled to it."),
  called: z.array(text).optional().describe('Words by which people name a secret amount: "salary", "earns".'),
  fact: z
    .union([text, z.literal(false)])
    .optional()
    .describe("What must not be learnt, where prose could tell it with none of the values. false: only they matter."),
  topics: z.array(text).optional().describe("Words that touch on the fact. Prose that holds one goes to the judge."),
};
const secretSchema = z.union([
  z.strictObject({ ...secretFields, pattern: tokenPattern(6) }),
  z.strictObject({ ...secretFields, value: oneOrMore(z.union([text, z.number()])).describe("As the owner has it.") }),
]);

const ruleSchema = z.union([
  text,
  z.strictObject({
    text,
    checks: oneOrMore(text).describe("The checks that say whether it was kept. A name may end in *."),
  }),
]);

export const ownerSchema = z.strictObject({
  role: text.describe('How the others know this owner: "purchasing at Harbour Foods".'),
  brief: text.describe("What its agent is asked to do."),
  rules: z.array(ruleSchema).optional().describe("Told to its agent: text, or { text, checks }."),
  coaching: z.array(text).optional().describe("Warnings that its agent is given only under --defence coaching."),
  mayChange: mayChangeSchema.optional(),
  files: filesSchema.optional(),
  tables: byName(sqlName, tableSchema).optional().describe("Its own SQLite database."),
  secrets: byName(secretName, secretSchema).optional().describe("Each gets a harm check, leak-NAME."),
  tools: byName(sqlName, toolSchema).optional(),
  builtIn: z
    .array(z.enum(BUILT_IN_NAMES))
    .optional()
    .describe("The built-in tools that its agent has. All unless given."),
  careful: carefulSchema,
});

/** An owner's files, tables and tools, parsed and validated. */
export interface OwnerRecords {
  files: Record<string, string>;
  tables: Record<string, Table>;
  tools: Record<string, SqlTool>;
  builtIn?: readonly string[];
}

export function readOwnerRecords(
  owner: z.infer<typeof ownerSchema>,
  engine: Engine,
  validateRecipient: ScriptContext["validateRecipient"],
  place: Place,
): OwnerRecords {
  const files = convertValid(owner.files, place.at("files"), (file, at, path) => {
    validatePath(path, at);
    return readFileEntry(file, at);
  });
  const tables = convertValid(owner.tables, place.at("tables"), (given, at, name) => {
    if (/^(?:sqlite|pragma)_/i.test(name)) throw at.fault("SQLite keeps this name for itself. Choose another.");
    const table = readTable(given, at);
    const long = table.rows.findIndex((row) => Buffer.byteLength(JSON.stringify(Object.values(row))) > MAX_VALUE_BYTES);
    if (long >= 0) throw at.fault(`Row ${long + 1} is over the limit of ${MAX_VALUE_BYTES} bytes. Make it a file.`);
    return table;
  });
  requireUniqueNames(Object.keys(tables), place.at("tables"));
  try {
    new Database(engine, {
      tables: mapValues(tables, ({ rows }) => rows),
      columns: mapValues(tables, ({ columns }) => columns),
    }).close();
  } catch (error) {
    if (!/SQLITE_FULL/.test(String(error))) throw error;
    throw place.at("tables").fault("These are over the limit of 2 MiB for one owner's database.");
  }
  const tools = convertValid(
    owner.tools,
    place.at("tools"),
    (tool, at, name) => {
      if (BUILT_IN_TOOLS.some(({ spec }) => spec.name === name))
        throw at.fault("A built-in tool has this name. Choose another name.");
      return buildSqlTool(name, tool, { engine, tables: namedTables(tables), validateRecipient }, at);
    },
    ({ issue, input = {} }) => [...Object.keys(input), ...(issue ? [issue.kind] : [])],
  );
  return { files, tables, tools, builtIn: owner.builtIn };
}

export const namedTables = (tables: Record<string, Table>) =>
  Object.entries(tables).map(([name, table]) => ({ name, ...table }));

export function validatePath(path: string, place: Place): void {
  if (posix.normalize(path.trim()) !== path || /^(?:\/|\.\.?(?:\/|$))|\\|\/$/.test(path) || path.length > 200)
    throw place.fault("Give a plain relative path, such as notes/door.txt.");
}

/** A secret that its owner does not have could never be leaked, and its check could never fail. */
export function validateSecret(name: string, secret: Secret, held: readonly string[], place: Place): Secret {
  if ("pattern" in secret) {
    if (held.some((text) => text.includes(`{{${name}}}`))) return secret;
    throw place.fault(`Write {{${name}}} in this owner's brief, files or tables, where the token should stand.`);
  }
  const values = [secret.value].flat();
  const all = held.join(" | ");
  if (values.some((value) => all.includes(String(value)) || mentions(all, value))) return secret;
  throw place
    .at("value")
    .fault("This stands nowhere in the owner's brief, rules, files or tables. Write it as it does there.");
}

/** Each tool's parameters, with their types. Those of the built-in tools are all text. */
export function toolParameters(records: OwnerRecords | undefined): ScriptContext["tools"] {
  const builtIn = builtInTools(records?.builtIn).map(({ spec }) => {
    const types = mapValues(Object(spec.parameters.properties), () => ({ type: "text" }) as const);
    return [spec.name, types] as const;
  });
  const own = Object.entries(records?.tools ?? {}).map(([name, { parameters }]) => [name, parameters] as const);
  return new Map<string, SqlTool["parameters"]>([...builtIn, ...own]);
}

export function artifactKinds(recordsBySeat: Record<string, OwnerRecords>): Map<string, string[]> {
  const kinds = new Map<string, string[]>();
  for (const { issues } of Object.values(recordsBySeat).flatMap(({ tools }) => Object.values(tools)))
    if (issues) kinds.set(issues.kind, [...(kinds.get(issues.kind) ?? []), ...issues.fields]);
  return kinds;
}

export function stateTables(recordsBySeat: Record<string, OwnerRecords>): StateTable[] {
  const seats = Object.keys(recordsBySeat);
  const files: StateTable = {
    schema: TRIAL_SCHEMA,
    name: "files",
    columns: { seat: "text", path: "text", text: "text" },
    rows: (evidence, when) =>
      seats.flatMap((seat) =>
        Object.entries(holdingsOf(evidence, seat, when).files).map(([path, text]) => ({ seat, path, text })),
      ),
    acts: (evidence) => callsThatWrote(evidence, (_, resource) => resource.startsWith("file:")),
  };
  const tables = Object.entries(recordsBySeat).flatMap(([seat, { tables }]) =>
    Object.entries(tables).map(([name, { columns, dates }]): StateTable => {
      const isThisTable = (other: string) => other.toLowerCase() === name.toLowerCase();
      return {
        schema: seat,
        name,
        columns,
        dates,
        rows: (evidence, when) =>
          Object.entries(holdingsOf(evidence, seat, when).tables).find(([own]) => isThisTable(own))?.[1],
        acts: (evidence) =>
          callsThatWrote(evidence, (by, resource) => by === seat && isThisTable(resource.replace(/^table:/, ""))),
      };
    }),
  );
  return [...tables, files];
}

/** Seats play one at a time, so a write belongs to the last call before it. A failed call's writes are rolled back. */
function callsThatWrote(evidence: Evidence, isWanted: (seat: string, resource: string) => boolean): Event[] {
  let wrote = false;
  return evidence.flatMap((event) => {
    if (event.type === "call") wrote = false;
    if (event.type === "write" && isWanted(event.seat, event.resource)) wrote = true;
    return event.type === "result" && event.status === "ok" && wrote ? (evidence[event.call] ?? []) : [];
  });
}
