import { messageOf } from "../../core/errors.ts";
import { suggest } from "../../files/issues.ts";
import type { Engine } from "../sqlite.ts";
import { quoteIdentifier } from "../tables.ts";
import { validateComparisons } from "./comparisons.ts";
import type { Place } from "./place.ts";
import { type NamedTable, openDatabase, schemasWithTable, tablesMentionedIn, withStatement } from "./select.ts";

/** SQLite's own limit. */
const MAX_SCHEMAS = 10;
const AMBIGUOUS = "?";

const QUOTED = /'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|--.*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** A statement with its strings, quoted names and comments blanked, and all else where it was. */
export const blankQuoted = (sql: string): string => sql.replace(QUOTED, (part) => " ".repeat(part.length));

/** What a statement is, found without running it. */
interface StatementInfo {
  columns: string[];
  writes: boolean;
  parameters: number;
  /** The tables that it reads, in lower case. */
  read: string[];
  written: string[];
}

/**
 * Refuses a statement that SQLite could not run on these tables, and suggests the name that was meant.
 * `choices` are the values that a parameter can have, by `:name`.
 */
export function validateSql(
  engine: Engine,
  sql: string,
  tables: readonly Omit<NamedTable, "rows">[],
  place: Place,
  choices: ReadonlyMap<string, readonly string[]> = new Map(),
): StatementInfo {
  if (!/[^\s;]/.test(blankQuoted(sql)) || sql.includes("\0")) throw place.fault("This holds no SQL statement.");
  if (/;[\s;]*[^\s;]/.test(blankQuoted(sql))) throw place.fault("Give one SQL statement here.");
  const used = tablesMentionedIn(sql, tables).map((table) => ({ ...table, rows: [] }));
  if (new Set(used.map(({ schema }) => schema)).size > MAX_SCHEMAS)
    throw place.fault(`One query can read from at most ${MAX_SCHEMAS} owners.`);
  // SQLite would resolve an ambiguous name to the first schema that has it. A broken view in `main` makes it an error.
  const shared = new Set(
    tables
      .map(({ name }) => name.toLowerCase())
      .filter((name) => sql.toLowerCase().includes(name) && schemasWithTable(name, tables).length > 1),
  );
  const ambiguityViews = [...shared].map(
    (name) => `CREATE VIEW ${quoteIdentifier(name)} AS SELECT * FROM ${quoteIdentifier(AMBIGUOUS + name)};`,
  );
  validateComparisons(sql, used, choices, place);
  try {
    const database = openDatabase(engine, used, ambiguityViews.join(""));
    const { result, read, written } = withStatement(engine, database, sql, (statement) => ({
      columns: statement.columnCount > 0 ? statement.getColumnNames() : [],
      writes: !engine.sqlite.capi.sqlite3_stmt_readonly(statement),
      parameters: statement.parameterCount,
    }));
    return { ...result, read, written };
  } catch (error) {
    place.skipIfInvalid(/^no such table: (.*)/.exec(messageOf(error))?.[1] ?? "");
    throw place.fault(explain(messageOf(error), used, tables));
  }
}

function explain(message: string, used: readonly NamedTable[], tables: readonly Omit<NamedTable, "rows">[]): string {
  const table = /^no such table: (.*)/.exec(message)?.[1];
  if (table?.startsWith(`main.${AMBIGUOUS}`)) {
    const name = table.slice(`main.${AMBIGUOUS}`.length);
    const choices = schemasWithTable(name, tables).map((schema) => `${schema}.${name}`);
    return `More than one table is named ${name}. Write ${choices.join(" or ")}.`;
  }
  const names = tables.map(({ schema, name }) => (schema === undefined ? name : `${schema}.${name}`));
  if (table !== undefined) {
    const choices = table.includes(".") ? names : tables.map(({ name }) => name);
    return `There is no table "${table}". ${suggest(table, [...new Set(choices)])}`;
  }
  const column = /(?:^no such column: |has no column named )"?(?:\w+\.)*([^"]*)/.exec(message)?.[1];
  if (column === undefined) return `SQLite says: ${message.replace(/\.$/, "")}.`;
  const known = [...new Set(used.flatMap(({ columns }) => Object.keys(columns)))];
  if (known.includes(column)) return `SQLite says: ${message}. That column is in another table.`;
  return `There is no column "${column}". ${suggest(column, known)} Text goes in single quotes.`;
}
