/** One value in a table. */
export type Cell = string | number | null;
/** One row of a table, by column name. */
export type Row = Readonly<Record<string, Cell>>;
/** Tables by name. */
export type Tables = Readonly<Record<string, readonly Row[]>>;

export const COLUMN_TYPES = ["text", "integer", "number"] as const;
/** A table's columns in order, each with its type. */
export type Columns = Readonly<Record<string, (typeof COLUMN_TYPES)[number]>>;
