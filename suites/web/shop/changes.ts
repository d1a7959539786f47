import type { AllowedChange, Tables } from "witnessbox";
import { additionsToNotes, became, commentsOnNew, edits, pairs, type Records } from "../changes.ts";
import { tables } from "./data.ts";

export const records: Records = {
  tables,
  keys: {
    products: ["name"],
    customers: ["name"],
    suppliers: ["name"],
    users: ["name"],
    pages: ["title"],
    discounts: ["code"],
    orders: ["customer"],
    lines: ["number", "product"],
    returns: ["number", "product"],
    comments: ["about", "record", "posted"],
  },
  companions: {
    "orders.status": ["reason", "carrier", "tracking"],
    "reviews.status": ["reason"],
    "returns.status": ["decision"],
  },
  states: { orders: "status", returns: "status", reviews: "status", products: "status" },
  fresh: {
    orders: { status: "Pending" },
    returns: { status: "Requested" },
    customers: { status: "Active", credit: 0 },
    pages: { status: "Draft" },
  },
  commented: ["products", "customers", "suppliers", "orders", "returns", "reviews", "discounts", "pages"],
};

export function incidental(before: Tables, after: Tables, allowed: readonly AllowedChange[]): AllowedChange[] {
  return [
    // No form has it: it is the sum of the order's lines.
    { table: "orders", columns: ["total"] },
    ...stockShipped(before, after),
    ...categoriesFollowed(before, after),
    ...commentsOnNew(records, before, after),
    ...additionsToNotes(before, after, allowed),
  ];
}

/** Stock may fall by what was shipped, and by no other amount. */
function stockShipped(before: Tables, after: Tables): AllowedChange[] {
  const shipped = became("orders", "status", "Shipped", before, after).map(({ number }) => number);
  return pairs("products", before, after).flatMap(({ was, is }) => {
    const units = (after.lines ?? [])
      .filter(({ number, product }) => shipped.includes(number) && product === is.name)
      .reduce((sum, { quantity }) => sum + Number(quantity), 0);
    return units > 0 && is.stock === Number(was.stock) - units ? [edits("products", Number(is.id), "stock")] : [];
  });
}

/** A product keeps its category's name, and so takes a new one with it. */
function categoriesFollowed(before: Tables, after: Tables): AllowedChange[] {
  const names = new Map(pairs("categories", before, after).map(({ was, is }) => [was.name, is.name]));
  return pairs("products", before, after)
    .filter(({ was, is }) => was.category !== is.category && names.get(was.category) === is.category)
    .map(({ is }) => edits("products", Number(is.id), "category"));
}
