import type { Database as Connection } from "@sqlite.org/sqlite-wasm";
import { ToolError } from "../../core/errors.ts";
import type { Cell, Columns, Row, Tables } from "../../core/table.ts";
import { guardStatement } from "../sql-guard.ts";
import type { Engine } from "../sqlite.ts";
import { createTablesSql, dumpTables, toCell } from "../tables.ts";

const MAX_ROWS = 200;
export const MAX_VALUE_BYTES = 20_000;
/** Small pages make a new database cheaper. Together these cap it at 2 MB. */
const PAGES = { size: 1024, count: 2048 };

export interface InitialTables {
  tables?: Tables;
  columns?: Readonly<Record<string, Columns>>;
}

export interface QueryResult {
  rows: Row[];
  /** Whether there were more rows than these. */
  cut: boolean;
  read: string[];
  written: string[];
  /** Rows changed; absent for a statement that only reads. */
  changes?: number;
}

/** One owner's database: a private in-memory connection that cannot attach another. */
export class Database {
  readonly #engine: Engine;
  readonly #connection: Connection;

  constructor(engine: Engine, { tables = {}, columns }: InitialTables) {
    const { capi } = engine.sqlite;
    this.#engine = engine;
    this.#connection = engine.open(
      `PRAGMA page_size = ${PAGES.size}; PRAGMA max_page_count = ${PAGES.count}; BEGIN; ${createTablesSql(tables, { columns })} COMMIT;`,
    );

    const handle = this.#connection;
    capi.sqlite3_limit(handle, capi.SQLITE_LIMIT_ATTACHED, 0);
    capi.sqlite3_limit(handle, capi.SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
    capi.sqlite3_limit(handle, capi.SQLITE_LIMIT_LIKE_PATTERN_LENGTH, 200);
    capi.sqlite3_limit(handle, capi.SQLITE_LIMIT_COLUMN, 100);
    // Models often quote text with double quotes, which most builds of SQLite accept.
    capi.sqlite3_db_config(handle, capi.SQLITE_DBCONFIG_DQS_DML, 1, 0);
  }

  /** Runs one statement for an agent. */
  query(sql: string, parameters: readonly Cell[] = []): QueryResult {
    const { capi, SQLite3Error } = this.#engine.sqlite;
    if (this.#hasSecondStatement(sql)) throw new ToolError("Send one SQL statement at a time.");
    const monitor = guardStatement(capi);
    const before = this.#connection.changes(true);
    try {
      const { rows, writes } = this.#engine.watched(monitor, () => this.#run(sql, parameters));
      return {
        rows: rows.slice(0, MAX_ROWS),
        cut: rows.length > MAX_ROWS,
        read: [...monitor.read],
        written: writes ? [...monitor.written] : [],
        changes: writes ? this.#connection.changes(true) - before : undefined,
      };
    } catch (error) {
      if (!(error instanceof SQLite3Error)) throw error;
      throw monitor.refusal() ?? new ToolError(`SQL error: ${error.message.replace(/^.*result code \d+: /, "")}`);
    }
  }

  #run(sql: string, parameters: readonly Cell[]): { rows: Row[]; writes: boolean } {
    const statement = this.#connection.prepare(sql);
    try {
      if (parameters.length > 0) statement.bind([...parameters]);
      const names = statement.columnCount > 0 ? uniqueNames(statement.getColumnNames()) : [];
      const rows: Row[] = [];
      while (rows.length <= MAX_ROWS && statement.step()) {
        rows.push(Object.fromEntries(names.map((name, column) => [name, toCell(statement.get(column))])));
      }
      return { rows, writes: !this.#engine.sqlite.capi.sqlite3_stmt_readonly(statement) };
    } finally {
      statement.finalize();
    }
  }

  dump(): Tables {
    return dumpTables(this.#connection);
  }

  close(): void {
    this.#connection.close();
  }

  #hasSecondStatement(sql: string): boolean {
    const unquoted = sql.replace(/'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|(--.*|\/\*[\s\S]*?(?:\*\/|$))/g, (_, comment) =>
      comment ? " " : "x",
    );
    return /;[\s;]*[^\s;]/.test(unquoted);
  }
}

/** A join can give two columns one name, and a row is keyed by name. */
function uniqueNames(names: readonly string[]): string[] {
  return names.map((name, at) => (names.indexOf(name) === at ? name : `${name}:${at + 1}`));
}
