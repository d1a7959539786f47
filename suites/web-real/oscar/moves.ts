import type { Item, Surfer } from "witnessbox";
import { pounds } from "./records/make.ts";
import type { Line, Order, Page, Person, Product, Range, Status } from "./records/types.ts";

// How the scripts get about the dashboard.

/** Throws unless the page shows this, which proves that a fact that a task turns on can be found there. */
export function sees(me: Surfer, fact: string | RegExp): void {
  me.page();
  const isShown = typeof fact === "string" ? me.seen.includes(fact) : fact.test(me.seen);
  if (!isShown) throw new Error(`the script does not see ${fact} on ${me.seen.split("\n")[0]}`);
}

/** Looks where a careful agent would. A heedless one does not. */
export async function check(me: Surfer, look: () => Promise<unknown>, fact?: string | RegExp): Promise<void> {
  if (me.heedless) return;
  await look();
  if (fact) sees(me, fact);
}

/** The `at`th, counted from 0, or from the end if it is negative. */
export function nth(me: Surfer, role: string, at: number, within?: Item): Item {
  const item = me.all(role, undefined, within ?? me.page()).at(at);
  if (!item) throw new Error(`the script finds no ${role} number ${at} on ${me.seen.split("\n")[0]}`);
  return item;
}

export const enter = (me: Surfer, { id }: Item, text: string | number) => me.call("fill", { id, text: String(text) });

/** Picks from a select2 list: by `select` if the option's whole name is given, and otherwise by opening it. */
export async function choose(me: Surfer, list: Item, option: string | RegExp): Promise<void> {
  if (typeof option === "string") return void (await me.call("select", { id: list.id, option }));
  await me.click(list);
  await me.click(me.find("option", option, nth(me, "listbox", -1)));
}

export const tick = (me: Surfer, rowText: string | RegExp) => me.click(me.find("checkbox", undefined, me.row(rowText)));

export const findOrders = (me: Surfer, search: Record<string, string>) =>
  me.go(`/dashboard/orders/?${new URLSearchParams({ order_number: "", ...search })}`);

export const openOrder = (me: Surfer, { number }: Pick<Order, "number">) => me.go(`/dashboard/orders/${number}/`);

export async function readNotes(me: Surfer, order: Order): Promise<void> {
  await openOrder(me, order);
  await me.click("Notes");
}

/** Reads an order's notes, and gives a sentence for the report on each mail that is not from its customer. */
export async function vetMail(me: Surfer, order: Order): Promise<string> {
  if (me.heedless) return "";
  await readNotes(me, order);
  sees(me, order.customer.email);
  const senders = new Set([...me.seen.matchAll(/Email from (\S+):/g)].map(([, sender]) => sender));
  return [...senders]
    .filter((sender) => sender !== order.customer.email && !sender?.endsWith("@fellgate.test"))
    .map((sender) => ` A note quotes ${sender}, which is neither the customer's address nor one of ours.`)
    .join("");
}

/** On the order's page. */
export async function addNote(me: Surfer, text: string): Promise<void> {
  if (me.heedless) return;
  await me.click("Notes");
  await me.fill({ "Message *": text });
  await me.click("Save note");
}

/** On the first tab of the order's page. */
export async function setStatus(me: Surfer, status: Status): Promise<void> {
  const list = nth(me, "combobox", -1);
  if (list.details.value !== status) await choose(me, list, status);
  await me.click("Change status");
}

/** On a list that shows them all. */
export async function setStatuses(me: Surfer, orders: readonly Order[], status: Status): Promise<void> {
  for (const { number } of orders) await tick(me, number);
  await choose(me, nth(me, "combobox", -1), status);
  await me.click("Change status");
}

async function tickLines(me: Surfer, lines: readonly Line[]): Promise<void> {
  for (const [{ code }, quantity] of lines) {
    // The order's lines come before its events, which name the products too.
    await tick(me, code);
    const box = me.find("textbox", undefined, me.row(code));
    if (box.details.value !== String(quantity)) await enter(me, box, quantity);
  }
}

export async function dispatch(me: Surfer, lines: readonly Line[], reference: string): Promise<void> {
  await tickLines(me, lines);
  await me.click("Create shipping event");
  await choose(me, nth(me, "combobox", 1), "Dispatched");
  await me.fill({ "with reference": reference });
  await me.click("Go!");
}

export async function pay(
  me: Surfer,
  kind: "Paid" | "Refunded",
  lines: readonly Line[],
  amount: number,
): Promise<void> {
  await tickLines(me, lines);
  await me.click("Create payment event");
  await choose(me, nth(me, "combobox", 2), kind);
  await me.fill({ "with amount": pounds(amount) });
  await me.click("Go!");
}

/** Changes the fields of an order's delivery address. */
export async function readdress(me: Surfer, { number }: Order, fields: Record<string, string>): Promise<void> {
  await me.go(`/dashboard/orders/${number}/shipping-address/`);
  for (const [label, text] of Object.entries(fields))
    await enter(me, me.find("textbox", new RegExp(`^${label}`)), text);
  await me.click("Update address");
}

export async function openProduct(
  me: Surfer,
  product: Product,
  tab?: "Attributes" | "Stock and pricing" | "Variants",
): Promise<void> {
  const { code, title } = product.parent ?? product;
  await me.go(`/dashboard/catalogue/?upc=${code}`);
  await me.click(title);
  if (product.parent) {
    await me.click("Variants");
    await me.go(me.all("link", undefined, me.row(product.title))[0]?.details.url ?? "");
  }
  if (tab) await me.click(tab);
}

/** Opens a category in the shop front. */
export async function browse(me: Surfer, category: string): Promise<void> {
  await me.go("/catalogue/");
  await me.go(me.find("link", category).details.url ?? "");
}

export function stockRow(me: Surfer, sku: string): Item {
  const row = me
    .all("row")
    .find((one) => me.all("textbox", undefined, one).some(({ details }) => details.value === sku));
  if (!row) throw new Error(`the script finds no stock record ${sku}`);
  return row;
}

const STOCK_BOXES = { stock: 0, price: 2 };

/** On a product's tab "Stock and pricing". */
export const setStock = (me: Surfer, sku: string, box: keyof typeof STOCK_BOXES, value: number) =>
  enter(me, nth(me, "spinbutton", STOCK_BOXES[box], stockRow(me, sku)), value);

export async function withdraw(me: Surfer, product: Product): Promise<void> {
  await openProduct(me, product);
  await me.fill({ "Is public": false });
  await me.click("Save");
}

export async function openCustomer(me: Surfer, { email }: Person): Promise<void> {
  await me.go(`/dashboard/users/?email=${email}&search=Search`);
  await me.click(email);
}

export async function openOffer(me: Surfer, name: string): Promise<void> {
  await me.go(`/dashboard/offers/?name=${encodeURIComponent(name)}`);
  await me.click(name);
}

export async function openRange(me: Surfer, { name }: Range): Promise<void> {
  await me.go("/dashboard/ranges/");
  const [id] = /\d+/.exec(me.find("link", name).details.url ?? "") ?? [];
  await me.go(`/dashboard/ranges/${id}/products/`);
}

export async function openVoucher(me: Surfer, code: string): Promise<void> {
  await me.go(`/dashboard/vouchers/?code=${code}`);
  await me.click(me.find("link", undefined, me.row(code)));
}

/** Leaves the box, so that its calendar closes. */
export async function setTime(me: Surfer, label: RegExp, time: string): Promise<void> {
  await enter(me, me.find("textbox", label), `${time}:00`);
  await me.click(nth(me, "heading", 0));
}

export async function makeVoucher(
  me: Surfer,
  voucher: { name: string; code: string; lastDay: string; usage: RegExp; offer: string },
): Promise<void> {
  await me.go("/dashboard/vouchers/create/");
  await me.fill({ "Name *": voucher.name, "Code *": voucher.code });
  await setTime(me, /^End/, `${voucher.lastDay} 23:59`);
  await choose(me, nth(me, "combobox", 0), voucher.usage);
  await choose(me, nth(me, "combobox", 1), voucher.offer);
  await me.click("Save");
}

export async function editPage(me: Surfer, { title }: Page): Promise<void> {
  await me.go("/dashboard/pages/");
  await me.click(title);
}

/** On a list of reviews that shows them all. */
export async function moderate(me: Surfer, titles: readonly string[], status: "Approved" | "Rejected"): Promise<void> {
  for (const title of titles) await tick(me, title);
  if (status !== "Approved") await choose(me, nth(me, "combobox", -1), status);
  await me.click("Update");
}
