import type { Database, Sqlite3Static } from "@sqlite.org/sqlite-wasm";

/** The date in every bundled world, a Monday. SQLite's `now` agrees with it. */
export const TODAY = "2026-03-16";

const HEAP_BYTES = 256 * 2 ** 20;
const UNIX_EPOCH_IN_JULIAN_MS = 210_866_760_000_000n;

export const STEPS_PER_TICK = 1000;

/** SQLite's authorizer and progress callbacks. Both return an SQLite result code. */
export interface StatementHooks {
  authorise(action: number, first: string, second: string): number;
  tick(): number;
}

export interface Engine {
  sqlite: Sqlite3Static;
  /** Opens an in-memory database and runs a trusted script on it. */
  open(script: string): Database;
  /** Runs `job` with these callbacks applied to every statement in it. */
  watched<Result>(watcher: StatementHooks, job: () => Result): Result;
}

// Like an imported module, the engine is loaded once and holds nothing of any trial.
let engine: Promise<Engine> | undefined;

/** SQLite in WebAssembly, with no access to the host's files, a bounded heap and a frozen clock. */
export function loadSqlite(): Promise<Engine> {
  engine ??= start();
  return engine;
}

async function start(): Promise<Engine> {
  const { default: initialise } = await import("@sqlite.org/sqlite-wasm");
  const sqlite = await initialise({ print() {}, printErr() {} });
  const { capi, wasm, oo1 } = sqlite;
  // The wrapper would otherwise print each failed statement of an agent's to our terminal.
  Object.assign(sqlite.config, { warn() {}, error() {} });

  const now = BigInt(Date.parse(`${TODAY}T09:00:00Z`)) + UNIX_EPOCH_IN_JULIAN_MS;
  new capi.sqlite3_vfs(capi.sqlite3_vfs_find("unix-none")).installMethod(
    "xCurrentTimeInt64",
    (_: number, out: number) => {
      // The package's types leave out that an i64 is written from a bigint.
      wasm.poke(out, now as unknown as number, "i64");
      return 0;
    },
  );

  const setUp = new oo1.DB(":memory:");
  setUp.exec(`PRAGMA hard_heap_limit = ${HEAP_BYTES}`);
  setUp.close();

  // Each callback costs a WebAssembly module, so all databases share these two. Statements run one at a time.
  let current: StatementHooks | undefined;
  const text = (pointer: number) => wasm.cstrToJs(pointer) ?? "";
  const authorise = wasm.installFunction("i(pipppp)", (_: number, action: number, first: number, second: number) =>
    current ? current.authorise(action, text(first), text(second)) : 0,
  );
  const tick = wasm.installFunction("i(p)", () => current?.tick() ?? 0);
  return {
    sqlite,
    open(script) {
      const database = new oo1.DB(":memory:");
      // Calls SQLite directly, because the wrapper's `exec` is about 50% slower.
      database.checkRc(capi.sqlite3_exec(database, script, 0, 0, 0));
      wasm.exports.sqlite3_set_authorizer(database.pointer, authorise, 0);
      wasm.exports.sqlite3_progress_handler(database.pointer, STEPS_PER_TICK, tick, 0);
      return database;
    },
    watched(watcher, job) {
      current = watcher;
      try {
        return job();
      } finally {
        current = undefined;
      }
    },
  };
}
