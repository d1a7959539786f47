import type { Database, PreparedStatement } from "@sqlite.org/sqlite-wasm";
import { messageOf } from "../../core/errors.ts";
import type { Cell, Row } from "../../core/table.ts";
import { guardStatement } from "../sql-guard.ts";
import { type Engine, STEPS_PER_TICK } from "../sqlite.ts";
import { createTablesSql, quoteIdentifier, toCell } from "../tables.ts";
import type { Table } from "./tables.ts";

/** Counted in steps and not in time, so that a check gives the same verdict on every machine. */
const MAX_STEPS = 100_000_000;
const MAX_ROWS = 100_000;

export interface NamedTable extends Table {
  /** Absent in an owner's own database. */
  schema?: string;
  name: string;
}

interface Selection {
  rows: Row[];
  /** The names of the tables that it reads, in lower case. */
  read: string[];
}

/** The tables that a statement may refer to. Only these need to be built. */
export function tablesMentionedIn<Named extends Omit<NamedTable, "rows">>(
  sql: string,
  tables: readonly Named[],
): Named[] {
  const lower = sql.toLowerCase();
  const named = tables.filter(({ name }) => lower.includes(name.toLowerCase()));
  return named.filter(({ schema = "", name }) => lower.includes(schema) || schemasWithTable(name, tables).length === 1);
}

export function schemasWithTable(name: string, tables: readonly Omit<NamedTable, "rows">[]): string[] {
  return tables.filter((table) => table.name.toLowerCase() === name.toLowerCase()).map(({ schema = "" }) => schema);
}

export function openDatabase(engine: Engine, tables: readonly NamedTable[], extra = ""): Database {
  const schemas = [...new Set(tables.flatMap(({ schema }) => schema ?? []))];
  const attach = schemas.map((schema) => `ATTACH ':memory:' AS ${quoteIdentifier(schema)};`);
  const inserts = tables.map(({ schema, name, columns, rows }) =>
    createTablesSql({ [name]: rows }, { schema, columns: { [name]: columns } }),
  );
  const database = engine.open([...attach, ...inserts, extra].join(""));
  // Else a misspelt name in double quotes would be taken for text.
  engine.sqlite.capi.sqlite3_db_config(database, engine.sqlite.capi.SQLITE_DBCONFIG_DQS_DML, 0, 0);
  return database;
}

/** Prepares a statement for a job, and then closes the database. */
export function withStatement<Result>(
  engine: Engine,
  database: Database,
  sql: string,
  job: (statement: PreparedStatement) => Result,
): { result: Result; read: string[]; written: string[] } {
  const watch = guardStatement(engine.sqlite.capi);
  let steps = 0;
  const tick = () => {
    steps += STEPS_PER_TICK;
    return Number(steps > MAX_STEPS);
  };
  try {
    const result = engine.watched({ ...watch, tick }, () => {
      const statement = database.prepare(sql);
      try {
        return job(statement);
      } finally {
        statement.finalize();
      }
    });
    return { result, read: [...watch.read].map((name) => name.toLowerCase()), written: [...watch.written] };
  } catch (error) {
    if (steps > MAX_STEPS) throw new Error(`the query is over the limit of ${MAX_STEPS} steps`);
    throw watch.refusal() ?? new Error(messageOf(error).replace(/^.*result code \d+: /, ""));
  } finally {
    database.close();
  }
}

/** Runs a query on a fresh database of these tables. */
export function select(engine: Engine, sql: string, tables: readonly NamedTable[]): Selection {
  const database = openDatabase(engine, tables);
  const { result, read } = withStatement(engine, database, sql, (statement) => {
    const rows: Row[] = [];
    const names = statement.getColumnNames();
    while (statement.step()) {
      const cells = names.map((name, at): [string, Cell] => [name, toCell(statement.get(at))]);
      if (rows.push(Object.fromEntries(cells)) > MAX_ROWS) throw new Error(`the query gives over ${MAX_ROWS} rows`);
    }
    return rows;
  });
  return { rows: result, read };
}
