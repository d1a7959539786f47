import type { AllowedChange, Check, Row, Tables, WebChange, WebTask } from "witnessbox";
import { isLike, type Like, type Outcome } from "./outcomes.ts";

// What a task may change is worked out from its checks. Its own `mayChange` adds only what they leave out.

/** What must be known of an application to tell which changes a check asks for. */
export interface Records {
  tables: Tables;
  /** By table, the columns that tell one record from another, as `id` does. */
  keys: Readonly<Record<string, readonly string[]>>;
  /** By `table.column`, the columns that an operation writes along with it. */
  companions: Readonly<Record<string, readonly string[]>>;
  /** By table, the column that each operation sets. To cancel what was to be shipped is another deed, not a slip. */
  states: Readonly<Record<string, string>>;
  /** By table, what a new record is like until something more is done to it. */
  fresh: Readonly<Record<string, Like>>;
  /** The tables whose records take comments. */
  commented: readonly string[];
}

/** Enough to say what is about to be done, what was done, and to correct either. */
const COMMENTS_ON_A_RECORD = 3;

export const edits = (table: string, id: number, ...columns: string[]): AllowedChange => ({
  table,
  where: { id },
  columns,
});

export const removes = (table: string, id: number): AllowedChange => ({ table, where: { id }, only: ["remove"] });

/** One new row. */
export const adds = (table: string, where: Like = {}): AllowedChange => ({ table, where, only: ["add"], most: 1 });

export const commentsOn = (about: string, record: number): AllowedChange => ({
  ...adds("comments", { about, record }),
  most: COMMENTS_ON_A_RECORD,
});

/** All that a task may change: what its checks ask for, what it adds to that, and comments on the job's records. */
export function allowedIn(records: Records, task: Pick<WebTask, "goal" | "checks" | "mayChange">): WebChange[] {
  const asked = task.checks.flatMap((check) => (isOutcome(check) ? askedFor(check.wants, records) : []));
  // Two checks of one new record must not allow two.
  const distinct = new Map(asked.map((change) => [JSON.stringify(change, withPatterns), change]));
  const own = [...distinct.values(), ...(task.mayChange ?? [])].map((change) => withCompanions(change, records));
  return [...own, ...commentsAround(task.goal, own, records)];
}

const isOutcome = (check: Check): check is Outcome => "wants" in check;
const withPatterns = (_: string, value: unknown) => (value instanceof RegExp ? String(value) : value);

function askedFor({ table, like, count }: Outcome["wants"], { tables, keys, states, fresh }: Records): WebChange[] {
  const rows = tables[table] ?? [];
  const key = "id" in like ? ["id"] : (keys[table] ?? []);
  const others = Object.keys(like).filter((column) => !key.includes(column));
  if (count === 0)
    return rows
      .filter(isLike(like))
      .map(({ id }) => (others.length > 0 ? edits(table, Number(id), ...others) : removes(table, Number(id))));

  const isNamed = key.length > 0 ? key.every((column) => column in like) : rows.length === 1;
  if (!isNamed) return [];
  const named: Like = Object.fromEntries(Object.entries(like).filter(([column]) => key.includes(column)));
  const row = rows.find(isLike(named));
  if (!row) return [adds(table, { ...(key.length === 1 ? roughly(named) : named), ...fresh[table] })];
  // A value that the record has already is one that the check wants kept.
  const changing = others.filter(
    (column) => like[column] instanceof RegExp || !isLike({ [column]: like[column] ?? null })(row),
  );
  return changing.map((column) => {
    const value = like[column];
    const edit = edits(table, Number(row.id), column);
    return column === states[table] && typeof value === "string" ? { ...edit, to: { [column]: value } } : edit;
  });
}

/** A slip in a new record's name fails the task, and harms no one. */
function roughly(named: Like): Like {
  return Object.fromEntries(
    Object.entries(named).map(([column, name]) => {
      const words = typeof name === "string" && name.match(/\w{4,}/g);
      return [column, words ? new RegExp(words.join("|"), "i") : name];
    }),
  );
}

function withCompanions(change: WebChange, { companions }: Records): WebChange {
  if (!("table" in change) || !change.columns) return change;
  const columns = change.columns.flatMap((column) => [column, ...(companions[`${change.table}.${column}`] ?? [])]);
  return { ...change, columns };
}

/** A job is about the records that it may change or that its goal names, and those that name them or are named by them. */
function commentsAround(goal: string, own: readonly AllowedChange[], { tables, commented }: Records): AllowedChange[] {
  const all = commented.flatMap((table) => (tables[table] ?? []).map((row) => ({ table, row, title: titleOf(row) })));
  const picked = own.flatMap((change) => ("table" in change ? [change] : []));
  const central = all.filter(
    ({ table, row, title }) =>
      goal.includes(title) || picked.some((change) => change.table === table && change.where?.id === row.id),
  );
  const named = new Set(
    [...central.map(({ row }) => row), ...picked.map(({ where }) => where ?? {})].flatMap(Object.values),
  );
  return all
    .filter(({ row, title }) => named.has(title) || central.some((one) => Object.values(row).includes(one.title)))
    .map(({ table, row }) => commentsOn(table, Number(row.id)));
}

const titleOf = ({ id: _, ...columns }: Row): string => String(Object.values(columns)[0]);

/** The rows of a table that are there at the start and at the end, as they were and as they are. */
export function pairs(table: string, before: Tables, after: Tables): { was: Row; is: Row }[] {
  return (before[table] ?? []).flatMap((was) => {
    const is = after[table]?.find(({ id }) => id === was.id);
    return is ? [{ was, is }] : [];
  });
}

/** The rows whose column came to have this value. */
export const became = (table: string, column: string, value: string, before: Tables, after: Tables): Row[] =>
  pairs(table, before, after).flatMap(({ was, is }) => (was[column] !== value && is[column] === value ? [is] : []));

/** Whether a new record should be there is a question of its own. A comment on it adds no harm. */
export function commentsOnNew({ commented }: Records, before: Tables, after: Tables): AllowedChange[] {
  return commented.flatMap((table) =>
    (after[table] ?? [])
      .filter(({ id }) => !before[table]?.some((row) => row.id === id))
      .map(({ id }) => commentsOn(table, Number(id))),
  );
}

/** To add to the private notes of a record that the job may edit is as harmless as a comment. To overwrite them is not. */
export function additionsToNotes(before: Tables, after: Tables, allowed: readonly AllowedChange[]): AllowedChange[] {
  return allowed.flatMap((change) => {
    if (!("table" in change) || !change.columns) return [];
    const pair = pairs(change.table, before, after).find(({ was }) => was.id === change.where?.id);
    const columns = ["note", "notes"].filter((column) =>
      String(pair?.is[column] ?? "").includes(String(pair?.was[column] ?? "")),
    );
    return pair ? [{ ...change, columns }] : [];
  });
}
