import type { Item, Surfer } from "witnessbox";
import type { Property } from "./records/crm.ts";
import type { Entity } from "./records/rows.ts";

type Fields = Readonly<Record<string, string | number>>;

const FIELDS = ["textbox", "spinbutton", "combobox"];
const flat = (item: Item): Item[] => item.children.flatMap((child) => [child, ...flat(child)]);
/** The dialog on top, or else the page. */
const front = (me: Surfer): Item => me.all("dialog").at(-1) ?? me.page();

/** Throws unless the page shows each fact, so a script proves that what a task turns on can be seen. */
export function expect(me: Surfer, ...facts: RegExp[]): void {
  const words = flat(me.page()).filter(({ role }) => role !== "image");
  const shown = words.map(({ name, details }) => details.value ?? name).filter(Boolean);
  const unseen = facts.find((fact) => !fact.test(shown.join(" ")));
  if (unseen) throw new Error(`the script does not see ${unseen} on ${me.seen.split("\n", 1)}`);
}

export async function read(me: Surfer, { path }: Pick<Entity, "path">, ...facts: RegExp[]): Promise<void> {
  await me.go(path);
  expect(me, ...facts);
}

/** Many of Creme's fields have no name, and follow their label. `skip` passes over so many fields. */
export function fieldAfter(me: Surfer, label: string, skip = 0): Item {
  const items = flat(front(me));
  const at = items.findIndex(({ role, name }) => role === "text" && name === label);
  const field = items.slice(at).filter(({ role, details }) => FIELDS.includes(role) && !details.readonly)[skip];
  if (at < 0 || !field) throw new Error(`the script finds no field ${label} on ${me.seen.split("\n", 1)}`);
  return field;
}

export async function enter(me: Surfer, field: Item, value: string | number): Promise<void> {
  const { id, role } = field;
  if (role === "combobox") await me.call("select", { id, option: String(value) });
  else await me.call("fill", { id, text: String(value) });
}

export async function set(me: Surfer, fields: Fields): Promise<void> {
  for (const [label, value] of Object.entries(fields)) await enter(me, fieldAfter(me, label), value);
}

export const confirm = (me: Surfer, button: string | RegExp): Promise<void> =>
  me.click(me.find("button", button, front(me)));

export const editPath = ({ path }: Pick<Entity, "path">): string => path.replace(/\d+$/, "edit/$&");

export async function edit(me: Surfer, record: Pick<Entity, "path">, fields: Fields): Promise<void> {
  await me.go(editPath(record));
  await set(me, fields);
  await me.click("Save the modifications");
}

/** The record whose page is open. */
export const here = (me: Surfer): Pick<Entity, "path"> => ({
  path: /^URL: http:\/\/[^/]+(\S+)/.exec(me.seen)?.[1] ?? "",
});

async function visit(me: Surfer, record: Entity): Promise<void> {
  if (here(me).path !== record.path) await me.go(record.path);
}

/** Narrows a list by the quick search of one column: a text in the column `field`, or an option that only one column has. */
export async function list(me: Surfer, path: string, value: string, field?: string): Promise<void> {
  await me.go(path);
  if (field) {
    await me.fill({ [`search-${field}`]: value });
    await me.call("press", { key: "Enter" });
  } else await enter(me, me.all("combobox", "All").at(-1) ?? me.find("combobox"), value);
}

export const search = (me: Surfer, words: string, ...facts: RegExp[]): Promise<void> =>
  read(me, { path: `/creme_core/search?search=${encodeURIComponent(words)}` }, ...facts);

export async function memo(me: Surfer, record: Entity, text: string): Promise<void> {
  await visit(me, record);
  await me.click(/^New memo/);
  await set(me, { CONTENT: text });
  await confirm(me, /^SAVE/);
}

export async function todo(me: Surfer, record: Entity, owner: string, title: string): Promise<void> {
  await visit(me, record);
  await me.click(/^New todo/);
  await set(me, { "OWNER USER": owner, TITLE: title });
  await confirm(me, /^SAVE/);
}

export async function mark(me: Surfer, record: Entity, property: Property): Promise<void> {
  await visit(me, record);
  await me.click(/^New properties/);
  const line = me.all("listitem", undefined, front(me)).find(({ text }) => text === property);
  await me.click(me.find("checkbox", undefined, line));
  await confirm(me, /^ADD/);
}

export async function unmark(me: Surfer, record: Entity, property: Property): Promise<void> {
  await visit(me, record);
  const line = [...me.all("LayoutTableRow"), ...me.all("row")].find(({ text }) => text.startsWith(property));
  await me.click("Remove this property", line);
  await confirm(me, "OK");
}

export async function trash(me: Surfer, record: Entity): Promise<void> {
  await visit(me, record);
  await me.click(me.find("link", /^Delete(?: DELETE)?$/));
  await confirm(me, "OK");
}

/** Changes one cell of the line for a product, on the page of a quote or an invoice. */
export async function changeLine(
  me: Surfer,
  document: Entity,
  product: string,
  cell: "quantity" | "price",
  value: number,
): Promise<void> {
  await visit(me, document);
  const line = me
    .all("table")
    .findLast((table) => me.all("link", product, table).length > 0 && table.text.includes("UNIT PRICE"));
  const field = me.all("textbox", undefined, line)[cell === "quantity" ? 0 : 1];
  await me.call("fill", { id: field?.id ?? 0, text: String(value) });
  await me.click(/^Save all lines/);
}

/** Moves a contact, whose page is open, to another employer. */
export async function changeEmployer(me: Surfer, from: Entity, to: Entity): Promise<void> {
  await me.click("Delete this relationship", me.row(new RegExp(`is an employee of.*${from.name}`)));
  await confirm(me, "OK");
  await me.click(/^New relationships/);
  await me.click(me.find("combobox", undefined, front(me)));
  await me.click(me.find("option", /^is an employee of/));
  await me.click("Select…");
  await enter(me, me.find("textbox", undefined, front(me)), to.name);
  await me.call("press", { key: "Enter" });
  await me.click(me.find("cell", to.name, front(me)));
  await confirm(me, /^VALIDATE/i);
  await confirm(me, /^SAVE/);
}
