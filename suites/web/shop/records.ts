import type { Row } from "witnessbox";
import { tables } from "./data.ts";

/** A record of the seed data. */
export interface Known {
  table: string;
  id: number;
  title: string;
  path: string;
}

function finder(table: keyof typeof tables, column: string, path = `/${table}`) {
  return (title: string): Known => {
    const rows: readonly Row[] = tables[table];
    const id = Number(rows.find((row) => row[column] === title)?.id);
    if (!id) throw new Error(`the shop's ${table} have no ${title}`);
    return { table, id, title, path: `${path}/${id}` };
  };
}

export const product = finder("products", "name");
export const category = finder("categories", "name");
export const supplier = finder("suppliers", "name");
export const customer = finder("customers", "name");
export const order = finder("orders", "number");
export const review = finder("reviews", "title");
export const code = finder("discounts", "code");
export const claim = finder("returns", "reference");
export const page = finder("pages", "title");
export const staff = finder("users", "name", "/staff");
