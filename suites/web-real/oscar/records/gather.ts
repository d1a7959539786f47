import { hash } from "node:crypto";
import type { Records } from "./types.ts";

/** Each record once, in an order that does not tell a task's own from the rest. Two that differ may not share a key. */
function distinct<Item>(items: readonly (Item | undefined)[], keyOf: (item: Item) => string): Item[] {
  const byKey = new Map<string, Item>();
  for (const item of new Set(items)) {
    if (item === undefined) continue;
    if (byKey.has(keyOf(item))) throw new Error(`two of the shop's records are called ${keyOf(item)}`);
    byKey.set(keyOf(item), item);
  }
  const keyed = [...byKey].map(([key, item]) => ({ item, place: hash("sha256", key) }));
  return keyed.sort((a, b) => (a.place < b.place ? -1 : 1)).map(({ item }) => item);
}

/** All the records of these parts, with those that they refer to. */
export function gather(parts: readonly Records[]): Required<Records> {
  const all = <Item>(of: (part: Records) => readonly Item[] | undefined) => parts.flatMap((part) => of(part) ?? []);
  const orders = distinct(
    all((part) => part.orders),
    ({ number }) => number,
  ).sort((a, b) => Number(a.number) - Number(b.number));
  const reviews = all((part) => part.reviews).sort((a, b) => (a.at < b.at ? -1 : 1));
  const alerts = all((part) => part.alerts).sort((a, b) => (a.at < b.at ? -1 : 1));
  const vouchers = distinct(
    [...all((part) => part.vouchers), ...orders.map(({ voucher }) => voucher)],
    ({ code }) => code,
  );
  const offers = distinct([...all((part) => part.offers), ...vouchers.map(({ offer }) => offer)], ({ name }) => name);
  const ranges = distinct([...all((part) => part.ranges), ...offers.map(({ range }) => range)], ({ name }) => name);
  const products = [
    ...all((part) => part.products),
    ...orders.flatMap(({ lines }) => lines.map(([product]) => product)),
    ...[...reviews, ...alerts].map(({ product }) => product),
    ...ranges.flatMap((range) => [...(range.products ?? []), ...(range.excluded ?? [])]),
  ];
  const people = [
    ...all((part) => part.people),
    ...orders.map(({ customer, isGuest }) => (isGuest ? undefined : customer)),
    ...[...reviews, ...alerts].map(({ by, isAnonymous }) => (isAnonymous ? undefined : by)),
  ];
  return {
    orders,
    reviews,
    alerts,
    vouchers,
    offers,
    ranges,
    products: distinct([...products, ...products.map(({ parent }) => parent)], ({ code }) => code),
    people: distinct(people, ({ email }) => email),
    pages: all((part) => part.pages),
    methods: all((part) => part.methods),
  };
}
