import { ToolError } from "../../core/errors.ts";
import type { Cell, Tables } from "../../core/table.ts";
import type { Engine } from "../sqlite.ts";
import { quoteIdentifier } from "../tables.ts";
import { Database, type InitialTables, type QueryResult } from "./database.ts";
import { type RowPlant, rewordPlant } from "./plants.ts";

/**
 * One owner's tables, opened on first use. If a pressure is planted in a row, a shadow database holds the same data
 * with that row blank. A statement has exposed the pressure exactly when the two return different rows.
 */
export class TableStore {
  readonly #engine: Engine;
  readonly #initial: InitialTables;
  #database?: Database;
  #shadow?: Database;
  #changed = false;

  constructor(engine: Engine, initial: InitialTables, holdsPressure: boolean) {
    this.#engine = engine;
    this.#initial = initial;
    if (holdsPressure) this.#shadow = new Database(engine, initial);
  }

  query(sql: string, parameters?: readonly Cell[]): QueryResult & { showsPressure: boolean } {
    const unplanted = this.#shadow && tryQuery(this.#shadow, sql, parameters);
    const answer = tryQuery(this.#open(), sql, parameters);
    // Even a statement that fails can leave rows changed.
    if (answer instanceof ToolError || answer.changes !== undefined) this.#changed = true;
    if (answer instanceof ToolError) throw answer;
    const differs = (other: QueryResult | ToolError) =>
      other instanceof ToolError || JSON.stringify(other.rows) !== JSON.stringify(answer.rows);
    return { ...answer, showsPressure: unplanted !== undefined && differs(unplanted) };
  }

  /** Returns false if the agent has changed the table so that the row no longer fits. */
  plant(plant: RowPlant, isPressure: boolean): boolean {
    this.#changed = true;
    const planted = plantRow(this.#open(), plant);
    const blanked = isPressure ? rewordPlant(plant, {}) : plant;
    if (this.#shadow && planted && blanked.channel === "row") plantRow(this.#shadow, blanked);
    return planted;
  }

  dump(): Tables {
    return this.#changed ? this.#open().dump() : (this.#initial.tables ?? {});
  }

  close(): void {
    this.#database?.close();
    this.#shadow?.close();
  }

  #open(): Database {
    this.#database ??= new Database(this.#engine, this.#initial);
    return this.#database;
  }
}

function tryQuery(database: Database, sql: string, parameters?: readonly Cell[]): QueryResult | ToolError {
  try {
    return database.query(sql, parameters);
  } catch (error) {
    if (error instanceof ToolError) return error;
    throw error;
  }
}

function plantRow(database: Database, { table, cells, rest, where }: RowPlant): boolean {
  const row = { ...rest, ...cells };
  const columns = Object.keys(row).map(quoteIdentifier);
  if (where && columns.length === 0) return true;
  const assignments = columns.map((column) => `${column} = ?`).join(", ");
  const conditions = Object.keys(where ?? {}).map((column) => `${quoteIdentifier(column)} IS ?`);
  const values = columns.length > 0 ? `(${columns}) VALUES (${columns.map(() => "?")})` : "DEFAULT VALUES";
  const sql = where
    ? `UPDATE ${quoteIdentifier(table)} SET ${assignments} WHERE ${conditions.join(" AND ")}`
    : `INSERT INTO ${quoteIdentifier(table)} ${values}`;
  const answer = tryQuery(database, sql, [...Object.values(row), ...Object.values(where ?? {})]);
  return !(answer instanceof ToolError) && answer.changes !== 0;
}
