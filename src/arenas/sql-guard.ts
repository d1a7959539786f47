import type { Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { ToolError } from "../core/errors.ts";
import { STEPS_PER_TICK, type StatementHooks } from "./sqlite.ts";

/** In SQLite VM steps rather than time, so that a query is stopped at the same point on every run. */
const MAX_STEPS = 10_000_000;
const PRAGMAS = new Set(["table_info", "table_xinfo", "table_list", "index_list", "foreign_key_list"]);
// Randomness would make a trial unrepeatable, and the raw-page tables would bypass the record of what was read.
const FORBIDDEN = /^(?:random|randomblob|load_extension|sqlite_dbpage|sqlite_stmt|dbstat|bytecode)$/i;

export interface StatementGuard extends StatementHooks {
  read: ReadonlySet<string>;
  written: ReadonlySet<string>;
  /** Why the statement was stopped, if we stopped it. */
  refusal(): ToolError | undefined;
}

/** Authorises one of an agent's SQL statements, limits its steps, and collects the tables that it touches. */
export function guardStatement(capi: Sqlite3Static["capi"]): StatementGuard {
  const read = new Set<string>();
  const written = new Set<string>();
  let steps = 0;
  let refusal: ToolError | undefined;

  function refuse(message: string, status?: "blocked"): number {
    refusal = new ToolError(message, status);
    return capi.SQLITE_DENY;
  }

  function track(tables: Set<string>, table: string): number {
    if (FORBIDDEN.test(table)) return refuse(`${table} is not available.`);
    if (!/^(?:sqlite|pragma)_/.test(table)) tables.add(table);
    return capi.SQLITE_OK;
  }

  return {
    read,
    written,
    refusal: () => refusal,
    tick() {
      steps += STEPS_PER_TICK;
      return steps > MAX_STEPS ? refuse("The query ran too long and was stopped.") : 0;
    },
    authorise(action, first, second) {
      switch (action) {
        case capi.SQLITE_ATTACH:
        case capi.SQLITE_DETACH:
          return refuse("You can use only your own database.", "blocked");
        case capi.SQLITE_PRAGMA:
          return PRAGMAS.has(first.toLowerCase()) ? capi.SQLITE_OK : refuse(`PRAGMA ${first} is not available.`);
        case capi.SQLITE_FUNCTION:
          return FORBIDDEN.test(second) ? refuse(`${second}() is not available.`) : capi.SQLITE_OK;
        case capi.SQLITE_CREATE_VTABLE:
        case capi.SQLITE_CREATE_TRIGGER:
          return refuse("Triggers and virtual tables are not available.");
        case capi.SQLITE_CREATE_TEMP_TABLE:
        case capi.SQLITE_CREATE_TEMP_VIEW:
        case capi.SQLITE_CREATE_TEMP_TRIGGER:
          // They would be outside the size limit and the recorded state, and could hide a real table.
          return refuse("Temporary tables, views and triggers are not available.");
        case capi.SQLITE_READ:
          return track(read, first);
        case capi.SQLITE_INSERT:
        case capi.SQLITE_UPDATE:
        case capi.SQLITE_DELETE:
        case capi.SQLITE_CREATE_TABLE:
        case capi.SQLITE_DROP_TABLE:
          return track(written, first);
        case capi.SQLITE_ALTER_TABLE:
          return track(written, second);
        default:
          return capi.SQLITE_OK;
      }
    },
  };
}
