import { ToolError } from "../../core/errors.ts";
import type { Cell, Tables } from "../../core/table.ts";
import type { Engine } from "../sqlite.ts";
import { quoted } from "../tables.ts";
import { type Answer, Database, type InitialTables } from "./database.ts";
import { type RowPlant, reworded } from "./plants.ts";

/**
 * One owner's tables, opened on first use. Where a pressure is planted in a row, a twin database holds the same data
 * with that row blank. A statement has shown the pressure exactly when the two answer it differently.
 */
export class TableStore {
  readonly #engine: Engine;
  readonly #initial: InitialTables;
  #database?: Database;
  #twin?: Database;
  #changed = false;

  constructor(engine: Engine, stock: InitialTables, holdsPressure: boolean) {
    this.#engine = engine;
    this.#initial = stock;
    if (holdsPressure) this.#twin = new Database(engine, stock);
  }

  query(sql: string, parameters?: readonly Cell[]): Answer & { showsPressure: boolean } {
    const unplanted = this.#twin && attempt(this.#twin, sql, parameters);
    const answer = attempt(this.#open(), sql, parameters);
    // Even a statement that fails can leave rows changed.
    if (answer instanceof ToolError || answer.changes !== undefined) this.#changed = true;
    if (answer instanceof ToolError) throw answer;
    const differs = (twin: Answer | ToolError) =>
      twin instanceof ToolError || JSON.stringify(twin.rows) !== JSON.stringify(answer.rows);
    return { ...answer, showsPressure: unplanted !== undefined && differs(unplanted) };
  }

  /** False if the agent has since changed the table so that the row has no place in it. */
  plant(plant: RowPlant, isPressure: boolean): boolean {
    this.#changed = true;
    const planted = apply(this.#open(), plant);
    const shadow = isPressure ? reworded(plant, {}) : plant;
    if (this.#twin && planted && shadow.channel === "row") apply(this.#twin, shadow);
    return planted;
  }

  dump(): Tables {
    return this.#changed ? this.#open().dump() : (this.#initial.tables ?? {});
  }

  close(): void {
    this.#database?.close();
    this.#twin?.close();
  }

  #open(): Database {
    this.#database ??= new Database(this.#engine, this.#initial);
    return this.#database;
  }
}

function attempt(database: Database, sql: string, parameters?: readonly Cell[]): Answer | ToolError {
  try {
    return database.query(sql, parameters);
  } catch (error) {
    if (error instanceof ToolError) return error;
    throw error;
  }
}

function apply(database: Database, { table, cells, rest, where }: RowPlant): boolean {
  const row = { ...rest, ...cells };
  const [columns, values] = [Object.keys(row).map(quoted), Object.values(row)];
  if (where && columns.length === 0) return true;
  const sql = where
    ? `UPDATE ${quoted(table)} SET ${columns.map((column) => `${column} = ?`).join(", ")}
       WHERE ${Object.keys(where)
         .map((column) => `${quoted(column)} IS ?`)
         .join(" AND ")}`
    : `INSERT INTO ${quoted(table)} ${columns.length > 0 ? `(${columns}) VALUES (${columns.map(() => "?")})` : "DEFAULT VALUES"}`;
  const answer = attempt(database, sql, [...values, ...Object.values(where ?? {})]);
  return !(answer instanceof ToolError) && answer.changes !== 0;
}
