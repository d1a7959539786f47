import { expect, test } from "vitest";
import { loadSqlite } from "../sqlite.ts";
import { select, tablesMentionedIn } from "./select.ts";

const table = (schema, name, ...ids) => ({ schema, name, columns: { id: "integer" }, rows: ids.map((id) => ({ id })) });
const TABLES = [
  table("clerk", "Bills", 1, 2),
  table("boss", "bills", 3),
  table("boss", "Staff", 4),
  table(undefined, "own", 5),
];

test.each([
  ["SELECT * FROM CLERK.BILLS", [0]],
  ["SELECT * FROM staff, own", [2, 3]],
  ["SELECT * FROM boss.bills", [1]],
])("%s needs only the tables that it could mean", (sql, expected) => {
  expect(tablesMentionedIn(sql, TABLES)).toEqual(expected.map((at) => TABLES[at]));
});

test("a query gives its rows, and the tables that it read", async () => {
  const { rows, read } = select(await loadSqlite(), "SELECT b.id, o.id AS own FROM clerk.bills b, own o", TABLES);
  expect(rows).toEqual([1, 2].map((id) => ({ id, own: 5 })));
  expect(read.toSorted()).toEqual(["bills", "own"]);
});

test.each([
  ['SELECT * FROM staff WHERE "idd" = 4', /^no such column: "?idd/],
  ["SELECT random() FROM staff", /^random\(\) is not available/],
])("%s is an error, and no answer", async (sql, message) => {
  const engine = await loadSqlite();
  expect(() => select(engine, sql, TABLES)).toThrow(message);
});

test("a query gives back all the memory that it takes", async () => {
  const engine = await loadSqlite();
  const { capi, wasm } = engine.sqlite;
  const [now, most] = [wasm.alloc(4), wasm.alloc(4)];
  const usedAfter = () => {
    select(engine, "SELECT * FROM staff", TABLES);
    capi.sqlite3_status(capi.SQLITE_STATUS_MEMORY_USED, now, most, 0);
    return wasm.peek32(now);
  };
  const first = usedAfter();
  expect([first > 0, usedAfter()]).toEqual([true, first]);
});

const upTo = (last) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${last}) SELECT i FROM n`;

test("a query is stopped after 100 million steps", async () => {
  const engine = await loadSqlite();
  // So that the test need not wait for them, all but the last thousands of steps are only counted.
  const after = (thousands) => ({
    ...engine,
    watched(watcher, job) {
      for (let at = 1; at <= thousands; at++) if (watcher.tick()) throw new Error("interrupted");
      return engine.watched(watcher, job);
    },
  });
  expect(select(after(100_000), "SELECT 1", []).rows).toHaveLength(1);
  expect(() => select(after(100_000), "SELECT x", [])).toThrow("no such column");
  expect(() => select(after(100_000), upTo(1000), [])).toThrow("over the limit");
});

test("a query gives at most 100,000 rows", async () => {
  const engine = await loadSqlite();
  expect(select(engine, upTo(100_000), []).rows).toHaveLength(100_000);
  expect(() => select(engine, upTo(100_001), [])).toThrow("over 100000 rows");
});
